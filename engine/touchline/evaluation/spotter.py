"""How well events are spotted from transcripts alone, on the test halves that have speech."""

import tempfile
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from touchline.library import Library
from touchline.match.clock import SECOND, Clock, Periods
from touchline.match.events import Event
from touchline.match.match import Match
from touchline.match.review import proposed_type
from touchline.match.speech import Transcript
from touchline.perception.speech.spotter import SpeechBranch
from touchline.perception.speech.words import period_signs
from touchline.perception.spotter import speech_weights
from touchline.perception.spotter.classes import BENCHMARK, CLASSES, KINDS
from touchline.perception.spotter.peaks import REACH_MS
from touchline.suggestions import suggest_events
from touchline.training.average_precision import Found, average_precision, hits, soccernet_average
from touchline.training.spotting_corpus import Half, read_halves

Figures = dict[str, dict[str, float]]
_BANDS = (0, 0.3, 0.5, 0.7, 1)


def measure(corpus: Path, weights: Path | None = None) -> Figures:
    halves = read_halves(corpus, "test")
    rows = _ranking(halves, SpeechBranch(speech_weights(weights))) | _reviewing(halves, weights)
    return {label: {name: round(value, 1) for name, value in row.items()} for label, row in rows.items()}


def _ranking(halves: Sequence[Half], branch: SpeechBranch) -> Figures:
    found: dict[str, list[Found]] = {name: [] for name in CLASSES}
    for half in halves:
        heard = branch.hear(half.utterances)
        scores = branch.scores(heard, period_signs(half.period, len(heard.signs), Periods().half_ms))
        for name, spots in branch.confidences(scores, heard).items():
            found[name].append(spots)
    truths = {name: [half.times(*labels) for half in halves] for name, labels in CLASSES.items()}
    precisions = {name: 100 * average_precision(found[name], truths[name], REACH_MS) for name in BENCHMARK}
    seventeen = [name for name, labels in CLASSES.items() if len(labels) == 1]
    averages = {
        label: 100
        * float(np.mean([soccernet_average(found[name], truths[name], windows) for name in seventeen]))
        for label, windows in (("loose", range(5, 61, 5)), ("tight", range(1, 6)))
    }
    mean = float(np.mean(list(precisions.values())))
    return {
        "AP at ±15 s": {"halves": len(halves), "mean": mean, **precisions},
        "SoccerNet's average-mAP, 17 classes": averages,
    }


def _reviewing(halves: Sequence[Half], weights: Path | None) -> Figures:
    """What a user gets: the review list for an empty log, and the types proposed for bare anchors."""
    listed: list[tuple[str, float, bool]] = []
    proposed: list[bool | None] = []
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch) / "library.db") as library:
        for half in halves:
            match = library.save_match(Match())
            library.save_transcript(match.id, Transcript(half.match, "", half.period), half.utterances)
            suggest_events(library, match.id, weights=weights)
            listed += _judged(half, library.events(match.id))
            proposed += _anchored(library, match, half, weights)
            library.delete_match(match.id)
    rows = {}
    for kind in (None, *KINDS):
        right = [hit for own, _, hit in listed if kind in (None, own)]
        events = sum(len(half.times(*KINDS[own])) for half in halves for own in KINDS if kind in (None, own))
        rows[f"review list, {kind or 'all'}"] = {
            "per match": 2 * len(right) / len(halves),
            "precision": _percent(right),
            "recall": 100 * sum(right) / max(events, 1),
        }
    for low, high in pairwise(_BANDS):
        band = [(confidence, hit) for _, confidence, hit in listed if low <= confidence < high]
        rows[f"confidence {low} to {high}"] = {
            "suggestions": len(band),
            "stated": _percent([confidence for confidence, _ in band]),
            "right": _percent([hit for _, hit in band]),
        }
    answers = [answer for answer in proposed if answer is not None]
    typed = _percent([answer is not None for answer in proposed])
    return rows | {
        "bare anchors": {"anchors": len(proposed), "given a type": typed, "right": _percent(answers)}
    }


def _judged(half: Half, events: list[Event]) -> list[tuple[str, float, bool]]:
    judged = []
    for kind, labels in KINDS.items():
        own = [(e.at.ms, e.confidence) for e in events if e.type == kind and isinstance(e.at, Clock)]
        times, confidences = np.array(own).reshape(-1, 2).T
        right = hits((times, confidences), half.times(*labels), REACH_MS)
        judged += [
            (kind, float(confidence), bool(hit)) for confidence, hit in zip(confidences, right, strict=True)
        ]
    return judged


def _anchored(library: Library, match: Match, half: Half, weights: Path | None) -> list[bool | None]:
    """An anchor at each event. A goal is also a shot, so any type labelled within 2 s is right."""
    times = {kind: half.times(*labels) for kind, labels in KINDS.items()}
    marks = sorted({int(ms) for own in times.values() for ms in own})
    anchors = library.save_events(match.id, [Event(Clock(half.period, ms)) for ms in marks])
    suggest_events(library, match.id, weights=weights)
    kinds = map(proposed_type, library.events(match.id, [anchor.id for anchor in anchors]))
    return [
        bool((np.abs(times[kind] - ms) <= 2 * SECOND).any()) if kind else None
        for kind, ms in zip(kinds, marks, strict=True)
    ]


def _percent(values: Sequence[float]) -> float:
    return 100 * sum(values) / max(len(values), 1)
