"""How the camera moved between two frames, and from a frame whose landmarks the user clicked."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from touchline.match.pitch import Homography, Size, normalised, to_pitch
from touchline.perception.vision.line_fit import Marks, refined
from touchline.perception.vision.paint import paint_marks

FLOW_WIDTH = 480
_GRID = np.dstack(np.meshgrid(np.linspace(0.04, 0.96, 18), np.linspace(0.05, 0.95, 11))).reshape(-1, 2)
_LEAST_AGREEING, _LEAST_MATCHES = 24, 25
_GREATEST_CHANGE = 24


def motion_between(before: np.ndarray, after: np.ndarray) -> np.ndarray | None:
    """For small grey pictures; None across a cut. It follows a grid, as corners favour the graphics."""
    if before.shape != after.shape:
        return None
    scale = np.array(before.shape[::-1])
    start = (_GRID * scale - 0.5).astype(np.float32)
    end, followed, change = cv2.calcOpticalFlowPyrLK(
        before, after, start, start.copy(), winSize=(15, 15), maxLevel=4, minEigThreshold=2e-5
    )
    good = (followed[:, 0] > 0) & (change[:, 0] < _GREATEST_CHANGE)
    return _agreed(start[good], end[good], scale, max(_LEAST_AGREEING, 0.25 * good.sum()), 1.5)


def _agreed(
    start: np.ndarray, end: np.ndarray, scale: np.ndarray, least: float, slack: float
) -> np.ndarray | None:
    if len(start) < least:
        return None
    moved, agree = cv2.findHomography(
        (start + 0.5) / scale, (end + 0.5) / scale, cv2.RANSAC, slack / scale.min(), maxIters=400
    )
    if moved is None or agree.sum() < least or not 0.1 < np.linalg.det(moved) < 10:
        return None
    return normalised(moved)


@dataclass(frozen=True, eq=False)
class View:
    """A frame's corners and their descriptions, by which another frame of that camera is laid over it."""

    points: np.ndarray
    looks: np.ndarray | None
    shape: tuple[int, ...]

    @classmethod
    def of(cls, grey: np.ndarray) -> "View":
        corners, looks = cv2.ORB.create(1500, nlevels=4, edgeThreshold=16, fastThreshold=8).detectAndCompute(
            grey, None
        )
        return cls(np.array([corner.pt for corner in corners]), looks, grey.shape)

    def onto(self, other: "View") -> np.ndarray | None:
        if self.looks is None or other.looks is None or self.shape != other.shape:
            return None
        matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(self.looks, other.looks)
        pairs = np.reshape([(m.queryIdx, m.trainIdx) for m in matches if m.distance < 50], (-1, 2)).astype(
            int
        )
        start, end, scale = self.points[pairs[:, 0]], other.points[pairs[:, 1]], np.array(self.shape[::-1])
        # A scoreboard or a logo stays put however the camera moves, so the whole picture must be still.
        still = np.linalg.norm(start - end, axis=1) < 1.5
        if len(np.unique((start[still] / scale * (8, 6)).astype(int), axis=0)) < 16:
            start, end = start[~still], end[~still]
        return _agreed(start, end, scale, _LEAST_MATCHES, 2.0)


def from_clicked(grey: np.ndarray, clicked: Sequence[tuple[View, Homography]]) -> Homography | None:
    """The fit of the first clicked frame that this one overlaps."""
    view = View.of(grey)
    moves = ((view.onto(other), fit) for other, fit in clicked)
    return next((normalised(fit @ moved) for moved, fit in moves if moved is not None), None)


def followed(before: Homography, motion: np.ndarray, grey: np.ndarray, size: Size) -> Homography | None:
    """The last frame's fit, moved with the camera and drawn back onto the paint so that it does not drift."""
    moved = before @ np.linalg.inv(motion)
    places = to_pitch(moved, _GRID)
    on_pitch = (np.abs(places / size - 0.5) < 0.5).all(1)
    if on_pitch.mean() < 0.1:
        return None
    paint, sought = paint_marks(grey, moved, size)
    if len(paint.points) < 0.2 * sought:
        return None
    return refined(moved, paint + Marks.at_places(_GRID[on_pitch], places[on_pitch], 1, 30), (1.5, 1))
