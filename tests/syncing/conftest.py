"""Matches whose scoreboard has already been read, so that syncing is tested without pictures."""

from pathlib import Path

import pytest

from touchline.match.match import Match, VideoPart
from touchline.match.scoreboard.readings import Board, Reading
from touchline.syncing import sync_match


@pytest.fixture
def filmed(library):
    """Each file is a list of pieces: (seconds, the clock as it begins or None if hidden, score[, rate])."""

    def make(*files, events=(), codes=("KES", "OAK"), added=(), **settings):
        parts = []
        for index, pieces in enumerate(files):
            readings, start = [], 0
            for number, (seconds, clock, score, *rate) in enumerate(pieces):
                first = None if clock is None else sum(map(int.__mul__, map(int, clock.split(":")), (60, 1)))
                for second in range(0, seconds, 2) if score else ():
                    shown = None if first is None else first + int(second * (rate or [1])[0])
                    readings.append(
                        Reading((start + second) * 1000 + 500, shown, score, codes, number in added)
                    )
                start += seconds
            name = f"{len(library.matches())}-{index}"
            library.save_board(name, Board(tuple(readings), settled=True))
            parts.append(VideoPart(Path(name), start * 1000, name))
        names = {"home": "Kestrel Bay", "away": "Oakmere"}
        match = library.save_match(Match(videos=tuple(parts), **{**names, **settings}))
        library.save_events(match.id, events)
        return Synced(library, match.id)

    return make


class Synced:
    def __init__(self, library, match_id):
        self.library, self.id = library, match_id
        self.again()

    def again(self, scan=None):
        self.notices = [notice.text for notice in sync_match(self.library, self.id, scan, pictures=False)]
        self.report = self.library.report(self.id)
        self.moments = [entry.moment for entry in self.report.entries]
        self.kickoffs = {period: ms / 1000 for period, ms in self.report.timeline.kickoffs.items()}
        self.places = [None if m.video_ms is None else m.video_ms / 1000 for m in self.moments]
        self.goals = [(m.credited, m.score) for m in self.moments if m.scores and m.counted]
        return self

    def save(self, *events):
        self.library.save_events(self.id, events)
        return self.again()
