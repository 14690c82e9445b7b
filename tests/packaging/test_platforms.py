"""Where Touchline says that it installs, every dependency has a wheel. This asks the package index."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from touchline.desktop import OLDEST_MACOS, PYTHONS, why_unsupported

pytest.importorskip("uv", reason="uv resolves for other platforms")
PROJECT = Path(__file__).parents[2] / "pyproject.toml"
SUPPORTED = {
    "x86_64-manylinux_2_28": ("linux", "x86_64"),
    "aarch64-manylinux_2_39": ("linux", "aarch64"),
    "x86_64-pc-windows-msvc": ("win32", "amd64"),
    "aarch64-apple-darwin": ("darwin", "arm64"),
}


def resolved(target, minor, *sources, given=""):
    command = [
        sys.executable,
        "-m",
        "uv",
        "pip",
        "compile",
        "-q",
        "--no-annotate",
        "--no-header",
        *map(str, sources),
    ]
    command += ["--python-platform", target, "--python-version", f"3.{minor}", "--only-binary", ":all:"]
    command += ["--no-binary", "antlr4-python3-runtime,font-roboto"]  # Pure Python, published as source.
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": f"{OLDEST_MACOS}.0", "UV_NATIVE_TLS": "1"}
    done = subprocess.run(command, env=environment, input=given, capture_output=True, text=True)
    if "Failed to fetch" in done.stderr:
        pytest.skip("the package index cannot be reached")
    assert done.returncode == 0, done.stderr
    return {line.partition("==")[0] for line in done.stdout.split()}


@pytest.mark.parametrize("minor", range(PYTHONS[0][1], PYTHONS[1][1] + 1))
@pytest.mark.parametrize("target", SUPPORTED)
def test_a_supported_platform_resolves_to_one_runtime_and_no_torch(target, minor):
    assert why_unsupported(*SUPPORTED[target], (3, minor), f"{OLDEST_MACOS}.0") is None
    names = resolved(target, minor, PROJECT)
    assert len([name for name in names if name.startswith("onnxruntime")]) == 1
    assert not names & {"torch", "transformers"}


@pytest.mark.parametrize("target", SUPPORTED)
def test_the_launchers_torch_has_a_wheel(target):
    pinned = PROJECT.parent / "packaging" / "constraints.txt"
    assert "torch" in resolved(target, PYTHONS[1][1], pinned, "--no-deps")


@pytest.mark.parametrize("minor", (PYTHONS[0][1], PYTHONS[1][1]))
@pytest.mark.parametrize("build", ["onnxruntime-directml", "onnxruntime-gpu"])
def test_the_accelerated_runtimes_resolve_on_windows(build, minor):
    assert build in resolved("x86_64-pc-windows-msvc", minor, "-", given=f"{build}>=1.24")


@pytest.mark.parametrize(
    ("place", "advice"),
    [
        (("darwin", "x86_64", (3, 12), "15.1"), "virtual machine"),
        (("darwin", "arm64", (3, 12), "13.6"), "Update macOS"),
        (("win32", "arm64", (3, 12)), "x64 build"),
        (("win32", "amd64", (3, 15)), "Install 3.14"),
        (("linux", "x86_64", (3, 9)), "Install 3.14"),
        (("linux", "armv7l", (3, 12)), "64-bit Arm"),
    ],
)
def test_elsewhere_the_launcher_says_what_to_do(place, advice):
    assert advice in why_unsupported(*place)
