"""The values that fill a wording's slots. They belong to no language until a wordbook says them."""

import re
from dataclasses import dataclass

from touchline.languages import language_file
from touchline.match.clock import MINUTE, SECOND, Periods
from touchline.match.facts import Side
from touchline.match.match import Match
from touchline.match.state import Moment

NEAR_MS = 15 * MINUTE
_MOMENTS_MS = 45 * SECOND
_ADDED_TIME = {1: "in_first_added_time", 2: "in_second_added_time"}
FORMED_SLOT = re.compile(r"\[([A-Z_]+)(?::(\w+))?\]")
"""`[TEAM]`, or `[TEAM:dat]` for one of the forms that a language gives its phrases and numbers."""


@dataclass(frozen=True)
class Number:
    """`two`."""

    value: int


@dataclass(frozen=True)
class Nth:
    """`second`."""

    value: int


@dataclass(init=False, unsafe_hash=True)
class Phrase:
    """An entry of `phrases.toml` or `fragments.toml`. Its slot `n` chooses between singular and plural."""

    key: str
    slots: tuple[tuple[str, "Value"], ...]

    def __init__(self, key: str, /, **slots: "Value") -> None:
        self.key, self.slots = key, tuple(slots.items())


Value = str | Number | Nth | Phrase | tuple["Value", ...]
"""Text is said as it stands, and a tuple as a list."""


def slot_of(name: str) -> str:
    return f"[{name.upper()}]"


def slots_in(wording: str) -> list[str]:
    return [slot_of(name) for name, _ in FORMED_SLOT.findall(wording)]


def team(match: Match, side: Side) -> Value:
    name = match.team(side)
    countries: dict[str, str] = language_file("language", match.language).get("teams", {})
    return countries.get(name, name) if name else Phrase(f"{side}_side")


def person(name: str) -> Value:
    """A bare shirt number reads as one."""
    number = re.fullmatch(r"#?(\d{1,2})", name)
    return Phrase("shirt", number=number[1]) if number else name


def amount(number: int, noun: str) -> Phrase:
    """`a goal`, `two goals`."""
    return Phrase(noun, n=Number(number))


def event_label(kind: str | None) -> Value:
    """An event type in running text. The user's own types are not translated."""
    key = f"type_{(kind or 'anchor').replace(' ', '_')}"
    return Phrase(key) if key in language_file("phrases") else str(kind).replace("_", " ")


def playing_gap(earlier: Moment, later: Moment) -> int | None:
    """The time between two moments, unless a break lies between them."""
    periods = [moment.clock and moment.clock.period for moment in (earlier, later)]
    return later.elapsed - earlier.elapsed if periods[0] == periods[1] else None


def gap(earlier: Moment, later: Moment) -> Phrase | None:
    """`moments` or `four minutes`; None if they are far apart."""
    between = playing_gap(earlier, later)
    if between is None or between > NEAR_MS:
        return None
    return Phrase("moments") if between < _MOMENTS_MS else amount((between + MINUTE // 2) // MINUTE, "minute")


def when(earlier: Moment, later: Moment, periods: Periods) -> Phrase:
    between = gap(earlier, later)
    return Phrase("gap_earlier", gap=between) if between else at_minute(earlier, periods)


def at_minute(moment: Moment, periods: Periods) -> Phrase:
    if moment.clock is None:
        return Phrase("earlier")
    if minute := periods.minute(moment.clock):
        return Phrase("in_minute", minute=Nth(minute))
    return Phrase(_ADDED_TIME.get(moment.clock.period, "in_extra_time"))
