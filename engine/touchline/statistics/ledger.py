"""Keeps the statistics true to the sheets, and the sheets of analysed matches true to their logs."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from touchline.errors import InputError
from touchline.library import Library
from touchline.match.event_types import GOALS
from touchline.match.events import digest
from touchline.match.facts import SIDES, Side
from touchline.match.match import Match, Score
from touchline.match.report import Report
from touchline.statistics.deeds import Deed
from touchline.statistics.sheet_merge import TOTALS, merged, turned
from touchline.statistics.sheets import ANALYSED, Sheet, competition_in, sheet_of
from touchline.statistics.spellings import TEAMS, Doubt, Spellings, squads_differ

_STALE = "SELECT id, match_id, game, body FROM stat_sheets WHERE stale ORDER BY id"
_OWN_ROLES = ("player", "assist", "player_on", "player_off")
_DAY = datetime.timedelta(days=1)
_SIDE_COLUMNS = (
    "game, team, opponent, venue, date, season, competition, result, goals_for, goals_against, logged"
)


@dataclass(frozen=True)
class Fixture:
    """An analysed match as the statistics know it."""

    date: datetime.date
    season: str
    competition: str | None
    teams: dict[Side, str]
    players: dict[tuple[Side, str], str]
    """By the match's own spelling."""


def enrol(library: Library, match_id: int) -> None:
    """Count a match in the statistics from now on, and let it know what they hold of it."""
    with library.writing():
        library.db.execute(
            "INSERT OR IGNORE INTO stat_sheets (match_id, stale) SELECT id, 1 FROM matches WHERE id = ?",
            [match_id],
        )
        refresh(library, library.match(match_id))


def fixture_of(library: Library, report: Report) -> Fixture | None:
    """None if the match is not enrolled, or has no date or no named teams."""
    match_id = report.match.id
    with library.writing():
        refresh(library, report.match)
        found = library.db.execute(
            "SELECT body, date, season, competition FROM stat_sheets JOIN stat_sides USING (game) "
            "WHERE match_id = ? AND date IS NOT NULL",
            [match_id],
        ).fetchone()
        if not found or not (own := Sheet.load(found[0])).date:
            return None
        names = Spellings(library)
        # Sources may date it a day apart, and under neither date may it see itself.
        date = min(own.date, datetime.date.fromisoformat(found[1]))
        teams: dict[Side, str] = {"home": names.team(own.home), "away": names.team(own.away)}
        people = {(player.side, player.name) for player in report.match.squad}
        told = (entry.moment for entry in report.counted if entry.event.narrated)
        people |= {
            (m.side, name) for m in told for role in _OWN_ROLES if m.side and (name := m.known.get(role))
        }
        players = {
            (side, spelt): name
            for side in SIDES
            for listed in [{*_people(own, side), *(name for team, name in people if team == side)}]
            for spelt, name in names.players(teams[side], listed).items()
        }
        return Fixture(date, found[2], found[3], teams, players)


def refresh(library: Library, written: Match | None = None) -> None:
    """Fold in every sheet that is new or whose match was edited, since triggers only mark them.

    The match being `written` never quotes itself, so its sheet waits while it is the same fixture.
    """

    def stale() -> list[tuple[int, int | None, int | None, str]]:
        rows = library.db.execute(_STALE).fetchall()
        return [row for row in rows if not (written and row[1] == written.id and _is_of(row[3], written))]

    with library.reading():
        if not stale():
            return
    with library.writing():
        names = Spellings(library)
        for _ in range(3):  # A result that a match learns from a table changes its own sheet.
            for row in stale():
                _fold_in(library, names, *row)
        library.forget_unused_spellings()


def _is_of(body: str | None, match: Match) -> bool:
    sheet = Sheet.load(body) if body else None
    same = sheet and (sheet.home, sheet.away, sheet.date) == (match.home, match.away, match.date)
    return bool(sheet and same and sheet.competition == competition_in(match))


def _fold_in(
    library: Library, names: Spellings, sheet_id: int, match_id: int | None, was: int | None, body: str
) -> None:
    sheet = sheet_of(library.report(match_id), ANALYSED) if match_id else Sheet.load(body)
    db, game = library.db.conn, None
    if sheet and _name_teams(library, names, [sheet]):
        game = _game_of(library, names, sheet, sheet_id)
        game = game or db.execute("INSERT INTO stat_games DEFAULT VALUES").lastrowid
    db.execute(
        "UPDATE stat_sheets SET stale = 0, game = ?, body = ? WHERE id = ?",
        [game, sheet and sheet.dump(), sheet_id],
    )
    if match_id and not game:
        _save_listed(library, match_id, None)
    for changed in filter(None, {was, game}):
        _rebuild(library, names, changed)
        _list_result(library, names, changed)


def add_sheets(library: Library, source: str, sheets: Sequence[Sheet]) -> None:
    """Make these the sheets of an imported file. Call `refresh` afterwards."""
    _name_teams(library, Spellings(library), sheets)
    library.db.execute("DELETE FROM stat_sheets WHERE source = ?", [source])
    library.db.conn.executemany(
        "INSERT INTO stat_sheets (source, stale, body) VALUES (?, 1, ?)", [(source, s.dump()) for s in sheets]
    )


def settle(library: Library, doubt: Doubt, same_as: str | None) -> None:
    """Say who a doubtful spelling is: one of its rivals, or with None, someone else."""
    if same_as is not None and same_as not in doubt.rivals:
        raise InputError(f"{same_as!r} is not one of the names in question. {doubt.question}")
    db, name = library.db.conn, same_as or doubt.name
    with library.writing():
        db.execute(
            "UPDATE stat_spellings SET name = ?, rivals = NULL, settled = 1 WHERE team = ? AND name = ?",
            [name, doubt.team, doubt.name],
        )
        if doubt.team == TEAMS:
            db.execute("UPDATE stat_coverage SET team = ? WHERE team = ?", [name, doubt.name])
        db.execute(
            "UPDATE stat_sheets SET stale = 1 WHERE game IN (SELECT game FROM stat_sides WHERE team = ?)",
            [doubt.team or doubt.name],
        )
        refresh(library)


def _name_teams(library: Library, names: Spellings, sheets: Sequence[Sheet]) -> bool:
    """Learn the teams of one source. False if a team would play itself."""
    views = defaultdict(list)
    for sheet in sheets:
        views[sheet.home].append(turned(sheet))
        views[sheet.away].append(sheet)
    strangers = [team for team in views if not names.known_team(team)]

    def listed_instead(team: str) -> list[str]:
        return [
            row[0]
            for view in views[team]
            if view.date and view.score
            for row in library.db.execute(
                "SELECT opponent FROM stat_sides WHERE team = ? AND date = ? AND goals_for = ? "
                "AND goals_against = ?",
                [names.known_team(view.home), view.date.isoformat(), *view.score],
            )
        ]

    while strangers:  # Each team that is recognised may show who its opponents are.
        team = next(filter(listed_instead, strangers), strangers[0])
        strangers.remove(team)
        names.team(team, views, listed_instead(team))
    return all(names.team(sheet.home) != names.team(sheet.away) for sheet in sheets)


def _game_of(library: Library, names: Spellings, sheet: Sheet, sheet_id: int) -> int | None:
    """The match that another sheet is about too. Sources in other time zones date it a day apart."""
    days = [day and day.isoformat() for day in (sheet.date and sheet.date + n * _DAY for n in (-1, 1))]
    when = "date BETWEEN ? AND ?" if sheet.date else "date IS ? AND date IS ?"
    rows = library.db.execute(
        "SELECT game, body, source IS (SELECT source FROM stat_sheets WHERE id = ?) FROM stat_sides "
        f"JOIN stat_sheets USING (game) WHERE team = ? AND opponent = ? AND {when} AND id != ?",
        [sheet_id, names.team(sheet.home), names.team(sheet.away), *days, sheet_id],
    )
    fitting, apart = [], set()
    for game, body, same_source in rows.fetchall():
        twin = Sheet.load(body)
        twin = twin if names.team(twin.home) == names.team(sheet.home) else turned(twin)
        agrees = twin.score == sheet.score or not (twin.score and sheet.score)
        # A club's other sides may play the same opponents on the same weekend.
        other_side = squads_differ(twin.competition or "?", sheet.competition or "?")
        if other_side and not (sheet.score and twin.score == sheet.score):
            apart.add(game)
        elif not sheet.date:
            fitting += [(0, game)] if twin.score == sheet.score and _goals(twin) == _goals(sheet) else []
        elif twin.date == sheet.date:
            fitting.append((0, game))
        elif same_source or not agrees:
            apart.add(game)
        else:
            fitting.append((1, game))
    return next((game for days_off, game in sorted(fitting) if not days_off or game not in apart), None)


def _goals(sheet: Sheet) -> list[tuple[Side, int | None]]:
    return [(deed.side, deed.minute) for deed in sheet.deeds if deed.type in GOALS]


def _respelt(sheet: Sheet, names: Spellings) -> Sheet:
    teams = names.team(sheet.home), names.team(sheet.away)
    people: dict[Side, dict[str, str]] = {}
    for side, team in zip(SIDES, teams, strict=True):
        people[side] = names.players(team, set(_people(sheet, side)))
    return replace(
        sheet,
        home=teams[0],
        away=teams[1],
        squad=[player._replace(player=people[player.side][player.player]) for player in sheet.squad],
        deeds=[
            d._replace(player=people[d.side].get(d.player or ""), assist=people[d.side].get(d.assist or ""))
            for d in sheet.deeds
        ],
    )


def _people(sheet: Sheet, side: Side) -> Iterable[str]:
    yield from (player.player for player in sheet.squad if player.side == side)
    yield from (name for d in sheet.deeds if d.side == side for name in (d.player, d.assist) if name)


def _rebuild(library: Library, names: Spellings, game_id: int) -> None:
    db = library.db.conn
    bodies = db.execute("SELECT body FROM stat_sheets WHERE game = ? ORDER BY id DESC", [game_id]).fetchall()
    db.execute("DELETE FROM stat_games WHERE id = ?", [game_id])
    sheets = [_respelt(Sheet.load(body), names) for (body,) in bodies]
    if not (sheets := [sheet for sheet in sheets if sheet.home != sheet.away]):
        return
    db.execute("INSERT INTO stat_games VALUES (?)", [game_id])
    # A sheet that is still to be refreshed may have become one of other teams.
    game = merged([s for s in sheets if {s.home, s.away} == {sheets[0].home, sheets[0].away}])
    unplaced = "neutral" if game.round == "Final" else None if game.venue_known else "unknown"
    for venue, view in zip(SIDES, (game, turned(game)), strict=True):
        own, rival = view.score or (None, None)
        result = view.score and "DWL"[(view.score[0] > view.score[1]) - (view.score[0] < view.score[1])]
        row = (
            game_id, view.home, view.away, unplaced or venue,
            game.date and game.date.isoformat(), game.season, game.competition, result, own, rival,
            " ".join(game.logged), *(view.totals.get(name, [None])[0] for name in TOTALS),
        )  # fmt: skip
        marks = ", ".join("?" * len(row))
        db.execute(f"INSERT INTO stat_sides ({_SIDE_COLUMNS}, {', '.join(TOTALS)}) VALUES ({marks})", row)
        db.executemany(
            f"INSERT INTO stat_events VALUES (?{', ?' * len(Deed._fields)})",
            [(game_id, view.home, *deed[1:]) for deed in view.deeds if deed.side == "home"],
        )
        listed = [player[1:] for player in view.squad if player.side == "home"]
        seen = [(name, None, None, None) for name in dict.fromkeys(_people(view, "home"))]
        db.executemany(
            "INSERT OR IGNORE INTO stat_appearances VALUES (?, ?, ?, ?, ?, ?)",
            [(game_id, view.home, *p) for p in (*listed, *seen)],
        )


def _list_result(library: Library, names: Spellings, game_id: int) -> None:
    """Tell each analysed match of the game what the other sources state as its result."""
    rows = library.db.execute("SELECT match_id, body FROM stat_sheets WHERE game = ?", [game_id]).fetchall()
    if not any(match_id for match_id, _ in rows):
        return
    sheets = [(match_id, Sheet.load(body)) for match_id, body in rows]
    sources = [sheet for match_id, sheet in sheets if not match_id and sheet.stated and sheet.score]
    for match_id, own in (pair for pair in sheets if pair[0]):
        views = (s if names.team(s.home) == names.team(own.home) else turned(s) for s in sources)
        scores = {view.score for view in views if own.date and view.date == own.date}
        _save_listed(library, match_id, scores.pop() if len(scores) == 1 else None)


def _save_listed(library: Library, match_id: int, score: Score | None) -> None:
    library.db.execute(
        "UPDATE matches SET listed_home = ?2, listed_away = ?3 "
        "WHERE id = ?1 AND (listed_home IS NOT ?2 OR listed_away IS NOT ?3)",
        [match_id, *(score or (None, None))],
    )


def earlier_games(library: Library, match_id: int) -> str:
    """A digest of all that a match's season facts can draw on."""
    if not (fixture := fixture_of(library, library.report(match_id))):
        return ""
    values = [*fixture.teams.values(), fixture.date.isoformat()]
    queries = (
        f"SELECT {_SIDE_COLUMNS.removeprefix('game, ')} FROM stat_sides",
        "SELECT date, team, minute, type, player, assist FROM stat_sides JOIN stat_events USING (game, team)",
    )
    with library.reading():
        rows = [library.db.execute(f"{query} WHERE team IN (?, ?) AND date < ?", values) for query in queries]
        return digest(fixture.competition, *(sorted(map(repr, found)) for found in rows))
