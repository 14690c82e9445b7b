"""A match with its commentary: what the window shows and the exports write."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from touchline.match.events import Event
from touchline.match.facts import Side
from touchline.match.lines import Article, Commentary, Entry, article_of
from touchline.match.match import Match, Score
from touchline.match.moves import Moves
from touchline.match.scoreboard.shown_scores import final_score
from touchline.match.state import replay
from touchline.match.timeline import Timeline


@dataclass(frozen=True)
class Report:
    timeline: Timeline
    entries: list[Entry]
    """In match order, suggestions included."""
    include_suggested: bool = False

    @property
    def match(self) -> Match:
        return self.timeline.match

    @cached_property
    def counted(self) -> list[Entry]:
        """The entries that count in match state and go into exports."""
        return [entry for entry in self.entries if entry.moment.counted]

    @cached_property
    def by_id(self) -> dict[int, Entry]:
        return {entry.event.id: entry for entry in self.entries}

    @cached_property
    def moves(self) -> Moves:
        return Moves([entry.moment for entry in self.counted])

    @property
    def article(self) -> Article | None:
        """The match report, once the match is over and has been analysed."""
        return article_of(self.entries)

    @property
    def score(self) -> Score | None:
        levels = self.timeline.levels
        last = self.counted[-1].moment.score if self.counted else levels[0].score if levels else None
        return final_score(self.match.result, last, levels)

    @property
    def abandoned(self) -> bool:
        return any(entry.moment.ends == "abandoned" for entry in self.counted)

    @property
    def shootout(self) -> Score | None:
        """The kicks scored in a shoot-out, where the log holds them all."""
        return self.counted[-1].moment.shootout if self.counted else None

    @property
    def winner(self) -> Side | None:
        """None for a draw, and wherever the end of the match is not known."""
        score = self.shootout or self.score
        if self.abandoned or score is None or score[0] == score[1]:
            return None
        return "home" if score[0] > score[1] else "away"


def build_report(
    match: Match, events: Iterable[Event], lines: Mapping[int, Commentary], include_suggested: bool = False
) -> Report:
    timeline = Timeline(match, events)
    entries = [Entry(moment, lines.get(moment.event.id)) for moment in replay(timeline, include_suggested)]
    return Report(timeline, entries, include_suggested)
