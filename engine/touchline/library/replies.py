"""What language models have replied, so that nothing is asked twice. A match's replies go with it."""

import json
from typing import Any

from touchline.library.connection import Connection


def stored_reply(library: Connection, key: str) -> Any:
    with library.reading():
        row = library.db.execute("SELECT reply FROM model_replies WHERE key = ?", [key]).fetchone()
    return json.loads(row[0]) if row else None


def save_reply(library: Connection, key: str, match_id: int | None, reply: Any) -> None:
    """Nothing is stored for a match that was deleted while the model worked."""
    with library.writing():
        library.db.conn.execute(
            "INSERT INTO model_replies SELECT :key, :match, :reply "
            "WHERE :match IS NULL OR :match IN (SELECT id FROM matches)",
            {"key": key, "match": match_id, "reply": json.dumps(reply)},
        )
