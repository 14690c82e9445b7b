"""Where Touchline keeps things, and writing that never leaves half a file."""

import os
import secrets
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from filelock import FileLock

from touchline.errors import OutputError

_IDLE_S = 600


def default_library() -> Path:
    named = os.environ.get("TOUCHLINE_LIBRARY")
    return Path(named) if named else platformdirs.user_data_path("touchline") / "library.db"


def cache_folder() -> Path:
    named = os.environ.get("TOUCHLINE_CACHE")
    return Path(named) if named else platformdirs.user_cache_path("touchline")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which becomes `path` if the block succeeds."""
    scratch = _scratch_for(path)
    try:
        _remove_abandoned(path.parent)
        with FileLock(_lock_of(scratch)):
            yield scratch
            scratch.replace(path)
    except OSError as error:
        held = os.name == "nt" and isinstance(error, PermissionError) and path.exists()
        why = "another program has it open; close it there" if held else error.strerror or error
        raise OutputError(f"{path}: cannot be written: {why}") from error
    finally:
        _remove(scratch)


def check_writable(path: Path) -> None:
    """Raises `OSError`. `tempfile` would try thousands of names in a folder that Windows refuses."""
    scratch = _scratch_for(path)
    scratch.touch(exist_ok=False)
    scratch.unlink()


def _scratch_for(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(4)}.part{path.suffix}")


def _lock_of(scratch: Path) -> Path:
    """Not beside it: memory cards and network drives may have no locks."""
    return Path(tempfile.gettempdir(), f"touchline{scratch.name}.lock")


def _remove(scratch: Path) -> None:
    for file in (scratch, _lock_of(scratch)):
        with suppress(OSError):
            file.unlink()


def _remove_abandoned(folder: Path) -> None:
    """What a killed process left. A file with no lock here may be another computer's, so it must be idle."""
    for scratch in folder.glob(f".{'[0-9a-f]' * 8}.part.*"):
        with suppress(OSError):  # Timeout is one.
            if _lock_of(scratch).exists() or time.time() - scratch.stat().st_mtime > _IDLE_S:
                FileLock(_lock_of(scratch)).acquire(timeout=0).lock.release()
                _remove(scratch)
