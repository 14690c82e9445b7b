"""What the frames around an event showed, and the zone that a place lies in."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from math import hypot
from typing import Literal

from touchline.match.event_types import DEFENDING, KINDS, OFFENCES
from touchline.match.events import Event
from touchline.match.pitch import (
    BOX_DEPTH,
    BOX_HALF_WIDTH,
    SMALL_BOX_DEPTH,
    SMALL_BOX_HALF_WIDTH,
    STANDARD,
    Point,
)
from touchline.match.tracks import Colour

Question = Literal["strike", "corner", "free_kick", "ball"]
End = Literal["left", "right"]


@dataclass(frozen=True)
class Play:
    """Places are as seen, on 105 x 68. Kits are numbered within this play only."""

    place: Point | None = None
    doubt_m: float | None = None
    """How far from `place` it may have been; None for a guess."""
    end: End | None = None
    """The goal that is under attack, for a strike or a corner."""
    shirts: tuple[Colour, ...] = ()
    holder: int | None = None
    """The kit that had the ball."""
    lead_m: float = 0.0
    """How far kit 0 stood left of kit 1."""
    in_box: tuple[int, ...] = ()
    """How many of each kit were in the nearer penalty area, if it was in view."""
    wall: bool = False
    short: bool | None = None
    """Whether a corner was played short."""
    contested: bool = False
    """Whether the other kit was near enough to the holder to be mistaken for it."""


_AT_THE_NEARER_GOAL = OFFENCES | DEFENDING
_ZONES: dict[str, Callable[[float, float], bool]] = {
    "close_range": lambda depth, y: depth <= SMALL_BOX_DEPTH and abs(y) <= SMALL_BOX_HALF_WIDTH,
    "box": lambda depth, y: _from_box(depth, y) <= 0,
    "left_wing": lambda depth, y: y < -BOX_HALF_WIDTH,
    "right_wing": lambda depth, y: y > BOX_HALF_WIDTH,
    "wing": lambda depth, y: abs(y) > BOX_HALF_WIDTH,
    "edge_of_box": lambda depth, y: abs(_from_box(depth, y)) <= 3,
    "long_range": lambda depth, y: hypot(depth, y) > 27,
    "outside_box": lambda depth, y: 0 < _from_box(depth, y) < 18,
}
"""By metres from the goal line, and to the attacker's right of the middle. The most telling come first."""


def zone_of(location: Point, fitting: Collection[str], doubt_m: float = 0) -> str | None:
    """The first fitting zone that holds wherever within the doubt it was, attacking towards x = 105."""
    depth, y = STANDARD[0] - location[0], location[1] - STANDARD[1] / 2
    around = [(depth + a * doubt_m, y + b * doubt_m) for a, b in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    holding = (name for name, holds in _ZONES.items() if name in fitting and all(holds(*p) for p in around))
    return next(holding, None)


def event_zone(kind: str, location: Point, doubt_m: float = 0, oriented: bool = True) -> str | None:
    """One that its line can state. Defending, and play in no known direction, go by the nearer goal."""
    fitting = set(KINDS[kind].speaks.get("zone", ()))
    if kind in _AT_THE_NEARER_GOAL or not oriented:
        fitting -= {"left_wing", "right_wing"}
        location = turned(location, "left" if location[0] < STANDARD[0] / 2 else None)
    return zone_of(location, fitting, doubt_m)


def proposed(event: Event) -> dict[str, str]:
    """What was seen, too faintly to be said, of the things that nothing else settles."""
    settled = {fact.name for fact in event.facts if fact.source == "user"} | event.values.keys()
    return {f.name: f.value for f in event.facts if f.source == "vision" and f.name not in settled}


def turned(place: Point, attack: str | None) -> Point:
    """Between a place as seen and an event's location, either way."""
    return (STANDARD[0] - place[0], STANDARD[1] - place[1]) if attack == "left" else place


def location_text(location: Point) -> str:
    return "{:.1f},{:.1f}".format(*location)


def _from_box(depth: float, y: float) -> float:
    """Negative inside the penalty area."""
    return max(depth - BOX_DEPTH, abs(y) - BOX_HALF_WIDTH)
