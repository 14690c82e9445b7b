"""The parts of a question, as the parser finds them."""

import datetime
import re
from dataclasses import dataclass, field
from typing import Literal

from touchline.errors import InputError
from touchline.formats.dates import MONTH, MONTHS, month_span, read_date
from touchline.statistics.limits import Limit
from touchline.statistics.questions import NotUnderstood, Refused
from touchline.statistics.tokens import Token

DAY = datetime.timedelta(days=1)


@dataclass
class Anchor:
    """A match that marks one end of the span: `before their home match against Eastbrook`."""

    relation: str
    date: datetime.date | None
    teams: list[frozenset[str]]
    venue: str | None
    competition: str | None


@dataclass
class Parts:
    rest: list[Token] = field(default_factory=list)
    """What is asked for; the other fields say of whom and over which matches."""
    team: str | None = None
    players: frozenset[str] = frozenset()
    opponent: str | None = None
    competition: str | None = None
    season: str | None = None
    relative_season: str | None = None
    since: datetime.date | None = None
    before: datetime.date | None = None
    anchor: Anchor | None = None
    venue: str | None = None
    last: int | None = None
    first: int | None = None
    pick: str | None = None
    """`first` or `last`, said of an event."""
    top: int | None = None
    result: str | None = None
    limits: tuple[Limit, ...] = ()
    split: tuple[Limit, ...] | str = ()
    whose: Literal["own", "opponents", "both"] = "own"
    pair: tuple[str, ...] = ()
    """The teams of a fixture, when it is not yet known which the player is in."""
    compared: list[frozenset[str]] = field(default_factory=list)
    """The players named after the first."""
    subject_acts: bool = False
    """As in `who did we play`, and not in `who played for us`."""
    latest_season: str | None = None

    def set(self, name: str, value: object) -> None:
        if getattr(self, name) not in (None, frozenset(), (), value):
            what = {"since": "start", "before": "end", "players": "player"}.get(name, name)
            raise NotUnderstood(f"the question gives more than one {what}")
        setattr(self, name, value)

    def bound(self, relation: str, first: datetime.date, last: datetime.date) -> None:
        if relation in ("since", "from", "after", "in"):
            self.set("since", last + DAY if relation == "after" else first)
        if relation in ("before", "until", "through", "by", "in"):
            self.set("before", first if relation == "before" else last + DAY)

    def span(self, token: Token) -> tuple[datetime.date, datetime.date]:
        """The first and last day of a date, month or year. The season supplies a missing year."""
        text, season = token.text, self.season or self.latest_season
        if token.kind == "year":
            return month_span(int(text), 1)[0], month_span(int(text), 12)[1]
        try:
            if token.kind == "date":
                return (read_date(text),) * 2
            named = re.search(MONTH, text)
            month, year = MONTHS[named[0].rstrip(".") if named else ""], re.search(r"\d{4}", text)
            if not (year or season):
                raise InputError(f"{text!r} needs a year")
            number = int(year[0]) if year else int(str(season)[:4]) + (month < 7 and "-" in str(season))
            return (
                month_span(number, month) if token.kind == "month" else (read_date(f"{text} {number}"),) * 2
            )
        except (InputError, ValueError) as error:
            raise Refused(str(error)) from error
