"""A match with its commentary: what the window shows and the exports write."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from touchline.match.events import Event
from touchline.match.facts import Side
from touchline.match.findings import Finding
from touchline.match.lines import Article, Commentary, Entry, article_of
from touchline.match.match import Match, Score
from touchline.match.moves import Moves
from touchline.match.state import Verdict, check
from touchline.match.timeline import Timeline


@dataclass(frozen=True)
class Report:
    timeline: Timeline
    entries: list[Entry]
    """In match order, suggestions included."""
    include_suggested: bool = False
    verdict: Verdict = field(default_factory=Verdict)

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
        """At the end of the log, without a shoot-out; None where it cannot be trusted."""
        return self.verdict.score

    @property
    def abandoned(self) -> bool:
        return self.verdict.abandoned

    @property
    def shootout(self) -> Score | None:
        """The kicks scored in a shoot-out, where the log holds both teams'."""
        return self.verdict.shootout

    @property
    def winner(self) -> Side | None:
        """None for a draw, and wherever the end of the match is not known."""
        return self.verdict.winner

    @property
    def findings(self) -> tuple[Finding, ...]:
        """What the checker asks, then what it repaired."""
        return self.verdict.findings


def build_report(
    match: Match, events: Iterable[Event], lines: Mapping[int, Commentary], include_suggested: bool = False
) -> Report:
    timeline = Timeline(match, events)
    moments, verdict = check(timeline, include_suggested)
    entries = [Entry(moment, lines.get(moment.event.id)) for moment in moments]
    return Report(timeline, entries, include_suggested, verdict)
