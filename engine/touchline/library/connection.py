"""Opening the library file, and transactions that several processes can share."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from filelock import FileLock

from touchline.errors import LibraryError
from touchline.files import default_library
from touchline.library.database import Database
from touchline.library.schema import back_up, migrate, needs_migration

_WAIT_S = 30
_TROUBLES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program and try again",
    sqlite3.SQLITE_FULL: "cannot grow, as its disk is full. What it held is safe; free space and try again",
    sqlite3.SQLITE_IOERR: "cannot be read or written. Check that its drive is connected and has room",
    sqlite3.SQLITE_READONLY: "is read-only. Copy it to a folder where you may write",
    sqlite3.SQLITE_CORRUPT: "is damaged. Restore a copy, or rescue it with the sqlite3 program's .recover",
    sqlite3.SQLITE_NOTADB: "is damaged, or this file is no library",
}


class Connection:
    def __init__(self, path: Path | None = None) -> None:
        self.path = Path(path or default_library())
        with self._explained(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            connection = sqlite3.connect(self.path, timeout=_WAIT_S, isolation_level=None)
            self.db = Database(connection, execute_plugins=False)
            self.db.execute("PRAGMA foreign_keys = ON")
            if needs_migration(self.db, self.path):
                # SQLite does not wait for its turn when two processes switch a new file to WAL.
                with FileLock(self.path.with_name(self.path.name + "-lock")):
                    self.db.execute("PRAGMA journal_mode = WAL")
                    back_up(self.db, self.path)
                    with self.writing():
                        migrate(self.db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All of the block is stored, or none of it. Blocks nest."""
        with self._transaction("BEGIN IMMEDIATE"):
            yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        """The block sees one state of the library, whatever other processes write."""
        with self._transaction("BEGIN"):
            yield

    def video_tables(self) -> list[str]:
        """The tables of what was read from videos. Their rows belong to a fingerprint, not to a match."""
        query = (
            "SELECT t.name FROM sqlite_master t JOIN pragma_table_info(t.name) c "
            "WHERE t.type = 'table' AND c.name = 'video' ORDER BY t.rowid"
        )
        with self.reading():
            return [name for (name,) in self.db.execute(query)]

    def outside_changes(self) -> int:
        """A number that changes whenever another connection has written."""
        with self._explained():
            return int(self.db.execute("PRAGMA data_version").fetchone()[0])

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._explained():
            if self.db.conn.in_transaction:
                yield
                return
            self.db.conn.execute(begin)
            with self.db.conn:
                yield

    @contextmanager
    def _explained(self, *also: type[Exception]) -> Iterator[None]:
        expected: tuple[type[Exception], ...] = (sqlite3.DatabaseError, *also)
        try:
            yield
        except expected as error:
            trouble = _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "cannot be used")
            raise LibraryError(f"{self.path}: the library {trouble} ({error})") from error
