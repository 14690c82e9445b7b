"""Which team attacks which end of the picture. The cameras cannot tell, so events with a team must."""

import math
from collections import defaultdict
from collections.abc import Sequence

from touchline.match.clock import MINUTE, SHOOT_OUT
from touchline.match.events import Event
from touchline.match.facts import Side
from touchline.match.timeline import Timeline
from touchline.perception.camera.chances import Reading, locate
from touchline.perception.spotter.classes import COLUMNS, KINDS

_SUREST_TAG = 0.98
"""A tag may name the wrong team."""
_MOST_VOTES, _RESULT_ODDS = 200, 6.0
_ADDED_TIME_MS = 6 * MINUTE


class Ends:
    def __init__(self, readings: Sequence[Reading], log: Sequence[Event], timeline: Timeline) -> None:
        self._timeline = timeline
        self._odds: dict[object, float] = defaultdict(float)
        """For each toss of the coin, the log odds that the home team starts by attacking to the right."""
        told = [
            e for e in log if e.status == "confirmed" and e.side and e.type in KINDS and not _is_guessed(e)
        ]
        for event in told[:: len(told) // _MOST_VOTES + 1]:
            if (place := locate(readings, event, timeline)) and (spell := self._spell(*place)):
                (reading, second), column = place, COLUMNS[event.type or ""]
                if reading.shows(event.type or "", second):
                    right = min(max(float(reading.rightwards[second, column]), 1 - _SUREST_TAG), _SUREST_TAG)
                    vote = math.log(right / (1 - right)) * (1 if event.side == "home" else -1)
                    self._odds[spell[0]] += vote * spell[1]
        self._odds[1] += self._by_result(readings)

    def _by_result(self, readings: Sequence[Reading]) -> float:
        """A result that is no draw tells the ends, if the goals found add up to it one way round."""
        result, goals = self._timeline.match.result, [0, 0]
        for reading in readings if result and result[0] != result[1] else ():
            seconds, chances = reading.peaks["goal"]
            for second in seconds[chances >= 0.5].tolist():
                if (spell := self._spell(reading, second)) and spell[0] == 1:
                    goals[bool(reading.rightwards[second, COLUMNS["goal"]] > 0.5) != (spell[1] > 0)] += 1
        return _RESULT_ODDS * ((tuple(goals) == result) - (tuple(goals[::-1]) == result))

    def team(self, kind: str, reading: Reading, second: int) -> tuple[Side, float] | None:
        """The likelier team for such an event there, with its chance."""
        spell = self._spell(reading, second)
        if not (spell and kind in KINDS and self._odds.get(spell[0])):
            return None
        home_right = 0.5 + 0.5 * math.tanh(self._odds[spell[0]] * spell[1] / 2)
        right = float(reading.rightwards[second, COLUMNS[kind]])
        home = home_right * right + (1 - home_right) * (1 - right)
        return ("home", home) if home >= 0.5 else ("away", 1 - home)

    def _spell(self, reading: Reading, second: int) -> tuple[object, int] | None:
        """Names the toss that holds, with -1 once the teams have changed ends. None where that is unknown."""
        event, match = Event(reading.at(second)), self._timeline.match
        clock = self._timeline.clock(event)
        if clock:
            certain = reading.period or clock.period + 1 in self._timeline.kickoffs or clock.period % 2 == 0
            # With no second kick-off known, the first half's clock runs on into the second.
            if clock.period < SHOOT_OUT and (certain or clock.ms < match.periods.length(clock.period)):
                return (clock.period + 1) // 2, 1 if clock.period % 2 else -1
            return None
        place = match.locate(self._timeline.position(event))
        if place and match.videos[place[0]].duration_ms <= match.periods.half_ms + _ADDED_TIME_MS:
            # A short file may be highlights of both halves, unless it is a single passage or a whole half.
            length = match.videos[place[0]].duration_ms
            return (
                (match.videos[place[0]].fingerprint, 1)
                if length <= MINUTE or length >= match.periods.half_ms
                else None
            )
        return None


def _is_guessed(event: Event) -> bool:
    return event.best["team"].source in ("spotter", "identity") or event.best["type"].source == "spotter"
