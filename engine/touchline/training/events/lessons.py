"""Batches for the event model: crops of halves, each time degraded anew."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from touchline.match.camera import CameraWork, PitchView
from touchline.match.clock import SECOND
from touchline.perception.camera.sequence import SIZE, feature_sequence
from touchline.perception.spotter.classes import CLASSES, KINDS
from touchline.training.events.corpus import Half
from touchline.training.events.degradation import degraded, excerpt, single_camera

_CROP_S, _BATCH, _CLIP_S, _CLIPS = 256, 8, 52, 5
_SPREAD_MS = 1500
_ROUND = (14, 3, 2)
"""The halves drawn at a time: with views, with speech but no views, and with shots alone."""

Lesson = tuple[np.ndarray, np.ndarray]
"""A sequence, and for each second its classes' bumps and then its types' sides (-1 to 1)."""


def batches(halves: Sequence[Half], chance: np.random.Generator) -> Iterator[Lesson]:
    """Without end."""
    pools = [
        [half for half in halves if half.work.views],
        [half for half in halves if not half.work.views and half.speech is not None],
        [half for half in halves if not half.work.views and _has_live_shots(half.work)],
    ]
    ends = {id(half): half.home_attacks_right for half in halves}
    while True:
        crops: list[Lesson] = []
        clips: list[Lesson] = []
        for pool, count in zip(pools, _ROUND, strict=True):
            for index in chance.integers(len(pool), size=count) if pool else ():
                half, right = pool[index], ends[id(pool[index])]
                work, mirrored = _varied(half.work, chance)
                speech = half.speech if chance.random() < (0.5 if work.views else 0.9) else None
                sequence = feature_sequence(work, speech, half.clock if chance.random() < 0.75 else None)
                targets = _targets(half, len(sequence) // 2, right != mirrored if work.views else None)
                first = int(chance.integers(-_CROP_S // 2, 0))
                crops += [
                    _cut(sequence, targets, s, _CROP_S) for s in range(first, len(targets) - 60, _CROP_S)
                ]
                clips += [
                    _clip(half, work, speech, targets, chance) for _ in range(_CLIPS * bool(work.views))
                ]
        order = chance.permutation(len(crops))
        for start in range(0, len(order) - _BATCH + 1, _BATCH):
            yield _stacked([crops[index] for index in order[start : start + _BATCH]])
            if clips and start % (12 * _BATCH) == 0:
                yield _stacked([clips[index] for index in chance.permutation(len(clips))[: 4 * _BATCH]])


def _has_live_shots(work: CameraWork) -> bool:
    return sum(shot.end_ms - shot.start_ms for shot in work.shots) > work.duration_ms / 2


def _varied(work: CameraWork, chance: np.random.Generator) -> tuple[CameraWork, bool]:
    """Also whether it is mirrored. Grounds differ in where the camera stands and how tightly it frames."""
    mirrored, draw = bool(chance.integers(2)), chance.random()
    if work.views and draw < 0.06:
        work = single_camera(work)
    elif draw < 0.6:
        work = degraded(work, chance, int(chance.choice([500, 1000, 1000, 2000])))
    elif work.views and draw < 0.64:
        work = replace(work, views=())
    if not work.views:
        return work, mirrored
    ms, x, y, width = np.array(work.views).T
    x = 52.5 + (x - 52.5) * chance.normal(1, 0.03) * (-1 if mirrored else 1)
    y, width = y + chance.normal(0, 2.5), width * np.exp(chance.normal(0, 0.12))
    views = tuple(map(PitchView, ms.astype(int).tolist(), x.tolist(), y.tolist(), width.tolist()))
    return replace(work, views=views), mirrored


def _targets(half: Half, seconds: int, home_right: bool | None) -> np.ndarray:
    targets = np.zeros((seconds, len(CLASSES) + len(KINDS)), np.float32)
    for event in half.events:
        near = np.arange(max(event.ms // SECOND - 5, 0), min(event.ms // SECOND + 7, seconds))
        bump = np.exp(-0.5 * ((near * SECOND - event.ms) / _SPREAD_MS) ** 2)
        for column, labels in enumerate(CLASSES.values()):
            if event.label in labels:
                targets[near, column] = np.maximum(targets[near, column], bump)
                if column < len(KINDS) and home_right is not None and event.team in ("home", "away"):
                    targets[near, len(CLASSES) + column] = bump * (
                        1 if (event.team == "home") == home_right else -1
                    )
    return targets


def _cut(sequence: np.ndarray, targets: np.ndarray, start: int, seconds: int) -> Lesson:
    """Beyond the video's ends, every column is zero."""
    rows, wanted = (
        np.zeros((2 * seconds, SIZE), np.float32),
        np.zeros((seconds, targets.shape[1]), np.float32),
    )
    first, last = max(start, 0), min(start + seconds, len(sequence) // 2, len(targets))
    if first < last:
        rows[2 * (first - start) : 2 * (last - start)] = sequence[2 * first : 2 * last]
        wanted[first - start : last - start] = targets[first:last]
    return rows, wanted


def _clip(
    half: Half, work: CameraWork, speech: np.ndarray | None, targets: np.ndarray, chance: np.random.Generator
) -> Lesson:
    """Either what is read around a mark, or a clip such as people keep, which is often of a shot."""
    marked = chance.random() < 0.55
    if not marked:  # Nobody keeps a clip of what the director did not show.
        unseen = (event.ms // SECOND for event in half.events if not event.shown)
        targets = targets.copy()
        for second in unseen:
            targets[max(second - 5, 0) : second + 7] = 0
    shots = half.times(*CLASSES["goal"], *CLASSES["shot"]) if not marked and chance.random() < 0.5 else ()
    ms = chance.choice(shots if len(shots) else [e.ms for e in half.events if marked or e.shown] or [0])
    length = int(chance.integers(28, _CLIP_S - 8) if marked else chance.integers(5, 24))
    lead = chance.integers(4, 20) if marked else chance.integers(1, length)
    start = max(int(ms // SECOND - lead), 0) // 2 * 2
    heard = speech[start // 2 :] if marked and speech is not None else None
    clock = half.clock[start // 2 :] if marked and chance.random() < 0.75 else None
    sequence = feature_sequence(excerpt(work, start * SECOND, (start + length) * SECOND), heard, clock)
    return _cut(sequence, targets[start:], -4, _CLIP_S)


def _stacked(lessons: Sequence[Lesson]) -> Lesson:
    return np.stack([rows for rows, _ in lessons]), np.stack([wanted for _, wanted in lessons])
