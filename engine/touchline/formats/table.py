"""CSV, TSV and xlsx as tables with a header, wherever it stands."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from touchline.errors import InputError
from touchline.formats.log import text_of
from touchline.formats.source import LARGEST_FILE, MOST_ROWS
from touchline.notices import Notice

MOST_COLUMNS = 1000
_HEADER_WITHIN = 30
FORMULA_STARTS = ("=", "+", "-", "@")

Line = tuple[str, list[str]]
"""A place and its cells."""
HeaderScore = Callable[[list[str]], int]
"""How many cells are known headings; 0 if the line cannot be a header."""


@dataclass
class Table:
    header: list[str]
    lines: list[Line]
    sheet: str = ""
    notices: list[Notice] = field(default_factory=list)


def csv_table(text: str, score: HeaderScore) -> Table | None:
    """The table under the separator that gives the best header."""

    def best_header(separator: str) -> int:
        head = islice(_csv_lines(text[: 1 << 16], separator, strict=False), _HEADER_WITHIN)
        return max((score(cells) for _, cells in head), default=0)

    return _table(_csv_lines(text, max(",;\t|", key=best_header), strict=True), score)


def _csv_lines(text: str, separator: str, strict: bool) -> Iterator[Line]:
    source = io.StringIO(text.rstrip("\x1a"), newline=None)
    ended = False

    def physical_lines() -> Iterator[str]:
        nonlocal ended
        yield from source
        ended = True

    reader = csv.reader(physical_lines(), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if strict and ended:
                raise InputError(f"row {number}: a quotation mark is never closed")
            if any(cells := [_as_typed(text_of(cell)) for cell in cells]):
                yield f"row {number}", cells
    except csv.Error as error:
        raise InputError(f"row {number + 1}: {error}") from error


def _as_typed(cell: str) -> str:
    """Without a spreadsheet's scientific notation, or the mark that keeps text from being a formula."""
    if re.fullmatch(r"\d(\.\d{1,15})?[Ee][+-]0\d", cell):
        return f"{float(cell):f}".rstrip("0").rstrip(".")
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell


def _table(lines: Iterable[Line], score: HeaderScore, sheet: str = "") -> Table | None:
    lines = iter(lines)
    head = list(islice(lines, _HEADER_WITHIN))
    scores = [score(cells) for _, cells in head]
    if not any(scores):
        return None
    start = scores.index(max(scores))
    table = Table(head[start][1], [], sheet)
    if len(table.header) > MOST_COLUMNS:
        raise InputError(f"more than {MOST_COLUMNS} columns")
    unread = [place for place, _ in head[:start]]
    for place, cells in chain(head[start + 1 :], lines):
        is_total = cells[0].lower().rstrip(":") in ("total", "totals", "grand total", "sum")
        if cells[0].startswith("# ") or cells == table.header or is_total:
            unread.append(place)
        elif any(cells[len(table.header) :]):
            raise InputError(f"{place}: more cells than the header has columns; quote text with a separator")
        else:
            table.lines.append((place, cells))
        if len(table.lines) > MOST_ROWS:
            raise InputError(f"more than {MOST_ROWS:,} rows")
    if unread:
        more = f" and {len(unread) - 5} more" if len(unread) > 5 else ""
        table.notices.append(
            Notice(f"taken for titles, comments or totals, and not read: {', '.join(unread[:5])}{more}")
        )
    return table


def xlsx_tables(data: bytes, score: HeaderScore) -> tuple[list[Table], list[str]]:
    """The sheets that have a header, and the names of those that have none."""
    import openpyxl

    tables, others = [], []
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > 4 * LARGEST_FILE:
            raise InputError(f"unpacks to more than {4 * LARGEST_FILE >> 20} MB")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which hold no data.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some writers state a wrong size, which would cut rows off.
                if table := _table(_sheet_lines(sheet), score, sheet.title):
                    tables.append(table)
                else:
                    others.append(sheet.title)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise.
        raise InputError(f"not a readable xlsx workbook ({str(error)[:200]})") from error
    return tables, others


def _sheet_lines(sheet: Any) -> Iterator[Line]:
    for number, row in enumerate(sheet.iter_rows(), 1):
        if number > 1 << 20 or any(cell.value is not None for cell in row[MOST_COLUMNS:]):
            raise InputError(f"sheet {sheet.title!r}: more than {MOST_COLUMNS} columns or a million rows")
        if any(cells := [_shown(cell) for cell in row[:MOST_COLUMNS]]):
            yield f"sheet {sheet.title!r}, row {number}", cells


def _shown(cell: Any) -> str:
    """A cell as the sheet shows it: a typed 12:34 is stored as hours and minutes."""
    value = cell.value
    if isinstance(value, datetime.datetime) and value.year <= 1904:
        value = value - datetime.datetime(1899, 12, 31)
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if not isinstance(value, datetime.timedelta):
        return text_of(int(value) if isinstance(value, float) and value.is_integer() else value)
    minutes, ms = divmod(round(value.total_seconds() * 1000), 60_000)
    if not ms and not re.search("s", cell.number_format, re.IGNORECASE):
        return f"{minutes // 60}:{minutes % 60:02}"
    return f"{minutes // 60}:{minutes % 60:02}:{ms // 1000:02}" + (f".{ms % 1000:03}" if ms % 1000 else "")
