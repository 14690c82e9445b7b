"""Carries what was read from a match's video and speech between two libraries."""

from typing import Any

from touchline.library.connection import Connection
from touchline.match.match import Match

Rows = dict[str, list[tuple[Any, ...]]]
"""By table."""


def readings_of(library: Connection, match: Match) -> Rows:
    videos = [part.fingerprint for part in match.videos]
    among = f"video IN ({', '.join('?' * len(videos))})"
    of_match = "FROM transcripts WHERE match_id = ?"
    queries: dict[str, tuple[str, list[Any]]] = {
        **{table: (f"SELECT * FROM {table} WHERE {among}", videos) for table in library.video_tables()},
        "transcripts": (f"SELECT * {of_match}", [match.id]),
        "utterances": (f"SELECT * FROM utterances WHERE transcript_id IN (SELECT id {of_match})", [match.id]),
    }
    with library.reading():
        return {table: library.db.execute(*query).fetchall() for table, query in queries.items()}


def take_readings(library: Connection, rows: Rows) -> None:
    """Speech gets new ids, and replaces the transcript of the same period and part."""
    connection = library.db.conn
    with library.writing():
        for table in library.video_tables():
            for row in rows[table]:
                connection.execute(
                    f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row
                )
        for old_id, match_id, origin, digest, period, part, heard_ms in rows["transcripts"]:
            connection.execute(
                "DELETE FROM transcripts WHERE match_id = ? AND period = ? AND part = ?",
                [match_id, period, part],
            )
            new_id = connection.execute(
                "INSERT INTO transcripts VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                [match_id, origin, digest, period, part, heard_ms],
            ).lastrowid
            said = [(new_id, *row[2:]) for row in rows["utterances"] if row[1] == old_id]
            connection.executemany("INSERT INTO utterances VALUES (NULL, ?, ?, ?, ?)", said)
