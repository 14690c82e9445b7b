"""The drawings on a match's frames."""

import json
from dataclasses import asdict
from typing import Any

from touchline.library.connection import Connection
from touchline.match.drawings import Drawing, Shape


def drawings(library: Connection, match_id: int) -> list[Drawing]:
    """In the order of the video."""
    query = "SELECT at_ms, shapes, hold_ms, homography FROM drawings WHERE match_id = ? ORDER BY at_ms"
    with library.reading():
        rows = library.db.execute(query, [match_id]).fetchall()
    return [
        Drawing(at_ms, _tuples(json.loads(shapes)), hold_ms, _tuples(json.loads(homography)))
        for at_ms, shapes, hold_ms, homography in rows
    ]


def save_drawing(library: Connection, match_id: int, drawing: Drawing) -> None:
    """It replaces the one on that frame. One with no shapes removes it."""
    with library.writing():
        library.db.execute("DELETE FROM drawings WHERE match_id = ? AND at_ms = ?", [match_id, drawing.at_ms])
        if drawing.shapes:
            shapes = json.dumps([asdict(shape) for shape in drawing.shapes])
            library.db.execute(
                "INSERT INTO drawings VALUES (?, ?, ?, ?, ?)",
                [match_id, drawing.at_ms, shapes, drawing.hold_ms, json.dumps(drawing.homography)],
            )


def _tuples(value: Any) -> Any:
    if isinstance(value, dict):
        return Shape(**{name: _tuples(part) for name, part in value.items()})
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
