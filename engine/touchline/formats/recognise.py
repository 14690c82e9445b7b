"""Tells a file's format from its content, and hands it to that format's reader."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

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
from touchline.formats.feeds import providers
from touchline.formats.log import Log
from touchline.formats.source import MOST_ROWS, WESTERN, decode, parse_json, parse_xml
from touchline.formats.table import csv_table, xlsx_tables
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


def read_log(data: bytes, path: Path, hints: Hints) -> Log:
    """Raises InputError with the place and cause; the caller adds the file's name."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("an old or password-protected Excel file; save it as xlsx or CSV")
    if data.startswith(b"PK\x03\x04"):
        log = _workbook(data, hints)
    else:
        text, encoding = decode(data)
        log = _text(text, path, hints)
        if encoding == WESTERN and not text.isascii():
            log.notices.append(Notice("read as Western European text; if names look wrong, save it as UTF-8"))
    if len(log.rows) > MOST_ROWS:
        raise InputError(f"more than {MOST_ROWS:,} events")
    return log


def _workbook(data: bytes, hints: Hints) -> Log:
    tables, others = xlsx_tables(data, events_table.header_score)
    if not tables:
        raise InputError(events_table.NO_HEADER)
    log = events_table.read_tables(tables, "Excel workbook", hints.periods, list(hints.teams))
    log.notices += [
        Notice(f"sheet {name!r} has no header of events or line-ups, and was not read") for name in others
    ]
    return log


def _text(text: str, path: Path, hints: Hints) -> Log:
    start = text.lstrip()[:1]
    if not start:
        raise InputError("the file is empty")
    if start == "<":
        root = parse_xml(text)
        if sportscode.recognises(root):
            return sportscode.read(root, path)
        if kind := providers.kind_of(root):
            return providers.read(kind, root, path, hints.companions)
        raise InputError("this XML is not from Sportscode, Nacsport, InStat, Opta or Metrica")
    if re.match(r"\s*(\{|\[\s*[\[\]{])", text):
        return _json(text, path, hints)
    if bbc_lineups.recognises(text):
        return bbc_lineups.read(text)
    if bbc_text.recognises(text):
        return bbc_text.read(text, path)
    if table := csv_table(text, events_table.header_score):
        return events_table.read_tables([table], "CSV", hints.periods, list(hints.teams))
    raise InputError(events_table.NO_HEADER)


def _json(text: str, path: Path, hints: Hints) -> Log:
    document = parse_json(text)
    if own_json.recognises(document):
        return own_json.read(document)
    if soccernet.recognises(document):
        return soccernet.read(document, path)
    if longomatch.recognises(document):
        return longomatch.read(document)
    if opensportslab.recognises(document):
        return opensportslab.read(document, hints.pick)
    if kind := providers.kind_of(document):
        return providers.read(kind, document, path, hints.companions)
    raise InputError(
        "this JSON is not from Touchline, SoccerNet, OpenSportsLab, LongoMatch, StatsBomb, Stats Perform, "
        "Wyscout or Metrica"
    )
