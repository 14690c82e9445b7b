"""The library as one object."""

from dataclasses import replace

from touchline.library.events import EventTables
from touchline.library.features import FeatureTables
from touchline.library.lines import LineTables
from touchline.library.matches import MatchTables
from touchline.library.players import IdentityTables
from touchline.library.scans import ScanTables
from touchline.library.speech import SpeechTables
from touchline.match.lines import Entry
from touchline.match.report import Report, build_report


class Library(MatchTables, EventTables, LineTables, FeatureTables, ScanTables, SpeechTables, IdentityTables):
    """Every call commits before it returns; group calls with `writing()`. Use one object per thread."""

    _replayed: tuple[object, Report] | None = None
    """The last match state with what it was worked out from, as several steps of an analysis ask for it."""

    def report(self, match_id: int, include_suggested: bool = False) -> Report:
        with self.reading():
            basis = self.match(match_id), self.events(match_id), include_suggested
            lines = self.lines(match_id)
        if not self._replayed or self._replayed[0] != basis:
            self._replayed = basis, build_report(basis[0], basis[1], {}, include_suggested)
        report = self._replayed[1]
        return replace(report, entries=[Entry(e.moment, lines.get(e.event.id)) for e in report.entries])
