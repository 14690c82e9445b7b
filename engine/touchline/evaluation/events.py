"""How well the event model types, finds and times events, on the test matches that have views.

Each match goes through the library as a user's would. Degraded shots have our own readers' errors.
"""

import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np

from touchline.library import Library
from touchline.library.cameras import save_camera_files
from touchline.match.clock import MINUTE, SECOND, Clock
from touchline.match.events import Event
from touchline.match.match import Match
from touchline.match.review import best_guesses
from touchline.match.speech import Transcript
from touchline.perception.camera.chances import REACH_MS, Reading
from touchline.perception.camera.match_readings import camera_readings
from touchline.perception.spotter.classes import CLASSES, KINDS
from touchline.suggestions import suggest_events
from touchline.syncing.snap import snap_stored
from touchline.training.average_precision import Found, average_precision, hits, soccernet_average
from touchline.training.events.corpus import Half, match_speech, read_halves
from touchline.training.events.degradation import degraded

Tally = dict[str, list[float]]
TWELVE = tuple(kind for kind in KINDS if kind != "red_card")
_AT_GOAL = ("goal", "shot", "corner")
_KIND_OF = {label: kind for kind in TWELVE for label in KINDS[kind]}


def measure(corpus: Path, weights: Path | None = None, split: str = "test") -> dict[str, dict[str, float]]:
    halves, rows = read_halves(corpus, split, only_views=True), {}
    for shots in "clean", "degraded":
        for sources in "camera", "camera and speech":
            tally: Tally = defaultdict(list)
            readings = []
            for library, match, own in stored_matches(
                corpus, split, halves, shots == "degraded", "speech" in sources
            ):
                readings += camera_readings(library, match, [], weights)
                for trial in _found, _typed, _open_play, _replays, _snapped:
                    trial(library, match, own, weights, tally)
                    library.delete_events([event.id for event in library.events(match.id)])
            figures = {name: 100 * float(np.mean(values)) for name, values in tally.items()}
            figures |= _ranked(halves, readings)
            rows[f"{shots}, {sources}"] = {name: round(value, 1) for name, value in figures.items()}
    return {
        name: {label: row.get(name, 0.0) for label, row in rows.items()} for name in next(iter(rows.values()))
    }


def stored_matches(
    corpus: Path, split: str, halves: Sequence[Half], degrade: bool, speech: bool
) -> Iterator[tuple[Library, Match, list[Half]]]:
    """Each match in turn, in a scratch library, with neither events nor a result."""
    chance = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch) / "library.db") as library:
        for name, group in groupby(halves, lambda half: half.match):
            own, match = list(group), library.save_match(Match(home="Northfield", away="Eastbrook"))
            works = [degraded(half.work, chance) if degrade else half.work for half in own]
            save_camera_files(library, match.id, works)
            for period in (work.period for work in works if speech):
                if said := match_speech(corpus, split, name, period):
                    library.save_transcript(match.id, Transcript(name, "", period), said)
            yield library, match, own
            library.delete_match(match.id)


def true_events(halves: Sequence[Half]) -> list[Event]:
    """Of the twelve types, in order."""
    return [
        Event(Clock(half.work.period, one.ms)).with_facts(
            type=_KIND_OF[one.label], team=one.team if one.team in ("home", "away") else ""
        )
        for half in halves
        for one in half.events
        if one.label in _KIND_OF and 0 <= one.ms < half.work.duration_ms
    ]


def _found(library: Library, match: Match, halves: list[Half], weights: Path | None, tally: Tally) -> None:
    """With no events at all: what is confirmed, and what waits for review."""
    suggest_events(library, match.id, weights=weights)
    events = library.events(match.id)
    for half in halves:
        for kind in TWELVE:
            own = [
                e
                for e in events
                if e.type == kind and isinstance(e.at, Clock) and e.at.period == half.work.period
            ]
            found = (
                np.array([(e.at.ms, e.confidence) for e in own if isinstance(e.at, Clock)]).reshape(-1, 2).T
            )
            truth = half.times(*KINDS[kind])
            right = hits((found[0], found[1]), truth, REACH_MS)
            for status in "confirmed", "suggested":
                chosen = [bool(hit) for event, hit in zip(own, right, strict=True) if event.status == status]
                tally[f"no anchors: {status}, right %"] += chosen
                tally[f"no anchors: {status}, % of all events"] += [
                    n < sum(chosen) for n in range(len(truth))
                ]


def _typed(library: Library, match: Match, halves: list[Half], weights: Path | None, tally: Tally) -> None:
    """A bare anchor at each event. For teams, the first three shots or corners are tagged with theirs."""
    truth = true_events(halves)
    anchors = library.save_events(match.id, [Event(event.at) for event in truth])
    suggest_events(library, match.id, weights=weights)
    anchors = library.events(match.id, [anchor.id for anchor in anchors])
    for true, anchor in zip(truth, anchors, strict=True):
        tally["anchor: type right %"].append((anchor.type or best_guesses(anchor).get("type")) == true.type)
        near = {e.type for e in truth if _within(e.at, true.at, 2 * SECOND)}
        tally["anchor: any type within 2 s %"].append(
            (anchor.type or best_guesses(anchor).get("type")) in near
        )
        tally["anchor: stated %"].append(anchor.type is not None)
        tally["anchor: stated, right %"] += [anchor.type == true.type] if anchor.type else []
    at_goal = [index for index, true in enumerate(truth) if true.type in _AT_GOAL and true.side]
    tagged = [
        replace(truth[index], id=anchors[index].id)
        if number < 3
        else anchors[index].with_facts(type=truth[index].type or "")
        for number, index in enumerate(at_goal)
    ]
    library.save_events(match.id, tagged)
    suggest_events(library, match.id, weights=weights)
    for index, event in list(zip(at_goal, library.events(match.id, [e.id for e in tagged]), strict=True))[3:]:
        tally["team of a shot, goal or corner: right %"].append(
            (event.side or best_guesses(event).get("team")) == truth[index].side
        )
        tally["team: stated %"].append(event.side is not None)
        tally["team: stated, right %"] += [event.side == truth[index].side] if event.side else []


def _within(first: Clock | int, second: Clock | int, ms: int) -> bool:
    return (
        isinstance(first, Clock)
        and isinstance(second, Clock)
        and first.period == second.period
        and abs(first.ms - second.ms) <= ms
    )


def _open_play(
    library: Library, match: Match, halves: list[Half], weights: Path | None, tally: Tally
) -> None:
    """Marks far from any event, of which nothing should be stated."""
    marks = [
        Event(Clock(half.work.period, ms))
        for half in halves
        for ms in range(0, half.work.duration_ms, 30 * SECOND)
        if all(abs(event.ms - ms) > 2 * REACH_MS for event in half.events)
    ]
    ids = [event.id for event in library.save_events(match.id, marks)]
    suggest_events(library, match.id, weights=weights)
    tally["mark on no event: stated %"] += [event.type is not None for event in library.events(match.id, ids)]


def _replays(library: Library, match: Match, halves: list[Half], weights: Path | None, tally: Tally) -> None:
    """With the true log. The truth is the annotators' link from each replayed shot to its event."""
    library.save_events(match.id, true_events(halves))
    suggest_events(library, match.id, weights=weights)
    links = {half.work.period: half.replays for half in halves}
    for event in library.events(match.id):
        if (
            event.status == "confirmed"
            and isinstance(event.at, Clock)
            and (span := event.values.get("replay"))
        ):
            start, end = (event.at.ms + int(edge) for edge in span.split(","))
            shown = [ms for ends, ms in links[event.at.period] if start < ends <= end + 2 * SECOND]
            tally["replay is of its event %"] += [
                any(abs(ms - event.at.ms) <= REACH_MS for ms in shown)
            ] * bool(shown)


def _snapped(library: Library, match: Match, halves: list[Half], weights: Path | None, tally: Tally) -> None:
    """A log of goals, shots and corners with their teams, and only the minute of each."""
    truth = [
        (event.at, event)
        for event in true_events(halves)
        if event.type in _AT_GOAL and isinstance(event.at, Clock)
    ]
    loose = [
        replace(event, at=Clock(at.period, at.ms // MINUTE * MINUTE + MINUTE - 1)) for at, event in truth
    ]
    ids = [event.id for event in library.save_events(match.id, loose)]
    snap_stored(library, match.id, ids, weights)
    for (at, true), event in zip(truth, library.events(match.id, ids), strict=True):
        near = _within(event.at, at, REACH_MS)
        tally["whole minutes snapped within 5 s %"].append(near)
        tally[f"snapped, {true.type} %"].append(near)


def _ranked(halves: Sequence[Half], readings: Sequence[Reading]) -> dict[str, float]:
    found: dict[str, list[Found]] = {
        name: [(reading.peaks[name][0] * SECOND, reading.peaks[name][1]) for reading in readings]
        for name in CLASSES
    }
    truths = {name: [half.times(*labels) for half in halves] for name, labels in CLASSES.items()}
    precisions = {
        f"AP, {kind}": 100 * average_precision(found[kind], truths[kind], REACH_MS) for kind in TWELVE
    }
    seventeen = [name for name, labels in CLASSES.items() if len(labels) == 1]
    averages = {
        f"average-mAP, {label}": 100
        * float(np.mean([soccernet_average(found[name], truths[name], windows) for name in seventeen]))
        for label, windows in (("tight", range(1, 6)), ("loose", range(5, 61, 5)))
    }
    return {"mean AP at ±5 s": float(np.mean(list(precisions.values()))), **averages, **precisions}
