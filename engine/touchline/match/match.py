"""A match: its teams, settings and video files."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from touchline.match.clock import Periods
from touchline.match.facts import Side
from touchline.match.lineups import Player

if TYPE_CHECKING:
    from touchline.match.scoreboard.screen import Screen

Score = tuple[int, int]
Pronouns = Literal["he", "she"]
Language = Literal["en", "es", "de"]


@dataclass(frozen=True, slots=True)
class VideoPart:
    path: Path
    duration_ms: int
    fingerprint: str
    """Follows the content, so it survives a move or a rename."""


@dataclass(frozen=True)
class Match:
    id: int = 0
    """0 until the library has stored it."""
    home: str | None = None
    away: str | None = None
    date: datetime.date | None = None
    pronouns: Pronouns | None = None
    periods: Periods = field(default_factory=Periods)
    videos: tuple[VideoPart, ...] = ()
    """Played one after the other, they are "the video" that every position refers to."""
    kickoffs: Mapping[int, int] = field(default_factory=dict)
    """The video position at which each period starts, as given. `Timeline.kickoffs` adds those found."""
    squad: tuple[Player, ...] = ()
    result: Score | None = None
    """The final score, where a source states it; shoot-outs excluded."""
    complete_types: frozenset[str] = frozenset()
    """Types besides goals and cards that are all in the log, so that they may be counted aloud."""
    colours: Mapping[Side, str] = field(default_factory=dict)
    """Kit colours as `#rrggbb`."""
    imports: Mapping[str, str] = field(default_factory=dict)
    """A digest of each imported file's content, by its path."""
    screen: "Screen | None" = None
    """What the scoreboard showed. Only syncing stores it; saving the match leaves it alone."""
    competition: str | None = None
    language: Language = "en"
    team_size: int | None = None
    """Players a side, where the user has given it."""
    pitch_m: tuple[float, float] = (105.0, 68.0)
    """The real length and width. Places are stored on 105 x 68 whatever it is."""
    home_guessed: bool = False
    """Nothing has said who is at home, so a score written home first may be either way round."""
    listed_result: Score | None = None
    """The final score in the library's other sources, such as a results table. Only statistics store it."""

    @property
    def title(self) -> str:
        if self.home or self.away:
            return f"{self.home or 'Home'} v {self.away or 'Away'}"
        if self.videos:
            return self.videos[0].path.stem
        return Path(next(iter(self.imports), "Untitled match")).stem

    @property
    def duration_ms(self) -> int:
        return sum(part.duration_ms for part in self.videos)

    def team(self, side: Side | None) -> str | None:
        return {"home": self.home, "away": self.away, None: None}[side]

    def part_start(self, index: int) -> int:
        return sum(part.duration_ms for part in self.videos[:index])

    def locate(self, video_ms: int) -> tuple[int, int] | None:
        """The index of the part that holds a position, and the position within it."""
        for index, part in enumerate(self.videos):
            last = index == len(self.videos) - 1
            if 0 <= video_ms < part.duration_ms or (last and video_ms == part.duration_ms):
                return index, video_ms
            video_ms -= part.duration_ms
        return None
