"""Typed questions as parameterised SQL, and how far the data behind each count can be trusted."""

import datetime
import re
from dataclasses import dataclass, replace

from touchline.statistics.competitions import is_league
from touchline.statistics.coverage import covered
from touchline.statistics.questions import ANY_LEAGUE, MEASURES, Measure, Question
from touchline.statistics.sheets import KINDS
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
    value: int
    known: int
    """The matches for which it is exact."""
    held: int
    """The matches for which anything is logged."""
    query: Query
    rows: list[Row]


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
        columns = "".join(f", {_column(MEASURES[name])} AS {name}" for name in added)
        return self._select(self.question, f"goals_for, goals_against, result{columns}")

    def _events(self, columns: str, measure: Measure, condition: str, end: str, *more: object) -> Query:
        where, teams = self._where(self.question), self.question.teams
        return Query(
            f"SELECT {columns} FROM game_events "
            f"WHERE game IN (SELECT game FROM team_games WHERE {where.sql}) "
            f"AND {'opponent' if measure.against else 'team'} IN ({marks(teams)}) AND {condition} {end}",
            (*where.values, *teams, *more),
        )

    def events(self, measure: Measure) -> Count:
        """A count of logged events, which are its rows."""
        player, columns = self.question.player, f"game, {FIXTURE}, minute, type, player, assist, detail"
        condition = f"{measure.events} AND {measure.role} = ?" if player else measure.events
        query = self._events(
            columns, measure, condition, "ORDER BY date, period, minute", *filter(None, [player])
        )
        rows = query.run(self.statistics)
        full = {game["game"] for game in self.games if measure.kind in game["logged"].split()}
        signs = ", ".join(f"'{kind}'" for kind in sorted(_SIGNS.get(measure.kind) or KINDS[measure.kind]))
        logs = self._events(
            f"game, count(player) AS named, sum(player IS NULL AND {measure.events}) AS nameless",
            measure, f"type IN ({signs})", "GROUP BY game",
        ).run(self.statistics)  # fmt: skip
        if player or self.question.form == "leader":
            full -= {log["game"] for log in logs if log["nameless"]}
            logs = [log for log in logs if log["named"]]
        return Count(len(rows), len(full), len(full | {log["game"] for log in logs}), query, rows)

    def count(self, name: str) -> Count:
        """A match's stated total where there is one, else its logged events."""
        measure = MEASURES[name]
        if self.question.player or not measure.column:
            return self.events(measure)
        query = self.per_game((name,))
        rows = query.run(self.statistics)
        unknown = {game["game"] for game, row in zip(self.games, rows, strict=True) if row[name] is None}
        value, known = sum(row[name] or 0 for row in rows), len(rows) - len(unknown)
        if not unknown or not measure.events:
            return Count(value, known, known, query, rows)
        logged = self.events(measure)
        for game, row in zip(self.games, rows, strict=True):
            if game["game"] in unknown:
                row["logged"] = sum(event["game"] == game["game"] for event in logged.rows)
        value += sum(row.get("logged", 0) for row in rows)
        both = Query(f"{query.sql};\n{logged.query.sql}", (*query.values, *logged.query.values))
        return Count(value, known, max(known, logged.held), both, rows)

    def appearances(self) -> Count:
        where, started = self._where(self.question), "starts" in self.question.measures
        query = Query(
            f"SELECT {FIXTURE}, started FROM appearances WHERE {where.sql} AND player = ? AND "
            f"{'started' if started else 'coalesce(played, 1)'} ORDER BY date",
            (*where.values, self.question.player),
        )
        rows = query.run(self.statistics)
        known = sum("lineups" in game["logged"] for game in self.games)
        return Count(len(rows), known, max(known, len(rows)), query, rows)

    def seasons(self) -> list[Row]:
        """Each team, competition and season in question, whatever the opponent, venue or days."""
        widest = replace(
            self.question, opponent=None, venue=None, last=None, first=None, since=None, before=None
        )
        where = self._where(widest)
        return Query(
            "SELECT team, competition, season, min(date) AS first, max(date) AS last FROM team_games "
            f"WHERE {where.sql} GROUP BY 1, 2, 3",
            where.values,
        ).run(self.statistics)

    def whole(self) -> bool:
        """Whether the library is known to lack no match of the competitions and seasons that it reaches."""
        question, since = self.question, self.question.since
        if question.last and len(self.games) == question.last:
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
