"""Reads any file that holds statistics."""

import datetime
import re
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from touchline.errors import InputError
from touchline.formats import bbc_text
from touchline.formats.events_table import NO_HEADER
from touchline.formats.log import Log
from touchline.formats.source import decode, parse_json, read_bytes
from touchline.formats.table import csv_table, xlsx_tables
from touchline.importing.codes import CodeRule
from touchline.importing.importer import import_previews
from touchline.importing.previews import Preview, previews
from touchline.library import Library
from touchline.match.events import Event
from touchline.match.facts import SIDES, Fact
from touchline.match.match import Match
from touchline.match.report import Report, build_report
from touchline.statistics import tables
from touchline.statistics.sheets import FEED, REPORT, Selected, Sheet, sheet_of
from touchline.statistics.tables import Contents


def read_source(path: Path, codes: Mapping[str, CodeRule]) -> Contents | list[Preview]:
    """The contents of a table or report. A file of events gives each match's preview: it may be a half."""
    data = read_bytes(path)
    if data.startswith(b"PK\x03\x04"):
        if found := [tables.read_table(table) for table in xlsx_tables(data, tables.header_score)[0]]:
            return Contents(**{name: [x for c in found for x in vars(c)[name]] for name in vars(found[0])})
    elif not data.startswith(b"\xd0\xcf\x11\xe0"):
        text = decode(data)[0]
        if re.match(r"\s*\{", text):
            if '"team1"' in text and tables.is_openfootball(document := parse_json(text)):
                return tables.read_openfootball(document)
        elif bbc_text.recognises(text):
            return Contents(_bbc_sheets(text, path))
        elif not re.match(r"\s*[<\[]", text) and (table := csv_table(text, tables.header_score)):
            return tables.read_table(table)
    try:
        return previews(path, codes)
    except InputError as error:
        if str(error).endswith(NO_HEADER):
            raise InputError(f"{error}; {tables.HEADERS}") from None
        raise


def report_of(log: Log, path: Path) -> Report:
    """For a log whose rows are facts already."""
    match = Match(
        home=log.home,
        away=log.away,
        date=log.date,
        result=log.result,
        complete_types=log.complete_types,
        imports={str(path.resolve()): ""},
    )
    events = (
        Event(row.at, tuple(Fact(*pair, "feed") for pair in row.values.items()), number)
        for number, row in enumerate(log.rows, 1)
    )
    return build_report(match, events, {})


def _bbc_sheets(text: str, path: Path) -> list[Sheet]:
    log = bbc_text.read(text, path)
    sheet = sheet_of(report_of(log, path), REPORT)
    assert sheet
    # Goals can be checked against the result, but a missing page may hold a red card.
    logged = [kind for kind in sheet.logged if log.complete_types or kind in ("goals", "assists")]
    squad = [Selected(side, name) for side in SIDES for name in sorted(bbc_text.named(log, side))]
    return [replace(sheet, totals=bbc_text.totals(path), logged=logged, squad=squad)]


def feed_sheet(files: Sequence[Preview], date: datetime.date | None) -> Sheet | None:
    """The files of one match, imported as `touchline run` would import them."""
    with tempfile.TemporaryDirectory() as folder, Library(Path(folder) / "scratch.db") as scratch:
        match = import_previews(scratch, Match(), files).match
        sheet = sheet_of(scratch.report(match.id), FEED)
    declared = any(file.log.home and file.log.away for file in files)
    return sheet and replace(sheet, date=sheet.date or date, venue_known=declared)
