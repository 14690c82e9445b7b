"""Turns an event's facts into the touches of the ball that act it out.

Places are as the event's team sees them: it attacks towards +x, and its left is +y.
"""

from dataclasses import dataclass, replace

import numpy as np

from touchline.demo.camera import BAR, LENGTH, POST, WIDTH

TEAMMATE, DEFENDER = "teammate", "defender"
"""Stand for whoever of that side is nearest."""


@dataclass(frozen=True)
class Touch:
    seconds: float
    """From the event's moment."""
    role: str | None
    """A role among the event's facts, TEAMMATE or DEFENDER; None where the ball only rolls or lands."""
    x: float
    y: float
    z: float = 0
    loft: float = 0
    """How high the ball arches on its way here."""


_ZONE_METRES = {
    "close_range": 5, "penalty_spot": 11, "box": 13, "edge_of_box": 17.5, "outside_box": 23, "long_range": 31,
}  # fmt: skip
_TARGETS = {
    "top_left": (3, 2), "top_right": (-3, 2), "bottom_left": (3, 0), "bottom_right": (-3, 0),
    "left": (2.6, 0.8), "right": (-2.6, 0.8), "centre": (0, 0.8), "high": (0, 2), "over": (0.8, 3.3),
    "wide_left": (5.5, 0.5), "wide_right": (-5.5, 0.5), "wide": (5.5, 0.5), "left_post": (POST, 1),
    "right_post": (-POST, 1), "post": (POST, 1), "bar": (0.5, BAR),
}  # fmt: skip
_USUAL_TARGETS = {"off_target": "over", "woodwork": "post"}


def touches(facts: dict[str, str], lead_s: float, random: np.random.Generator) -> list[Touch]:
    """In time order, from `lead_s` before the event."""
    kind = facts.get("type")
    flank = float(random.choice((-1, 1)))
    if kind in ("goal", "own_goal", "shot", "penalty"):
        play = _shot(facts, flank * random.uniform(2, 7))
    elif kind == "corner":
        return _corner(facts, flank)
    elif kind == "kickoff":
        return [Touch(-0.2, TEAMMATE, 0, 0), Touch(1.2, TEAMMATE, -11, 4), Touch(3, TEAMMATE, -16, -13)]
    elif kind == "foul":
        y = flank * 12
        play = [Touch(-2, "opponent", -6, y), Touch(0, "opponent", -17, y), Touch(2, None, -23, y + 2)]
        return _build_up(play[0], lead_s, random, DEFENDER) + play
    elif kind == "offside":
        play = [Touch(-1.6, TEAMMATE, 14, -flank * 6), Touch(0, "player", 39, flank * 10, loft=3)]
    elif kind in ("yellow_card", "second_yellow", "red_card", "substitution"):
        return [Touch(0, "player", -19, flank * 12)]
    else:
        play = [Touch(0, "player", 4, flank * 9), Touch(2, None, 10, flank * 13)]
    return _build_up(play[0], lead_s, random, TEAMMATE) + play


def _shot(facts: dict[str, str], y: float) -> list[Touch]:
    x = LENGTH - _ZONE_METRES.get(facts.get("zone", ""), 10)
    shot = Touch(0, "player", x, y, 1.9 if facts.get("body_part") == "head" else 0)
    if facts.get("build_up") == "cross":
        wing = np.copysign(26, y)
        play = [Touch(-3.4, "assist", 33, wing), Touch(-1.3, "assist", 45, wing), replace(shot, loft=4)]
    else:
        play = [Touch(-2.4, "assist", x - 17, -y), Touch(-0.9, "player", x - 4, y), shot]
    outcome = facts.get("outcome", "")
    across, up = _TARGETS.get(facts.get("placement", ""), _TARGETS[_USUAL_TARGETS.get(outcome, "right")])
    arrives = 0.25 + (LENGTH - x) / 36
    out = Touch(2, None, LENGTH + 4, np.copysign(12, across), loft=1.5)
    if outcome == "blocked":
        return [*play, Touch(0.3, "opponent", x + 5, y * 0.8, 0.6), out]
    if outcome == "saved":
        parried = [out] if facts.get("restart") == "corner" else []
        return [*play, Touch(arrives, None, LENGTH - 1, across, up, 0.5), *parried]
    rest = {"off_target": (LENGTH + 5.5, across * 1.3), "woodwork": (LENGTH - 9, across * 4)}
    lands = rest.get(outcome, (LENGTH + 1.6, across))
    return [*play, Touch(arrives, None, LENGTH, across, up, 0.5), Touch(arrives + 0.7, None, *lands)]


def _corner(facts: dict[str, str], flank: float) -> list[Touch]:
    taken = Touch(0, "player", LENGTH - 0.5, flank * (WIDTH - 0.5))
    if facts.get("delivery") == "short":
        return [taken, Touch(0.9, TEAMMATE, 46, flank * 26), Touch(2.4, TEAMMATE, 35, flank * 19)]
    met = Touch(1.4, DEFENDER, LENGTH - 7, flank * 2, 1.9, loft=5)
    return [taken, met, Touch(2.8, None, 26, -flank * 6, loft=4)]


def _build_up(first: Touch, lead_s: float, random: np.random.Generator, role: str) -> list[Touch]:
    """Passes that lead to the first scripted touch, worked out backwards from it."""
    forward = 1 if role == TEAMMATE else -1
    passes: list[Touch] = []
    seconds, x, y = first.seconds, first.x, first.y
    while seconds > -lead_s:
        seconds -= random.uniform(1.1, 1.5)
        x = float(np.clip(x - forward * random.uniform(2, 9), -38, 38))
        y -= np.copysign(random.uniform(8, 15), y + random.normal(0, 8))
        passes += [Touch(seconds, role, x, y), Touch(seconds - 0.6, role, x - forward * 2, y)]
        seconds -= 0.6
    return passes[::-1]
