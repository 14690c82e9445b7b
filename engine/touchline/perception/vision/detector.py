"""Finds the people and the ball in a picture, at the scale that suits their size."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from touchline.match.pitch import Homography, Size, to_pitch
from touchline.match.tracks import Role
from touchline.perception.vision.networks import STRIDE, maps_of, resized, sigmoid

BOX_UNIT = 16
"""Distances to a box's sides are learned as logarithms of this many pixels."""
ROLES: tuple[Role, ...] = ("goalkeeper", "player", "referee")
PERSON_M = 1.8
_BEST_HEIGHT, _CLOSE_HEIGHT, _TILE = 44, 60, 64
_MOST_PIXELS, _FIRST_PIXELS = 1_100_000, 500_000
_MOST_ENLARGEMENT = 2.5
_FAINTEST_PERSON, _FAINTEST_BALL, _MOST_BALLS, _MOST_PEOPLE = 0.2, 0.03, 14, 80
_HEADROOM = 4
"""Body heights above the far line within which a lofted ball is looked for."""
_COARSEST = 16
_PROBES = np.dstack(np.meshgrid(np.linspace(0, 1, 17), np.linspace(0, 1, 25))).reshape(-1, 2)


@dataclass(frozen=True)
class Detections:
    """From 0 to 1 in the whole picture."""

    boxes: np.ndarray
    scores: np.ndarray
    roles: np.ndarray
    balls: np.ndarray
    ball_scores: np.ndarray


def detect(picture: np.ndarray, homography: Homography | None, size: Size) -> Detections:
    """A known pitch says how tall people are and which rows to read. Otherwise a first look tells."""
    height, width = picture.shape[:2]
    on_pitch = (
        _PROBES[:0]
        if homography is None
        else _PROBES[(np.abs(to_pitch(homography, _PROBES) / size - 0.5) < 0.53).all(1)]
    )
    if homography is not None and len(on_pitch):
        tall = person_heights(homography, on_pitch, width / height)
        top = int(max(0, (on_pitch[:, 1] - _HEADROOM * tall).min() - 0.05) * height)
        rows = slice(top, max(int((on_pitch[:, 1].max() + 0.05) * height), top + 1))
        found = _at_scale(picture, _BEST_HEIGHT / (np.quantile(tall, 0.35) * height), rows)
        near = person_heights(homography, found.balls, width / height).clip(tall.min(), tall.max())
        return _with_closer_look(picture, found, near * height)
    scale = min(np.sqrt(_FIRST_PIXELS / (width * height)), _MOST_ENLARGEMENT)
    found = _at_scale(picture, scale, slice(0, height))
    sure = found.boxes[found.scores > 0.3]
    usual = np.median(sure[:, 3] - sure[:, 1]) * height if len(sure) else _BEST_HEIGHT / scale
    if not 0.75 < usual * scale / _BEST_HEIGHT < 1.6:
        found = _at_scale(picture, _BEST_HEIGHT / usual, slice(0, height))
    return _with_closer_look(picture, found, np.full(len(found.balls), usual))


def _with_closer_look(picture: np.ndarray, found: Detections, heights: np.ndarray) -> Detections:
    """A ball of five pixels looks like a boot, so each candidate is read again, larger, in a row of tiles."""
    if not len(heights):
        return found
    tiles = []
    for point, tall in zip(found.balls * picture.shape[1::-1] - 0.5, heights, strict=True):
        side = int(np.clip(_TILE * tall / _CLOSE_HEIGHT, _TILE / 3, _TILE * 4))
        tiles.append(resized(cv2.getRectSubPix(picture, (side, side), point.tolist()), _TILE, _TILE))
    cells = _TILE // STRIDE
    middle = slice(cells // 2 - 2, cells // 2 + 2)
    heat = maps_of("people", np.hstack(tiles))[1].reshape(cells, -1, cells)[middle, :, middle]
    return replace(found, ball_scores=np.sqrt(found.ball_scores * sigmoid(heat.max((0, 2)))))


def person_heights(homography: Homography, feet: np.ndarray, aspect: float) -> np.ndarray:
    """As shares of the picture's height. Along the way that is not foreshortened, a metre is as upright."""
    step = 1e-3
    here = to_pitch(homography, feet)
    stretch = np.stack(
        [to_pitch(homography, feet + way) - here for way in np.diag([step / aspect, step])], -1
    )
    return PERSON_M * step / np.maximum(np.linalg.svd(np.nan_to_num(stretch), compute_uv=False)[:, 1], 1e-9)


def overlaps(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Intersection over union of each box with each."""
    low, high = np.maximum(first[:, None, :2], second[:, :2]), np.minimum(first[:, None, 2:], second[:, 2:])
    shared = np.maximum(high - low, 0).prod(2)
    areas = [(boxes[:, 2:] - boxes[:, :2]).prod(1) for boxes in (first, second)]
    return shared / np.maximum(areas[0][:, None] + areas[1] - shared, 1e-12)


def _at_scale(picture: np.ndarray, scale: float, rows: slice) -> Detections:
    part = picture[rows]
    scale = min(scale, _MOST_ENLARGEMENT, np.sqrt(_MOST_PIXELS / (part.shape[0] * part.shape[1])))
    width, height = (max(2, round(side * scale / _COARSEST)) * _COARSEST for side in part.shape[1::-1])
    maps = maps_of("people", resized(part, width, height))
    unit = np.divide(part.shape[1::-1], (width, height)) / picture.shape[1::-1]
    origin = np.array([0, rows.start / len(picture)])

    centres, scores, values = _peaks(maps, 0, _FAINTEST_PERSON, _MOST_PEOPLE)
    sides = np.exp(np.minimum(values[:, 2:6], 3)) * BOX_UNIT
    boxes = np.c_[(centres - sides[:, :2]) * unit + origin, (centres + sides[:, 2:]) * unit + origin].clip(
        0, 1
    )
    single = ~np.triu(overlaps(boxes, boxes) > 0.5, 1).any(0)
    roles = values[:, 6:9].argmax(1)
    centres, ball_scores, values = _peaks(maps, 1, _FAINTEST_BALL, _MOST_BALLS)
    balls = (centres + values[:, 9:] * STRIDE) * unit + origin
    return Detections(boxes[single], scores[single], roles[single], balls, ball_scores)


def _peaks(maps: np.ndarray, index: int, least: float, most: int) -> tuple[np.ndarray, ...]:
    """Each peak's pixel, its score, and every map's value there."""
    heat = maps[index]
    row, column = np.nonzero(
        (heat > np.log(least / (1 - least))) & (heat == cv2.dilate(heat, np.ones((3, 3))))
    )
    order = np.argsort(-heat[row, column])[:most]
    row, column = row[order], column[order]
    return (np.c_[column, row] + 0.5) * STRIDE, sigmoid(heat[row, column]), maps[:, row, column].T
