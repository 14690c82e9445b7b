# PyInstaller's recipe; freeze.py runs it. The Windows and macOS branches are untested.
import sys
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules, copy_metadata

HERE = Path(SPECPATH)
OURS = ("touchline", "touchline_app", "touchline_resources")
RESEARCH = (".tests", ".training", ".torch_jobs", ".evaluation", ".bench.")
ICON = str(Path(workpath).parent / "touchline.png")
NEEDS = [
    need.name
    for need in map(Requirement, metadata.requires("touchline"))
    if (not need.marker or need.marker.evaluate({"extra": ""})) and not need.name.startswith("onnxruntime")
] + metadata.packages_distributions()["onnxruntime"]  # The launcher chooses its build.

analysis = Analysis(
    [str(HERE / "frozen_main.py")],
    pathex=[str(HERE.parent / folder) for folder in ("engine", "app", "resources")],
    # Commands, workers and models are imported by name.
    hiddenimports=[
        name
        for package in (*OURS, "kloppy")
        for name in collect_submodules(package, lambda name: not any(part in name for part in RESEARCH))
    ],
    binaries=collect_dynamic_libs("espeakng_loader"),
    datas=[
        *(file for package in (*OURS, "font_roboto", "espeakng_loader") for file in collect_data_files(package)),
        *collect_data_files("kloppy", excludes=["tests"]),
        # RapidOCR is never imported, only found.
        *collect_data_files("rapidocr", include_py_files=True),
        # Versions that libraries look up, and every licence.
        *copy_metadata("touchline"),
        *(folder for name in NEEDS for folder in copy_metadata(name, recursive=True)),
    ],
    excludes=[
        "tkinter", "pytest", "hypothesis", "mypy", "decord", "distributed", "dask", "sklearn", "scipy",
        "pycocoevalcap", "trl", "rapidocr", "datasets", "pyarrow", "pandas", "torch", "transformers", "peft",
        "onnxscript", "sympy",
    ],
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    name="touchline",
    exclude_binaries=True,
    icon=None if sys.platform == "linux" else ICON,
    hide_console="hide-early" if sys.platform == "win32" else None,
)
# CUDA's provider is a quarter of the size, and the libraries that it needs are an extra.
binaries = [entry for entry in analysis.binaries if "onnxruntime_providers_cuda" not in entry[0]]
folder = COLLECT(program, binaries, analysis.datas, name="touchline")
if sys.platform == "darwin":
    BUNDLE(folder, name="Touchline.app", icon=ICON, info_plist={"LSBackgroundOnly": False})
