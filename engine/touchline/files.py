"""Where Touchline keeps things, and writing that never leaves half a file."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from touchline.errors import OutputError


def default_library() -> Path:
    named = os.environ.get("TOUCHLINE_LIBRARY")
    return Path(named) if named else platformdirs.user_data_path("touchline") / "library.db"


def cache_folder() -> Path:
    named = os.environ.get("TOUCHLINE_CACHE")
    return Path(named) if named else platformdirs.user_cache_path("touchline")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which becomes `path` if the block succeeds."""
    scratch = path.with_name(f".{secrets.token_hex(4)}.part{path.suffix}")
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise OutputError(f"{path}: cannot be written: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            scratch.unlink()
