"""What the window needs of the system. Standard library only: the launcher imports it before any install."""

import ctypes
import os
import shlex
import shutil
import sys
from collections.abc import Sequence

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
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb" if os.environ.get("DISPLAY") else None
    )
    if platform is None:
        return "There is no display, so the window cannot open."
    missing = missing_libraries(x11=platform == "xcb")
    return install_advice(missing) if missing else None
