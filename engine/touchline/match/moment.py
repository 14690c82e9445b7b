"""An event with all that the match state adds to it."""

from dataclasses import dataclass, replace
from typing import Literal

from touchline.match.clock import SHOOT_OUT, Clock
from touchline.match.event_types import GOALS
from touchline.match.events import Event
from touchline.match.facts import Side, other
from touchline.match.match import Score

Person = tuple[Side | None, str]


@dataclass(slots=True)
class Moment:
    event: Event
    position: int
    """See `Timeline.position`."""
    video_ms: int | None
    clock: Clock | None
    facts: dict[str, str]
    """The event's values, with whatever follows from the rest of the log, or was repaired by it."""
    score: Score | None = None
    """After the event; None where the log cannot be trusted."""
    on_pitch: frozenset[Person] = frozenset()
    """After the event. Empty without a line-up and substitutions."""
    booked: frozenset[Person] = frozenset()
    sent_off: frozenset[Person] = frozenset()
    counted: bool = True
    """False for a suggestion that has not been accepted or included, and for an event logged twice."""
    cut_ms: int = 0
    """What `elapsed` adds to the position."""
    shootout: Score | None = None
    """Kicks scored in the shoot-out, this one included; None before it, and where kicks may be missing."""
    players: tuple[int | None, int | None] = (None, None)
    """How many each side has on the pitch after the event, where that is certain."""
    ends: Literal["match", "abandoned"] | None = None
    """On the whistle after which no more is played."""
    inferred: frozenset[str] = frozenset()
    """The facts that the ranker worked out. They are said of this event, and count nowhere."""
    unsure: frozenset[str] = frozenset()
    """The roles whose name may mean several people. They are said of this event, and count nowhere."""
    repeats: int | None = None
    """The id of the event that this one logs a second time."""

    @property
    def elapsed(self) -> int:
        """See `Timeline.elapsed`."""
        return self.position + self.cut_ms

    @property
    def known(self) -> dict[str, str]:
        """The facts that a source states."""
        if not (hidden := self.inferred | self.unsure):
            return self.facts
        return {name: value for name, value in self.facts.items() if name not in hidden}

    @property
    def vouched(self) -> "Moment":
        """Without what was worked out: the form in which it may be counted."""
        if not (self.inferred or self.unsure):
            return self
        return replace(self, facts=self.known, inferred=frozenset(), unsure=frozenset())

    @property
    def type(self) -> str | None:
        return self.facts.get("type")

    @property
    def side(self) -> Side | None:
        return self.facts.get("team")  # type: ignore[return-value]

    @property
    def player(self) -> str | None:
        return self.facts.get("player") or self.facts.get("player_on")

    @property
    def in_shoot_out(self) -> bool:
        return self.clock is not None and self.clock.period == SHOOT_OUT

    @property
    def scores(self) -> bool:
        """Whether it is a goal that counts."""
        stands = self.type in GOALS and self.facts.get("outcome") != "disallowed"
        return stands and not self.in_shoot_out and self.repeats is None

    @property
    def credited(self) -> Side | None:
        """The side whose score it raises."""
        if not self.scores or self.side is None or "team" in self.inferred:
            return None
        return other(self.side) if self.type == "own_goal" else self.side
