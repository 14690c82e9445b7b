"""The spotter's picture branch: event types from frame features before, at and after each step."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save

from touchline.errors import ModelError
from touchline.files import replacing
from touchline.languages.en.phrases import type_label
from touchline.match.clock import SECOND
from touchline.match.match import Match
from touchline.match.spots import Spot
from touchline.perception.soccernet import feature_clip
from touchline.perception.spotter.peaks import FAINTEST, STEP_MS, logistic, peaks, step_times
from touchline.runtime.clip import Clip

_WINDOW_MS = 30 * SECOND
_SPANS_MS = ((-10 * SECOND, -3 * SECOND), (-3 * SECOND, 3 * SECOND), (3 * SECOND, 12 * SECOND))


@dataclass(frozen=True)
class Frames:
    ms: np.ndarray
    """In order, at any spacing."""
    vectors: np.ndarray

    @classmethod
    def of(cls, clips: Mapping[int, Clip]) -> "Frames":
        ms = np.concatenate([anchor + clip.offsets_ms for anchor, clip in clips.items()])
        ms, chosen = np.unique(ms, return_index=True)
        return cls(ms, np.concatenate([clip.features for clip in clips.values()])[chosen])


@dataclass(frozen=True)
class PictureBranch:
    encoder: str
    kinds: list[str]
    mean: np.ndarray
    basis: np.ndarray
    layer: np.ndarray
    """A column of weights for each kind."""
    calibration: np.ndarray
    """A row for each kind: the slope and offset that turn a peak's score into log odds."""

    @classmethod
    def load(cls, path: Path) -> "PictureBranch":
        try:
            with safe_open(path, "numpy") as file:
                return cls(**(json.loads(file.metadata()["branch"]) | load_file(path)))
        except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
            raise ModelError(
                f"{path}: not a picture branch written by `touchline train` ({error})"
            ) from error

    def save(self, path: Path) -> None:
        names = "mean", "basis", "layer", "calibration"
        tensors = {name: np.ascontiguousarray(getattr(self, name), np.float32) for name in names}
        with replacing(path) as scratch:
            scratch.write_bytes(
                save(tensors, {"branch": json.dumps({"encoder": self.encoder, "kinds": self.kinds})})
            )

    def spots(self, frames: Frames) -> list[Spot]:
        if frames.vectors.shape[1] != len(self.mean):
            raise ModelError(
                f"the picture branch was trained on features of size {len(self.mean)}, but these have "
                f"{frames.vectors.shape[1]}"
            )
        scores = surroundings(frames, self.mean, self.basis) @ self.layer
        times, found = step_times(len(scores)), []
        for kind, column, (slope, offset) in zip(self.kinds, scores.T, self.calibration, strict=True):
            chances = logistic(slope * column + offset)
            why = (f"The pictures are like those of a tagged {type_label(kind)}.",)
            found += [
                Spot(int(times[step]), kind, float(chances[step]), why)
                for step in peaks(column)
                if chances[step] >= FAINTEST
            ]
        return found


def surroundings(frames: Frames, mean: np.ndarray, basis: np.ndarray) -> np.ndarray:
    """For each step, the mean frame of each span around it, and a 1. An empty span takes the frame before."""
    reduced = (frames.vectors - mean) @ basis
    totals = np.concatenate([np.zeros((1, basis.shape[1])), reduced.cumsum(axis=0, dtype=np.float64)])
    times, columns = step_times(int(frames.ms[-1]) // STEP_MS + 1), []
    for start, end in _SPANS_MS:
        last = np.maximum(np.searchsorted(frames.ms, times + end), 1)
        first = np.minimum(np.searchsorted(frames.ms, times + start), last - 1)
        columns.append((totals[last] - totals[first]) / (last - first)[:, None])
    return np.hstack([*columns, np.ones((len(times), 1))], dtype=np.float32)


def tiles(start_ms: int, end_ms: int) -> set[int]:
    """Anchors whose windows cover a stretch. Frames chosen around tags would give the tags away."""
    return {min(ms + _WINDOW_MS // 2, (ms + end_ms) // 2) for ms in range(start_ms, end_ms, _WINDOW_MS)}


def match_tiles(match: Match) -> set[int]:
    starts = map(match.part_start, range(len(match.videos)))
    return {
        ms
        for start, part in zip(starts, match.videos, strict=True)
        for ms in tiles(start, start + part.duration_ms)
    }


def feature_file_clips(match: Match, anchors: set[int], encoder: str) -> dict[int, Clip]:
    """SoccerNet keeps each half's features beside its video, numbered alike."""
    clips = {}
    for video_ms in anchors:
        if place := match.locate(video_ms):
            path = match.videos[place[0]].path
            half = int(path.name[0]) if path.name[:2] in ("1_", "2_", "1.", "2.") else place[0] + 1
            if clip := feature_clip(path.parent, half, place[1], encoder):
                clips[video_ms] = clip
    return clips
