"""Which match each line of a table belongs to, and what the table says of that match."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from touchline.errors import InputError
from touchline.formats.dates import readings
from touchline.formats.log import Log
from touchline.formats.log_words import meanings
from touchline.formats.table import Table
from touchline.formats.table_columns import Columns, is_id
from touchline.match.names import squash, team_likeness
from touchline.notices import Notice

MOST_MATCHES = 2000
_FIXTURE = re.compile(r"(?:\d{4}-\d\d-\d\d )?(.{2,60}?) (?:v|vs|vs\.|v\.|x|-|–) (.{2,60})", re.IGNORECASE)


def split_matches(table: Table, columns: Columns) -> dict[str, Table]:
    """By what tells them apart. People write a match's name or date once, above its rows."""
    roles = [role for role in ("date", "match", "home", "away", "rival") if role in columns.at]
    said: dict[str, str] = {}
    parts: dict[str, Table] = defaultdict(lambda: replace(table, lines=[]))
    names: dict[str, str] = {}
    for role in roles:
        said[role] = next(filter(None, (columns.cell(cells, role) for _, cells in table.lines)), "")
    for place, cells in table.lines:
        said |= {role: cell for role in roles if (cell := columns.cell(cells, role))}
        day = next(filter(None, readings(said.get("date", ""))), None)
        name = " ".join(filter(None, (str(day or "") if role == "date" else said[role] for role in roles)))
        parts[names.setdefault(squash(name), name)].lines.append((place, cells))
        if len(parts) > MOST_MATCHES:
            raise InputError(f"{place}: more than {MOST_MATCHES:,} matches, by its {' and '.join(roles)}")
    return dict(parts) or {"": table}


def find_rival(table: Table, columns: Columns) -> None:
    """In a club's own sheet, `Opponent` is a team and not a player: every row has it, in long runs."""
    cells = [columns.cell(cells, "opponent") for _, cells in table.lines]
    runs = 1 + sum(before != after for before, after in pairwise(cells))
    teams, rivals = [columns.cell(cells, "team") for _, cells in table.lines], set(cells)
    if len(cells) > 1 and all(cells) and (2 * runs <= len(cells) or rivals <= set(teams)):
        both_ways = any(team != rival and team in rivals for team, rival in zip(teams, cells, strict=True))
        columns.at["label" if both_ways else "rival"] = columns.at.pop("opponent")


def side_of(columns: Columns, cells: list[str]) -> str:
    answer = meanings("answers").get(squash(columns.cell(cells, "is_home")), "")
    return {"yes": "home", "no": "away"}.get(answer) or meanings("sides").get(
        squash(columns.cell(cells, "side")), ""
    )


def add_heading(log: Log, table: Table, columns: Columns) -> None:
    """The teams, date and competition that the lines of one match state."""

    def first(role: str) -> str:
        return next(filter(None, (columns.cell(cells, role) for _, cells in table.lines)), "")

    pairs = {(side_of(columns, cells), columns.cell(cells, "team")) for _, cells in table.lines}
    teams = {team for _, team in pairs if team and not is_id(team)}
    placed = {(side, team) for side, team in pairs if side and team in teams}
    # A column that says `home` on every line is about the club that keeps the sheet.
    sides = dict(placed) if len(dict(placed)) == len(placed) == len(teams) else {}
    if len(sides) == 1 and first("rival"):
        sides["away" if "home" in sides else "home"] = first("rival")
    named = _FIXTURE.fullmatch(first("match"))
    if named and all(any(team_likeness(team, name) for name in named.groups()) for team in teams):
        sides = {"home": named[1], "away": named[2]} | sides
    home, away = (first(side) or sides.get(side) for side in ("home", "away"))
    if home and away:
        log.home, log.away = home, away
    if competition := first("competition"):
        log.settings["competition"] = competition
    days = set(filter(None, readings(first("date"))))
    if len(days) > 1:
        cause = f"{first('date')!r} could have its day and month either way round, so it is not used"
        log.notices.append(Notice(cause, "warning", remedy="date"))
    elif days:
        log.date = days.pop()
