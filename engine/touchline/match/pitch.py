"""The pitch's markings, and the map between a picture and the grass.

A place is in metres from the far left corner as the camera sees it. A point is in the upright picture, from
(0, 0) at its top left to (1, 1), so that it holds at any size.
"""

import re
from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from touchline.errors import InputError

Point = tuple[float, float]
Size = tuple[float, float]
Homography = np.ndarray
"""3 x 3, from points to places. Its sign makes the last coordinate positive for what is before the camera."""

STANDARD: Size = (105.0, 68.0)
BOX_DEPTH, BOX_HALF_WIDTH = 16.5, 20.16
SMALL_BOX_DEPTH, SMALL_BOX_HALF_WIDTH = 5.5, 9.16
SPOT, RADIUS = 11.0, 9.15
_ARC_HALF_WIDTH, _ARC_DEGREES = 7.31, 53.05
_LINE_POINTS = 48
LENGTHS_M, WIDTHS_M = (40, 130), (25, 100)

_END_NAMES = (
    "far corner", "penalty area meets the goal line, far", "goal area meets the goal line, far",
    "goal area meets the goal line, near", "penalty area meets the goal line, near", "near corner",
    "goal area's far corner", "goal area's near corner", "penalty spot",
    "penalty area's far corner", "arc's far end", "arc's near end", "penalty area's near corner",
)  # fmt: skip
LANDMARK_NAMES = (
    *(f"Left {name}" for name in _END_NAMES),
    "Far end of the halfway line", "Far side of the centre circle", "Near side of the centre circle",
    "Near end of the halfway line",
    *(f"Right {name}" for name in (*_END_NAMES[9:], _END_NAMES[8], *_END_NAMES[6:8], *_END_NAMES[:6])),
    "Left side of the centre circle", "Right side of the centre circle",
)  # fmt: skip


def parse_size(text: str) -> Size:
    """Such as `100x64`, in metres."""
    numbers = [float(n.replace(",", ".")) for n in re.findall(r"\d{1,3}(?:\.\d+|,\d\b)?", text)]
    if len(numbers) != 2 or not (
        LENGTHS_M[0] <= max(numbers) <= LENGTHS_M[1] and WIDTHS_M[0] <= min(numbers) <= WIDTHS_M[1]
    ):
        limits = "{} to {} long and {} to {} wide".format(*LENGTHS_M, *WIDTHS_M)
        raise InputError(f"{text!r} is not a pitch's size. Give metres, such as 100x64: {limits}")
    return max(numbers), min(numbers)


@cache
def landmarks(size: Size = STANDARD) -> np.ndarray:
    """The place of each of `LANDMARK_NAMES`."""
    length, middle = size[0], size[1] / 2
    across = {
        0: (-middle, -BOX_HALF_WIDTH, -SMALL_BOX_HALF_WIDTH, SMALL_BOX_HALF_WIDTH, BOX_HALF_WIDTH, middle),
        SMALL_BOX_DEPTH: (-SMALL_BOX_HALF_WIDTH, SMALL_BOX_HALF_WIDTH),
        SPOT: (0,),
        BOX_DEPTH: (-BOX_HALF_WIDTH, -_ARC_HALF_WIDTH, _ARC_HALF_WIDTH, BOX_HALF_WIDTH),
    }
    places = [(x, y) for x, ys in across.items() for y in ys]
    places += [(length / 2, y) for y in (-middle, -RADIUS, RADIUS, middle)]
    places += [(length - x, y) for x, ys in reversed(across.items()) for y in ys]
    places += [(length / 2 - RADIUS, 0), (length / 2 + RADIUS, 0)]
    return np.add(places, (0, middle))


@cache
def painted_lines(size: Size = STANDARD) -> np.ndarray:
    """Places along each line: the touchlines, the halfway line, the circle, then the left and right ends."""
    length, width = size

    def straight(start: Point, end: Point) -> np.ndarray:
        return np.linspace(start, end, _LINE_POINTS)

    def arc(x: float, start: float, end: float) -> np.ndarray:
        angles = np.radians(np.linspace(start, end, _LINE_POINTS))
        return np.c_[x + RADIUS * np.cos(angles), width / 2 + RADIUS * np.sin(angles)]

    end = [straight((0, 0), (0, width))]
    for depth, half in ((BOX_DEPTH, BOX_HALF_WIDTH), (SMALL_BOX_DEPTH, SMALL_BOX_HALF_WIDTH)):
        far, near = width / 2 - half, width / 2 + half
        end += map(
            straight, [(0, far), (depth, far), (depth, near)], [(depth, far), (depth, near), (0, near)]
        )
    end.append(arc(SPOT, -_ARC_DEGREES, _ARC_DEGREES))
    middle = [straight((length / 2, 0), (length / 2, width)), arc(length / 2, 0, 360)]
    sides = [straight((0, y), (length, y)) for y in (0, width)]
    return np.array([*sides, *middle, *end, *(line * [-1, 1] + [length, 0] for line in end)])


def to_pitch(homography: Homography, points: ArrayLike) -> np.ndarray:
    """For one point or an array of them. NaN above the horizon."""
    moved = np.asarray(points, float) @ homography[:, :2].T + homography[:, 2]
    return moved[..., :2] / np.where(moved[..., 2:] > 1e-12, moved[..., 2:], np.nan)


def to_picture(homography: Homography, places: ArrayLike) -> np.ndarray:
    """NaN behind the camera."""
    return to_pitch(np.linalg.inv(homography), places)


def outside_m(places: np.ndarray, size: Size) -> np.ndarray:
    """How far each place lies beyond the lines; negative within them."""
    half = np.divide(size, 2)
    return np.nan_to_num((np.abs(places - half) - half).max(1), nan=99)


def fit_homography(points: ArrayLike, places: ArrayLike) -> Homography | None:
    """The least-squares map through four or more pairs, or None if they settle none, as on one line."""
    pairs = [np.asarray(side, float).reshape(-1, 2) for side in (points, places)]
    if len(pairs[0]) < 4 or min(side.std(0).min() for side in pairs) < 1e-6:
        return None
    frames = [
        np.linalg.inv([[s.std(0)[0], 0, s.mean(0)[0]], [0, s.std(0)[1], s.mean(0)[1]], [0, 0, 1]])
        for s in pairs
    ]
    source, target = (np.c_[side, np.ones(len(side))] @ f.T for side, f in zip(pairs, frames, strict=True))
    none = np.zeros_like(source)
    rows = np.r_[np.c_[source, none, -target[:, :1] * source], np.c_[none, source, -target[:, 1:2] * source]]
    _, weights, axes = np.linalg.svd(rows)
    plain = axes[-1].reshape(3, 3) * np.sign(axes[-1, -1])
    if weights[7] < 0.01 * weights[0] or np.linalg.cond(plain) > 100 or (source @ plain[2]).min() <= 0:
        return None
    return normalised(np.linalg.inv(frames[1]) @ plain @ frames[0])


def fit_clicks(clicks: Mapping[int, Point], size: Size) -> Homography | None:
    """From the point of each clicked landmark, by its index. None if they settle nothing or are mirrored."""
    fit = fit_homography(list(clicks.values()), landmarks(size)[list(clicks)])
    return fit if fit is not None and np.linalg.det(fit) > 0 else None


def normalised(homography: Homography) -> Homography:
    """Scaled so that those of neighbouring frames can be averaged."""
    return homography / np.cbrt(abs(np.linalg.det(homography)))


def on_standard_pitch(place: Point, size: Size) -> Point:
    """The same place on 105 x 68. Penalty areas have one size, so the grass around them stretches."""

    def marks(length: float, width: float) -> tuple[list[float], list[float]]:
        depth, half = min(BOX_DEPTH, length / 4), min(BOX_HALF_WIDTH, width * 0.4)
        return [0, depth, length - depth, length], [0, width / 2 - half, width / 2 + half, width]

    x, y = map(np.interp, place, marks(*size), marks(*STANDARD))
    return float(x), float(y)
