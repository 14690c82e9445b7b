"""Moves a homography until points that were seen on markings lie on them."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from touchline.match.pitch import RADIUS, Homography, Size, normalised, painted_lines

PIXELS = np.array([384.0, 216.0])
"""Distances in the picture are measured as if it had this size."""
_LEVEL = 200


@dataclass(frozen=True)
class Marks:
    points: np.ndarray
    shapes: np.ndarray
    """A straight line as (nx, ny, d, 0), where n . place = d, or a circle as (x, y, radius, 1)."""
    weights: np.ndarray
    slack: np.ndarray
    """The distance in pixels from which a point counts for less and less."""

    @classmethod
    def of(cls, points: np.ndarray, shapes: np.ndarray, weights: np.ndarray | float, slack: float) -> "Marks":
        return cls(points, shapes, np.ones(len(points)) * weights, np.full(len(points), slack))

    @classmethod
    def at_places(cls, points: np.ndarray, places: np.ndarray, weight: float, slack: float) -> "Marks":
        """A place is where two lines cross."""
        shapes = np.zeros((len(points), 2, 4))
        shapes[:, :, :2], shapes[:, :, 2] = np.eye(2), places
        return cls.of(points.repeat(2, 0), shapes.reshape(-1, 4), weight, slack)

    def __add__(self, other: "Marks") -> "Marks":
        return Marks(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))


@cache
def line_shapes(size: Size) -> np.ndarray:
    """One for each of `painted_lines`."""
    shapes = []
    for line in painted_lines(size):
        fixed = np.ptp(line, axis=0) < 1e-6
        if fixed.any():
            shapes.append((*fixed, line[0] @ fixed, 0))
        else:
            centre = np.linalg.lstsq(np.c_[2 * line, np.ones(len(line))], (line**2).sum(1))[0]
            shapes.append((*centre[:2], RADIUS, 1))
    return np.array(shapes, float)


def misses(homography: Homography, marks: Marks) -> np.ndarray:
    """How many pixels each point lies from its marking."""
    return np.abs(_linearised(homography, marks)[0])


def refined(homography: Homography, marks: Marks, easing: tuple[float, ...] = (4, 2, 1, 1)) -> Homography:
    """Robust Gauss-Newton. `easing` widens the slack in each round, so that a rough start is drawn in."""
    for ease in easing:
        gaps, slopes = _linearised(homography, marks)
        weighted = slopes.T * (marks.weights / (1 + (gaps / (ease * marks.slack)) ** 2) ** 2)
        roll, turn = _roll(homography)
        stiffness = weighted @ slopes + np.outer(turn, turn) + 1e-3 * np.eye(8)
        step = np.linalg.solve(stiffness, -weighted @ gaps - turn * roll)
        homography = homography @ _nudge(step)
    return normalised(homography)


def play(homography: Homography, marks: Marks, points: np.ndarray) -> float:
    """By how many metres the places of `points` would move if each mark were a pixel out."""
    gaps, slopes = _linearised(homography, marks)
    weighted = slopes.T * (marks.weights / (1 + (gaps / marks.slack) ** 2) ** 2)
    spread = np.linalg.inv(weighted @ slopes + 1e-3 * np.eye(8))
    moves = _stretch(homography, points)[1] @ _shifts(points)
    return float(np.sqrt(((moves @ spread) * moves).sum((1, 2))).mean())


def _roll(homography: Homography) -> tuple[float, np.ndarray]:
    """The horizon's slope, as a miss in pixels, and how a nudge changes it. Cameras are held level."""
    a, b, c = homography[2, 0], homography[2, 1], homography[2] @ (0.5, 0.5, 1)
    scale = _LEVEL / max(np.hypot(a, b), 0.3 * abs(c), 1e-9)
    return a * scale, np.array([a, 0, 0, b, 0, 0, c, 0]) * scale


def _nudge(step: np.ndarray) -> np.ndarray:
    """A small change of the picture, about its centre."""
    centre = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
    return centre @ (np.eye(3) + np.append(step, 0).reshape(3, 3)) @ np.linalg.inv(centre)


def _shifts(points: np.ndarray) -> np.ndarray:
    """How each point moves with each of a nudge's eight numbers."""
    centred, shifts = points - 0.5, np.zeros((len(points), 2, 8))
    shifts[:, 0, :2] = shifts[:, 1, 3:5] = centred
    shifts[:, 0, 2] = shifts[:, 1, 5] = 1
    shifts[:, :, 6:] = -centred[:, :, None] * centred[:, None]
    return shifts


def _stretch(homography: Homography, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each point's place, and how the place moves with the point."""
    moved = points @ homography[:, :2].T + homography[:, 2]
    depth = np.maximum(moved[:, 2:], 1e-6)
    places = moved[:, :2] / depth
    return places, (homography[:2, :2] - places[:, :, None] * homography[2, :2]) / depth[:, :, None]


def _linearised(homography: Homography, marks: Marks) -> tuple[np.ndarray, np.ndarray]:
    places, stretch = _stretch(homography, marks.points)
    outward = places - marks.shapes[:, :2]
    reach, curved = np.maximum(np.hypot(*outward.T), 1e-9), marks.shapes[:, 3] > 0
    normals = np.where(curved[:, None], outward / reach[:, None], marks.shapes[:, :2])
    metres = np.where(curved, reach, (normals * places).sum(1)) - marks.shapes[:, 2]
    slope = (normals[:, None] @ stretch)[:, 0]
    per_pixel = np.maximum(np.hypot(*(slope / PIXELS).T), 1e-9)
    return metres / per_pixel, ((slope / per_pixel[:, None])[:, None] @ _shifts(marks.points))[:, 0]
