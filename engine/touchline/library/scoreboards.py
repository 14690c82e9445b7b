"""Each video's scoreboard readings, and what they say of a match."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any

from touchline.library.connection import Connection
from touchline.match.match import Match, VideoPart
from touchline.match.scoreboard.readings import Board, Reading
from touchline.match.scoreboard.screen import Level, Screen, Stretch


class BoardTables(Connection):
    def board(self, fingerprint: str) -> Board | None:
        with self.reading():
            query = "SELECT settled, regions, readings FROM boards WHERE video = ?"
            row = self.db.execute(query, [fingerprint]).fetchone()
        if row is None:
            return None
        return Board(_loaded(Reading, row[2]), tuple(map(tuple, json.loads(row[1]))), bool(row[0]))

    def save_board(self, fingerprint: str, board: Board) -> None:
        row = [fingerprint, board.settled, json.dumps(board.regions), _dumped(board.readings)]
        with self.writing():
            self.db.execute("INSERT OR REPLACE INTO boards VALUES (?, ?, ?, ?)", row)

    def save_screen(self, match: Match, screen: Screen) -> None:
        """It holds for as long as the match has these videos in this order."""
        row = [match.id, _joined(match.videos), _dumped(screen.stretches), _dumped(screen.levels)]
        with self.writing():
            self.db.execute("INSERT OR REPLACE INTO screens VALUES (?, ?, ?, ?)", row)

    def _screen(self, match_id: int, videos: Sequence[VideoPart]) -> Screen | None:
        query = "SELECT stretches, levels FROM screens WHERE match_id = ? AND fingerprints = ?"
        row = self.db.execute(query, [match_id, _joined(videos)]).fetchone()
        return Screen(_loaded(Stretch, row[0]), _loaded(Level, row[1])) if row else None


def _joined(videos: Sequence[VideoPart]) -> str:
    return " ".join(part.fingerprint for part in videos)


def _dumped(items: Iterable[Any]) -> str:
    return json.dumps([[getattr(item, field.name) for field in fields(item)] for item in items])


def _loaded(kind: type, text: str) -> tuple[Any, ...]:
    rows = json.loads(text)
    return tuple(kind(*(tuple(value) if isinstance(value, list) else value for value in row)) for row in rows)
