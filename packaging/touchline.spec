# PyInstaller's recipe; freeze.py runs it. The Windows and macOS branches are untested.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules, copy_metadata

HERE = Path(SPECPATH)
OURS = ("touchline", "touchline_app", "touchline_resources")
RESEARCH = (".tests", ".training", ".torch_jobs", ".evaluation", ".bench.")
ICON = str(Path(workpath).parent / "touchline.png")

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
        *copy_metadata("touchline", recursive=True),  # Versions that libraries look up, and every licence.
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
folder = COLLECT(program, analysis.binaries, analysis.datas, name="touchline")
if sys.platform == "darwin":
    BUNDLE(folder, name="Touchline.app", icon=ICON, info_plist={"LSBackgroundOnly": False})
