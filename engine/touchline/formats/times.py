"""A table's time columns, read one way for the whole file."""

import re
from dataclasses import dataclass
from typing import Any

from touchline.errors import InputError
from touchline.formats.log import located
from touchline.formats.log_words import index
from touchline.match.clock import MINUTE, SHOOT_OUT, Clock, Periods, end_of_minute, parse_minute, parse_time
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
_LAST_MINUTE = 135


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
    """`clock` and `minutes` say that the column's heading promises a match clock, or whole minutes."""
    _undo_spreadsheet(stamps, notices)
    _ungroup_digits(stamps)
    with_period = any(stamp.period for stamp in stamps)
    report_style = any("+" in stamp.time and parse_minute(stamp.time) for stamp in stamps)
    if not (clock or minutes or with_period or report_style):
        positions: list[Clock | int] = []
        for stamp in stamps:
            with located(stamp.place):
                positions.append(parse_time(_filled(stamp.time, "time")))
        return positions

    minutes = minutes or _counts_minutes(stamps, periods, report_style, notices)
    readings = []
    for stamp in stamps:
        with located(stamp.place):
            readings.append(_reading(stamp, periods, with_period, minutes))
    running = _is_running_clock(readings, periods)
    return [reading.clock(periods, running) for reading in readings]


@dataclass(frozen=True)
class _Reading:
    stamp: Stamp
    period: int
    ms: int

    def clock(self, periods: Periods, running: bool) -> Clock:
        start = periods.start(self.period)
        counted_on = running and self.reaches(start)
        return Clock(self.period, max(0, self.ms - start) if counted_on else self.ms)

    def reaches(self, start: int) -> bool:
        return self.ms + 1 >= start  # Minute 45 is often typed for the start of the second half.


def _filled(text: str, what: str) -> str:
    if not text:
        raise InputError(f"the {what} is empty")
    return text


def _reading(stamp: Stamp, periods: Periods, with_period: bool, minutes: bool) -> _Reading:
    time = _filled(stamp.time, "time")
    whole, added = _WHOLE.fullmatch(time) if minutes else None, None
    if reported := parse_minute(f"{whole[1]}'" if whole else time):
        minute, added = reported
        regular = end_of_minute(minute)
        ms = regular if added is None else minute * MINUTE + added
    else:
        regular = ms = parse_time(f"0{time}".replace(",", ".") if minutes and ":" not in time else time)
        if minutes and ":" not in time:
            regular = ms = ms * 60
    if with_period:
        return _Reading(stamp, parse_period(_filled(stamp.period, "period")), ms)
    # Past 90 minutes is added time, unless it is too late for that or is written as extra time's own.
    extra = regular > periods.start(3) + (periods.extra_ms if added is None else 0)
    return _Reading(stamp, min(periods.period_at(regular), 4 if extra else 2), ms)


def _is_running_clock(readings: list[_Reading], periods: Periods) -> bool:
    later = [reading for reading in readings if 1 < reading.period < SHOOT_OUT]
    restarted = next((r for r in later if not r.reaches(periods.start(r.period))), None)
    counted_on = next((r for r in later if r.ms > periods.length(r.period) + 20 * MINUTE), None)
    if restarted and counted_on:
        raise InputError(
            f"{restarted.stamp.place} ({restarted.stamp.time}) counts from the start of its period, but "
            f"{counted_on.stamp.place} ({counted_on.stamp.time}) is the match clock. Use one way, or give "
            f"--period-length if the halves are not {periods.half_ms // MINUTE} minutes"
        )
    return restarted is None


def _counts_minutes(stamps: list[Stamp], periods: Periods, report_style: bool, notices: list[Notice]) -> bool:
    """Whether bare numbers on a match clock are minutes, as in reports, rather than seconds."""
    bare = [stamp for stamp in stamps if re.fullmatch(r"[\d.,]+", stamp.time)]
    numbers = [(stamp, int(found[1])) for stamp in bare if (found := _WHOLE.fullmatch(stamp.time))]
    if not bare or len(numbers) < len(bare) or any(number > _LAST_MINUTE for _, number in numbers):
        return False
    second_half = [number for stamp, number in numbers if "2" in stamp.period]
    minutes = report_style or min(second_half, default=0) * MINUTE >= periods.half_ms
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
