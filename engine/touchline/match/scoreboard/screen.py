"""What the scoreboard says of a whole match: which play the video holds, and the score throughout."""

from dataclasses import dataclass

from touchline.match.clock import Clock
from touchline.match.match import Score


@dataclass(frozen=True, slots=True)
class Stretch:
    """Video through which the match clock runs without a cut."""

    period: int
    start_ms: int
    end_ms: int
    origin_ms: int
    """Where the period's kick-off would be if nothing before this stretch had been cut."""

    def clock_at(self, video_ms: int) -> Clock:
        return Clock(self.period, max(video_ms - self.origin_ms, 0))


@dataclass(frozen=True, slots=True)
class Level:
    """A score that lasted, home first."""

    score: Score
    since_ms: int
    """The goal if it is witnessed; otherwise when the score was first seen."""
    until_ms: int
    """When it was last seen."""
    witnessed: bool = False
    """Whether the video holds the one goal that led to it."""


@dataclass(frozen=True)
class Screen:
    """Both are in the order of the video, and of the match."""

    stretches: tuple[Stretch, ...] = ()
    levels: tuple[Level, ...] = ()


def reaches(score: Score, least: Score) -> bool:
    """Whether a match at `least` could go on to `score`."""
    return score[0] >= least[0] and score[1] >= least[1]
