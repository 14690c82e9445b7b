"""The script of a generated match. It is the ground truth for all that the video shows."""

from dataclasses import dataclass
from functools import cached_property

from touchline.match.clock import Clock
from touchline.match.events import Event
from touchline.match.facts import Fact
from touchline.match.match import Match
from touchline.match.state import Moment, replay
from touchline.match.timeline import Timeline


@dataclass(frozen=True)
class Script:
    match: Match
    """Needs names, colours, kick-offs, and eleven starters a side listed from the goalkeeper forward."""
    events: tuple[Event, ...]
    """Each needs about ten seconds to be acted out."""
    duration_ms: int
    seed: int = 0

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.match, self.events)

    @cached_property
    def moments(self) -> list[Moment]:
        return replay(self.timeline)


def scripted(period: int, seconds: float, kind: str, **facts: str) -> Event:
    """An event whose facts rank as a feed's, so that the user's edits override them."""
    stated = tuple(Fact(name, value, "feed") for name, value in {"type": kind, **facts}.items())
    return Event(Clock(period, round(seconds * 1000)), stated)
