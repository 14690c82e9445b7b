"""What earlier matches add to an event. A question is raised only where the library can answer it in full."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from touchline.commentary.player_points import player_points
from touchline.commentary.points import MINOR, TELLING, Point, given, sides
from touchline.commentary.situation import Situation
from touchline.languages.slots import Nth, Number, Phrase, Value
from touchline.match.event_types import DISMISSALS
from touchline.match.facts import SIDES, Side, other
from touchline.match.state import Moment
from touchline.statistics.competitions import is_league, with_article
from touchline.statistics.coverage import covered
from touchline.statistics.ledger import Fixture
from touchline.statistics.parts import DAY
from touchline.statistics.queries import Count, Selection
from touchline.statistics.questions import Question
from touchline.statistics.spellings import Doubt
from touchline.statistics.views import Row, Statistics

_RUNS = {"winning_run": ("W", 3), "losing_run": ("L", 3), "unbeaten_run": ("WD", 5), "winless_run": ("DL", 5)}
_WEIGHTS = {
    "season_goals": 80, "clean_sheets_end": 72, "drought_ends": 72, "season_bookings": 70, "season_reds": 60,
    "season_team_goals": MINOR, "season_assists": 52,
}  # fmt: skip


def in_competition(name: str) -> Phrase:
    return Phrase("in_competition" if with_article(name) == name else "in_the_competition", name=name)


def _date(key: str, day: datetime.date) -> Phrase:
    return Phrase(key, day=str(day.day), month=Phrase(f"month_{day.month}"), year=str(day.year))


class Season:
    def __init__(self, statistics: Statistics, fixture: Fixture, doubts: Sequence[Doubt]) -> None:
        self._statistics, self.fixture, self._doubts = statistics, fixture, doubts
        self._counts: dict[tuple[str, Side, str | None], Count | None] = {}

    @cached_property
    def _seasons(self) -> dict[Side, Selection | None]:
        return {side: self._season_so_far(side) for side in SIDES}

    def _season_so_far(self, side: Side) -> Selection | None:
        team, season = self.fixture.teams[side], self.fixture.season
        competition = self.fixture.competition
        # A table that names no league is not shown to be this match's.
        ours = "SELECT 1 FROM coverage WHERE team = ? AND season = ? AND coalesce(competition, ?3) IS ?3"
        if self._in_doubt(team) or not self._statistics.rows(ours, [team, season, competition]):
            return None
        if not covered(self._statistics, team, competition, season, None):
            return None
        return Selection(self._statistics, Question((), (team,), competition=competition, season=season))

    def _in_doubt(self, name: str, team: str = "") -> bool:
        """Whether some earlier matches may stand under another spelling."""
        groups = ({doubt.name, *doubt.rivals} for doubt in self._doubts if doubt.team == team)
        others = {other for group in groups if name in group for other in group} - {name}
        earlier = (
            "SELECT 1 FROM appearances WHERE player = ?"
            if team
            else "SELECT 1 FROM team_games WHERE team = ?"
        )
        return any(self._statistics.rows(f"{earlier} LIMIT 1", [other]) for other in others)

    def _count(self, measure: str, side: Side, player: str | None = None) -> Count | None:
        if (measure, side, player) not in self._counts:
            season, name, count = self._seasons[side], self.fixture.players.get((side, player or "")), None
            if season and name and not self._in_doubt(name, self.fixture.teams[side]):
                count = Selection(self._statistics, replace(season.question, player=name)).count(measure)
            elif season and not player:
                count = season.count(measure)
            exact = season and count and count.known == len(season.games)
            self._counts[measure, side, player] = count if exact else None
        return self._counts[measure, side, player]

    def _slots(self, state: Situation, side: Side) -> dict[str, Value]:
        season = self._seasons[side]
        name = (season and season.question.competition) or ""
        league = Phrase("nothing" if not name else "league" if is_league(name) else "named_league", name=name)
        return sides(state.match, side) | {"league": league}

    def _run(self, side: Side, holds: Callable[[Row], bool]) -> int:
        season = self._seasons[side]
        if not season or not all(game["result"] for game in season.games):
            return 0
        return len(list(takewhile(holds, reversed(season.games))))

    def _team_point(self, topic: str, state: Situation, side: Side, count: int) -> Point:
        season = self._seasons[side]
        slots = self._slots(state, side) | {"count": Number(count)}
        return Point(topic, slots, (), _WEIGHTS.get(topic, TELLING), (side,), str(season and season.query))

    def _tally(
        self,
        topic: str,
        measure: str,
        today: int | None,
        state: Situation,
        side: Side,
        player: str | None = None,
    ) -> Iterator[Point]:
        # On the opening day, a tally of the season is only that of the match.
        if (
            today
            and (season := self._seasons[side])
            and season.games
            and (before := self._count(measure, side, player))
        ):
            slots = self._slots(state, side) | {"nth": Nth(before.value + today)}
            slots |= {"player": player} if player else {}
            once = side, player, today if player else 0
            yield Point(topic, slots, (), _WEIGHTS[topic], once, str(before.query))

    def points(self, state: Situation, now: Moment) -> Iterator[Point]:
        if now.type == "kickoff" and now.clock and now.clock.period == 1:
            yield from self.preview(state)
        if not (side := now.side):
            return
        player = now.facts.get("player")
        if now.credited:
            yield from self._of_goal(state, now, now.credited)
        elif now.type in DISMISSALS:
            yield from self._tally("season_reds", "red_cards", state.total("dismissal", side), state, side)
        elif now.type == "yellow_card" and player:
            today = state.total("booking", side, player)
            yield from self._tally("season_bookings", "yellow_cards", today, state, side, player)
        elif now.type in ("penalty", "substitution") and now.player:
            yield from self._goals_before(state, side, now.player)
        yield from player_points(self._statistics, self.fixture, now, side)

    def _goals_before(self, state: Situation, side: Side, player: str) -> Iterator[Point]:
        if (goals := self._count("goals", side, player)) and goals.value > 1:
            slots = self._slots(state, side) | given(player=player, goals=Number(goals.value))
            yield Point("season_scorer", slots, once=(side, player), query=str(goals.query))

    def _of_goal(self, state: Situation, now: Moment, side: Side) -> Iterator[Point]:
        for topic, measure, role in (
            ("season_goals", "goal", "player"),
            ("season_assists", "assist", "assist"),
        ):
            if now.type == "goal" and (player := now.facts.get(role)):
                yield from self._tally(
                    topic, f"{measure}s", state.total(measure, side, player), state, side, player
                )
        scored = state.score and state.score[SIDES.index(side)]
        yield from self._tally("season_team_goals", "goals", scored, state, side)
        if scored == 1:
            if (run := self._run(other(side), lambda game: not game["goals_against"])) >= 2:
                yield self._team_point("clean_sheets_end", state, other(side), run)
            if (run := self._run(side, lambda game: not game["goals_for"])) >= 2:
                yield self._team_point("drought_ends", state, side, run)

    def preview(self, state: Situation) -> Iterator[Point]:
        for side in SIDES:
            yield from self.form(state, side)
        yield from self._meeting(state)

    def _results(self, side: Side, results: str) -> int:
        return self._run(side, lambda game: game["result"] in results)

    def form(self, state: Situation, side: Side) -> Iterator[Point]:
        runs = ((topic, self._results(side, results), least) for topic, (results, least) in _RUNS.items())
        if notable := next(((topic, run) for topic, run, least in runs if run >= least), None):
            yield self._team_point(notable[0], state, side, notable[1])
        elif not self._seasons[side]:
            yield from self._dated_record(state, side)
        elif (season := self._seasons[side]) and self._results(side, "WDL") >= 5:
            yield self._team_point(
                "form", state, side, sum(game["result"] == "W" for game in season.games[-5:])
            )

    def _dated_record(self, state: Situation, side: Side) -> Iterator[Point]:
        """Where the table of its competition stops short of this match, the record is told with its date."""
        team, season = self.fixture.teams[side], self.fixture.season
        # A women's or youth side may go by the name of a club that is in another competition's table.
        tables = self._statistics.rows(
            "SELECT competition, max(through) AS through FROM coverage WHERE team = ? AND season = ? AND "
            "competition = ? GROUP BY 1",
            [team, season, self.fixture.competition],
        )
        if not tables or self._in_doubt(team):
            return
        competition, through = tables[0]["competition"], datetime.date.fromisoformat(tables[0]["through"])
        question = Question((), (team,), competition=competition, season=season, before=through + DAY)
        played = Selection(self._statistics, question)
        results = [game["result"] for game in played.games]
        if len(results) >= 3 and all(results):
            slots = sides(state.match, side) | given(
                day=_date("day_of", through),
                competition=in_competition(competition),
                wins=Number(results.count("W")),
                games=Number(len(results)),
            )
            yield Point("dated_record", slots, once=(side,), query=str(played.query))

    def after_a_win(self, state: Situation, side: Side) -> Iterator[Point]:
        season, run = self._seasons[side], self._results(side, "W")
        # A run that reaches back to the season's start may have begun before it.
        if season and 2 <= run < len(season.games):
            yield self._team_point("run_goes_on", state, side, run + 1)

    def _meeting(self, state: Situation) -> Iterator[Point]:
        """It is not called the last one, which only whole seasons could show."""
        home, away = self.fixture.teams.values()
        meetings = Selection(self._statistics, Question((), (home,), opponent=away))
        same = [g for g in meetings.games if g["result"] and g["competition"] == self.fixture.competition]
        if same:
            game, lead = same[-1], same[-1]["goals_for"] - same[-1]["goals_against"]
            slots = sides(state.match, "home" if lead > 0 else "away", lead)
            slots["month"] = _date("month_of", datetime.date.fromisoformat(game["date"]))
            yield Point("met_before" if lead else "drew_before", slots, once=(), query=str(meetings.query))
