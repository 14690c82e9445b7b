"""Events and line-ups from tables: our CSV, a typed sheet, or another tool's in one of the dialects."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from types import MappingProxyType

from touchline.errors import InputError
from touchline.formats import live_text
from touchline.formats.dialects import Dialect
from touchline.formats.feed_moments import join_moments
from touchline.formats.feeds import statsbomb
from touchline.formats.lineup_table import lists_players, read_squad
from touchline.formats.log import Label, Log, Row, SquadRow, expecting
from touchline.formats.log_words import (
    CARD,
    SCORED,
    half_in,
    heading_roles,
    is_private,
    known_detail,
    known_type,
    meanings,
)
from touchline.formats.row_flags import DETAIL, flag_headed, is_shoot_out, move_to_shoot_out
from touchline.formats.table import Line, Table
from touchline.formats.table_columns import TIMES, Columns, choose_columns, dialect_of, is_id
from touchline.formats.table_matches import add_heading, find_rival, side_of, split_matches
from touchline.formats.table_times import clip_of, time_roles, times_of, whole
from touchline.match.clock import Clock, Periods
from touchline.match.event_types import FACT_NAMES, ROLES, SHOT_OUTCOMES
from touchline.match.names import squash
from touchline.notices import Notice

_FACTS = (*FACT_NAMES, "xg")
_DERIVED = frozenset(
    {"id", "clock", "homescore", "awayscore", "description", "context", "commentary", "links"}
)
_OF_THE_MATCH = ("match", "date", "home", "away", "rival", "side", "is_home", "competition", "unused")
NO_HEADER = (
    "no header row was found. An events table needs `time` and `type` columns; a line-up needs "
    "`team` and `player`"
)


def header_score(cells: list[str], mapped: Mapping[str, str] = MappingProxyType({})) -> int:
    """How many cells are known headings; 0 if the line cannot be a header."""
    words = {squash(cell): cell for cell in cells if len(cell) < 60}
    each = [[mapped[word]] if word in mapped else heading_roles(cell) for word, cell in words.items()]
    roles = {role for found in each for role in found}
    sheet = "team" in roles and roles & {"player", "name", "scorer"}
    if roles & set(TIMES) or sheet:
        return sum(map(bool, each))
    return len(words) if len(words) > 2 and dialect_of(set(words)) else 0


def is_lineup(table: Table) -> bool:
    return lists_players(choose_columns(table, {}))


def read_tables(
    tables: list[Table], name: str, periods: Periods, teams: Sequence[str], mapped: Mapping[str, str]
) -> list[Log]:
    """A log for each match. A sheet of line-ups goes with all of them."""
    squad: list[SquadRow] = []
    timed: list[tuple[Table, Columns]] = []
    for table in tables:
        columns = columns_of(table, mapped, teams)
        if lists_players(columns):
            squad += read_squad(table, columns)
        else:
            timed.append((table, columns))
    apart = _sheets_are_matches(timed)
    logs: dict[str, Log] = {}
    for table, columns in timed:
        half = _half(table, columns) if len(timed) > 1 and not apart else ""
        implied = _implied_type(table, columns)
        for part, lines in split_matches(table, columns).items():
            key = (
                f"{table.sheet} {part}".strip()
                if apart
                else part
                if len(timed) == 1 or not logs
                else _kin(part, logs)
            )
            log = logs.setdefault(key, Log(columns.dialect.name if columns.dialect else name, part=key))
            log.squad = log.squad or list(squad)
            log.notices += _column_notices(columns, implied)
            add_heading(log, lines, columns)
            if columns.dialect and not columns.dialect.tagged:
                _read_feed(log, lines, columns, columns.dialect, periods)
            else:
                log.rows += _rows(log, lines, columns, periods, half, implied, teams)
    found = list(logs.values()) or [Log(name, squad=squad)]
    for log in found:
        log.notices = list(dict.fromkeys((*(n for table in tables for n in table.notices), *log.notices)))
    return found


def columns_of(table: Table, mapped: Mapping[str, str], teams: Sequence[str] = ()) -> Columns:
    """The columns by role, with those settled that may be one of two things."""
    columns = choose_columns(table, mapped, teams)
    at = columns.at
    if "opponent" not in mapped.values():
        find_rival(table, columns)
    if "subject" in at:
        subjects = {columns.cell(cells, "subject") for _, cells in table.lines} - {""}
        sides = all(squash(subject) in meanings("sides") or subject in teams for subject in subjects)
        at.setdefault(
            "team" if sides or (len(subjects) == 2 and len(table.lines) > 5) else "player", at.pop("subject")
        )
    if "scorer" in at and "player" not in at:
        at["player"] = at["scorer"]
    if "name" in at and not lists_players(columns):
        names = [columns.cell(cells, "name") for _, cells in table.lines[:200]]
        people = "type" in at or (at.keys() & {"outcome", "scorer"} and not any(map(known_type, names)))
        at.setdefault("player" if people else "type", at.pop("name"))
    if "type" not in at and "description" in at:
        at.setdefault("text", at.pop("description"))
    if (
        "number" in at
        and "player" not in at
        and not lists_players(columns)
        and squash(columns.heading("number")) not in ("", "no", "nr", "num", "number")
    ):
        at["player"] = at.pop("number")
    return columns


def _kin(part: str, logs: dict[str, Log]) -> str:
    """A sheet that names no match belongs with the one before it."""
    return part if part and "" not in logs else next(iter(logs))


def _sheets_are_matches(timed: list[tuple[Table, Columns]]) -> bool:
    teams = {squash(columns.cell(cells, "team")) for table, columns in timed for _, cells in table.lines}
    named = all(
        re.search(r"(?i)\b(v|vs|week|round|match|game)\b|\d[-.]\d", table.sheet) for table, _ in timed
    )
    halves = any(half_in(table.sheet)[0] for table, _ in timed)
    return len(timed) > 1 and not halves and (named or len(teams - {"", "home", "away"}) > 2)


def _half(table: Table, columns: Columns) -> str:
    half = half_in(table.sheet)[0]
    if not half and "period" not in columns.at and not known_type(table.sheet):
        raise InputError(
            f"sheet {table.sheet!r}: several sheets hold events; give each a `period` column, or name "
            "them 1st half and 2nd half, or after their matches"
        )
    return str(half or "")


def _implied_type(table: Table, columns: Columns) -> str:
    """The event that every row is, in a list of goals, shots or cards. Empty if rows have their own."""
    at, headings = columns.at, ", ".join(table.header[:20])
    if not columns.time:
        raise InputError(f"no `time` column among: {headings}", "codes")
    if at.keys() & {"type", "text"}:
        return ""
    outcomes = {known_detail("outcome", columns.cell(cells, "outcome")) for _, cells in table.lines}
    if "xg" in at or any(found and found[1] in (SCORED, *SHOT_OUTCOMES) for found in outcomes):
        return "shot"
    if listed := "goal" if "scorer" in at else CARD if "card" in at else known_type(table.sheet).get("type"):
        return listed
    if at.keys() >= {"player_on", "player_off"}:
        return "substitution"
    if len(list(filter(None, table.header))) > 1 + ("period" in at):
        raise InputError(f"no `type` column among: {headings}", "codes")
    return ""


def _used(columns: Columns) -> set[int]:
    """The columns that need not be kept as labels."""
    roles = {*_FACTS, *time_roles(columns), *_OF_THE_MATCH, "text", "state", "end", "duration"}
    used = {column for column, role in columns.roles().items() if role in roles}
    used |= {column for role in roles for column in columns.at.get(role, ())}
    if "links" in columns.at:  # Our own export, whose generated columns are made afresh.
        used |= {column for column, heading in enumerate(columns.header) if squash(heading) in _DERIVED}
    return used


def _column_notices(columns: Columns, implied: str) -> Iterator[Notice]:
    def listed(headings: list[str]) -> str:
        more = f" and {len(headings) - 10} more" if len(headings) > 10 else ""
        return ", ".join(f"`{heading}`" for heading in headings[:10]) + more

    if implied or not columns.at.keys() & {"type", "text"}:
        yield Notice(f"it has no `type` column, so every row is a {implied or 'bare anchor'}")
    for role in columns.guessed:
        yield Notice(f"`{columns.heading(role)}` was read as the {role}, by what it holds", remedy="codes")
    roles, feed = columns.roles(), columns.dialect and not columns.dialect.tagged
    read = _used(columns) | {
        c
        for c, role in roles.items()
        if feed or role in ("detail", "card", "private", "ungrouped", "duration", "label")
    }
    unused = [heading for column, heading in enumerate(columns.header) if heading and column not in read]
    if (unused := [heading for heading in unused if not flag_headed(heading)]) and "links" not in columns.at:
        yield Notice(f"columns that are not spoken: {listed(unused)}", remedy="codes")
    if private := [columns.header[column] for column in columns.at.get("private", ())]:
        yield Notice(f"kept private, unless you map it to `note`: {listed(private)}", remedy="codes")


def _team(columns: Columns, cells: list[str]) -> str:
    team = whole(columns.cell(cells, "team"))
    if team and not is_id(team):
        return meanings("sides").get(squash(team), team) if len(team) > 1 else team
    unnamed = f"Team {team}" if team and columns.dialect else team
    return (
        side_of(columns, cells) if team or columns.dialect or "rival" not in columns.at else ""
    ) or unnamed


def _label_groups(columns: Columns) -> dict[int, str]:
    roles, used = columns.roles(), _used(columns)
    renamed = {"ungrouped": "", "detail": DETAIL, "card": CARD}
    return {
        column: renamed.get(roles.get(column, ""), heading or f"column {column + 1}")
        for column, heading in enumerate(columns.header)
        if column not in used
    }


def _labels(groups: dict[int, str], cells: list[str]) -> list[Label]:
    """Labels with no group share a cell."""
    filled = ((group, cells[column]) for column, group in groups.items() if any(cells[column : column + 1]))
    return [(group, text) for group, cell in filled for text in ([cell] if group else cell.split(", "))]


def _rows(
    log: Log, table: Table, columns: Columns, periods: Periods, half: str, implied: str, teams: Sequence[str]
) -> Iterator[Row]:
    if words := columns.dialect:
        kept = (line for line in table.lines if not words.meaning({"state": columns.cell(line[1], "state")}))
        table = replace(table, lines=list(kept))
    groups = _label_groups(columns)
    facts = [role for role in columns.at if role in _FACTS]
    squad = [player.name for player in log.squad]
    for (place, cells), at in zip(table.lines, times_of(table, columns, periods, log, half), strict=True):
        values = {role: whole(columns.cell(cells, role)) for role in facts} | {"team": _team(columns, cells)}
        values = {role: value for role, value in values.items() if value and value != "No focal subject"}
        labels = _labels(groups, cells)
        row = Row(place, at, values.pop("type", implied), values, labels, columns.cell(cells, "text"))
        row.clip = clip_of(columns, cells, at)
        if row.text and "links" not in columns.at and (row.code or "type" not in facts):
            live_text.add_facts(row, list(teams), squad)
        yield row


def _read_feed(log: Log, table: Table, columns: Columns, words: Dialect, periods: Periods) -> None:
    """A provider's table, whose rows may have been sorted by team or by type."""

    def order(line: Line) -> float:
        text = columns.cell(line[1], "order") or (
            "period" not in columns.at and columns.cell(line[1], "minute")
        )
        return int(found[0]) if (found := re.match(r"\d{1,9}", text or "")) else 0

    lines = [
        line
        for line in table.lines
        if squash(whole(columns.cell(line[1], "period"))) not in words.outside_play
    ]
    table = replace(table, lines=sorted(lines, key=order))
    roles, starters, kicks = columns.roles(), [], []
    groups = {
        column: group
        for column, group in _label_groups(columns).items()
        if roles.get(column) not in words.fields
        and (flag_headed(group) or group in (DETAIL, CARD) or is_private(group))
    }
    for (place, cells), at in zip(table.lines, times_of(table, columns, periods, log, ""), strict=True):
        with expecting(place):
            record = _record(columns, cells, words)
            rows = words.rows(place, at, record)
            if squash(columns.cell(cells, "type")) == "startingxi" and "starters" in record:
                with suppress(SyntaxError, RecursionError, MemoryError):
                    tactics = ast.literal_eval(columns.cell(cells, "starters"))
                    starters += statsbomb.starting_eleven(place, _team(columns, cells), tactics, {})
        for row in rows[:1]:
            row.labels = [label for label in _labels(groups, cells) if squash(label[1]) not in ("false", "0")]
        log.rows += rows
        kicks += rows if is_shoot_out(columns.cell(cells, "comment")) else []
    move_to_shoot_out(log, kicks)
    log.rows.sort(key=lambda row: (row.period, row.ms) if isinstance(row.at, Clock) else (0, row.ms))
    join_moments(log, words)
    for row in log.rows:
        for role in row.values.keys() & ROLES:
            if is_id(row.values[role]) and (len(row.values[role]) > 2 or words.name == "SPADL"):
                row.labels.append((f"{role} id", row.values.pop(role)))  # It names nobody.
    if starters:
        statsbomb.add_squad(log, starters, [])


def _record(columns: Columns, cells: list[str], words: Dialect) -> dict[str, str | list[str]]:
    record: dict[str, str | list[str]] = {}
    for role in columns.at:
        if cell := whole(columns.cell(cells, role)):
            if role in words.lists:
                record[role] = re.findall(r"[A-Za-z]+", cell)
            elif " " in role:  # A point, written as a list.
                record |= dict(zip(role.split(), re.findall(r"-?\d+(?:\.\d+)?", cell), strict=False))
            else:
                record[role] = cell
    return record | {"team": _team(columns, cells)}
