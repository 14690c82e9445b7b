"""The close-up that follows an event. Each is staged apart from the play, as the cut hides the join."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import pi, sin

import cv2
import numpy as np

from touchline.demo.camera import BAR, LENGTH, Camera, Point, Size
from touchline.demo.figures import Ball, Figure, Look, draw_cast
from touchline.demo.stadium import backdrop
from touchline.match.event_types import CARDS, GOALS

Cast = list[Figure | Ball]
_YELLOW, _RED = (250, 214, 30), (226, 32, 40)


@dataclass(frozen=True)
class Actors:
    player: Look
    teammate: Look
    opponent: Look
    keeper: Look
    referee: Look


@dataclass(frozen=True)
class _Staging:
    position: Point
    target: Point
    span: float
    cast: Callable[[float], Cast]
    blur: float = 0.004
    """Of the backdrop, as a share of the picture's height."""


def close_up(
    facts: dict[str, str], actors: Actors, seconds: np.ndarray, size: Size, random: np.random.Generator
) -> Iterator[np.ndarray]:
    """A picture for each of `seconds`, which count from the cut."""
    stage = _OUTCOMES.get(facts.get("outcome", "")) if facts.get("type") == "shot" else None
    staging = stage(actors, float(random.choice((-1, 1)))) if stage else _portrait(facts, actors)
    x, y, z = np.add(staging.position, random.uniform(-1, 1, 3) * (1.5, 1.5, 0.25))
    camera = Camera((x, y, z), staging.target, staging.span * random.uniform(0.95, 1.12), size)
    behind = cv2.GaussianBlur(backdrop(camera), (0, 0), staging.blur * size[1])
    for second in seconds:
        picture = behind.copy()
        draw_cast(picture, camera, staging.cast(float(second)))
        yield picture


def _saved(actors: Actors, way: float) -> _Staging:
    """In slow motion: the goalkeeper at full stretch, with the ball in the gloves."""

    def cast(s: float) -> Cast:
        y, z, lean = way * (0.9 - 0.12 * s), max(0.75 - 0.15 * s, 0.2), min(1.2 + 0.08 * s, 1.5)
        held = LENGTH - 0.9, y - way * 2.18 * sin(lean), z + 2.18 * np.cos(lean) - 0.16
        return [Figure(actors.keeper, (LENGTH - 0.8, y, z), 0.4, "raised", way * lean), Ball(held)]

    return _Staging((LENGTH - 12, 0, 1.6), (LENGTH - 0.8, -way * 0.4, 1.2), 3.2, cast, 0.001)


def _blocked(actors: Actors, way: float) -> _Staging:
    """From above, so on plain grass: the ball comes back off a defender who stands in its way."""

    def cast(s: float) -> Cast:
        return [
            Figure(actors.player, (22 - way * 1.2, 0, 0), way, lean=-way * 0.15),
            Figure(actors.opponent, (22 + way * 0.8, 0.1, 0), -way, lean=way * 0.2),
            Figure(replace(actors.opponent, number=None), (22 + way * 1.9, 0.6, 0), sin(3 * s)),
            Ball((22 + way * (0.55 - 0.25 * s), -0.3, max(0.6 - 0.15 * s, 0))),
        ]

    return _Staging((22, -14, 7), (22, 0, 1), 3.1, cast)


def _off_target(actors: Actors, way: float) -> _Staging:
    """Looking up: the ball clears the bar, with the crowd behind it."""

    def cast(s: float) -> Cast:
        ball = Ball((LENGTH - 1 + 0.6 * s, way * (0.5 + 0.3 * s), BAR + 0.6 + 0.15 * s))
        return [Figure(actors.keeper, (LENGTH - 1, -way, 0)), ball]

    return _Staging((LENGTH - 9, 0, 0.9), (LENGTH, 0, BAR + 0.6), 3.3, cast, 0.001)


_OUTCOMES = {"saved": _saved, "blocked": _blocked, "off_target": _off_target}


def _portrait(facts: dict[str, str], actors: Actors) -> _Staging:
    """The player from behind, so that the shirt number shows."""
    kind = facts.get("type")

    def cast(s: float) -> Cast:
        walk, centre = 0.35 * sin(6 * s), (0.1 * s - 0.3, 22, 0)
        if kind in GOALS:
            jump, joins = 0.12 * abs(sin(5 * s)), max(3 - 1.3 * s, 1)
            scorer = Figure(actors.player, (-0.2, 22, jump), walk, "raised" if kind == "goal" else "on_head")
            return [scorer, Figure(actors.teammate, (joins, 22.8, 0.12 - jump), sin(9 * s), "raised")]
        if kind in CARDS:
            card = _YELLOW if kind == "yellow_card" else _RED
            referee = Figure(actors.referee, (0.8, 22.6, 0), arms="signal", card=card)
            return [Figure(actors.player, (-0.4 - 0.1 * s, 22, 0), walk), referee]
        if kind in ("foul", "injury"):
            hurt = actors.opponent if kind == "foul" else actors.player
            down = Figure(hurt, (0.3, 24, 0.25), walk * 2, "on_head", pi / 2)
            return [down, *[Figure(actors.player, (-0.5 - 0.1 * s, 22, 0), walk)] * (kind == "foul")]
        if kind == "substitution":
            leaves = Figure(actors.teammate, (0.6 + 0.25 * s, 22.5, 0), -walk)
            return [Figure(actors.player, (-0.2 - 0.2 * s, 22, 0), 2 * walk, "signal"), leaves]
        if kind == "period_end":
            return [Figure(actors.referee, centre, walk, "signal")]
        return [Figure(actors.player, centre, walk, "on_head" if kind in ("shot", "offside") else "swing")]

    return _Staging((0, 10, 2.4), (0.2, 22, 1.15), 2.35, cast, 0.008)
