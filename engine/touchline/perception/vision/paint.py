"""Looks for white paint beside the lines that a homography expects."""

import cv2
import numpy as np

from touchline.match.pitch import Homography, Size, painted_lines, to_picture
from touchline.perception.vision.line_fit import PIXELS, Marks, line_shapes
from touchline.perception.vision.networks import resized

_WIDTH = 960
_STEPS = np.arange(-12, 13) * 0.4
"""Offsets across a line, in `PIXELS`."""
_FLANK = 4
_SPACING = 5.0
_LEAST_CONTRAST = 4.5


def brightness(picture: np.ndarray) -> np.ndarray:
    height, width = picture.shape[:2]
    scale = min(1, _WIDTH / width)
    return cv2.cvtColor(
        resized(picture, round(width * scale), max(1, round(height * scale))), cv2.COLOR_RGB2GRAY
    )


def expected(homography: Homography, size: Size) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Evenly spaced points of the lines in view, the way across the line at each, and the line's index."""
    lines = to_picture(homography, painted_lines(size)) * PIXELS
    starts, steps = lines[:, :-1].reshape(-1, 2), np.diff(lines, axis=1).reshape(-1, 2)
    lengths = np.hypot(*steps.T)
    near = np.flatnonzero(
        (np.abs(starts / PIXELS - 0.5) < 0.7).all(1) & (lengths > 0) & (lengths < PIXELS[0])
    )
    ends = np.cumsum(lengths[near])
    along = np.arange(0, ends[-1] if len(near) else 0, _SPACING)
    piece = np.searchsorted(ends, along)
    which = near[piece]
    ways = steps[which] / lengths[which, None]
    points = (starts[which] + steps[which] - ways * (ends[piece] - along)[:, None]) / PIXELS
    inside = (np.abs(points - 0.5) < 0.49).all(1)
    return points[inside], (ways[:, ::-1] * [1, -1])[inside], which[inside] // (lines.shape[1] - 1)


def paint_marks(grey: np.ndarray, homography: Homography, size: Size) -> tuple[Marks, int]:
    """The middle of each ridge that was found, and how many were looked for."""
    points, across, line = expected(homography, size)
    if not len(points):
        return Marks.of(points, np.zeros((0, 4)), 1, 1), 0
    probes = points[:, None] + across[:, None] * _STEPS[:, None] / PIXELS
    spots = (probes * grey.shape[::-1] - 0.5).astype(np.float32)
    profiles = cv2.remap(
        grey, spots[..., 0], spots[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
    light = cv2.blur(profiles.astype(np.float32), (3, 1))
    ridge = light[:, _FLANK:-_FLANK] - np.maximum(light[:, : -2 * _FLANK], light[:, 2 * _FLANK :])
    offsets = _STEPS[_FLANK:-_FLANK]
    best = (ridge / (1 + (offsets / 3) ** 2)).argmax(1)
    contrast = np.take_along_axis(ridge, best[:, None], 1)[:, 0]
    mass = np.maximum(ridge, 1e-6) * (np.abs(np.arange(len(offsets)) - best[:, None]) <= 2)
    middles = points + across * (mass @ offsets / mass.sum(1))[:, None] / PIXELS
    found = contrast > _LEAST_CONTRAST
    return Marks.of(middles[found], line_shapes(size)[line[found]], 3, 1.0), len(points)
