"""Calendar dates as people write them, alone or in a column."""

import calendar
import datetime
import re
from collections.abc import Sequence
from contextlib import suppress

from touchline.errors import InputError

_NAMES = "january february march april may june july august september october november december"
MONTHS = {name[:size]: n for n, name in enumerate(_NAMES.split(), 1) for size in (3, 9)} | {"sept": 9}
MONTH = rf"(?:{'|'.join(sorted(MONTHS, key=len, reverse=True))})\b\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? )?"
DATE = (
    rf"{_WEEKDAY}(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{{4}}|\d\d)|(?:19|20)\d\d[01]\d[0-3]\d"
    rf"|{_DAY}(?: of |[ -]|\. ){MONTH},?[ -](?:\d{{4}}|\d\d)|{MONTH} (?:the )?{_DAY}(?:, ?| )\d{{4}}"
    rf"|\d{{4}},? {MONTH} {_DAY})"
)
"""Matches lower-case text."""
_WITH_TIME = re.compile(rf"({DATE})(?:(?:,? |t)\d\d?:\d\d.*)?")
_SPREADSHEET_ZERO = datetime.date(1899, 12, 30)


def readings(text: str) -> tuple[datetime.date | None, datetime.date | None]:
    """The date with the day read first, and with the month read first; None where that gives no date."""
    if re.fullmatch(r"[1-6]\d{4}", text):
        return (_SPREADSHEET_ZERO + datetime.timedelta(int(text)),) * 2
    if not (found := _WITH_TIME.fullmatch(text.lower())):
        return None, None
    parts = re.findall(r"\d+", found[1])
    parts = [parts[0][:4], parts[0][4:6], parts[0][6:]] if len(parts) == 1 else parts
    if month := re.search(rf"\b{MONTH}", found[1]):
        day, year = parts[::-1] if len(parts[0]) == 4 else parts
        return (_date(year, MONTHS[month[0].rstrip(".")], day),) * 2
    if len(parts[0]) == 4:
        return (_date(parts[0], parts[1], parts[2]),) * 2
    day_first = _date(parts[2], parts[1], parts[0])
    return day_first, day_first if "." in found[1][-6:] else _date(parts[2], parts[0], parts[1])


def _date(year: str, month: str | int, day: str) -> datetime.date | None:
    century = 0 if len(year) == 4 else 2000 if 2000 + int(year) <= datetime.date.today().year + 1 else 1900
    with suppress(ValueError):
        return (
            datetime.date(century + int(year), int(month), int(day)) if century + int(year) > 1800 else None
        )
    return None


def read_date(text: str) -> datetime.date:
    return read_dates([("", text.strip())])[0]


def read_dates(cells: Sequence[tuple[str, str]], day_first: bool = False) -> list[datetime.date]:
    """The dates of (place, text) cells, in the one order that suits them all.

    With `day_first`, the format prescribes that order, and it stands unless the other looks likelier.
    """
    both = [readings(text) for _, text in cells]

    def fault(index: int, cause: str) -> InputError:
        place, text = cells[index]
        return InputError(f"{place and place + ': '}{text!r} {cause}; write it as 2025-03-14")

    if (None, None) in both:
        raise fault(both.index((None, None)), "is not a date")
    orders = [list(filter(None, order)) for order in zip(*both, strict=True) if all(order)]
    if cells and not orders:
        raise fault(
            next(n for n, pair in enumerate(both) if not pair[0]), "has the month first, unlike others"
        )
    if len(orders) == 2 and orders[0] != orders[1]:
        days, months = (max(order) - min(order) for order in orders)
        if not day_first or months < days:
            unsure = next(n for n, pair in enumerate(both) if pair[0] != pair[1])
            raise fault(unsure, "could have its day and month either way round")
    return orders[0] if orders else []


def month_span(year: int, month: int) -> tuple[datetime.date, datetime.date]:
    return datetime.date(year, month, 1), datetime.date(year, month, calendar.monthrange(year, month)[1])


def in_words(date: datetime.date) -> str:
    return f"{date.day} {_NAMES.split()[date.month - 1].title()} {date.year}"


def stated_date(text: str) -> datetime.date | None:
    """The date that a provider's text starts with; providers put the year or the day first."""
    return readings(text[:10].strip())[0]
