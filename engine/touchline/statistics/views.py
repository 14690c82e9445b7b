"""The way to read statistics: views that end at a cut-off date, on a connection that sees nothing else."""

import datetime
import re
import sqlite3
import time
from collections.abc import Mapping, Sequence
from typing import Any, Self

from touchline.errors import InputError
from touchline.library import Library

Row = dict[str, Any]
MOST_ROWS = 100_000
_LONGEST_VALUE, _MOST_COLUMNS = 10_000, 64

SCHEMA = """\
team_games(game, date, season, competition, team, opponent, venue, result, goals_for, goals_against, shots,
  shots_on_target, corners, fouls, offsides, free_kicks, penalties, yellow_cards, red_cards, logged, match_id)
  -- a row per team and match; date '2016-11-22'; season '2016-17'; venue 'home' or 'away'; result 'W', 'D'
  -- or 'L'; NULL is unknown; logged lists the kinds of event that are all in game_events
game_events(game, date, season, competition, team, opponent, venue, period, minute, type, player, assist,
  detail, body, origin, area, outcome, added_time, minutes_left, xg, times, match_id, event_id)
  -- type: goal, own_goal, shot, corner, foul, fouled, offside, free_kick, penalty, yellow_card,
  -- second_yellow, red_card, substitution, taken_off, save, cross, tackle, interception, clearance, block,
  -- dribble, throw_in, goal_kick, injury, or pass and shootout, whose rows each stand for `times` of them
  -- of goals and shots: body 'head', 'left_foot' or 'right_foot'; area 'inside' or 'outside' the box; origin
  -- 'penalty', 'direct_free_kick', 'free_kick', 'corner', 'throw_in', 'counter_attack' or 'open_play'
  -- detail: for a goal 'penalty' or 'header'; for a penalty 'scored' or 'missed'; for a shot 'on_target'
appearances(game, date, season, competition, team, opponent, venue, player, started, played, minutes)
people(player, team, nationality, height_cm, born, position, spelling)
coverage(team, competition, season, through)
  -- every match of the team in that competition and season is held up to that date"""

_FIXTURE = "s.game, s.date, s.season, s.competition, s.team, s.opponent, s.venue"
_VIEWS = {
    "team_games": "SELECT *, (SELECT max(match_id) FROM stat_sheets WHERE game = s.game) AS match_id "
    "FROM stat_sides s WHERE {visible}",
    "game_events": f"SELECT {_FIXTURE}, period, minute, type, player, assist, detail, body, origin, area, "
    "outcome, added_time, minutes_left, xg, times, e.match_id, event_id "
    "FROM team_games s JOIN stat_events e USING (game, team)",
    "appearances": f"SELECT {_FIXTURE}, player, started, played, minutes, match_id "
    "FROM team_games s JOIN stat_appearances USING (game, team)",
    "people": "SELECT player, team, nationality, height_cm, born, position, spelling FROM stat_people",
    "coverage": "SELECT team, competition, season, min(through, '{last_day}') AS through FROM stat_coverage",
}
_BENEATH = {"stat_sides", "stat_events", "stat_appearances", "stat_people", "stat_coverage", "stat_sheets"}
# A match with no date may be one that another source dates.
_NO_TWIN = (
    "(s.date IS NOT NULL OR NOT EXISTS (SELECT 1 FROM stat_sides t WHERE t.team = s.team "
    "AND t.date IS NOT NULL AND t.opponent = s.opponent AND t.goals_for = s.goals_for "
    "AND t.goals_against = s.goals_against))"
)


class Statistics:
    """The library's statistics as they stood before a day; with no day, all of them."""

    def __init__(self, library: Library, before: datetime.date | None = None) -> None:
        self.before = before
        self._connection = sqlite3.connect(f"{library.path.resolve().as_uri()}?mode=ro", uri=True)
        self._connection.row_factory = sqlite3.Row
        self._connection.execute("PRAGMA temp_store = MEMORY")
        visible = f"s.date < '{before.isoformat()}'" if before else _NO_TWIN
        last_day = datetime.date.fromordinal(max(1, before.toordinal() - 1)) if before else datetime.date.max
        for name, view in _VIEWS.items():
            self._connection.execute(
                f"CREATE TEMP VIEW {name} AS {view.format(visible=visible, last_day=last_day)}"
            )
        self._connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
        self._connection.setlimit(sqlite3.SQLITE_LIMIT_COLUMN, _MOST_COLUMNS)
        self._connection.set_authorizer(_authorise)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    def rows(
        self, sql: str, values: Sequence[object] | Mapping[str, object] = (), seconds: float = 10
    ) -> list[Row]:
        """Run one SELECT over the views of `SCHEMA`. It may come from anyone."""
        # The authorizer cannot tell a view from a WITH clause of the same name, so the text is checked too.
        if re.search("stat_", sql, re.IGNORECASE):
            raise InputError(f"the query cannot be run: it may read only {', '.join(_VIEWS)}")
        deadline = time.monotonic() + seconds
        self._connection.set_progress_handler(lambda: time.monotonic() > deadline, 10_000)
        try:
            rows = self._connection.execute(sql, values).fetchmany(MOST_ROWS + 1)
        except (sqlite3.Error, ValueError) as error:
            cause = f"it took more than {seconds:g} s" if time.monotonic() > deadline else error
            raise InputError(f"the query cannot be run: {cause}") from error
        if len(rows) > MOST_ROWS:
            raise InputError(f"the query gives more than {MOST_ROWS:,} rows")
        return [dict(row) for row in rows]


def _authorise(action: int, table: str | None, *_: object) -> int:
    reads_ours = action == sqlite3.SQLITE_READ and (table in _VIEWS or table in _BENEATH)
    allowed = reads_ours or action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_FUNCTION)
    return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY
