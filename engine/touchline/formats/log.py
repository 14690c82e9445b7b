"""What every reader returns: a file's rows as the file states them."""

import datetime
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from touchline.errors import InputError
from touchline.match.clock import LONGEST_TIME, SHOOT_OUT, Clock
from touchline.match.events import Event
from touchline.match.match import Score
from touchline.notices import Notice

Label = tuple[str, str]
TOLD_TEAM = "@team"
"""In `Row.values`: a team guessed from text or a code. Unlike `team`, it may be neither side."""
AGAINST = "@against"
"""In `Row.values`: the event is the other team's, as in `goal conceded`."""
MARK = "@mark"
"""In `Row.values`, while a feed is being read: the part that the row plays in a moment."""
CODE, END, NOTE = "@code", "@end", "@note"
"""Label groups that start with @ keep what an export needs to give a file back as it came."""


@dataclass
class Row:
    place: str
    """Where a message sends the user: "row 4", "instance 12"."""
    at: Clock | int
    code: str = ""
    """The file's own word for the event."""
    values: dict[str, str] = field(default_factory=dict)
    """Facts by name. The team is a name, or "home" or "away"."""
    labels: list[Label] = field(default_factory=list)
    text: str = ""
    narrated: bool = True
    implied: bool = False
    """The type comes from a label, an outcome or text, so another row may log the same goal."""
    saved: Event | None = None
    """The state that one of our own exports carries beyond the facts."""
    clip: tuple[int, int] | None = None
    """The in and out points that a tagging tool gave it, on the same clock as `at`."""
    key: str = ""
    """A digest of the row as it was read, before any code mapping."""

    def __post_init__(self) -> None:
        if isinstance(self.at, Clock) and not 1 <= self.at.period <= SHOOT_OUT:
            raise InputError(f"{self.place}: the period must be 1 to {SHOOT_OUT}, not {self.at.period}")
        if not 0 <= self.ms <= LONGEST_TIME:
            raise InputError(f"{self.place}: the time is negative or beyond any match")

    @property
    def ms(self) -> int:
        return self.at.ms if isinstance(self.at, Clock) else self.at

    @property
    def period(self) -> int:
        """0 for a position in the video."""
        return self.at.period if isinstance(self.at, Clock) else 0

    @property
    def type(self) -> str:
        return self.values.get("type", "")


@dataclass(frozen=True)
class SquadRow:
    place: str
    team: str
    name: str
    number: int | None = None
    position: str | None = None
    starter: bool | None = None


@dataclass
class Log:
    format: str
    rows: list[Row] = field(default_factory=list)
    squad: list[SquadRow] = field(default_factory=list)
    home: str | None = None
    """Set only where the file says who is at home."""
    away: str | None = None
    date: datetime.date | None = None
    result: Score | None = None
    kickoffs: dict[int, int] = field(default_factory=dict)
    complete_types: frozenset[str] = frozenset()
    settings: dict[str, Any] = field(default_factory=dict)
    """Further fields of `Match`, from our own JSON."""
    notices: list[Notice] = field(default_factory=list)
    part: str = ""
    """In a file of several matches, what tells this one from the others."""


_CONTROL = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x1f\x7f-\x9f\u200b\ufeff]")
_MISSHAPEN = (KeyError, IndexError, TypeError, ValueError, AttributeError, OverflowError)


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a file or row before the message of any complaint about it."""
    try:
        yield
    except InputError as error:
        message = str(error)
        raise InputError(
            message if message.startswith(f"{place}:") else f"{place}: {message}", error.remedy
        ) from error


@contextmanager
def expecting(place: str) -> Iterator[None]:
    """Around code that walks a parsed document, whose fields may be missing or of another kind."""
    with located(place):
        try:
            yield
        except _MISSHAPEN as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else f"unexpected value ({error})"
            raise InputError(cause[:200]) from error


def text_of(value: object) -> str:
    """A document's scalar as one line of text."""
    if isinstance(value, dict | list):
        raise TypeError("a list or object stands where text belongs")
    return "" if value is None else " ".join(_CONTROL.sub(" ", str(value)).split())
