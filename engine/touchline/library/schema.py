"""The library's tables. A released migration never changes; a new format adds one."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from touchline.errors import LibraryError
from touchline.files import replacing
from touchline.library.database import Database

APPLICATION_ID = 0x54434C4E

FORMAT_VERSION = 2
_MIGRATIONS = Path(__file__).with_name("migrations")
"""A folder of SQL scripts for each format version, run in the order of their names."""


def needs_migration(db: Database, path: Path) -> bool:
    """Raises if the file belongs to another program or to a later release."""
    version, application, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if application != APPLICATION_ID and tables:
        raise LibraryError(f"{path}: this SQLite file is not a Touchline library")
    if version > FORMAT_VERSION:
        raise LibraryError(
            f"{path}: a newer Touchline wrote this library (format {version}; this one reads up to "
            f"{FORMAT_VERSION}). Upgrade Touchline to open it"
        )
    return bool(version < FORMAT_VERSION)


def back_up(db: Database, path: Path) -> None:
    """Keep a library of an older format beside itself, for the release that wrote it."""
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if 0 < version < FORMAT_VERSION:
        with replacing(path.with_name(f"{path.stem}.format-{version}{path.suffix}")) as scratch:
            db.execute("VACUUM INTO ?", [str(scratch)])


def migrate(db: Database) -> None:
    """Call in a write transaction, so that the tables and the version change together."""
    version = db.execute("PRAGMA user_version").fetchone()[0]
    for step in range(version + 1, FORMAT_VERSION + 1):
        for script in sorted((_MIGRATIONS / str(step)).glob("*.sql")):
            for statement in _statements(script.read_text(encoding="utf-8")):
                db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _statements(script: str) -> Iterator[str]:
    """One by one, since `executescript` would commit the transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
