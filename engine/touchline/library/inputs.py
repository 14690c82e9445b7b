"""The files that stored matches were made from."""

from touchline.library.connection import Connection


def stored_inputs(library: Connection) -> list[tuple[int, str, str]]:
    """Each input's match, path and, for a video, fingerprint."""
    query = (
        "SELECT match_id, path, fingerprint FROM videos UNION SELECT match_id, path, '' FROM imports "
        "UNION SELECT match_id, origin, '' FROM transcripts WHERE heard_ms IS NULL"
    )
    with library.reading():
        return library.db.execute(query).fetchall()
