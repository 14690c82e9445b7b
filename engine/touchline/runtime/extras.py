"""torch, which only training, Whisper, picture search and local language models need."""

import os
import subprocess
import sys
import tempfile
from importlib import invalidate_caches, metadata
from importlib.util import find_spec
from pathlib import Path

from touchline.errors import ModelError
from touchline.progress import Progress

MAY_INSTALL = "TOUCHLINE_INSTALL"
"""Set by the launcher and the window. Its value may name a file of constraints."""
_PACKAGES = ("torch", "transformers", "onnxscript")


def require_torch(progress: Progress) -> None:
    """Installs the `torch` extra where that is allowed, and otherwise says how to."""
    if all(map(find_spec, _PACKAGES)):
        return
    need = "This needs torch, which is not part of the default install"
    if getattr(sys, "frozen", False):
        raise ModelError(f"{need}. The frozen app cannot add it; use the launcher or pip")
    listed = (line.partition(";") for line in metadata.requires("touchline") or ())
    wanted = [name.strip() for name, _, marker in listed if marker.split() == ["extra", "==", "'torch'"]]
    command = [sys.executable, "-m", "pip", "install", *wanted]
    by_hand = f"{sys.executable} -m pip install " + " ".join(f'"{name}"' for name in wanted)
    if (constraints := os.environ.get(MAY_INSTALL)) is None:
        raise ModelError(f"{need}. Add it with: {by_hand}")
    command += ["-c", constraints] if Path(constraints).is_file() else []
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log) as pip,
    ):
        try:
            while not _ended(pip):
                progress("Installing torch. This happens once, and takes a few minutes", 0, 0)
        finally:
            pip.kill()
        if pip.returncode:
            log.seek(0)
            cause = log.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise ModelError(f"{need}, and installing it failed: {cause}. To try again: {by_hand}")
    invalidate_caches()


def _ended(process: subprocess.Popen[bytes]) -> bool:
    try:
        process.wait(0.5)
    except subprocess.TimeoutExpired:
        return False
    return True
