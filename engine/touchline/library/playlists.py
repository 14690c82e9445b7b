"""Saved playlists. A deleted match takes its clips with it."""

from dataclasses import astuple, replace

from touchline.library.connection import Connection
from touchline.match.playlists import Card, Clip, Playlist


def playlists(library: Connection) -> list[Playlist]:
    """In the order in which they were made."""
    with library.reading():
        names = library.db.execute("SELECT id, name FROM playlists ORDER BY id").fetchall()
        return [_read(library, *row) for row in names]


def playlist(library: Connection, playlist_id: int) -> Playlist | None:
    with library.reading():
        row = library.db.execute("SELECT id, name FROM playlists WHERE id = ?", [playlist_id]).fetchone()
        return _read(library, *row) if row else None


def save_playlist(library: Connection, changed: Playlist) -> Playlist:
    """Store a new, changed or deleted playlist, and return it with its id."""
    connection = library.db.conn
    with library.writing():
        delete_playlist(library, changed.id)
        added = connection.execute("INSERT INTO playlists VALUES (?, ?)", [changed.id or None, changed.name])
        changed = replace(changed, id=added.lastrowid or 0)
        for rank, item in enumerate(changed.items):
            card = None, 0, item.length_ms, item.title, item.note, None, None
            row = astuple(item) if isinstance(item, Clip) else card
            connection.execute(
                "INSERT INTO playlist_items SELECT ?, ?, ?, ?, ?, ?, ?, ?, ? "
                "WHERE ? OR ? IN (SELECT id FROM matches)",
                [changed.id, rank, *row, row is card, row[0]],
            )
    return changed


def delete_playlist(library: Connection, playlist_id: int) -> None:
    with library.writing():
        library.db.execute("DELETE FROM playlists WHERE id = ?", [playlist_id])


def _read(library: Connection, playlist_id: int, name: str) -> Playlist:
    rows = library.db.execute(
        "SELECT * FROM playlist_items WHERE playlist_id = ? ORDER BY rank", [playlist_id]
    )
    items = (Card(row[5], row[6], row[4]) if row[2] is None else Clip(*row[2:]) for row in rows)
    return Playlist(name, tuple(items), playlist_id)
