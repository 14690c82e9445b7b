"""A provider's coordinates as metres on 105 x 68, attacking towards x = 105 with y = 0 on the left."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from touchline.formats.log import Row

LENGTH, WIDTH = 105.0, 68.0
_ALONG = (0, 5.5, 11, 16.5, 52.5, 88.5, 94, 99.5, LENGTH)
_ACROSS = (0, 13.84, 24.84, 30.34, 37.66, 43.16, 54.16, WIDTH)
_POST, _BAR = 3.66, 2.44
_SHOTS = ("shot", "goal", "penalty")


@dataclass(frozen=True)
class Scale:
    """Where a provider puts the pitch's markings. Its boxes are not to scale, so each stretch has its own."""

    along: Sequence[float]
    across: Sequence[float]
    left_is_high: bool = False
    metres_high: float = 1


def _even(length: float, width: float, left_is_high: bool = False) -> Scale:
    return Scale([x * length / LENGTH for x in _ALONG], [y * width / WIDTH for y in _ACROSS], left_is_high)


_OPTA = Scale((0, 5.8, 11.5, 17, 50, 83, 88.5, 94.2, 100), (0, 21.1, 36.8, 45.2, 54.8, 63.2, 78.9, 100), True)
SCALES = {
    "statsbomb": Scale(
        (0, 6, 12, 18, 60, 102, 108, 114, 120), (0, 18, 30, 36, 44, 50, 62, 80), metres_high=0.9144
    ),
    "opta": _OPTA,
    "opta in fractions": Scale([x / 100 for x in _OPTA.along], [y / 100 for y in _OPTA.across], True),
    "wyscout": Scale((0, 6, 10, 16, 50, 84, 90, 94, 100), (0, 19, 37, 44, 56, 63, 81, 100)),
    "fractions": _even(1, 1),
    "metres from the right": _even(LENGTH, WIDTH, left_is_high=True),
}  # fmt: skip


def _between(value: float, theirs: Sequence[float], ours: Sequence[float]) -> float:
    after = min(max(bisect(theirs, value), 1), len(theirs) - 1)
    share = (value - theirs[after - 1]) / (theirs[after] - theirs[after - 1])
    return min(max(ours[after - 1] + share * (ours[after] - ours[after - 1]), 0), ours[-1])


def _text(x: float, y: float) -> str:
    return f"{x:.1f},{y:.1f}"


def point(place: str) -> tuple[float, float]:
    x, y = map(float, place.split(","))
    return x, y


def place_of(scale: Scale, x: str, y: str) -> str:
    """Empty for no place, which feeds write as nothing, NaN or the corner at 0, 0."""
    try:
        along, across = float(x.replace(",", ".")), float(y.replace(",", "."))
    except ValueError:
        return ""
    if not math.isfinite(along + across) or along == across == 0:
        return ""
    across = _between(across, scale.across, _ACROSS)
    return _text(_between(along, scale.along, _ALONG), WIDTH - across if scale.left_is_high else across)


def aim(kind: str, facts: Mapping[str, str], height: float) -> dict[str, str]:
    """The placement of a shot that reached the goal line, as its taker saw it."""
    x, y = point(facts["end_location"])
    side, off_centre, outcome = "left" if y < WIDTH / 2 else "right", abs(y - WIDTH / 2), facts.get("outcome")
    placement = ""
    if x < LENGTH - 1:
        return {}
    if kind == "goal" and off_centre > 2:
        placement = f"top_{side}" if height > 1.7 else f"bottom_{side}" if height < 0.7 else side
    elif kind == "goal" and off_centre < 1:
        placement = "high" if height > 1.7 else "centre"
    elif outcome == "woodwork":
        placement = "bar" if off_centre < _POST - 0.5 else f"{side}_post" if height < _BAR - 0.3 else ""
    elif outcome == "off_target":
        wide, high = off_centre > _POST, height > _BAR
        placement = "" if wide == high else f"wide_{side}" if wide else "over"
    return {"placement": placement}


def turn_to_attack(rows: Sequence[Row]) -> None:
    """For a feed whose teams change ends. Shots and goal kicks show who attacks which; else places go."""
    leaning: dict[tuple[int, str], float] = defaultdict(float)
    teams = list(dict.fromkeys(row.values["team"] for row in rows if "team" in row.values))
    for row in rows:
        if "location" in row.values and row.type in (*_SHOTS, "goal_kick"):
            forward = point(row.values["location"])[0] - LENGTH / 2
            leaning[row.period, row.values.get("team", "")] += forward if row.type in _SHOTS else -forward
    for row in rows:
        team = row.values.get("team", "")
        way = leaning[row.period, team] or -sum(leaning[row.period, t] for t in teams if t != team)
        for name in row.values.keys() & {"location", "end_location"}:
            x, y = point(row.values.pop(name))
            if way and team:
                row.values[name] = _text(x, y) if way > 0 else _text(LENGTH - x, WIDTH - y)
