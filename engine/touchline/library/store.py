"""The library as one object."""

from touchline.library.events import EventTables
from touchline.library.features import FeatureTables
from touchline.library.identity import IdentityTables
from touchline.library.lines import LineTables
from touchline.library.matches import MatchTables
from touchline.library.scans import ScanTables
from touchline.library.speech import SpeechTables
from touchline.match.report import Report, build_report


class Library(MatchTables, EventTables, LineTables, FeatureTables, ScanTables, SpeechTables, IdentityTables):
    """Every call commits before it returns; group calls with `writing()`. Use one object per thread."""

    def report(self, match_id: int, include_suggested: bool = False) -> Report:
        with self.reading():
            stored = self.match(match_id), self.events(match_id), self.lines(match_id)
        return build_report(*stored, include_suggested)
