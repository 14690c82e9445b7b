"""People, kits, tracks, the ball and the pitch, on real frames that other people labelled."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from touchline.evaluation.vision_labels import Truth, pitches, stills, team_clips, tracked_clip
from touchline.match.clock import SECOND
from touchline.match.pitch import STANDARD, to_pitch
from touchline.match.tracks import STEP_MS, Person, Sight, Tracks
from touchline.perception.vision.clips import see_still, sights_of
from touchline.perception.vision.detector import ROLES, overlaps
from touchline.perception.vision.registration import find_pitch
from touchline.perception.vision.tracker import track
from touchline.video.frames import FrameSource
from touchline.video.reader import VideoReader

Figures = dict[str, float]
Pairs = Sequence[tuple[Sight, Truth]]
_GRID = np.dstack(np.meshgrid(*[np.linspace(0.025, 0.975, 20)] * 2)).reshape(-1, 2)


def measure(corpus: Path, split: str = "test") -> dict[str, Figures]:
    found = {f"pitch, {name}": measure_pitch(corpus, name, split) for name in ("world-cup", "scouting")}
    for name in ("scouting", "broadcast", "fixed-camera", "indoor") if split == "test" else ("scouting",):
        pairs = [(see_still(picture, STANDARD), truth) for picture, truth in stills(corpus, name, split)]
        found[f"stills, {name}"] = people(pairs) | ball(pairs, 12) | registered(pairs)
        if name == "scouting":
            found["stills, scouting"] |= roles(pairs)
    return found | measure_teams(corpus, split) | measure_tracks(corpus, split)


def measure_pitch(corpus: Path, name: str, split: str) -> Figures:
    """A frame's error is the mean over the pitch in view. A refusal counts as a miss."""
    errors = []
    for picture, truth in pitches(corpus, name, split):
        places, fit = to_pitch(truth, _GRID), find_pitch(picture)
        on = (np.abs(places / STANDARD - 0.5) < 0.5).all(1)
        gaps = (
            np.inf if fit is None else np.nan_to_num(np.hypot(*(to_pitch(fit, _GRID) - places)[on].T), nan=99)
        )
        errors.append(np.mean(gaps))
    every = np.array(errors)
    return {
        "frames": len(every), "refused": int(np.isinf(every).sum()), "within 2 m": float(np.mean(every <= 2)),
        "median m": float(np.median(every)),
        "answers over 5 m": float(np.mean(every[np.isfinite(every)] > 5)),
    }  # fmt: skip


def measure_teams(corpus: Path, split: str) -> dict[str, Figures]:
    alone: list[list[tuple[Sight, Truth]]] = []
    tracked: list[list[tuple[Sight, Truth]]] = []
    for path, truths, _ in team_clips(corpus, split):
        timed = by_time(path, truths)
        source, tracks = FrameSource(path), tracks_of(path, min(timed), max(timed))
        alone += ([(see_still(source.at(ms).pixels(1920, 1080), STANDARD), t)] for ms, t in timed.items())
        tracked.append([(tracks.at(ms) or Sight(), truth) for ms, truth in timed.items()])
        source.close()
    return {
        name: people([pair for group in groups for pair in group]) | kits(groups)
        for name, groups in (("stills, teams", alone), ("tracked, teams", tracked))
    }


def measure_tracks(corpus: Path, split: str) -> dict[str, Figures]:
    """Five frames a second are read, and all 25 are judged."""
    path, truths = tracked_clip(corpus, split)
    tracks = tracks_of(path, min(truths), max(truths))
    pairs = [(tracks.at(ms) or Sight(), truth) for ms, truth in truths.items()]
    read = [(sight, truth) for sight, truth in pairs if sight.ms % STEP_MS == 0]
    return {
        "tracked, tracks": people(pairs) | idf1(pairs) | ball(pairs, 20) | registered(pairs),
        "tracked, tracks, frames read": people(read) | idf1(read) | ball(read, 20),
    }


def by_time(path: Path, truths: dict[int, Truth]) -> dict[int, Truth]:
    with VideoReader(path) as reader:
        rate = float(reader.stream.guessed_rate or 25)
        first = reader.time_of(next(reader.frames_from(0)))
    return {first + round(frame * SECOND / rate) + 1: truth for frame, truth in truths.items()}


def tracks_of(path: Path, start_ms: int, end_ms: int) -> Tracks:
    times = range(start_ms // STEP_MS * STEP_MS, end_ms + STEP_MS, STEP_MS)
    return track(list(sights_of(path, times, STANDARD)), STANDARD)


def matched(sight: Sight, truth: Truth) -> list[tuple[Person, int]]:
    """Each person found, with the label of the true one that it overlaps by half, best overlap first."""
    shared, pairs = overlaps(np.reshape([person.box for person in sight.people], (-1, 4)), truth.boxes), []
    while shared.size and shared.max() >= 0.5:
        row, column = np.unravel_index(shared.argmax(), shared.shape)
        pairs.append((sight.people[row], int(truth.labels[column])))
        shared[row], shared[:, column] = 0, 0
    return pairs


def people(pairs: Pairs) -> Figures:
    hits = sum(len(matched(*pair)) for pair in pairs)
    said, true = sum(len(sight.people) for sight, _ in pairs), sum(len(truth.boxes) for _, truth in pairs)
    return {
        "frames": len(pairs),
        "precision": hits / max(said, 1),
        "recall": hits / true,
        "F1": 2 * hits / (said + true),
    }


def roles(pairs: Pairs) -> Figures:
    counts = Counter((ROLES[label - 1], person.role) for pair in pairs for person, label in matched(*pair))
    return {
        f"{role}s right": counts[role, role] / max(sum(counts[role, said] for said in ROLES), 1)
        for role in ROLES
    }


def kits(groups: Iterable[Pairs]) -> Figures:
    """Of outfield players. Kits have no names, so each group takes the better of the two pairings."""
    right = total = 0
    for pairs in groups:
        counts = Counter((team, person.kit) for pair in pairs for person, team in matched(*pair) if team)
        right += max(counts[1, 0] + counts[2, 1], counts[1, 1] + counts[2, 0])
        total += counts.total()
    return {"kits right": right / total}


def idf1(pairs: Pairs) -> Figures:
    from scipy.optimize import linear_sum_assignment

    counts = Counter((person.track or 0, label) for pair in pairs for person, label in matched(*pair))
    table = np.zeros(np.max(list(counts), axis=0) + 1)
    table[tuple(zip(*counts, strict=True))] = list(counts.values())
    boxes = sum(len(sight.people) + len(truth.boxes) for sight, truth in pairs)
    return {"IDF1": float(2 * table[linear_sum_assignment(-table)].sum() / boxes)}


def ball(pairs: Pairs, pixels: int) -> Figures:
    """Of the frames with a labelled ball, in pixels at 1080p."""
    gaps = [
        np.hypot(*((truth.ball - sight.ball.point) * (sight.aspect * 1080, 1080))) if sight.ball else np.inf
        for sight, truth in pairs
        if truth.ball is not None
    ]
    return {f"ball within {pixels} px": float(np.mean(np.array(gaps) <= pixels))} if gaps else {}


def registered(pairs: Pairs) -> Figures:
    return {"with a pitch": float(np.mean([sight.homography is not None for sight, _ in pairs]))}
