"""The event model on our own readers' work: real clips, and the short windows that are read around marks."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from av.video.reformatter import VideoReformatter

from touchline.match.camera import CameraWork, area_in_view
from touchline.match.clock import SECOND
from touchline.match.match import Match
from touchline.match.pitch import STANDARD
from touchline.perception.camera.chances import Reading
from touchline.perception.camera.excerpts import AFTER_MS, BEFORE_MS, read_excerpt
from touchline.perception.camera.model import EventModel
from touchline.perception.camera.sequence import feature_sequence
from touchline.perception.spotter.classes import KINDS
from touchline.perception.video_pass import Picture
from touchline.training.events.corpus import Half, read_halves
from touchline.training.events.degradation import degraded, excerpt
from touchline.training.labelled_frames import decoded, frame_labels
from touchline.video.frames import Still
from touchline.video.probe import probe

_LIVE_CLIPS = ("attack", "corner", "goals", "open-play")
_NO_GOAL = "son.mp4"


def measure(corpus: Path, weights: Path | None = None) -> dict[str, dict[str, float]]:
    model, halves = EventModel(weights), read_halves(corpus, "test", only_views=True)
    parts = [
        probe(path).part
        for folder in _LIVE_CLIPS
        for path in sorted((corpus / "clips" / folder).glob("*.mp4"))
    ]
    ours = {part.path: read_excerpt(part, 0, part.duration_ms, Match()) for part in parts}
    goals = [work for path, work in ours.items() if path.parent.name == "goals" and path.name != _NO_GOAL]
    readings = [Reading(model.read(feature_sequence(work))) for work in goals]
    kinds = [reading.best_kind(second)[0] for reading in readings for second in range(len(reading.seconds))]
    return {
        "our readers, on real clips": _manner(list(ours.values())),
        "the corpus's files": _manner([half.work for half in halves]),
        "a mark at each second of the goal clips": {
            "marks": len(kinds),
            **{kind: kinds.count(kind) for kind in ("goal", "shot", "foul")},
        },
        "the area of play, on real frames": areas(corpus, "test"),
        "only a window around each mark, degraded": _around_marks(halves, model),
    }


def _manner(works: Sequence[CameraWork]) -> dict[str, float]:
    """Medians of a view a second. The framing is compared near goal, where the clips mostly are."""
    views, jitter, wide = [], [], 0.0
    for work in works:
        live = [shot for shot in work.shots if shot.view == "long" and not shot.replay]
        wide += sum(shot.end_ms - shot.start_ms for shot in live) / SECOND
        table = np.array(work.views).reshape(-1, 4)
        table = table[np.unique(table[:, 0] // SECOND, return_index=True)[1]]
        table = table[[any(s.start_ms <= ms < s.end_ms for s in live) for ms in table[:, 0]]]
        views += table.tolist()
        steady = table[2:, 0] - table[:-2, 0] < 2.5 * SECOND
        jitter += np.hypot(*np.diff(table[:, 1:3], 2, axis=0).T)[steady].tolist()
    _, x, y, width = np.array(views).T
    attacking = np.abs(x - 52.5) > 25
    figures = {
        "wide seconds with a view %": 100 * len(views) / wide,
        "width near goal, m": np.median(width[attacking]),
        "distance from the far touchline, m": np.median(y[attacking]),
        "unsteadiness, m": np.median(jitter),
    }
    return {name: round(float(value), 1) for name, value in figures.items()}


def areas(corpus: Path, part: str) -> dict[str, float]:
    """The part of the pitch that a bare mark's line names, against model-labelled real frames."""
    right = []
    for row, frame in decoded(corpus, rows := frame_labels("scenes", part)):
        view = Picture(VideoReformatter(), False, Still(0, frame, 1.0)).pitch_view(STANDARD)
        if view and (area := area_in_view(view.x - STANDARD[0] / 2)):
            right.append(area == row["area"])
    return {
        "wide frames": sum(row["view"] == "long" for row in rows),
        "said": len(right),
        "right": sum(right),
    }


def _around_marks(halves: Sequence[Half], model: EventModel) -> dict[str, float]:
    right, stated, chance = [], [], np.random.default_rng(0)
    for half in halves:
        work = degraded(half.work, chance)
        for kind, labels in KINDS.items():
            for ms in half.times(*labels).tolist():
                start = max(ms - BEFORE_MS, 0) // SECOND * SECOND
                reading = Reading(model.read(feature_sequence(excerpt(work, start, ms + AFTER_MS))))
                best, sure = reading.best_kind(second := round((ms - start) / SECOND))
                right.append(best == kind)
                if sure >= model.calibration.sure_type[best] and reading.could_state(best, second):
                    stated.append(best == kind)
    figures = {
        "type right %": sum(right) / len(right),
        "stated %": len(stated) / len(right),
        "stated, right %": sum(stated) / max(len(stated), 1),
    }
    return {name: round(100 * value, 1) for name, value in figures.items()}
