"""Knows the files that Touchline wrote, by their content, so that a batch never reads one as an input."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from touchline.library.connection import Connection

_READABLE = frozenset({".srt", ".vtt", ".csv", ".xml", ".json", ".txt"})


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "blake2b").hexdigest()[:32]


def remember_exports(library: Connection, paths: Iterable[Path]) -> None:
    digests = [(_digest(path),) for path in paths if path.suffix.lower() in _READABLE]
    with library.writing():
        library.db.conn.executemany("INSERT OR IGNORE INTO exported VALUES (?)", digests)


def is_export(library: Connection, path: Path) -> bool:
    """False for a file that has been imported since."""
    if path.suffix.lower() not in _READABLE:
        return False
    query = "SELECT 1 FROM exported WHERE digest = ? AND ? NOT IN (SELECT path FROM imports)"
    with library.reading():
        return bool(library.db.execute(query, [_digest(path), str(path)]).fetchone())
