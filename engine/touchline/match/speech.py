"""What was said in a broadcast, and when."""

from collections.abc import Sequence
from dataclasses import dataclass

from touchline.match.clock import Clock
from touchline.match.events import Event
from touchline.match.timeline import Timeline


@dataclass(frozen=True, order=True, slots=True)
class Utterance:
    start_ms: int
    end_ms: int
    text: str
    period: int = 0
    """The period from whose start the times count, or 0 if they are positions in the video."""

    @property
    def at(self) -> Clock | int:
        return Clock(self.period, self.start_ms) if self.period else self.start_ms


@dataclass(frozen=True, slots=True)
class Transcript:
    """Where the speech of one stretch of a match came from."""

    origin: str
    """A file's path, or the name of the Whisper model."""
    digest: str
    """Of the file; for Whisper, the video's fingerprint."""
    period: int = 0
    part: int = 0
    """The video file that it covers, counted from 1. With neither this nor a period, it covers them all."""
    heard_ms: int | None = None
    """How far into its video file Whisper has listened; None for an imported file."""


def positioned(utterances: Sequence[Utterance], timeline: Timeline) -> list[Utterance]:
    """In order, with times on the axis of `Timeline.position`, so that they compare with any event's."""
    logged = (event.at.period for event in timeline.events if isinstance(event.at, Clock))
    in_use = {*timeline.kickoffs, *logged, *(said.period for said in utterances)}
    placed = []
    for said in utterances:
        if not said.period:
            start = said.start_ms
        elif said.period + 1 in in_use or said.period in timeline.cuts.periods:
            start = timeline.position(Event(said.at))
        else:  # Nothing follows, so added time need not stop where the next period would start.
            start = timeline.starts[said.period] + said.start_ms
        placed.append(Utterance(start, start + said.end_ms - said.start_ms, said.text))
    return sorted(placed)


def without_loops(utterances: Sequence[Utterance]) -> list[Utterance]:
    """A recogniser that loses its way says its last line again and again; only the first was spoken."""
    return [
        said
        for index, said in enumerate(utterances)
        if all(said.text != earlier.text for earlier in utterances[max(0, index - 2) : index])
    ]
