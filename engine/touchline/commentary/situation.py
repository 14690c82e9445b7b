"""The match so far, as refinement sees it: only what has happened by the current event."""

from touchline.links.relations import History
from touchline.match.facts import SIDES, Side
from touchline.match.match import Score
from touchline.match.report import Report
from touchline.match.state import Moment


class Situation:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.match = match = report.match
        self.history = History(match)
        self._excerpt = bool(match.videos) and match.duration_ms < match.periods.half_ms and not match.imports
        self.follows_score = not self._excerpt or bool(report.timeline.levels)
        """False for a tagged clip with no scoreboard, before which anything may have happened."""
        self.score: Score | None = (0, 0)
        self.worst: dict[Side, int] = dict.fromkeys(SIDES, 0)
        """The most goals by which each side has trailed."""
        self._size = report.verdict.team_size
        self._players: tuple[int | None, int | None] = None, None

    def add(self, moment: Moment) -> None:
        self.history.add(moment)
        self.score = moment.score
        for team in SIDES:
            self.worst[team] = max(self.worst[team], -(self.lead(team) or 0))
        self._players = moment.players

    def total(self, topic: str, side: Side | None, person: str | None = None) -> int | None:
        if self._excerpt and topic in ("booking", "card", "dismissal"):
            return None
        return self.history.total(topic, self.score, side, person)

    def both(self, topic: str) -> int | None:
        home, away = (self.total(topic, side) for side in SIDES)
        return None if home is None or away is None else home + away

    def lead(self, side: Side) -> int | None:
        return self.score and (self.score[0] - self.score[1]) * (1 if side == "home" else -1)

    def short_of(self, side: Side) -> int | None:
        """How many players the side has left, if it has lost some and that is certain."""
        left = self._players[SIDES.index(side)]
        return left if left != self._size and not self._excerpt else None
