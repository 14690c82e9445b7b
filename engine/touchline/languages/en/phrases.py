"""Counts, times and positions in words. They fill slots, and are never generated."""

import re

from touchline.match.clock import MINUTE, SECOND, Periods
from touchline.match.facts import Side
from touchline.match.match import Match
from touchline.match.state import Moment

NEAR_MS = 15 * MINUTE
_MOMENTS_MS = 45 * SECOND
_NUMBERS = "two three four five six seven eight nine ten".split()  # noqa: SIM905
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_ADDED_TIME = {1: "in first-half added time", 2: "in second-half added time"}


def ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"


def spoken_position(position: str | None) -> str | None:
    """None for a code such as `CB`. Feeds that write "center" get the commentary's spelling."""
    return position.lower().replace("center", "centre") if position and len(position) > 3 else None


def in_words(number: int) -> str:
    return ("no", "one", *_NUMBERS)[number] if number <= 10 else str(number)


def amount(number: int, noun: str) -> str:
    """`a goal`, `two goals`."""
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}" if number == 1 else f"{in_words(number)} {noun}s"


def playing_gap(earlier: Moment, later: Moment) -> int | None:
    """The time between two moments, unless a break lies between them."""
    periods = [moment.clock and moment.clock.period for moment in (earlier, later)]
    return later.elapsed - earlier.elapsed if periods[0] == periods[1] else None


def gap_in_words(earlier: Moment, later: Moment) -> str | None:
    """`moments` or `four minutes`; None if they are far apart."""
    gap = playing_gap(earlier, later)
    if gap is None or gap > NEAR_MS:
        return None
    if gap < _MOMENTS_MS:
        return "moments"
    minutes = (gap + MINUTE // 2) // MINUTE
    if minutes == 1:
        return "a minute"
    return f"{in_words(minutes)} minutes"


def when(earlier: Moment, later: Moment, periods: Periods) -> str:
    if gap := gap_in_words(earlier, later):
        return f"{gap} earlier"
    return at_minute(earlier, periods)


def at_minute(earlier: Moment, periods: Periods) -> str:
    if earlier.clock is None:
        return "earlier"
    if minute := periods.minute(earlier.clock):
        return f"in the {ordinal(minute)} minute"
    return _ADDED_TIME.get(earlier.clock.period, "in extra time")


def team_name(match: Match, side: Side) -> str:
    return match.team(side) or f"the {side} side"


def spoken_name(name: str) -> str:
    """A bare shirt number reads as one."""
    number = re.fullmatch(r"#?(\d{1,2})", name)
    return f"the number {number[1]}" if number else name


def type_label(kind: str | None) -> str:
    """An event type in running text."""
    if kind is None:
        return "marked moment"
    special = {"kickoff": "kick-off", "throw_in": "throw-in", "period_end": "end of the period"}
    return special.get(kind, kind.replace("_", " "))
