"""Which way each team attacks, and which kit it wears, from all that the events and their frames say.

Evidence is added as log-odds. A positive number means home, right or kit 0.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from touchline.match.facts import SIDES, Side
from touchline.match.plays import Play
from touchline.match.tracks import Colour
from touchline.perception.vision.kits import from_hex, likeness

SURE_ODDS = 3.5
_KICKOFF_LEAD_M = 8.0
_TAG, _USER, _HOLDER, _CONTESTED = 2.5, 10.0, 3.5, 1.5
_LINED_UP = 5.0
_SAME_MOMENT_MS = 30_000
_GOAL_IN_VIEW, _STRUCK = 3.5, 6.0
_WITH_THE_BALL = ("anchor", "possession", "dribble", "shot", "goal", "penalty")
_AGREEMENT = 0.6


@dataclass(frozen=True)
class Seen:
    ms: int
    kind: str
    play: Play
    period: int | None
    side: Side | None
    """As a source other than the pictures gives it, as is `attack`."""
    attack: str | None

    @property
    def rightward(self) -> float:
        """That the event's team attacks to the right, from this event alone."""
        if self.attack:
            return _USER if self.attack == "right" else -_USER
        if self.play.end:
            way = 1 if (self.play.end == "right") != (self.kind == "save") else -1
            return way * (_STRUCK if self.play.doubt_m else _GOAL_IN_VIEW)
        return _through(self._holding, self.kit_rightward)

    @property
    def kit_rightward(self) -> float:
        """That kit 0 attacks to the right: only at a kick-off does the way the teams stand tell."""
        lead = self.play.lead_m
        lined_up = self.kind == "kickoff" and abs(lead) >= _KICKOFF_LEAD_M
        return float(np.sign(lead)) * _LINED_UP if lined_up else 0

    @property
    def kit(self) -> float:
        """That the event's team wears kit 0."""
        return self._holding + (
            _through(self.rightward, self.kit_rightward) if self.play.end or self.attack else 0
        )

    @property
    def _holding(self) -> float:
        known = self.play.holder is not None and self.kind in _WITH_THE_BALL
        weight = _CONTESTED if self.play.contested else _HOLDER
        return 0 if not known else -weight if self.play.holder else weight


def settled(seen: Sequence[Seen], colours: Mapping[Side, str]) -> list[tuple[float, float]]:
    """For each event, the odds that its team is the home team, and that it attacks to the right."""
    worn, weight = (
        ({side: from_hex(text) for side, text in colours.items()}, _USER)
        if colours
        else learned_colours(seen)
    )
    home_kit = [float(np.sign(likeness(s.play.shirts, worn))) * weight if s.play.shirts else 0 for s in seen]
    tags: defaultdict[int, list[float]] = defaultdict(list)
    stands: defaultdict[int, dict[int, float]] = defaultdict(dict)
    for each, kit in zip(seen, home_kit, strict=True):
        if each.period:
            pair, turn = (each.period + 1) // 2, _turn(each.period)
            tags[pair].append(
                turn * _through(_home(each.side) * (_USER if each.attack else _TAG), each.rightward)
            )
            moment, stood = (
                each.ms // _SAME_MOMENT_MS,
                turn * _through(kit, each.kit_rightward) if colours else 0,
            )
            stands[pair][moment] = max(stands[pair].get(moment, 0), stood, key=abs)
    pooled = {pair: _pooled(tags[pair]) + _pooled(stands[pair].values()) for pair in tags}
    found = []
    for each, kit in zip(seen, home_kit, strict=True):
        ends = pooled[(each.period + 1) // 2] * _turn(each.period) if each.period else 0
        if each.side:
            home = _home(each.side) * _USER
            right = each.rightward + _home(each.side) * (ends + _through(kit, each.kit_rightward))
        else:
            home = _through(each.kit, kit) + _through(each.rightward, ends)
            right = each.rightward + _through(_through(each.kit, kit), ends)
        found.append((home, each.rightward if each.attack else right))
    return found


def learned_colours(seen: Sequence[Seen]) -> tuple[dict[Side, Colour], float]:
    """From the events that have a team and plainly show its kit, with the odds that they are right."""
    pairs = [
        s.play.shirts[:: 1 if (s.kit > 0) == (s.side == "home") else -1]
        for s in seen
        if s.side and s.play.shirts and abs(s.kit) >= SURE_ODDS
    ]
    if not pairs:
        return {}, 0
    worn = {
        side: tuple(colour) for side, colour in zip(SIDES, np.median(pairs, axis=0).tolist(), strict=True)
    }
    return worn, max(_pooled(float(np.sign(likeness(pair, worn))) * _TAG for pair in pairs), 0)


def _pooled(votes: Iterable[float]) -> float:
    """Votes that are split show a mistake in the log or the kick-offs, however many there are."""
    cast = list(votes)
    total = sum(cast)
    return float(np.clip(total, -_USER, _USER)) if abs(total) >= _AGREEMENT * sum(map(abs, cast)) else 0


def _through(first: float, second: float) -> float:
    """The odds of a conclusion that needs both: as strong as the weaker."""
    return float(np.sign(first * second)) * min(abs(first), abs(second))


def _home(side: Side | None) -> int:
    return {"home": 1, "away": -1, None: 0}[side]


def _turn(period: int) -> int:
    """The teams change ends at half-time, and again within extra time."""
    return 1 if period % 2 else -1
