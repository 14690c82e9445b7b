"""Events and line-ups from a table: our CSV, a typed sheet, or Dartfish's export."""

import re
from dataclasses import replace

from touchline.errors import InputError
from touchline.formats import live_text
from touchline.formats.feeds import metrica
from touchline.formats.log import Log, Row, SquadRow, located
from touchline.formats.log_words import fact_name, half_in, index, is_blank
from touchline.formats.table import Table
from touchline.formats.times import Stamp, parse_period, read_times
from touchline.match.clock import MINUTE, SECOND, Clock, Periods, parse_time
from touchline.match.names import squash
from touchline.notices import Notice

# The first of these that a table has places its events.
_TIMES = index({
    "video_s": "video s",
    "time": "time, time s, time sec, time seconds, time mm ss, time hh mm ss, event time, video time, "
            "timecode, timestamp",
    "clock": "clock, match clock, match time, game time, game clock",
    "clock_s": "clock s",
    "minute": "minute, minutes, min, mins, time min",
    "ms": "time ms, position ms, ms, milliseconds",
    "start": "start, start time, start time s, start s",
    "second": "second, seconds, sec, secs",
})  # fmt: skip
_OTHERS = index({
    "period": "period, half, match period",
    "text": "text, live text",
    "description": "description, commentary",
    "name": "name",
    "number": "number, no, nr, num, shirt, shirt number, shirt no, jersey, jersey number, squad number",
    "position": "position, pos",
    "starter": "starter, starting, started, starts, xi, starting xi, role, status, line up",
    "duration": "duration",
    "links": "links",
})  # fmt: skip
_DERIVED = frozenset(
    {"id", "clock", "homescore", "awayscore", "description", "context", "commentary", "links"}
)
_STARTS = index({
    "yes": "yes, y, true, 1, x, starter, starting, start, started, xi, starting xi",
    "no": "no, n, false, 0, sub, substitute, bench, reserve",
})  # fmt: skip
NO_HEADER = (
    "no header row was found. An events table needs `time` and `type` columns; a line-up needs "
    "`team` and `player`"
)


def _role(heading: str) -> str | None:
    word = "number" if heading == "#" else squash(heading)
    return _TIMES.get(word) or _OTHERS.get(word) or fact_name(heading)


def _is_dartfish(roles: set[str | None]) -> bool:
    return {"name", "position", "duration"} <= roles


def _has_time(roles: set[str | None]) -> bool:
    return bool(roles & set(_TIMES.values())) or _is_dartfish(roles)


def header_score(cells: list[str]) -> int:
    roles = {_role(cell) for cell in cells if len(cell) < 60} - {None}
    return len(roles) if _has_time(roles) or ("team" in roles and roles & {"player", "name"}) else 0


def is_lineup(table: Table) -> bool:
    """A team sheet may have a column of minutes played, which does not make it a log."""
    roles = {_role(heading) for heading in table.header}
    sheet = not _has_time(roles) or bool(roles & {"starter", "position", "number"})
    return sheet and "type" not in roles and not _is_dartfish(roles)


class _Columns:
    """Where each known column is. The exact heading outranks a synonym, which is then a label."""

    def __init__(self, header: list[str]) -> None:
        self.header = header
        self.at: dict[str, int] = {}
        for column, heading in enumerate(header):
            if role := _role(heading):
                held = squash(header[self.at[role]]) if role in self.at else None
                if held == squash(heading) and role in ("time", "type", "team", "player", "period"):
                    raise InputError(f"two columns are named {heading!r}")
                if held is None or squash(heading) == squash(role) != held:
                    self.at[role] = column

    def cell(self, cells: list[str], role: str) -> str:
        column = self.at.get(role, len(cells))
        return "" if column >= len(cells) or is_blank(cells[column]) else cells[column]


def read_tables(tables: list[Table], name: str, periods: Periods, teams: list[str]) -> Log:
    log = Log(name)
    timed = []
    for table in tables:
        log.notices += table.notices
        if metrica.recognises(table):
            return metrica.read_table(table)
        if is_lineup(table):
            log.squad += _squad(table)
        else:
            timed.append(table)
    for table in timed:
        log.rows += _events(table, log, periods, teams, several=len(timed) > 1)
    return log


def _events(table: Table, log: Log, periods: Periods, teams: list[str], several: bool) -> list[Row]:
    columns = _Columns(table.header)
    if _is_dartfish(set(columns.at)):
        log.format = "Dartfish CSV"
        columns.at["ms"] = columns.at.pop("position")
    if not _has_time(set(columns.at)):
        raise InputError(f"no `time` column among: {', '.join(table.header[:20])}")
    if "type" not in columns.at and "name" in columns.at:
        columns.at["type"] = columns.at["name"]
    elif "name" in columns.at:
        columns.at.setdefault("player", columns.at["name"])
    if "type" not in columns.at and "description" in columns.at:
        columns.at.setdefault("text", columns.at["description"])
    if not columns.at.keys() & {"type", "text"}:
        if len(list(filter(None, table.header))) > 1 + ("period" in columns.at):
            raise InputError(f"no `type` column among: {', '.join(table.header[:20])}")
        log.notices.append(Notice("it has no `type` column, so every row is a bare anchor"))

    half = half_in(table.sheet)[0] if several else None
    if several and not half and "period" not in columns.at:
        raise InputError(
            f"sheet {table.sheet!r}: several sheets hold events; give each a `period` column, or name "
            "them 1st half and 2nd half"
        )
    times, used = _times(table, columns, periods, log.notices, str(half or ""))
    facts = {role: column for role, column in columns.at.items() if fact_name(role) == role}
    taken = {*facts.values(), *(columns.at[role] for role in (*used, "text") if role in columns.at)}
    if "links" in columns.at:  # Our own export, whose generated columns are made afresh.
        taken |= {column for column, heading in enumerate(table.header) if squash(heading) in _DERIVED}
    squad = [player.name for player in log.squad]
    rows = []
    for (place, cells), at in zip(table.lines, times, strict=True):
        values = {role: value for role in facts if (value := columns.cell(cells, role))}
        labels = [
            (heading, cell)
            for column, (heading, cell) in enumerate(zip(table.header, cells, strict=False))
            if cell and column not in taken
        ]
        row = Row(place, at, values.pop("type", ""), values, labels, columns.cell(cells, "text"))
        duration = columns.cell(cells, "duration")
        if log.format == "Dartfish CSV" and duration.isdecimal():
            row.clip = row.ms, row.ms + int(duration)
        if row.text and "links" not in columns.at and (row.code or "type" not in facts):
            live_text.add_facts(row, teams, squad)
        rows.append(row)
    return rows


def _times(
    table: Table, columns: _Columns, periods: Periods, notices: list[Notice], half: str
) -> tuple[list[Clock | int], set[str]]:
    """Each row's time, and the columns that gave it."""
    role = next(role for role in _TIMES.values() if role in columns.at)
    if role in ("video_s", "clock_s"):
        exact = []
        for place, cells in table.lines:
            with located(place):
                exact.append(_exact_time(columns, cells))
        return exact, {"video_s", "clock_s", "period"}

    # A tagging tool's positions are in its video, whichever half a row belongs to.
    in_video = role in ("ms", "start") or "video" in squash(table.header[columns.at[role]])
    with_seconds = role == "minute" and "second" in columns.at
    stamps = []
    for place, cells in table.lines:
        time = columns.cell(cells, role)
        if role == "ms":
            time = _from_milliseconds(time)
        elif with_seconds and time.isdecimal() and (second := columns.cell(cells, "second")):
            time = f"{time}:{second}"
        stamps.append(Stamp(place, time, half if in_video else columns.cell(cells, "period") or half))
    times = read_times(stamps, periods, notices, clock=role == "clock", minutes=role == "minute")
    return times, {role, *(() if in_video else ("period",)), *(("second",) if with_seconds else ())}


def _from_milliseconds(text: str) -> str:
    """As a time with colons, which no later rule can take for anything else."""
    found = re.fullmatch(r"(\d{1,3}(?:[.,' ]\d{3}){1,3}|\d{1,12})(?:[.,]\d+)?", text)
    if not found:
        return text
    minutes, ms = divmod(int(re.sub(r"\D", "", found[1])), MINUTE)
    return f"{minutes}:{ms / SECOND:06.3f}"


def _exact_time(columns: _Columns, cells: list[str]) -> Clock | int:
    if position := columns.cell(cells, "video_s"):
        return parse_time(position)
    return Clock(parse_period(columns.cell(cells, "period")), parse_time(columns.cell(cells, "clock_s")))


def _squad(table: Table) -> list[SquadRow]:
    columns = _Columns(table.header)
    squad, team = [], ""
    for place, cells in table.lines:
        team = columns.cell(cells, "team") or team  # People write the team once, above its players.
        name = columns.cell(cells, "player") or columns.cell(cells, "name")
        number, starts = columns.cell(cells, "number"), columns.cell(cells, "starter")
        shirt = re.fullmatch(r"#?(\d{1,3})(?:[.,]0*)?", number)
        if not team or not name:
            raise InputError(f"{place}: the {'player' if team else 'team'} is empty")
        if number and not shirt:
            raise InputError(f"{place}: {number!r} is not a shirt number")
        starter = {"yes": True, "no": False}.get(_STARTS.get(squash(starts), ""))
        position = columns.cell(cells, "position") or (starts if starter is None else "")
        squad.append(SquadRow(place, team, name, int(shirt[1]) if shirt else None, position or None, starter))
    if any(player.starter for player in squad):
        squad = [replace(player, starter=bool(player.starter)) for player in squad]
    return squad
