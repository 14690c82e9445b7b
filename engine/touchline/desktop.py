"""What Touchline needs of the system. Standard library only: the launcher imports it before any install."""

from __future__ import annotations

import ctypes
import os
import platform
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

PYTHONS = ((3, 11), (3, 14))
"""The oldest and the newest for which every dependency has a wheel."""
OLDEST_MACOS = 14
RUNTIME_BUILDS = ("onnxruntime", "onnxruntime-gpu", "onnxruntime-directml")
"""They overwrite each other, so exactly one may be installed."""
OLDEST_NVIDIA_DRIVER, _OLDEST_NVIDIA_CARD = 580, 7.5
"""What CUDA 13 needs. The card is a compute capability: GTX 16 or RTX 20."""
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libdrm.so.2": "libdrm2",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libpulse.so.0": "libpulse0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libXrandr.so.2": "libxrandr2",
}
X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
DEBIAN_PACKAGES = QT_LIBRARIES | X11_LIBRARIES
"""The libraries that PySide6's Linux wheels link to and do not bring, with the package that holds each."""


def why_unsupported(system: str, machine: str, python: tuple[int, ...], macos: str = "") -> str | None:
    """What to do where Touchline's dependencies have no wheels."""
    oldest, newest = (".".join(map(str, version)) for version in PYTHONS)
    if system == "darwin" and machine != "arm64":
        return (
            "Touchline needs a Mac with Apple silicon. If this is one, use a Python built for arm64. "
            "On an Intel Mac, run it in a Linux virtual machine."
        )
    if system == "darwin" and int(macos.partition(".")[0] or OLDEST_MACOS) < OLDEST_MACOS:
        return f"Touchline needs macOS {OLDEST_MACOS} or newer; this is {macos}. Update macOS first."
    if system == "win32" and machine != "amd64":
        return (
            "Touchline needs the x64 build of Python, which Windows on Arm runs too. Get it from python.org."
        )
    if system not in ("darwin", "win32") and (system != "linux" or machine not in ("x86_64", "aarch64")):
        return "Touchline needs Windows, macOS, or Linux on x86-64 or 64-bit Arm."
    if not PYTHONS[0] <= python[:2] <= PYTHONS[1]:
        return f"Touchline needs Python {oldest} to {newest}. Install {newest} too, and start with that."
    return None


def runtime_build() -> str:
    """The build of ONNX Runtime for this machine's accelerator, as a requirement. A Mac's has Core ML."""
    if platform.machine() in ("x86_64", "AMD64") and _has_cuda_card():
        return "onnxruntime-gpu[cuda,cudnn]"
    return "onnxruntime-directml" if sys.platform == "win32" else "onnxruntime"


def _has_cuda_card() -> bool:
    query = ["nvidia-smi", "--query-gpu=driver_version,compute_cap", "--format=csv,noheader"]
    with suppress(OSError, subprocess.SubprocessError, ValueError):
        driver, card = subprocess.check_output(query, text=True, timeout=20).partition("\n")[0].split(",")
        return int(driver.partition(".")[0]) >= OLDEST_NVIDIA_DRIVER and float(card) >= _OLDEST_NVIDIA_CARD
    return False


def missing_libraries(x11: bool = True) -> list[str]:
    wanted = DEBIAN_PACKAGES if x11 else QT_LIBRARIES
    return [name for name in wanted if not _loads(name)] if sys.platform == "linux" else []


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_commands(libraries: Sequence[str]) -> list[list[str]]:
    """What root must run to get them; nothing where the package manager is not one that we know."""
    if shutil.which("apt-get"):
        packages = [DEBIAN_PACKAGES[name] for name in libraries]
        return [["apt-get", "update"], ["apt-get", "install", "-y", *packages]]
    for manager in ("dnf", "zypper"):
        if shutil.which(manager):
            return [[manager, "install", "-y", *(f"{name}()(64bit)" for name in libraries)]]
    return []


def install_advice(libraries: Sequence[str]) -> str:
    command = " && ".join(f"sudo {shlex.join(step)}" for step in install_commands(libraries))
    how = f"Install them with:\n  {command}" if command else "Install them with your package manager."
    return f"The window needs system libraries that are missing: {', '.join(libraries)}. {how}"


def why_no_window() -> str | None:
    """Qt aborts the process when it cannot open a window, so ask this first."""
    if sys.platform != "linux":
        return None
    plugin = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb" if os.environ.get("DISPLAY") else None
    )
    if plugin is None:
        return "There is no display, so the window cannot open."
    missing = missing_libraries(x11=plugin == "xcb")
    return install_advice(missing) if missing else None
