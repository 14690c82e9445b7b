"""What was seen of the game in one frame, and through a clip. See `pitch` for points and places."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from math import dist
from typing import Literal, TypeVar, cast

import numpy as np

from touchline.match.facts import Side
from touchline.match.pitch import Homography, Point, to_pitch

Role = Literal["player", "goalkeeper", "referee"]
Box = tuple[float, float, float, float]
Colour = tuple[float, float, float]
STEP_MS = 200
"""Frames are read at multiples of this, counted from the start of each file."""
_Numbers = TypeVar("_Numbers", Point, Box)


@dataclass(frozen=True, slots=True)
class Person:
    box: Box
    """Left, top, right and bottom, from 0 to 1."""
    score: float = 1.0
    role: Role = "player"
    shirt: Colour = (0, 0, 0)
    """In CIELAB, as are the shorts."""
    shorts: Colour = (0, 0, 0)
    number: int | None = None
    kit: int | None = None
    """0 or 1. None for a referee."""
    track: int | None = None
    side: Side | None = None

    @property
    def feet(self) -> Point:
        return (self.box[0] + self.box[2]) / 2, self.box[3]


@dataclass(frozen=True, slots=True)
class Ball:
    point: Point
    score: float = 1.0


@dataclass(frozen=True, eq=False)
class Sight:
    """One frame. Close-ups and whatever is not soccer give an empty one."""

    ms: int = 0
    homography: Homography | None = None
    """None where the fit is not trusted."""
    people: tuple[Person, ...] = ()
    balls: tuple[Ball, ...] = ()
    """Candidates, the best first. Tracking leaves at most one."""
    motion: np.ndarray | None = None
    """Maps points of the frame read before this one to points of this one. None after a cut."""
    aspect: float = 16 / 9

    @property
    def ball(self) -> Ball | None:
        return self.balls[0] if self.balls else None

    def place(self, point: Point) -> Point | None:
        """Where on the pitch something is that lies on the grass at this point."""
        if self.homography is None:
            return None
        x, y = to_pitch(self.homography, point).tolist()
        return None if np.isnan(x) else (x, y)

    def person_at(self, point: Point) -> Person | None:
        """Who a click means: the nearest person, within half their height of their box."""

        def away(person: Person) -> tuple[float, float]:
            left, top, right, bottom = person.box
            x, y = max(left - point[0], 0, point[0] - right), max(top - point[1], 0, point[1] - bottom)
            centre = (left + right) / 2, (top + bottom) / 2
            return float(np.hypot(x * self.aspect, y)) / (bottom - top), dist(centre, point)

        nearest = min(self.people, key=away, default=None)
        return nearest if nearest and away(nearest)[0] <= 0.5 else None

    def tracked(self, track: int | None) -> Person | None:
        return next((person for person in self.people if track is not None and person.track == track), None)


@dataclass(frozen=True)
class Tracks:
    """A clip. Track numbers hold within it only, so store a click's time and point, and never a number."""

    sights: tuple[Sight, ...] = ()
    """In time order, at positions in the match's whole video."""
    kit_colours: dict[int, str] = field(default_factory=dict)
    """Each kit's shirt as `#rrggbb`."""

    def at(self, ms: int) -> Sight | None:
        """Interpolated, so that it serves every frame. None where nothing was read."""
        index = bisect_right(self.sights, ms, key=lambda sight: sight.ms)
        around = self.sights[max(index - 1, 0) : index + 1]
        nearest = min(around, key=lambda sight: abs(sight.ms - ms), default=None)
        if nearest is None or abs(nearest.ms - ms) > STEP_MS:
            return None
        if len(around) < 2 or around[1].motion is None:
            return replace(nearest, ms=ms)
        before, after = around
        share = (ms - before.ms) / (after.ms - before.ms)
        people = []
        for person in nearest.people:
            first, last = before.tracked(person.track), after.tracked(person.track)
            people.append(
                replace(person, box=_between(first.box, last.box, share)) if first and last else person
            )
        homography, balls = nearest.homography, nearest.balls
        if before.homography is not None and after.homography is not None:
            homography = before.homography * (1 - share) + after.homography * share
        if before.ball and after.ball:
            balls = (replace(balls[0], point=_between(before.ball.point, after.ball.point, share)),)
        return replace(nearest, ms=ms, homography=homography, people=tuple(people), balls=balls)


def _between(first: _Numbers, last: _Numbers, share: float) -> _Numbers:
    return cast(_Numbers, tuple(a + (b - a) * share for a, b in zip(first, last, strict=True)))
