"""True people, balls and pitches, with points from 0 to 1. Settings are chosen on `validation`."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from touchline.match.pitch import Homography
from touchline.training.vision.labels import (
    BALL,
    PLAYER,
    TRAINING_CLIPS,
    VALIDATION_FRAMES,
    VALIDATION_PEOPLE,
    VALIDATION_PITCHES,
    labelled_frame,
    labelled_views,
    team_labels,
)

_FULL_HD = np.array([1920, 1080] * 2)
_BALL_TRACK, _LAST_TUNING_FRAME, _FRAME_MS = 18, 200, 40


@dataclass(frozen=True)
class Truth:
    boxes: np.ndarray
    labels: np.ndarray
    """The class, team or track of each, as its source has it."""
    ball: np.ndarray | None = None


def stills(corpus: Path, name: str, split: str) -> Iterator[tuple[np.ndarray, Truth]]:
    for path in sorted((corpus / "people" / name / ("test" if split == "test" else "train")).glob("*.webp")):
        if split == "test" or path.name.startswith(VALIDATION_PEOPLE):
            frame = labelled_frame(path)
            boxes, people = frame.boxes / np.tile(frame.picture.shape[1::-1], 2), frame.classes != BALL
            balls = boxes[~people].reshape(-1, 2, 2).mean(1)
            yield frame.picture, Truth(boxes[people], frame.classes[people], balls[0] if len(balls) else None)


def team_clips(corpus: Path, split: str) -> Iterator[tuple[Path, dict[int, Truth], str]]:
    """Each clip, its truths by frame from 0, and the way it attacks. Labels are outfield teams, else 0."""
    for labels in sorted((corpus / "people" / "teams").glob("*.json")):
        if labels.name.startswith(TRAINING_CLIPS) != (split == "test"):
            truths = {
                number: Truth(boxes / _FULL_HD, teams * (classes == PLAYER))
                for number, (classes, boxes, teams) in team_labels(labels).items()
            }
            way = json.loads(labels.read_bytes())["play_orientation"].lower()
            yield corpus / "clips" / "open-play" / f"{labels.stem}.mp4", truths, way


def tracked_clip(corpus: Path, split: str) -> tuple[Path, dict[int, Truth]]:
    """Truths by time."""
    folder, truths = corpus / "people" / "tracks", {}
    rows = np.loadtxt(folder / "kickoff.txt", delimiter=",")
    for frame in np.unique(rows[:, 0]).astype(int).tolist():
        if (frame > _LAST_TUNING_FRAME) == (split == "test"):
            here = rows[rows[:, 0] == frame]
            boxes, people = (
                np.c_[here[:, 2:4], here[:, 2:4] + here[:, 4:6]] / _FULL_HD,
                here[:, 1] != _BALL_TRACK,
            )
            ball = None if people.all() else boxes[~people].reshape(2, 2).mean(0)
            truths[(frame - 1) * _FRAME_MS] = Truth(boxes[people], here[people, 1].astype(int), ball)
    return folder / "kickoff.mp4", truths


def pitches(corpus: Path, name: str, split: str) -> Iterator[tuple[np.ndarray, Homography]]:
    folder = corpus / "pitch" / name / ("test" if split == "test" else "train")
    paths = sorted(folder.glob("*.webp"))
    if split != "test":
        paths = [p for p in paths if p.name.startswith(VALIDATION_PITCHES)] or paths[-VALIDATION_FRAMES:]
    return ((picture, truth) for _, picture, truth in labelled_views(folder, paths))
