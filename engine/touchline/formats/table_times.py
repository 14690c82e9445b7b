"""The time and the clip of each line of a table."""

import re
from contextlib import suppress

from touchline.errors import InputError
from touchline.formats.log import Log, located
from touchline.formats.row_flags import is_shoot_out
from touchline.formats.table import Table
from touchline.formats.table_columns import Columns, period_word
from touchline.formats.times import Stamp, parse_period, read_times
from touchline.match.clock import MINUTE, SECOND, SHOOT_OUT, Clock, Periods, parse_time
from touchline.match.names import name_words, squash

_IN_VIDEO = ("ms", "start")
"""A tagging tool's positions are in its video, whichever half a row belongs to."""


def whole(text: str) -> str:
    """Without the `.0` that a column of numbers gains once it has a gap."""
    return text[:-2] if re.fullmatch(r"\d+[.,]0", text) else text


def time_roles(columns: Columns) -> set[str]:
    """The roles that `times_of` uses up."""
    role = columns.time or ""
    if role in ("video_s", "clock_s"):
        return {"video_s", "clock_s", "period"}
    in_video = role in _IN_VIDEO or "video" in squash(columns.heading(role))
    return {role, *(() if in_video else ("period",)), *(("second", "extra") if role == "minute" else ())}


def times_of(table: Table, columns: Columns, periods: Periods, log: Log, half: str) -> list[Clock | int]:
    role, used = columns.time or "", time_roles(columns)
    stated = columns.dialect and "period" in columns.at and (role == "time" or "second" in columns.at)
    if "clock_s" in used or (stated and "period" in used):
        exact = []
        for place, cells in table.lines:
            with located(place):
                exact.append(_exact_time(columns, cells, periods))
        return exact
    stamps: list[Stamp] = []
    for place, cells in table.lines:
        time = columns.cell(cells, role)
        period = period_word(columns.cell(cells, "period")) if "period" in used else ""
        if role == "ms":
            time = _from_milliseconds(time)
        elif role == "minute" and whole(time).isdecimal():
            second, extra = (whole(columns.cell(cells, name)).lstrip("+") for name in ("second", "extra"))
            time = (
                f"{whole(time)}+{extra}"
                if extra.strip("0")
                else f"{whole(time)}:{second}"
                if second
                else time
            )
        elif not time and stamps and (period == str(SHOOT_OUT) or any(map(is_shoot_out, cells))):
            time = stamps[-1].time  # The kicks of a shoot-out have an order, and no minute.
        stamps.append(
            Stamp(place, time, period or half, columns.cell(cells, "type"), columns.cell(cells, "team"))
        )
    seconds = role in (*_IN_VIDEO, "second") or name_words(columns.heading(role))[-1:] in (
        ("s",),
        ("sec",),
        ("seconds",),
    )
    return read_times(
        stamps, periods, log.notices, clock=role == "clock", minutes=role == "minute", seconds=seconds,
        settings=log.settings,
    )  # fmt: skip


def clip_of(columns: Columns, cells: list[str], at: Clock | int) -> tuple[int, int] | None:
    if isinstance(at, int):
        end, duration = columns.cell(cells, "end"), columns.cell(cells, "duration")
        with suppress(InputError):
            if columns.time == "ms":
                end, duration = _from_milliseconds(end), _from_milliseconds(duration)
            if end or (duration and columns.time in _IN_VIDEO):
                return at, parse_time(end) if end else at + parse_time(duration)
    return None


def _from_milliseconds(text: str) -> str:
    """As a time with colons, which no later rule can take for anything else."""
    found = re.fullmatch(r"(\d{1,3}(?:[.,' ]\d{3}){1,3}|\d{1,12})(?:[.,]\d+)?", text)
    if not found:
        return text
    minutes, ms = divmod(int(re.sub(r"\D", "", found[1])), MINUTE)
    return f"{minutes}:{ms / SECOND:06.3f}"


def _exact_time(columns: Columns, cells: list[str], periods: Periods) -> Clock | int:
    """Our own export and a provider's table leave nothing to work out."""
    if position := columns.cell(cells, "video_s"):
        return parse_time(position)
    period = parse_period(period_word(columns.cell(cells, "period")))
    if columns.time != "minute":
        return Clock(period, parse_time(columns.cell(cells, "clock_s") or columns.cell(cells, "time")))
    shown = parse_time(columns.cell(cells, "minute")) * 60 + parse_time(columns.cell(cells, "second") or "0")
    return Clock(period, max(0, shown - periods.start(3 if period == SHOOT_OUT else period)))
