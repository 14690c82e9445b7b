"""The event model's readings of a stored match. It runs only where its inputs have changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from touchline.library import Library, cameras
from touchline.library.cameras import Stretch
from touchline.match.clock import Clock
from touchline.match.events import Event, digest
from touchline.match.match import Match
from touchline.match.review import first_spotted, without_guesses
from touchline.match.speech import Utterance, positioned
from touchline.match.timeline import Timeline
from touchline.perception.camera.chances import SIZE, Reading
from touchline.perception.camera.model import CALIBRATION, EventModel, event_weights
from touchline.perception.camera.sequence import feature_sequence
from touchline.perception.speech.words import timeline_signs
from touchline.perception.spotter import speech_weights
from touchline.perception.spotter.peaks import STEP_MS
from touchline.progress import Progress, silent


def camera_readings(
    library: Library,
    match: Match,
    events: Sequence[Event],
    weights: Path | None = None,
    progress: Progress = silent,
    *,
    compute: bool = True,
) -> list[Reading]:
    """No video is opened. Without `compute`, no model is loaded, and what is out of date is left out."""
    with library.reading():
        if not (stretches := cameras.stretches(library, match)):
            return []
        sources, stored = library.transcripts(match.id), cameras.stored_readings(library, match.id)
    # What the model has suggested must not move the kick-offs by which it reads.
    marks = [without_guesses(e) for e in events if not first_spotted(e) and _places_periods(e)]
    timeline = Timeline(match, [*marks, *(Event(Clock(s.period, 0)) for s in sources if s.period)])
    clock = sorted(timeline.kickoffs.items()), timeline.cuts.stretches, match.periods
    basis = digest(sources, clock, (event_weights(weights) / CALIBRATION).read_bytes())
    keyed = {digest(stretch, basis): stretch for stretch in stretches}
    if compute and (missing := {key: stretch for key, stretch in keyed.items() if key not in stored}):
        progress("Reading the play", 0, 0)
        new = dict(zip(missing, _read(library, timeline, list(missing.values()), weights), strict=True))
        cameras.save_readings(library, match.id, new, keyed)
        stored |= new
    return [
        Reading(
            np.frombuffer(stored[key], np.float16).reshape(-1, SIZE),
            s.period,
            s.zero_ms + s.start_ms,
            s.whole,
            key,
        )
        for key, s in keyed.items()
        if key in stored
    ]


def _places_periods(event: Event) -> bool:
    return isinstance(event.at, Clock) or event.type is not None


def _read(
    library: Library, timeline: Timeline, stretches: list[Stretch], weights: Path | None
) -> Iterator[bytes]:
    model, said = EventModel(weights), library.transcript(timeline.match.id)

    @cache
    def speech(period: int) -> np.ndarray | None:
        from touchline.perception.speech.spotter import SpeechBranch

        own = _timed(said, period, timeline)
        return SpeechBranch(speech_weights(weights)).evidence(own, period, timeline) if own else None

    for stretch in stretches:
        first, last = ((stretch.zero_ms + ms) // STEP_MS for ms in (stretch.start_ms, stretch.end_ms))
        steps, heard = range(first, last + 2), speech(stretch.period)
        sequence = feature_sequence(
            cameras.camera_work(library, timeline.match, stretch),
            None if heard is None else heard[first : steps.stop],
            timeline_signs(stretch.period, steps, timeline),
        )
        yield model.read(sequence).tobytes()


def _timed(said: list[Utterance], period: int, timeline: Timeline) -> list[Utterance]:
    """From the start of a period, or in the video for period 0."""
    if not period:
        return positioned(
            [one for one in said if not one.period or one.period in timeline.kickoffs], timeline
        )
    start, end = timeline.starts[period], timeline.starts[period + 1]
    moved = (
        replace(one, start_ms=one.start_ms - start, end_ms=one.end_ms - start)
        for one in said
        if not one.period and start <= one.start_ms < end
    )
    return [one for one in said if one.period == period] or list(moved)
