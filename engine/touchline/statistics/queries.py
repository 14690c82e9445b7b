"""Typed questions as parameterised SQL, and how far the data behind each count can be trusted."""

import datetime
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from touchline.statistics.competitions import is_league
from touchline.statistics.coverage import covered
from touchline.statistics.deeds import KINDS
from touchline.statistics.questions import ANY_LEAGUE, BY_PLAYER, MEASURES, Measure, Question
from touchline.statistics.views import Row, Statistics

FIXTURE = "date, competition, team, opponent, venue"
_SIGNS = {"assists": KINDS["goals"], "penalties": {"goal", "shot", "penalty"}}
"""Types that show a match to have been logged, for kinds of event that many matches go without."""


@dataclass(frozen=True)
class Query:
    sql: str
    values: tuple[object, ...] = ()

    def run(self, statistics: Statistics) -> list[Row]:
        return statistics.rows(self.sql, self.values)

    def __str__(self) -> str:
        """With its values written in, for reading."""
        values = (
            str(v) if isinstance(v, int) else "'" + str(v).replace("'", "''") + "'" for v in self.values
        )
        return re.sub(r"\?", lambda _: next(values), self.sql)


@dataclass(frozen=True)
class Count:
    by_game: dict[int, float]
    exact: set[int]
    """The matches for which it is exact."""
    logged: set[int]
    """The matches for which anything is logged."""
    query: Query
    rows: list[Row]

    @property
    def value(self) -> Any:
        """A whole number, except for xG."""
        return round(sum(self.by_game.values()), 2)

    @property
    def known(self) -> int:
        return len(self.exact)

    @property
    def held(self) -> int:
        return len(self.logged)


def amount(measure: Measure, row: Row) -> float:
    return (row[measure.amount] or 0) if measure.amount else 1


def _by_game(measure: Measure, rows: list[Row]) -> dict[int, float]:
    sums: dict[int, float] = defaultdict(int)
    for row in rows:
        sums[row["game"]] += amount(measure, row)
    return dict(sums)


def marks(values: tuple[object, ...]) -> str:
    return ", ".join("?" * len(values))


class Selection:
    """The matches that a question is about."""

    def __init__(self, statistics: Statistics, question: Question) -> None:
        self.statistics, self.question = statistics, question
        self.query = self._select(question, "game, season, logged, goals_for, goals_against, result")
        self.games = self.query.run(statistics)

    def _where(self, question: Question) -> Query:
        terms, values = [f"team IN ({marks(question.teams)})"], list[object](question.teams)
        competition = question.competition
        if competition == ANY_LEAGUE:
            played = Query(f"SELECT DISTINCT competition FROM team_games WHERE {terms[0]}", question.teams)
            names = (row["competition"] for row in played.run(self.statistics))
            leagues = tuple(name for name in names if name and is_league(name))
            terms.append(f"competition IN ({marks(leagues)})")
            values += leagues
        filters = {
            "competition = ?": competition != ANY_LEAGUE and competition,
            "season = ?": question.season,
            "opponent = ?": question.opponent,
            "venue = ?": question.venue,
            "date >= ?": question.since,
            "date < ?": question.before,
        }
        terms += [term for term, value in filters.items() if value]
        values += [str(value) for value in filters.values() if value]
        if question.result:  # It picks among the last so many, and does not reach further back.
            whole = self._where(replace(question, result=None))
            won = f"game IN (SELECT game FROM team_games WHERE {terms[0]} AND result = ?)"
            return Query(f"{whole.sql} AND {won}", (*whole.values, *question.teams, question.result))
        if question.games is not None:
            whole = self._where(replace(question, games=None))
            return Query(f"{whole.sql} AND game IN ({', '.join(map(str, question.games))})", whole.values)
        if limit := question.last or question.first:
            order = f"ORDER BY date{' DESC' if question.last else ''} LIMIT ?"
            chosen = f"SELECT game FROM team_games WHERE {' AND '.join(terms)} AND date NOT NULL {order}"
            return Query(f"{terms[0]} AND game IN ({chosen})", (*question.teams, *values, limit))
        return Query(" AND ".join(terms), tuple(values))

    def _select(self, question: Question, columns: str) -> Query:
        where = self._where(question)
        sql = f"SELECT {FIXTURE}, {columns} FROM team_games g WHERE {where.sql} ORDER BY date, game"
        return Query(sql, where.values)

    def per_game(self, names: tuple[str, ...]) -> Query:
        added = (name for name in names if name != "goals_against" and MEASURES[name].column)
        columns = "".join(f", {_column(self.measure(name))} AS {name}" for name in added)
        return self._select(self.question, f"game, goals_for, goals_against, result{columns}, match_id")

    def but(self, **changes: Any) -> "Selection":
        return Selection(self.statistics, replace(self.question, **changes))

    def measure(self, name: str) -> Measure:
        measure = MEASURES[name]
        return replace(measure, against=True) if self.question.whose == "opponents" else measure

    def _events(self, columns: str, measure: Measure, condition: str, end: str, *more: object) -> Query:
        where, teams = self._where(self.question), self.question.teams
        side, rival = ("opponent", "team") if measure.against else ("team", "opponent")
        if self._with_own_goals(measure):
            side = f"iif(type = 'own_goal', {rival}, {side})"
        whose, teams = (
            ("", ()) if self.question.whose == "both" else (f"AND {side} IN ({marks(teams)}) ", teams)
        )
        return Query(
            f"SELECT {columns} FROM game_events "
            f"WHERE game IN (SELECT game FROM team_games WHERE {where.sql}) {whose}AND {condition} {end}",
            (*where.values, *teams, *more),
        )

    def _with_own_goals(self, measure: Measure) -> bool:
        """A team's goals include those that its opponents put in."""
        return measure.column == "goals_for" and not self.question.player and self.question.form != "leader"

    def events(self, measure: Measure) -> Count:
        """A count of logged events, which are its rows."""
        if measure.squad:
            return self._appearances(measure)
        player, limits = self.question.player, self.question.limits
        kinds = "type IN ('goal', 'own_goal')" if self._with_own_goals(measure) else measure.events
        columns = f"game, {FIXTURE}, minute, type, player, assist, detail, "
        columns += f"{measure.amount and f'{measure.amount}, '}added_time, match_id, event_id"
        narrowed = (limit.sql.format(role=measure.role or "player") for limit in limits)
        terms = [kinds, *narrowed, *([f"{measure.role} = ?"] if player else [])]
        order = "ORDER BY date, game, period, minute, added_time, event_id"
        query = self._events(columns, measure, " AND ".join(terms), order, *filter(None, [player]))
        rows = query.run(self.statistics)
        full = {game["game"] for game in self.games if measure.kind in game["logged"].split()}
        signs = ", ".join(f"'{kind}'" for kind in sorted(_SIGNS.get(measure.kind) or KINDS[measure.kind]))
        told = " AND ".join(
            ["1", *(limit.known for limit in limits), *["xg NOT NULL"] * (measure.needs == "xg")]
        )
        logs = self._events(
            f"game, count(player) AS named, sum(player IS NULL AND {kinds}) AS nameless, "
            f"count({measure.needs or '*'}) AS stated, total({kinds} AND ({told}) IS NOT 1) AS vague, "
            f"total({kinds} AND ({told}) IS 1 AND type != 'own_goal') AS clear",
            measure, f"type IN ({signs})", "GROUP BY game",
        ).run(self.statistics)  # fmt: skip
        if not rows and sum(log["vague"] for log in logs) > sum(log["clear"] for log in logs):
            return Count({}, set(), set(), query, rows)  # The logs seldom say it, so none means nothing.
        by_player = player or self.question.form in BY_PLAYER
        full -= {
            log["game"]
            for log in logs
            if log["vague"] or not log["stated"] or (by_player and log["nameless"])
        }
        some = {
            log["game"]
            for log in logs
            if log["stated"] and (log["clear"] or not log["vague"]) and (log["named"] or not by_player)
        }
        return Count(
            _by_game(measure, rows),
            full,
            full | some | {row["game"] for row in rows if amount(measure, row)},
            query,
            rows,
        )

    def count(self, name: str) -> Count:
        """A match's stated total where there is one, else its logged events."""
        measure = self.measure(name)
        if self.question.player or self.question.limits or not measure.column:
            return self.events(measure)
        query = self.per_game((name,))
        rows = query.run(self.statistics)
        totals = {row["game"]: row[name] for row in rows if row[name] is not None}
        if len(totals) == len(rows) or not measure.events:
            return Count(totals, set(totals), set(totals), query, rows)
        logged = self.events(measure)
        for row in rows:
            if row["game"] not in totals:
                row["logged"] = logged.by_game.get(row["game"], 0)
        both = Query(f"{query.sql};\n{logged.query.sql}", (*query.values, *logged.query.values))
        return Count(logged.by_game | totals, set(totals), logged.logged | set(totals), both, rows)

    def _appearances(self, measure: Measure) -> Count:
        where, player = self._where(self.question), self.question.player
        listed = (
            f"SELECT game, {FIXTURE}, player, started, minutes, match_id FROM appearances WHERE {where.sql}"
        )
        query = Query(
            f"{listed} AND {measure.squad}{' AND player = ?' * bool(player)} ORDER BY date, game, player",
            (*where.values, *filter(None, [player])),
        )
        rows = query.run(self.statistics)
        exact = {game["game"] for game in self.games if "lineups" in game["logged"]}
        stated = self.statistics.rows(f"{listed} AND {measure.needs or 'minutes'}", where.values)
        exact = {row["game"] for row in stated} | (set() if measure.needs else exact)
        return Count(_by_game(measure, rows), exact, exact | {row["game"] for row in rows}, query, rows)

    def seasons(self) -> list[Row]:
        """Each team, competition and season in question, whatever the opponent, venue or days."""
        widest = replace(
            self.question, opponent=None, venue=None, last=None, first=None, since=None, before=None
        )
        widest = replace(widest, result=None, games=None)
        where = self._where(widest)
        return Query(
            "SELECT team, competition, season, min(date) AS first, max(date) AS last FROM team_games "
            f"WHERE {where.sql} GROUP BY 1, 2, 3",
            where.values,
        ).run(self.statistics)

    def whole(self) -> bool:
        """Whether the library is known to lack no match of the competitions and seasons that it reaches."""
        question, since = self.question, self.question.since
        if question.last and len(self.games) == question.last and self.games[0]["date"]:
            since = datetime.date.fromisoformat(self.games[0]["date"])
        reached = [
            (row["team"], row["competition"], row["season"])
            for row in self.seasons()
            if not row["season"]
            or question.season
            or (row["last"] >= str(since or "") and row["first"] < str(question.before or datetime.date.max))
        ]
        if not reached and question.season:
            reached = [(team, question.competition, question.season) for team in question.teams]
        unplaced = question.venue and Selection(self.statistics, replace(question, venue="unknown")).games
        return bool(reached) and not unplaced and all(
            season and covered(self.statistics, team, competition, season, question.before)
            for team, competition, season in reached
        )  # fmt: skip


def _column(measure: Measure) -> str:
    if not measure.against:
        return measure.column
    return f"(SELECT {measure.column} FROM team_games o WHERE o.game = g.game AND o.team = g.opponent)"
