"""Fits the spotter's picture branch to the user's confirmed tags, or to SoccerNet's."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from touchline.errors import InputError
from touchline.library import Library
from touchline.match.clock import MINUTE, SECOND
from touchline.match.timeline import Timeline
from touchline.perception.soccernet import ClipSource
from touchline.perception.spotter import PICTURE_BRANCH
from touchline.perception.spotter.classes import KINDS
from touchline.perception.spotter.peaks import REACH_MS, STEP_MS, peaks, step_times
from touchline.perception.spotter.pictures import (
    Frames,
    PictureBranch,
    feature_file_clips,
    match_tiles,
    surroundings,
    tiles,
)
from touchline.progress import Progress, silent
from touchline.runtime.clip import Clip
from touchline.training.average_precision import average_precision, hits
from touchline.training.logistic import fit_logistic
from touchline.training.spotting_corpus import bumps, labelled_halves

FEWEST_TAGS = 8
_SIZE, _SAMPLED_FRAMES, _FOLDS = 48, 3000, 4
_STIFFNESS = 30.0
_SPREAD_MS = 2 * SECOND


@dataclass(frozen=True)
class Recording:
    clips: Callable[[], dict[int, Clip]]
    """Called twice, so that one recording's features are in memory at a time."""
    tags: dict[str, np.ndarray]
    """Times by event type. It teaches nothing of a type that is absent, since nobody may have tagged that."""


def tagged_recordings(library: Library, source: ClipSource) -> Iterator[Recording]:
    for match in library.matches():
        timeline, times = Timeline(match, library.events(match.id)), defaultdict(list)
        for event in timeline.events:
            ms = timeline.video_ms(event)
            if event.status == "confirmed" and event.type and ms is not None and match.locate(ms):
                times[event.type].append(ms)
        if times:
            last = max(map(max, times.values()))
            anchors = {ms for ms in match_tiles(match) if ms <= last + MINUTE}  # Tagging may have stopped.
            clips = (
                partial(source.of_match, match, anchors, library)
                if source.reads_video
                else partial(feature_file_clips, match, anchors, source.name)
            )
            yield Recording(clips, {kind: np.array(found) for kind, found in times.items()})


def soccernet_recordings(corpus: Path, soccernet: Path, source: ClipSource) -> Iterator[Recording]:
    for half in labelled_halves(corpus, "train"):
        if (soccernet / half.match).is_dir() and half.events:
            anchors = tiles(0, max(event.ms for event in half.events) + 30 * SECOND)
            clips = partial(source.of_half, soccernet / half.match, half.period, anchors)
            yield Recording(clips, {kind: half.times(*names) for kind, names in KINDS.items()})


def train_picture_branch(
    recordings: Sequence[Recording], encoder: str, weights: Path, progress: Progress = silent
) -> dict[str, dict[str, float]]:
    """Writes the branch into a weights folder. Returns each type's tags, and its AP on held-out stretches."""
    samples, usable = [], []
    for index, recording in enumerate(recordings):
        progress("Reading the tagged pictures", index, len(recordings))
        if clips := recording.clips():
            vectors = Frames.of(clips).vectors
            samples.append(vectors[:: len(vectors) * len(recordings) // _SAMPLED_FRAMES + 1].copy())
            usable.append(recording)
    counts = {
        kind: sum(len(other.tags.get(kind, ())) for other in usable) for one in usable for kind in one.tags
    }
    kinds = sorted(kind for kind, count in counts.items() if count >= FEWEST_TAGS)
    if not kinds:
        raise InputError(
            f"the picture branch needs at least {FEWEST_TAGS} confirmed events of one type, in matches whose "
            "video or feature files are there"
        )
    mean, basis = _principal_axes(np.concatenate(samples))
    rows = [surroundings(Frames.of(recording.clips()), mean, basis) for recording in usable]
    layers, calibrations, figures = [], [], {}
    for index, kind in enumerate(kinds):
        progress("Fitting the picture branch", index, len(kinds))
        layer, calibration, precision = _fit(
            [(inputs, one.tags[kind]) for inputs, one in zip(rows, usable, strict=True) if kind in one.tags]
        )
        layers.append(layer)
        calibrations.append(calibration)
        figures[kind] = {"tags": counts[kind], "held-out AP": round(100 * precision, 1)}
    (weights / PICTURE_BRANCH).parent.mkdir(parents=True, exist_ok=True)
    PictureBranch(encoder, kinds, mean, basis, np.stack(layers, 1), np.stack(calibrations)).save(
        weights / PICTURE_BRANCH
    )
    return figures


def _principal_axes(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    mean = vectors.mean(axis=0)
    _, lengths, axes = np.linalg.svd(vectors - mean, full_matrices=False)
    spreads = lengths[:_SIZE] / np.sqrt(len(vectors))
    return mean, axes[:_SIZE].T / (spreads + 0.1 * spreads[0] + 1e-6)


def _fit(recordings: list[tuple[np.ndarray, np.ndarray]]) -> tuple[np.ndarray, np.ndarray, float]:
    """Each quarter of the footage is scored by a fit to the rest, and confidence is calibrated on that."""
    inputs = np.concatenate([rows for rows, _ in recordings])
    starts = np.cumsum([0, *(len(rows) for rows, _ in recordings[:-1])]) * STEP_MS
    tags = np.concatenate(
        [start + ms[ms < len(rows) * STEP_MS] for start, (rows, ms) in zip(starts, recordings, strict=True)]
    )
    times = step_times(len(inputs))
    targets = bumps(tags, len(inputs), _SPREAD_MS)
    stiffness = np.append(np.full(inputs.shape[1] - 1, _STIFFNESS), 1e-3)
    folds, scores = np.arange(len(inputs)) * _FOLDS // len(inputs), np.zeros(len(inputs))
    for held in (folds == fold for fold in range(_FOLDS)):
        scores[held] = inputs[held] @ fit_logistic(inputs[~held], targets[~held], stiffness)
    steps = peaks(scores)
    found = times[steps], scores[steps]
    right = hits(found, tags, REACH_MS)
    calibration = fit_logistic(np.stack([found[1], np.ones(len(steps))], 1), right, np.array([0.3, 0.01]))
    precision = average_precision([found], [tags], REACH_MS)
    if precision < 2 * right.mean() + 0.1:  # Hardly better than chance, so it is to suggest nothing.
        calibration = np.array([0, -20])
    return fit_logistic(inputs, targets, stiffness), calibration, precision
