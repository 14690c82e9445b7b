"""A table's time columns, read one way for the whole file."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from touchline.errors import InputError
from touchline.formats.log import located
from touchline.formats.log_words import index, known_type
from touchline.formats.periods import (
    Entry,
    assign_periods,
    check_one_match,
    close_periods,
    kind_of,
    length_of_halves,
    newest_first,
    restarts,
    whistle_of,
)
from touchline.match.clock import MINUTE, SHOOT_OUT, Clock, Periods, end_of_minute, parse_minute, parse_time
from touchline.match.event_types import CARDS, GOALS
from touchline.match.names import squash
from touchline.notices import Notice

_PERIODS = index({
    "1": "1, 1st, first, 1h, h1, p1, fh", "2": "2, 2nd, second, 2h, h2, p2, sh",
    "3": "3, 3rd, et1, e1, 1et, extra time 1", "4": "4, 4th, et2, e2, 2et, extra time 2",
    "5": "5, pens, penalties, shoot out, penalty shoot out, pso, so",
})  # fmt: skip
_WHOLE = re.compile(r"(\d{1,3})(?:[.,]0+)?")
_SPREADSHEET = re.compile(r"(\d{1,3}):(\d\d):00")
_GROUPED = re.compile(r"([1-9]\d?)([.,' ])(\d{3})([.,]\d+)?")
_LAST_MINUTE = 150
_REPORTED = GOALS | CARDS | {"substitution", "period_end", "penalty"}
BARE_MINUTES = "@bare_minutes"
"""In `Log.settings`: bare numbers were read as minutes, which only a short video would show to be seconds."""


@dataclass
class Stamp:
    """The time cells of one row."""

    place: str
    time: str
    period: str = ""
    code: str = ""
    """The row's word for its event, as whistles show where periods end."""
    team: str = ""


def parse_period(text: str) -> int:
    word = squash(re.sub(r"(?i)half|period|[.,]0+$", "", text))
    if word not in _PERIODS:
        raise InputError(f"{text!r} is not a period; write 1 or 2, 3 or 4 for extra time, 5 for a shoot-out")
    return int(_PERIODS[word])


def parse_position(text: str) -> int:
    """A position that may be negative: a video that begins in mid-play has its kick-off before the start."""
    text = text.strip()
    return -parse_time(text[1:]) if text.startswith("-") else parse_time(text)


def read_times(
    stamps: list[Stamp],
    periods: Periods,
    notices: list[Notice],
    *,
    clock: bool = False,
    minutes: bool = False,
    seconds: bool = False,
    settings: dict[str, Any] | None = None,
) -> list[Clock | int]:
    """`clock`, `minutes` and `seconds` are what the column's heading promises.

    `settings` gets the `periods`, where the rows show shorter halves, and `BARE_MINUTES`.
    """
    _undo_spreadsheet(stamps, notices)
    _ungroup_digits(stamps)
    found = {} if settings is None else settings
    with_period = any(stamp.period for stamp in stamps)
    report_style = any("+" in stamp.time and parse_minute(stamp.time) for stamp in stamps)
    on_the_clock = clock or minutes or with_period or report_style
    if not (on_the_clock or seconds) and _bare_minutes(stamps):
        on_the_clock = minutes = found[BARE_MINUTES] = True
    elif on_the_clock and not (minutes or seconds):
        minutes = _counts_minutes(stamps, periods, report_style, notices)

    kinds = {code: (kind_of(code), whistle_of(code)) for code in {s.code for s in stamps}}
    if minutes and not with_period:
        _time_whistles(stamps, periods)
    kicks = [place for place, stamp in enumerate(stamps) if on_the_clock and _names_kicks(stamp.time)]
    entries = []
    for stamp in stamps:
        with located(stamp.place):
            time = "0:00" if kicks and _names_kicks(stamp.time) else _filled(stamp.time, "time")
            ms, base = _on_the_clock(time, minutes) if on_the_clock else (parse_time(time), None)
            period = parse_period(_filled(stamp.period, "period")) if with_period else 0
        entries.append(Entry(ms, base, *kinds[stamp.code], stamp.team, period))
    for place in kicks:
        entries[place].period = SHOOT_OUT
    ordered = [entry for entry in entries if with_period or not entry.period]
    ordered = ordered[::-1] if newest_first([entry.ms for entry in ordered]) else ordered
    check_one_match(ordered, periods)
    shown = length_of_halves(ordered, periods) if settings is not None else periods
    if not with_period and restarts(ordered, shown, by_order=on_the_clock):
        notices.append(Notice("its times start again after half-time, and were read that way"))
    elif not on_the_clock:
        return _positions(ordered, entries)
    elif not with_period or _is_running_clock(stamps, entries, shown):
        if not with_period:
            assign_periods(ordered, shown)
        for entry in entries:
            if entry.ms + 1 >= (start := shown.start(entry.period)):  # 45 may be typed for the restart.
                entry.ms = max(0, entry.ms - start)
    if shown != periods:
        found["periods"] = shown
        notices.append(Notice(f"its rows show halves of {shown.half_ms // MINUTE} minutes"))
    close_periods(ordered)
    return [Clock(entry.period, entry.ms) for entry in entries]


def _names_kicks(time: str) -> bool:
    return not time[:1].isdecimal() and _PERIODS.get(squash(time)) == str(SHOOT_OUT)


def _time_whistles(stamps: list[Stamp], periods: Periods) -> None:
    """Half time and full time often have `HT` and `FT` for their minute, or nothing."""
    half, since, second_half = periods.half_ms // MINUTE, list[int](), False
    for stamp in stamps:
        if typed := re.match(r"\d{1,3}", stamp.time):
            since.append(int(typed[0]))
        elif whistle := whistle_of(stamp.code) or whistle_of(stamp.time):
            last = max(since, default=0)
            restarted = bool(since) and since[0] < half - 1 and last <= half + 8
            if whistle == "half" and last <= half + 8:
                stamp.time, since, second_half = str(half), [], True
            elif whistle == "match" and second_half and restarted:
                stamp.time = str(half)
            elif whistle == "match" and not (second_half and since and since[0] < half - 1):
                stamp.time = str(periods.start(5 if last > periods.start(4) // MINUTE else 3) // MINUTE)


def _positions(ordered: list[Entry], entries: list[Entry]) -> list[Clock | int]:
    for before, entry in pairwise(ordered):  # A whistle typed as 45:00, below a goal at 46:30.
        if entry.whistle and entry.ms % (5 * MINUTE) == 0 and 0 < before.ms - entry.ms <= 8 * MINUTE:
            entry.ms = before.ms
    return [entry.ms for entry in entries]


def _filled(text: str, what: str) -> str:
    if not text:
        raise InputError(f"the {what} is empty")
    return text


def _on_the_clock(time: str, minutes: bool) -> tuple[int, int | None]:
    """What the clock shows, and the minute that added time is counted from."""
    whole = _WHOLE.fullmatch(time) if minutes else None
    if reported := parse_minute(f"{whole[1]}'" if whole else time):
        minute, added = reported
        return (end_of_minute(minute), None) if added is None else (minute * MINUTE + added, minute)
    if minutes and ":" not in time:
        return parse_time(re.sub(r"^(?=[.,])", "0", time).replace(",", ".")) * 60, None
    return parse_time(time), None


def _is_running_clock(stamps: list[Stamp], entries: list[Entry], periods: Periods) -> bool:
    later = [(stamp, e) for stamp, e in zip(stamps, entries, strict=True) if 1 < e.period < SHOOT_OUT]
    restarted = next((stamp for stamp, e in later if e.ms + 1 < periods.start(e.period)), None)
    counted_on = next((stamp for stamp, e in later if e.ms > periods.length(e.period) + 20 * MINUTE), None)
    if restarted and counted_on:
        raise InputError(
            f"{restarted.place} ({restarted.time}) counts from the start of its period, but "
            f"{counted_on.place} ({counted_on.time}) is the match clock. Use one way, or give "
            f"--period-length if the halves are not {periods.half_ms // MINUTE} minutes"
        )
    return restarted is None


def _bare_minutes(stamps: list[Stamp]) -> bool:
    """Whole numbers that end where a match does, beside events that a match report would list."""
    numbers = [int(found[1]) for stamp in stamps if (found := _WHOLE.fullmatch(stamp.time))]
    if not stamps or len(numbers) < len(stamps) or max(numbers) > _LAST_MINUTE:
        return False
    return any(known_type(stamp.code).get("type") in _REPORTED for stamp in stamps)


def _counts_minutes(stamps: list[Stamp], periods: Periods, report_style: bool, notices: list[Notice]) -> bool:
    """Whether bare numbers on a match clock are minutes, as in reports, rather than seconds."""
    bare = [stamp for stamp in stamps if re.fullmatch(r"[\d.,]+", stamp.time)]
    numbers = [(stamp, int(found[1])) for stamp in bare if (found := _WHOLE.fullmatch(stamp.time))]
    if not bare or len(numbers) < len(bare) or any(number > _LAST_MINUTE for _, number in numbers):
        return False
    second_half = [number for stamp, number in numbers if "2" in stamp.period]
    minutes = report_style or min(second_half, default=0) * MINUTE >= periods.half_ms or _bare_minutes(stamps)
    if minutes:
        notices.append(Notice(f"bare numbers such as {bare[0].time} were read as minutes"))
    else:
        notices.append(
            Notice(
                f"bare numbers such as {bare[0].time} were read as seconds; if they are minutes, "
                "name the column `minute`"
            )
        )
    return minutes


def _undo_spreadsheet(stamps: list[Stamp], notices: list[Notice]) -> None:
    """A spreadsheet takes a typed 12:34 for hours and minutes, and saves it as 12:34:00."""
    long = [stamp for stamp in stamps if stamp.time.count(":") == 2]
    found = [match for stamp in long if (match := _SPREADSHEET.fullmatch(stamp.time))]
    if found and len(found) == len(long) and max(int(match[1]) for match in found) >= 3:
        notices.append(Notice(f"times such as {long[0].time} were read as minutes and seconds"))
        for stamp in long:
            stamp.time = stamp.time.removesuffix(":00")


def _ungroup_digits(stamps: list[Stamp]) -> None:
    """`1,075` is a thousand seconds or about one; the rest of the column has to say which."""
    times = [stamp.time for stamp in stamps]
    points, commas = (
        any(
            re.fullmatch(rf"(\d{{1,2}}[{group} ]\d{{3}}|\d{{3,}}|0){mark}\d+|\d+{mark}(\d\d?|\d{{4,}})", t)
            for t in times
        )
        for mark, group in ((r"\.", ","), (",", "."))
    )
    for stamp in stamps:
        if found := _GROUPED.fullmatch(stamp.time):
            whole, separator, thousand, decimals = found.groups("")
            if decimals or separator not in ".," or (points if separator == "," else commas):
                stamp.time = whole + thousand + decimals
            elif separator == "," and not commas:
                raise InputError(
                    f"{stamp.place}: {stamp.time!r} could be {whole}{thousand} or {whole}.{thousand} "
                    "seconds; write it one of these ways"
                )
