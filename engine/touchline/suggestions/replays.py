"""Which event each replay shows."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from touchline.match.clock import SECOND
from touchline.match.events import Event
from touchline.match.facts import SPOKEN_CONFIDENCE, Fact
from touchline.match.review import proposed_type
from touchline.match.timeline import Timeline
from touchline.perception.camera.chances import Reading, locate

_REPLAYED = {
    "goal": 30.0, "own_goal": 30.0, "offside": 2.5, "shot": 2.5, "save": 2.5, "foul": 2.0, "penalty": 1.0,
    "red_card": 0.4, "second_yellow": 0.4, "yellow_card": 0.2, "injury": 0.5, "": 1.0,
}  # fmt: skip
"""How readily a director replays each type."""
_FADES_S, _LATEST_S = 15, 75


def replays_of(reading: Reading, events: Sequence[tuple[int, str, float]]) -> dict[int, tuple[int, int]]:
    """By index into `events`, the first and last second of its replay.

    Each event is its second, its type and its chance, and they are in order.
    """
    found: dict[int, tuple[int, int]] = {}
    for start, end in _spans(reading):
        first, last = (bisect_left(events, (second,)) for second in (start - _LATEST_S, start))
        worth = {
            index: _REPLAYED[kind] * chance * math.exp((second - start) / _FADES_S)
            for index, (second, kind, chance) in enumerate(events[first:last], first)
            if kind in _REPLAYED
        }
        if worth:
            found.setdefault(max(worth, key=worth.__getitem__), (start, end))
    return found


def _spans(reading: Reading) -> Iterator[list[int]]:
    edges = np.flatnonzero(np.diff(reading.replayed, prepend=False, append=False))
    return iter(edges.reshape(-1, 2).tolist())


def with_replays(events: list[Event], readings: Sequence[Reading], timeline: Timeline) -> list[Event]:
    """Each event with its `replay` fact up to date."""
    placed: dict[Reading, list[tuple[int, str, float, int]]] = defaultdict(list)
    for index, event in enumerate(events if readings else ()):
        kind = event.type or proposed_type(event) or ""
        if event.status != "rejected" and kind in _REPLAYED and (place := locate(readings, event, timeline)):
            placed[place[0]].append((place[1], kind, event.confidence, index))
    facts = {}
    for reading, rows in placed.items():
        rows.sort()
        for row, span in replays_of(reading, [row[:3] for row in rows]).items():
            value = ",".join(str((edge - rows[row][0]) * SECOND) for edge in span)
            facts[rows[row][3]] = [Fact("replay", value, "spotter", SPOKEN_CONFIDENCE)]
    return [_with_replay(event, facts.get(index, [])) for index, event in enumerate(events)]


def _with_replay(event: Event, facts: list[Fact]) -> Event:
    old = [fact for fact in event.facts if fact.source == "spotter" and fact.name == "replay"]
    return (
        event if old == facts else replace(event, facts=(*(f for f in event.facts if f not in old), *facts))
    )
