"""Match time. All durations and positions are integer milliseconds."""

import re
from dataclasses import dataclass

from touchline.errors import InputError

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
LONGEST_TIME = 100 * HOUR
SHOOT_OUT = 5
"""Periods are 1 and 2 for the halves, 3 and 4 for extra time, and this for a shoot-out."""

_NUMBER = r"\d{1,9}(?:[.,]\d{1,18})?"
_COLONS = re.compile(rf"(?:(?:(\d{{1,3}}):)?(\d{{1,4}}):)?({_NUMBER})")
_UNITS = re.compile(
    rf"(?:(\d{{1,3}})\s*h)?\s*(?:(\d{{1,4}})\s*(?:min|m|['′’]))?\s*(?:({_NUMBER})\s*(?:sec|s|\"|″|'')?)?"
)
_ADDED = re.compile(r"(\d{1,3})(?::00|['′’])? ?\+ ?(\d{1,2})(?::([0-5]\d)|['′’])?")
_MINUTE = re.compile(r"(\d{1,3}) ?(?:['′’]|min|m)", re.IGNORECASE)


@dataclass(frozen=True, order=True, slots=True)
class Clock:
    """A moment of the match: a period, and the time since that period began."""

    period: int
    ms: int


@dataclass(frozen=True, slots=True)
class Periods:
    """How long the periods are meant to last."""

    half_ms: int = 45 * MINUTE
    extra_ms: int = 15 * MINUTE

    def length(self, period: int) -> int:
        if period >= SHOOT_OUT:
            return 0
        return self.half_ms if period <= 2 else self.extra_ms

    def start(self, period: int) -> int:
        """What the stadium clock shows as the period begins."""
        return sum(self.length(earlier) for earlier in range(1, period))

    def display(self, clock: Clock) -> str:
        """The clock as broadcasters show it: `67:12`, or `45+1:30` in added time."""
        start, length = self.start(clock.period), self.length(clock.period)
        if clock.period == SHOOT_OUT:
            return f"Pens {format_time(clock.ms)}"
        if clock.ms >= length + SECOND:
            minutes, seconds = divmod((clock.ms - length) // SECOND, 60)
            return f"{(start + length) // MINUTE}+{minutes}:{seconds:02}"
        minutes, seconds = divmod((start + clock.ms) // SECOND, 60)
        return f"{minutes}:{seconds:02}"

    def minute(self, clock: Clock) -> int | None:
        """The minute as reports count it (0:30 is the 1st), or None in added time."""
        if clock.ms >= self.length(clock.period):
            return None
        return (self.start(clock.period) + clock.ms) // MINUTE + 1

    def period_at(self, shown_ms: int) -> int:
        """The period of play in which the stadium clock shows this, added time aside."""
        return max(period for period in range(1, SHOOT_OUT) if self.start(period) <= shown_ms)


def parse_minute(text: str) -> tuple[int, int | None] | None:
    """`67'` or `45+2:10` as the minute and the added time, if any. None for other text."""
    if added := _ADDED.fullmatch(text.strip()):
        return int(added[1]), int(added[2]) * MINUTE + int(added[3] or 0) * SECOND
    whole = _MINUTE.fullmatch(text.strip())
    return (int(whole[1]), None) if whole else None


def end_of_minute(minute: int) -> int:
    """Reports count 22:00 to 22:59 as the 23rd minute; by its end the event has surely happened."""
    return max(0, minute * MINUTE - 1)


def parse_time(text: str) -> int:
    """Read `754.2` (seconds), `12:34.2`, `1:02:03`, `12m34s` or `12'` as milliseconds."""
    typed = text.strip().lower()
    found = _COLONS.fullmatch(typed) or _UNITS.fullmatch(typed)
    if not typed or not found:
        raise InputError(f"{text!r} is not a time; write it as 12:34, 1:02:03 or seconds")
    hours, minutes = int(found[1] or 0), int(found[2] or 0)
    seconds = float((found[3] or "0").replace(",", "."))
    if (found[2] and seconds >= 60) or (found[1] and minutes >= 60):
        raise InputError(f"{text!r} is not a time: a part of it is 60 or more")
    total = hours * HOUR + minutes * MINUTE + round(seconds * SECOND)
    if total > LONGEST_TIME:
        raise InputError(f"{text!r} is more than {LONGEST_TIME // HOUR} hours")
    return total


def format_time(ms: int) -> str:
    """A position in a video: `12:34` or `1:02:03`."""
    if ms < 0:
        return f"-{format_time(-ms)}"
    minutes, seconds = divmod(ms // SECOND, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
