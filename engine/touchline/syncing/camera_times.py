"""Where the event model puts loosely timed events."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from touchline.editing.editor import retimed
from touchline.match.clock import SECOND
from touchline.match.events import Event
from touchline.match.timeline import Timeline
from touchline.perception.camera.chances import Reading, locate, nearby
from touchline.perception.camera.ends import Ends
from touchline.perception.spotter.classes import COLUMNS, KINDS

Reach = Callable[[Event], tuple[int, int]]
"""How far before and after its stated time an event may really lie."""
_LIKE = {"own_goal": "goal", "save": "shot", "second_yellow": "red_card"}
_SLACK_S, _IN_SLACK = 8, 0.05
"""A clock that was read by eye may be a little out, even at the turn of a minute."""
_FURTHEST_S, _BESIDE_PEAK = 150, 0.15
_UNSEEN, _APART_S, _OTHER_TEAM = 0.002, 4, 0.05


def known_kind(event: Event) -> str | None:
    kind = _LIKE.get(event.type or "", event.type)
    return kind if kind in KINDS else None


def camera_times(
    loose: Sequence[Event], reach: Reach, readings: Sequence[Reading], timeline: Timeline
) -> list[Event]:
    """Those that the model finds, at their new times. A first pass tells the ends, so that teams count."""
    first = {event.id: event for event in _moved(loose, reach, readings, timeline, None)}
    ends = Ends(readings, [first.get(event.id, event) for event in timeline.events], timeline)
    return _moved(loose, reach, readings, timeline, ends)


def _moved(
    loose: Sequence[Event], reach: Reach, readings: Sequence[Reading], timeline: Timeline, ends: Ends | None
) -> list[Event]:
    groups: dict[tuple[Reading, str], list[tuple[Event, int]]] = defaultdict(list)
    for event in loose:
        # The last minute of a half may end after its pictures do.
        earlier = retimed(event, max(timeline.position(event) - reach(event)[0], 0), timeline)
        for probe, shift in (event, 0), (earlier, reach(event)[0] // SECOND):
            if (kind := known_kind(event)) and (place := locate(readings, probe, timeline)):
                groups[place[0], kind].append((event, place[1] + shift))
                break
    moved = []
    for (reading, kind), members in groups.items():
        heat = reading.heat[:, [COLUMNS[kind]]].astype(np.float32)
        near = nearby(heat)[:, 0]
        # Two events are likelier to have a peak each than to share one.
        near = np.where(np.isin(np.arange(len(near)), reading.peaks[kind][0]), near, near * _BESIDE_PEAK)
        options = [_options(*member, reach, near, reading, ends) for member in members]
        for (event, _), second in zip(members, _in_order(options), strict=True):
            if second is not None:
                at = reading.at(second)
                moved.append(retimed(event, at, timeline) if isinstance(at, int) else replace(event, at=at))
    return moved


def _options(
    event: Event, stated: int, reach: Reach, near: np.ndarray, reading: Reading, ends: Ends | None
) -> dict[int, float]:
    """The log chance of each second at which it may lie, against that of not being seen at all."""
    before, after = (ms // SECOND for ms in reach(event))
    found = {}
    for second in range(max(stated - before - _SLACK_S, 0), min(stated + after + _SLACK_S + 1, len(near))):
        chance = near[second] * (1 if stated - before <= second <= stated + after else _IN_SLACK)
        if chance <= _UNSEEN:
            continue
        if ends and event.side and (team := ends.team(event.type or "", reading, second)):
            chance *= max(team[1] if team[0] == event.side else 1 - team[1], _OTHER_TEAM)
        found[second] = float(np.log(chance / _UNSEEN))
    return found


def _in_order(options: Sequence[dict[int, float]]) -> list[int | None]:
    """The likeliest seconds for events of one type that keep their order, a little apart."""
    best: dict[int, tuple[float, Any]] = {-_APART_S: (0.0, ())}
    # By the last second taken: the worth so far, and the choices as a linked list.
    for index, own in enumerate(options):
        new = dict(best)
        for second, worth in own.items():
            if open_paths := [path for last, path in best.items() if last <= second - _APART_S]:
                total, choices = max(open_paths, key=lambda path: path[0])
                if second not in new or total + worth > new[second][0]:
                    new[second] = total + worth, (index, second, choices)
        best, highest = {}, -1.0
        for second in sorted(new):  # Ending later is only worth keeping if it gains.
            if new[second][0] > highest:
                best[second], highest = new[second], new[second][0]
        floor = min(own, default=0) - _FURTHEST_S
        stale = [second for second in best if second < floor][:-1]
        best = {second: path for second, path in best.items() if second not in stale}
    chosen: list[int | None] = [None] * len(options)
    choices = max(best.values(), key=lambda path: path[0])[1]
    while choices:
        index, second, choices = choices
        chosen[index] = second
    return chosen
