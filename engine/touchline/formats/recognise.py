"""Tells a file's format from its content, and hands it to that format's reader."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from touchline.errors import InputError
from touchline.formats import (
    bbc_lineups,
    bbc_text,
    events_table,
    longomatch,
    opensportslab,
    own_json,
    soccernet,
    sportscode,
)
from touchline.formats.feeds import metrica, providers
from touchline.formats.json_table import json_table
from touchline.formats.log import Log
from touchline.formats.source import MOST_ROWS, WESTERN, decode, parse_json, parse_xml
from touchline.formats.table import Table, csv_table, xlsx_tables
from touchline.formats.table_columns import Columns, choose_columns, is_clock
from touchline.match.clock import Periods
from touchline.notices import Notice

FILE_PATTERNS = ("*.csv", "*.tsv", "*.txt", "*.xlsx", "*.xml", "*.json", "*.lgm")


@dataclass(frozen=True)
class Hints:
    """What the user has said that a file may not."""

    periods: Periods = field(default_factory=Periods)
    teams: Sequence[str] = ()
    pick: str = ""
    companions: Sequence[Path] = ()
    columns: Mapping[str, str] = field(default_factory=dict)
    """What a column holds, by its squashed heading."""


def read_logs(data: bytes, path: Path, hints: Hints) -> list[Log]:
    """A log for each match in the file. An InputError has the place and cause, and no file name."""
    notices: list[Notice] = []
    content = _content(data, notices)
    logs = _special(content, path, hints)
    if not logs:
        tables = _tables(content, hints, notices)
        if metrica.recognises(tables[0]):
            logs = [metrica.read_table(tables[0])]
        elif sportscode.is_row_per_label(tables[0]):
            logs = [sportscode.read_table(tables[0], path)]
        else:
            name = (
                "Excel workbook"
                if isinstance(content, bytes)
                else "CSV"
                if isinstance(content, str)
                else "JSON"
            )
            logs = events_table.read_tables(tables, name, hints.periods, hints.teams, hints.columns)
    if sum(len(log.rows) for log in logs) > MOST_ROWS:
        raise InputError(f"more than {MOST_ROWS:,} events")
    for log in logs:
        log.notices += notices
        log.part = log.part if len(logs) > 1 else ""
    return logs


def read_columns(data: bytes, hints: Hints) -> list[tuple[Table, Columns]]:
    """The file's tables and what their columns are taken for, even where they cannot be read as events."""
    with suppress(InputError):
        if isinstance(content := _content(data, []), str | bytes):
            tables = _tables(content, hints, [], any_header=True)
            fixed = (t for t in tables if metrica.recognises(t) or sportscode.is_row_per_label(t))
            if not any(fixed):
                return [(t, events_table.columns_of(t, hints.columns, hints.teams)) for t in tables]
    return []


def _content(data: bytes, notices: list[Notice]) -> Any:
    """A workbook's bytes, parsed XML or JSON, or else text."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("an old or password-protected Excel file; save it as xlsx or CSV")
    if data.startswith(b"PK\x03\x04"):
        return data
    text, encoding = decode(data)
    if encoding == WESTERN and not text.isascii():
        notices.append(Notice("read as Western European text; if names look wrong, save it as UTF-8"))
    if not text.strip():
        raise InputError("the file is empty")
    if text.lstrip().startswith("<"):
        return parse_xml(text)
    return parse_json(text) if re.match(r"\s*(\{|\[\s*[\[\]{])", text) else text


def _special(content: Any, path: Path, hints: Hints) -> list[Log]:
    """The logs of a format that is not a table."""
    if isinstance(content, bytes):
        return []
    if isinstance(content, str):
        if bbc_lineups.recognises(content):
            return [bbc_lineups.read(content)]
        return [bbc_text.read(content, path)] if bbc_text.recognises(content) else []
    if isinstance(content, Element):
        if sportscode.recognises(content):
            return [sportscode.read(content, path)]
    elif own_json.recognises(content):
        return [own_json.read(content)]
    elif soccernet.recognises(content):
        return [soccernet.read(content, path)]
    elif longomatch.recognises(content):
        return [longomatch.read(content)]
    elif opensportslab.recognises(content):
        return opensportslab.read(content)
    if kind := providers.kind_of(content):
        return [providers.read(kind, content, path, hints.companions)]
    if isinstance(content, Element):
        raise InputError("this XML is not from Sportscode, Nacsport, InStat, Opta or Metrica")
    return []


def _tables(content: Any, hints: Hints, notices: list[Notice], any_header: bool = False) -> list[Table]:
    def score(cells: list[str]) -> int:
        return events_table.header_score(cells, hints.columns)

    if isinstance(content, bytes):
        tables, others = xlsx_tables(content, score)
        notices += [
            Notice(f"sheet {name!r} has no header of events or line-ups, and was not read")
            for name in others
            if tables
        ]
    elif isinstance(content, str):
        tables = [table] if (table := csv_table(content, score)) else []
    elif table := json_table(content, score):
        return [table]
    else:
        raise InputError("this JSON is not from a tool that Touchline knows, and has no list of timed events")
    tables = tables or [t for t in _unheaded(content) if any_header or choose_columns(t, {}).time]
    if not tables:
        raise InputError(events_table.NO_HEADER, "codes")
    return tables


def _unheaded(content: str | bytes) -> list[Table]:
    """Tables whose headings are all unknown, or that have none. Their content may still tell the columns."""

    def width(cells: list[str]) -> int:
        return len(cells) * (sum(map(bool, cells)) > 1)

    found = xlsx_tables(content, width)[0] if isinstance(content, bytes) else [csv_table(content, width)]
    tables = list(filter(None, found))
    for table in tables:
        if any(map(is_clock, table.header)):
            table.lines.insert(0, ("first row", table.header))
            table.header = [f"column {number}" for number in range(1, len(table.header) + 1)]
    return tables
