"""Seeded short matches with what makes a broadcast hard to read: a break, added time, replays, VAR."""

from dataclasses import replace
from random import Random

from touchline.demo.sample import SAMPLE
from touchline.demo.script import Coverage, Script, scripted
from touchline.match.clock import MINUTE, SECOND, Periods
from touchline.match.facts import SIDES

_SPACING_S, _FIRST_S, _ADDED_S = 28, 14, 12
_OTHER_PLAY = ("shot", "foul", "corner", "offside")


def broadcast(seed: int, style: str | None = "bar", half_minutes: int = 2) -> Script:
    """The sample's teams. There are up to three goals, one an own goal, and one more is disallowed."""
    random = Random(seed)
    half_s = half_minutes * 60
    slots = [(period, s) for period in (1, 2) for s in range(_FIRST_S, half_s - _ADDED_S, _SPACING_S)]
    kinds = ["goal", "disallowed", "goal", "own_goal", *random.choices(_OTHER_PLAY, k=len(slots))][
        : len(slots)
    ]
    random.shuffle(kinds)
    events = []
    for (period, second), kind in zip(slots, kinds, strict=True):
        side = random.choice(SIDES)
        outfield = [player.name for player in SAMPLE.match.squad if player.side == side and player.starter][
            1:
        ]
        facts = {"team": side, "player": random.choice(outfield)}
        if kind in ("disallowed", "shot"):
            kind, facts["outcome"] = ("shot", "saved") if kind == "shot" else ("goal", kind)
        events.append(scripted(period, second + random.uniform(-2, 2), kind, **facts))
    for period, side in enumerate(SIDES, 1):
        events += [
            scripted(period, 0, "kickoff", team=side),
            scripted(period, half_s + _ADDED_S, "period_end"),
        ]
    played_ms = (half_s + _ADDED_S) * SECOND
    first = random.randrange(3 * SECOND, 12 * SECOND)
    second = first + played_ms + random.randrange(15 * SECOND, 30 * SECOND) * max(half_minutes // 2, 1)
    coverage = Coverage(
        style, random.random() < 0.3, random.randrange(SECOND, 9 * SECOND), ("goal", "own_goal", "foul"), True
    )
    match = replace(SAMPLE.match, periods=Periods(half_minutes * MINUTE), kickoffs={1: first, 2: second})
    return Script(match, tuple(events), (second + played_ms) // SECOND * SECOND + 5 * SECOND, seed, coverage)
