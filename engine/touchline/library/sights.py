"""The pitch, people and ball in each frame read, kept by the video's content and the pitch's size."""

import json
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import astuple
from typing import Any

import numpy as np

from touchline.library.connection import Connection
from touchline.match.match import Match
from touchline.match.pitch import Point, Size
from touchline.match.plays import Play, Question
from touchline.match.tracks import Ball, Person, Sight

Clicks = Mapping[int, Point]
"""The point at which the user saw each landmark, by its index."""


def stored_sights(library: Connection, match: Match, start_ms: int, end_ms: int) -> list[Sight]:
    """As they were read, untracked, at positions in the match's whole video. Both ends are included."""
    sights = []
    with library.reading():
        for index, part in enumerate(match.videos):
            zero = match.part_start(index)
            rows = library.db.execute(
                "SELECT ms, sight FROM sights "
                "WHERE video = ? AND pitch = ? AND ms BETWEEN ? AND ? ORDER BY ms",
                [part.fingerprint, _key(match.pitch_m), start_ms - zero, end_ms - zero],
            )
            sights += [_unpacked(zero + ms, packed) for ms, packed in rows]
    return sights


def times_read(library: Connection, video: str, size: Size) -> set[int]:
    """Positions within that file."""
    with library.reading():
        rows = library.db.execute("SELECT ms FROM sights WHERE video = ? AND pitch = ?", [video, _key(size)])
        return {ms for (ms,) in rows}


def save_sights(library: Connection, video: str, size: Size, sights: Iterable[Sight]) -> None:
    """At positions within that file."""
    rows = [(video, _key(size), sight.ms, _packed(sight)) for sight in sights]
    with library.writing():
        library.db.conn.executemany("INSERT OR REPLACE INTO sights VALUES (?, ?, ?, ?)", rows)


def stored_plays(library: Connection, match: Match) -> dict[tuple[int, Question], Play]:
    """By position in the match's whole video, and what was asked there."""
    plays = {}
    with library.reading():
        for index, part in enumerate(match.videos):
            query = "SELECT ms, question, play FROM plays WHERE video = ? AND pitch = ?"
            for ms, question, text in library.db.execute(query, [part.fingerprint, _key(match.pitch_m)]):
                plays[match.part_start(index) + ms, question] = Play(*_frozen(json.loads(text)))
    return plays


def save_play(library: Connection, match: Match, position: int, question: Question, play: Play) -> None:
    if place := match.locate(position):
        row = match.videos[place[0]].fingerprint, _key(match.pitch_m), place[1], question
        with library.writing():
            library.db.execute(
                "INSERT OR REPLACE INTO plays VALUES (?, ?, ?, ?, ?)", [*row, json.dumps(astuple(play))]
            )


def clicked_landmarks(library: Connection, video: str) -> dict[int, Clicks]:
    """By the position, within that file, of the frame that was clicked."""
    with library.reading():
        rows = library.db.execute("SELECT ms, points FROM clicked_landmarks WHERE video = ?", [video])
        return {ms: {index: (x, y) for index, x, y in json.loads(points)} for ms, points in rows}


def save_clicked_landmarks(library: Connection, video: str, frames: Mapping[int, Clicks]) -> None:
    """Replaces them all, and forgets what was read without them."""
    rows = [(video, ms, json.dumps([(n, *point) for n, point in c.items()])) for ms, c in frames.items()]
    with library.writing():
        for table in ("sights", "plays", "clicked_landmarks"):
            library.db.execute(f"DELETE FROM {table} WHERE video = ?", [video])
        library.db.conn.executemany("INSERT INTO clicked_landmarks VALUES (?, ?, ?)", rows)


def _key(size: Size) -> str:
    return "{:g}x{:g}".format(*size)


def _packed(sight: Sight) -> bytes:
    def rounded(values: Iterable[float], digits: int) -> list[float]:
        return [round(float(value), digits) for value in values]

    people = [
        (rounded(p.box, 4), round(p.score, 2), p.role, rounded(p.shirt, 0), rounded(p.shorts, 0), p.number)
        for p in sight.people
    ]
    balls = [rounded((*ball.point, ball.score), 4) for ball in sight.balls]
    maps = [None if matrix is None else matrix.tolist() for matrix in (sight.homography, sight.motion)]
    return zlib.compress(json.dumps([*maps, people, balls, sight.aspect]).encode())


def _unpacked(ms: int, packed: bytes) -> Sight:
    *maps, people, balls, aspect = json.loads(zlib.decompress(packed))
    homography, motion = (None if matrix is None else np.array(matrix) for matrix in maps)
    found = tuple(Person(*_frozen(fields)) for fields in people)
    return Sight(ms, homography, found, tuple(Ball((x, y), score) for x, y, score in balls), motion, aspect)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
