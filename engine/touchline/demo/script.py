"""The script of a generated match. It is the ground truth for all that the video shows."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from touchline.match.clock import SECOND, Clock
from touchline.match.event_types import CARDS
from touchline.match.events import Event
from touchline.match.facts import Fact
from touchline.match.findings import CHECKED
from touchline.match.match import Match
from touchline.match.state import Moment, replay
from touchline.match.timeline import Timeline

CLOSE_UP_MS = 3500
REPLAY_MS = 8 * SECOND
_BACK_TO_PLAY_MS = 2 * SECOND


@dataclass(frozen=True)
class Coverage:
    """How the broadcaster shows the match."""

    style: str | None = "bar"
    """One of `scoreboard.STYLES`, or None for no scoreboard."""
    away_first: bool = False
    score_delay_ms: int = SECOND
    replayed: tuple[str, ...] = ()
    """Types of event that are shown again, slowly, between two wipes and without the scoreboard."""
    studio: bool = False
    """Whether the break between periods shows a card in place of the pitch and the scoreboard."""
    cuts: tuple[tuple[int, int], ...] = ()
    """The start and end of each stretch that an editor left out."""


@dataclass(frozen=True)
class Script:
    """Its positions are those of the uncut video; `edited_ms` converts them."""

    match: Match
    """Needs names, colours, kick-offs, and eleven starters a side listed from the goalkeeper forward."""
    events: tuple[Event, ...]
    """Each needs about ten seconds to be acted out."""
    duration_ms: int
    seed: int = 0
    coverage: Coverage = Coverage()

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.match, self.events)

    @cached_property
    def moments(self) -> list[Moment]:
        """A script is no careless log: two goals within a minute are two goals."""
        vouched = [replace(event, labels=(*event.labels, (CHECKED, "repeat"))) for event in self.events]
        return replay(Timeline(self.match, vouched))

    @cached_property
    def replays(self) -> dict[int, tuple[int, int]]:
        """The start and end of each replay, by its moment's position. It needs 16 s before the next."""
        ends = [*(moment.position - _BACK_TO_PLAY_MS for moment in self.moments[1:]), self.duration_ms]
        return {
            moment.position: (start, start + REPLAY_MS)
            for moment, end in zip(self.moments, ends, strict=True)
            if moment.type in self.coverage.replayed
            and (start := cut_ms(moment) + CLOSE_UP_MS) + REPLAY_MS <= end
        }

    @cached_property
    def breaks(self) -> list[tuple[int, int]]:
        """When the studio's card is on air."""
        return [
            (cut_ms(moment), following.position - _BACK_TO_PLAY_MS)
            for moment, following in pairwise(self.moments)
            if self.coverage.studio and moment.type == "period_end"
        ]

    def edited_ms(self, ms: int) -> int | None:
        """Where a position of the uncut video is in the file; None if it was left out."""
        if any(start <= ms < end for start, end in self.coverage.cuts):
            return None
        return ms - sum(end - start for start, end in self.coverage.cuts if end <= ms)


def cut_ms(moment: Moment) -> int:
    """When the picture cuts from the play to the close-up."""
    stoppage = moment.type in CARDS or moment.type == "substitution"
    return moment.position + (-SECOND if stoppage else 2500)


def scripted(period: int, seconds: float, kind: str, **facts: str) -> Event:
    """An event whose facts rank as a feed's, so that the user's edits override them."""
    stated = tuple(Fact(name, value, "feed") for name, value in {"type": kind, **facts}.items())
    return Event(Clock(period, round(seconds * 1000)), stated)
