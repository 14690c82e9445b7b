"""A drawing as polygons and labels in pixels: the one geometry for the window's painter and for exports."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from touchline.match.drawings import Drawing, Homography, Kind, Point, Shape

_PITCH = 105.0, 68.0
_RADIUS_M = {"ring": 1.2, "spotlight": 1.6}
_RADIUS = 0.045
_STROKE = 0.006
_LETTERS = 0.04
"""Shares of the picture's height."""
_FLAT = 0.4
"""How a circle on the grass is squashed, where the pitch is not registered."""
_TURN = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_CIRCLE = np.stack([np.cos(_TURN), np.sin(_TURN)], 1)


@dataclass(frozen=True)
class Figure:
    style: Literal["light", "fill", "stroke", "label"]
    """light: darken the whole picture by `opacity`, except inside the lights' polygons. fill: a polygon.
    stroke: a line through the points, `size` wide. label: `text` centred on the point, `size` high, on a dark
    plate."""
    points: tuple[Point, ...]
    colour: str = "#000000"
    opacity: float = 1.0
    size: float = 0.0
    text: str = ""


def in_shares(homography: np.ndarray, width: int, height: int) -> Homography:
    """A homography from pixels of a picture of this size, in the form that a drawing keeps."""
    return tuple(map(tuple, (np.asarray(homography) @ np.diag([width, height, 1.0])).tolist()))


def drawn(kind: Kind, points: tuple[Point, ...], drawing: Drawing, colour: str, text: str = "") -> Shape:
    """A shape from points clicked in the picture. It lies on the grass if all are on or near the pitch."""
    if drawing.homography and kind != "text":
        metres = _mapped(np.array(drawing.homography), np.array(points))
        if (np.abs(metres - np.divide(_PITCH, 2)) < np.divide(_PITCH, 2) + 6).all():
            return Shape(kind, _points(metres), colour, text, on_pitch=True)
    return Shape(kind, points, colour, text)


def handles(shape: Shape, drawing: Drawing) -> tuple[Point, ...]:
    """The shape's points as shares of the picture: what `drawn` was given."""
    return _points(_Plane(shape, drawing, (1, 1), _PITCH).pixels(None))


def figures(
    drawing: Drawing, size: tuple[float, float], pitch_m: Point = _PITCH, playing_ms: int | None = None
) -> list[Figure]:
    """In the order to paint them, on a picture of `size`. While playing, only what follows a player shows."""
    found: list[Figure] = []
    for shape in drawing.shapes:
        made = _figures(shape, _Plane(shape, drawing, size, pitch_m), size[1]) if shape.points else []
        if playing_ms is None:
            found += made
        elif shape.path and shape.path[0][0] <= playing_ms <= shape.path[-1][0]:
            times, xs, ys = np.array(shape.path).T
            now = np.interp(playing_ms, times, xs), np.interp(playing_ms, times, ys)
            shift = np.subtract(now, handles(shape, drawing)[0]) * size
            found += [replace(figure, points=_points(figure.points + shift)) for figure in made]
    visible = [figure for figure in found if np.abs(figure.points).max() < 20 * max(size)]
    return sorted(visible, key=lambda figure: {"light": 0, "label": 2}.get(figure.style, 1))


class _Plane:
    """Where a shape is laid out, in units that are equal both ways: real metres, or pixels."""

    def __init__(self, shape: Shape, drawing: Drawing, size: tuple[float, float], pitch_m: Point) -> None:
        self.grass = shape.on_pitch and drawing.homography is not None
        scale = np.divide(pitch_m, _PITCH) if self.grass else np.array(size)
        self.points = np.array(shape.points) * scale
        self._matrix = np.eye(3)
        if self.grass:
            to_shares = np.linalg.inv(np.array(drawing.homography))
            self._matrix = np.diag([*size, 1.0]) @ to_shares @ np.diag([*(1 / scale), 1.0])

    def pixels(self, points: np.ndarray | None) -> np.ndarray:
        return _mapped(self._matrix, self.points if points is None else points)


def _figures(shape: Shape, plane: _Plane, height: float) -> list[Figure]:
    colour, points, stroke = shape.colour, plane.points, _STROKE * height
    text, lift = shape.text, _LETTERS * height
    made: list[Figure] = []
    place = plane.pixels(points.mean(0, keepdims=True))
    if shape.kind in ("arrow", "line") and (length := math.dist(points[0], points[-1])):
        if shape.kind == "line":
            made = [Figure("stroke", _points(plane.pixels(points)), colour, 1, stroke)]
        else:
            outline = _arrow(points[0], points[-1], 0.3 if plane.grass else stroke * 0.8)
            made = [Figure("fill", _points(plane.pixels(outline)), colour, 0.9)]
        text = text or (f"{length:.0f} m" if length >= 10 else f"{length:.1f} m") * plane.grass
        place -= (0, lift)
    elif shape.kind == "zone":
        if len(points) == 2:
            (left, top), (right, bottom) = points
            points = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        outline = plane.pixels(points)
        made = [Figure("fill", _points(outline), colour, 0.3), _edge(outline, colour, stroke / 2)]
    elif shape.kind in _RADIUS_M:
        squash = np.array((1, 1 if plane.grass else _FLAT))
        radius = float(np.hypot(*(points[-1] - points[0]) / squash))
        radius = radius or (_RADIUS_M[shape.kind] if plane.grass else _RADIUS * height)
        outline = plane.pixels(points[0] + _CIRCLE * squash * radius)
        centre, reach = plane.pixels(points[:1]), np.ptp(outline[:, 0]) / 2
        made = [_edge(outline, colour, stroke * 0.7)]
        if shape.kind == "spotlight":
            lit = centre + _CIRCLE * (1.3 * reach, 1.6 * reach) - (0, 0.7 * reach)
            made = [Figure("light", _points(lit), opacity=0.5)]
            outline = lit
        place = np.array([(centre[0, 0], outline[:, 1].max() + lift)])
    return [*made, Figure("label", _points(place), colour, 1, lift, text)] if text else made


def _arrow(start: np.ndarray, end: np.ndarray, half_width: float) -> np.ndarray:
    length = math.dist(start, end)
    along = (end - start) / length
    across = np.array((-along[1], along[0])) * half_width
    neck = end - along * min(7 * half_width, length / 2)
    return np.array(
        [
            start + across,
            neck + across,
            neck + 3.5 * across,
            end,
            neck - 3.5 * across,
            neck - across,
            start - across,
        ]
    )


def _edge(outline: np.ndarray, colour: str, width: float) -> Figure:
    return Figure("stroke", _points(np.vstack([outline, outline[:1]])), colour, 1, width)


def _mapped(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    moved = np.column_stack([points, np.ones(len(points))]) @ matrix.T
    with np.errstate(divide="ignore", invalid="ignore"):
        return moved[:, :2] / moved[:, 2:]


def _points(array: np.ndarray) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in array.tolist())
