"""The corpus's labelled people and pitches, and which of the training frames are held out."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from touchline.match.pitch import Homography, landmarks

BALL, GOALKEEPER, PLAYER, REFEREE = range(4)
TRAINING_CLIPS = ("4_", "9_", "10_")
VALIDATION_PEOPLE, VALIDATION_PITCHES = ("55c9d1", "40cd38"), ("e624c9", "744b27")
VALIDATION_FRAMES = 19
"""The last of the World Cup's training frames."""


@dataclass(frozen=True)
class Frame:
    picture: np.ndarray
    classes: np.ndarray
    boxes: np.ndarray
    has_ball: bool = True
    """Whether the ball is labelled."""
    tight: bool = True
    """Whether boxes are exact, and goalkeepers told apart."""


def read_picture(path: Path) -> np.ndarray:
    picture = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR_RGB)
    assert picture is not None, path
    return picture


def labelled_frame(path: Path, tight: bool = True) -> Frame:
    picture, rows = read_picture(path), np.loadtxt(path.with_suffix(".txt"), ndmin=2).reshape(-1, 5)
    boxes = np.c_[rows[:, 1:3] - rows[:, 3:] / 2, rows[:, 1:3] + rows[:, 3:] / 2]
    return Frame(picture, rows[:, 0].astype(int), boxes * np.tile(picture.shape[1::-1], 2), tight=tight)


def team_labels(path: Path) -> dict[int, tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Classes, boxes at 1080p and teams, by frame from 0."""
    found = {}
    for frame in json.loads(path.read_bytes())["frames"]:
        if people := frame["players"]:
            corners = np.array([person["position"] for person in people], float)
            classes = [
                REFEREE if p["team"] == 3 else GOALKEEPER if p["type"] == 2 else PLAYER for p in people
            ]
            teams = np.array([person["team"] for person in people])
            found[frame["frame"] - 1] = np.array(classes), np.c_[corners.min(1), corners.max(1)], teams
    return found


def labelled_views(
    folder: Path, paths: Iterable[Path] | None = None
) -> Iterator[tuple[Path, np.ndarray, Homography]]:
    """A frame whose points are too few, or disagree, is left out."""
    listed = folder / "homographies.json"
    known = json.loads(listed.read_bytes()) if listed.exists() else {}
    for path in paths or sorted(folder.glob("*.webp")):
        picture = read_picture(path)
        fit = (
            np.array(known[path.name]) @ np.diag([*picture.shape[1::-1], 1])
            if known
            else _through_points(path)
        )
        if fit is not None:
            yield path, picture, fit * np.sign(fit[2] @ [0.5, 0.8, 1])


def _through_points(path: Path) -> np.ndarray | None:
    points = np.loadtxt(path.with_suffix(".txt"), ndmin=2)[0, 5:].reshape(-1, 3)
    seen = points[:, 2] > 0
    if seen.sum() < 5:
        return None
    to_picture, agree = cv2.findHomography(landmarks()[seen], points[seen, :2], cv2.RANSAC, 0.015)
    return np.linalg.inv(to_picture) if to_picture is not None and agree.mean() > 0.7 else None
