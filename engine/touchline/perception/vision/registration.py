"""Finds where a picture lies on the pitch, and refuses a fit that the lines do not bear out."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from touchline.match.pitch import (
    STANDARD,
    Homography,
    Size,
    fit_homography,
    landmarks,
    painted_lines,
    to_pitch,
)
from touchline.perception.views import view_of
from touchline.perception.vision.line_fit import Marks, line_shapes, misses, play, refined
from touchline.perception.vision.networks import STRIDE, maps_of, resized, sigmoid
from touchline.perception.vision.paint import brightness, expected, paint_marks

INPUT = (384, 224)
METRES_PER_UNIT = 20
_GRID = np.array(INPUT) // STRIDE
_CELLS = (np.dstack(np.meshgrid(*map(np.arange, _GRID))) + 0.5) / _GRID
_LEAST_GRASS, _LEAST_LINE_CELLS = 0.1, 30
_ON_LINE_PIXELS = 5.0


@dataclass(frozen=True, eq=False)
class Fit:
    homography: Homography
    explained: float
    """The share of the lines that the network saw which the fit puts in their place."""
    seen: float
    """The share of the lines that the fit expects which the network saw."""
    painted: float
    """The share of them on which there is paint."""
    play_m: float
    """How loosely the lines in view hold it."""

    @property
    def trusted(self) -> bool:
        return self.explained >= 0.85 and self.seen >= 0.75 and self.painted >= 0.25 and self.play_m <= 1


def find_pitch(picture: np.ndarray, size: Size = STANDARD) -> Homography | None:
    """For upright RGB bytes of any size."""
    fit = best_fit(picture, size)
    if not (fit and fit.trusted):
        return None
    # One painted arc in a close shot can pass for the centre circle.
    return fit.homography if fit.painted > 0.7 or view_of(resized(picture, *INPUT)) == "long" else None


def best_fit(picture: np.ndarray, size: Size = STANDARD) -> Fit | None:
    maps = maps_of("pitch", resized(picture, *INPUT))
    spots, lines, area, dense = np.split(maps, np.cumsum([len(landmarks()), len(painted_lines()), 1]))
    which, row, column = np.nonzero(lines > -1.2)
    if (area > 0).mean() < _LEAST_GRASS or len(which) < _LEAST_LINE_CELLS:
        return None
    drawn = Marks.of(_CELLS[row, column], line_shapes(size)[which], sigmoid(lines[which, row, column]), 6)
    sparse = np.s_[2::5, 2::8]
    grass = _CELLS[sparse][area[0][sparse] > 0]
    guessed = (
        dense.transpose(1, 2, 0)[sparse][area[0][sparse] > 0] * METRES_PER_UNIT / STANDARD + 0.5
    ) * size
    points, places = _peaks(spots, size)
    marks = drawn + Marks.at_places(points, places, 2, 5) + Marks.at_places(grass, guessed, 0.01, 30)
    pairs = np.r_[grass, points.repeat(4, 0)], np.r_[guessed, places.repeat(4, 0)]
    grey, fits = brightness(picture), []
    for start in _starts(*pairs):
        homography = refined(start, marks, (6, 3, 1.5, 1))
        for _ in range(2):
            paint, sought = paint_marks(grey, homography, size)
            homography = refined(homography, marks + paint, (1.5, 1))
        if fit := _judged(homography, size, lines, drawn, paint, sought, grass):
            fits.append(fit)
            if fit.trusted:
                return fit
    return max(fits, key=lambda fit: fit.explained, default=None)


def _starts(points: np.ndarray, places: np.ndarray) -> Iterator[Homography]:
    """Through all the pairs; then, since stands can pass for grass, through those that agree."""
    if (start := fit_homography(points, places)) is not None:
        yield start
    if len(points) >= 8:
        agree = cv2.findHomography(points, places, cv2.RANSAC, 4.0, maxIters=200)[1]
        if (
            agree is not None
            and (start := fit_homography(points[agree[:, 0] > 0], places[agree[:, 0] > 0])) is not None
        ):
            yield start


def _peaks(spots: np.ndarray, size: Size) -> tuple[np.ndarray, np.ndarray]:
    points, sure = [], np.flatnonzero(spots.max((1, 2)) > -0.8)
    for heat in spots[sure]:
        row, column = np.unravel_index(heat.argmax(), heat.shape)
        around = np.s_[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
        points.append(np.average(_CELLS[around].reshape(-1, 2), 0, sigmoid(heat[around]).ravel()))
    return np.reshape(points, (-1, 2)), landmarks(size)[sure]


def _judged(
    homography: Homography,
    size: Size,
    lines: np.ndarray,
    drawn: Marks,
    paint: Marks,
    sought: int,
    grass: np.ndarray,
) -> Fit | None:
    points, _, which = expected(homography, size)
    on_pitch = (np.abs(to_pitch(homography, grass) / size - 0.5) < 0.55).all(1)
    # Seen from above, a mirrored pitch would fit as well.
    if not sought or not len(points) or np.linalg.det(homography) <= 0 or on_pitch.mean() < 0.6:
        return None
    column, row = (points * _GRID).astype(int).T
    return Fit(
        homography,
        float(np.average(misses(homography, drawn) < _ON_LINE_PIXELS, weights=drawn.weights)),
        float((lines[which, row, column] > -2).mean()),
        float((misses(homography, paint) < 1).sum() / sought),
        play(homography, drawn + paint, grass[on_pitch]),
    )
