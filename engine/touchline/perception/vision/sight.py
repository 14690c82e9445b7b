"""Reads one picture: the pitch, then those who are on it and what they wear."""

from collections.abc import Callable

import cv2
import numpy as np

from touchline.match.pitch import SPOT, Homography, Size, outside_m, to_pitch
from touchline.match.tracks import Ball, Colour, Person, Sight
from touchline.perception.views import view_of
from touchline.perception.vision.ball_path import OFF_THE_PITCH
from touchline.perception.vision.detector import ROLES, Detections, detect, person_heights
from touchline.perception.vision.networks import resized

Detector = Callable[[np.ndarray, Homography | None, Size], Detections]
_BESIDE_THE_PITCH_M, _BEFORE_THE_BENCH_M = 2.0, 1.1
_BOOT = 0.7
"""What is left of a ball's score within a person's box, where it is often a boot."""
_GRASS_LOW, _GRASS_HIGH = (22, 35, 15), (88, 255, 255)
_LEAST_GRASS = 0.25
_KEPT_BALLS = 6
_TO_LAB, _NEUTRAL = np.array([100 / 255, 1, 1]), np.array([0, 128, 128])
_FIGURE = (16, 32)
_SHIRT, _SHORTS = np.s_[6:15, 4:12], np.s_[16:21, 4:12]


def see(picture: np.ndarray, homography: Homography | None, size: Size, detector: Detector = detect) -> Sight:
    """Untracked, and with faint detections that tracking may use."""
    aspect = picture.shape[1] / len(picture)
    if homography is None:
        small = resized(picture, 320, 180)
        grass = _playing_surface(small)
        if grass.mean() < _LEAST_GRASS or view_of(small) != "long":
            return Sight(aspect=aspect)
    found = detector(picture, homography, size)
    feet = np.c_[found.boxes[:, ::2].mean(1), found.boxes[:, 3]]
    if homography is None:
        column, row = (np.r_[feet, found.balls].clip(0, 0.999) * grass.shape[::-1]).astype(int).T
        playing, on_grass = np.split(grass[row, column] > 0, [len(feet)])
        ball_scores = found.ball_scores * np.where(on_grass, 1, 0.3)
    else:
        tall = (found.boxes[:, 3] - found.boxes[:, 1]) / person_heights(homography, feet, aspect)
        places = to_pitch(homography, feet)
        playing = (outside_m(places, size) < _BESIDE_THE_PITCH_M) & (
            places[:, 1] < size[1] + _BEFORE_THE_BENCH_M
        )
        playing &= tall < 1.9
        ball_scores = _ball_scores(found, homography, size)
    boxes = found.boxes[playing & (found.scores > 0.4)]
    on_someone = ((found.balls[:, None] > boxes[:, :2]) & (found.balls[:, None] < boxes[:, 2:])).all(2).any(1)
    ball_scores *= np.where(on_someone, _BOOT, 1)
    people = [
        Person(tuple(box.tolist()), float(score), ROLES[role], *_clothes(picture, box))
        for box, score, role in zip(
            found.boxes[playing], found.scores[playing], found.roles[playing], strict=True
        )
    ]
    balls = [
        Ball(tuple(found.balls[n].tolist()), float(ball_scores[n]))
        for n in np.argsort(-ball_scores)[:_KEPT_BALLS]
    ]
    return Sight(0, homography, tuple(people), tuple(balls), None, aspect)


def _ball_scores(found: Detections, homography: Homography, size: Size) -> np.ndarray:
    """Spare balls lie around the pitch, and a painted spot looks like one."""
    places = to_pitch(homography, found.balls)
    spots = [(x, size[1] / 2) for x in (SPOT, size[0] / 2, size[0] - SPOT)]
    on_spot = np.linalg.norm(places[:, None] - spots, axis=2) < 0.6
    left = np.where(on_spot, (0.3, 0.6, 0.3), 1).min(1)
    return found.ball_scores * np.where(outside_m(places, size) > 1, OFF_THE_PITCH, left)


def _playing_surface(small: np.ndarray) -> np.ndarray:
    """The hull of the largest stretch of grass, which leaves out the stands."""
    green = cv2.inRange(cv2.cvtColor(small, cv2.COLOR_RGB2HSV), np.array(_GRASS_LOW), np.array(_GRASS_HIGH))
    green = cv2.morphologyEx(cv2.medianBlur(green, 5), cv2.MORPH_OPEN, np.ones((7, 7)))
    green = cv2.dilate(green, np.ones((3, 3)))
    outlines, surface = (
        cv2.findContours(green, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0],
        np.zeros_like(green),
    )
    if outlines:
        cv2.fillConvexPoly(surface, cv2.convexHull(max(outlines, key=cv2.contourArea)), (1,))
    return surface


def _clothes(picture: np.ndarray, box: np.ndarray) -> tuple[Colour, Colour]:
    """Pixels count by how unlike the grass beside the legs they are, so a green shirt is still read."""
    left, top, right, bottom = np.round(box * np.tile(picture.shape[1::-1], 2)).astype(int)
    left, top = min(left, picture.shape[1] - 1), min(top, len(picture) - 1)
    figure = cv2.resize(picture[top : max(bottom, top + 1), left : max(right, left + 1)], _FIGURE)
    lab = cv2.cvtColor(figure, cv2.COLOR_RGB2Lab) * _TO_LAB - _NEUTRAL
    grass = np.sort(lab[:, [0, -1]].reshape(-1, 3), axis=0)[_FIGURE[1]]

    def colour(pixels: np.ndarray) -> Colour:
        weights = np.minimum(((pixels - grass) ** 2).sum(1) / 35**2, 1) ** 1.5 + 1e-6
        return tuple((weights @ pixels / weights.sum()).tolist())

    return colour(lab[_SHIRT].reshape(-1, 3)), colour(lab[_SHORTS].reshape(-1, 3))
