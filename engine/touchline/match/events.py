"""An event: a moment, the facts known of it, and what the user decided about it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, cast

from touchline.match.clock import Clock
from touchline.match.facts import RANK, SPOKEN_CONFIDENCE, Fact, Side

Status = Literal["confirmed", "suggested", "rejected"]
EVIDENCE = "@evidence"
"""The label group of the sentences that say why an event, or its type, was suggested."""


@dataclass(frozen=True)
class Event:
    """Immutable; edit with `with_facts` or `dataclasses.replace`, then save to the library."""

    at: Clock | int
    """A match clock, or milliseconds into the video. Correcting a kick-off moves only the former."""
    facts: tuple[Fact, ...] = ()
    id: int = 0
    """0 until the library has stored it."""
    status: Status = "confirmed"
    """A rejected event counts nowhere, and stays so that importing again does not bring it back."""
    confidence: float = 1.0
    narrated: bool = True
    """False for the bulk of a feed, which is counted but gets no line."""
    labels: tuple[tuple[str, str], ...] = ()
    """(group, text) pairs from an import that are not facts."""
    origins: Mapping[str, str] = field(default_factory=dict)
    """For each imported file that holds this event, the key of its row there."""
    text: str = ""
    """Live text that was imported with it."""
    variant: int = 0
    """Each value gives another wording."""
    edited_line: str | None = None
    edited_basis: str = ""
    """`Entry.basis` when the line was edited."""
    pinned_links: tuple[int, ...] = ()
    removed_links: tuple[int, ...] = ()

    @cached_property
    def best(self) -> dict[str, Fact]:
        """For each name, the speakable fact of the highest rank; the first one wins a tie."""
        best: dict[str, Fact] = {}
        for fact in self.facts:
            held = best.get(fact.name)
            # A suggestion's type makes its draft line; its status keeps that from being published.
            drafted = fact.name == "type" and self.status != "confirmed"
            speakable = fact.confidence >= SPOKEN_CONFIDENCE or drafted
            if speakable and (held is None or RANK[fact.source] > RANK[held.source]):
                best[fact.name] = fact
        return {name: fact for name, fact in best.items() if fact.value}

    @cached_property
    def values(self) -> dict[str, str]:
        return {name: fact.value for name, fact in self.best.items()}

    @cached_property
    def worked_out(self) -> tuple[str, ...]:
        """The names of the facts that only the ranker of players gives."""
        return tuple(name for name, fact in self.best.items() if fact.source == "identity")

    @property
    def type(self) -> str | None:
        return self.values.get("type")

    @property
    def side(self) -> Side | None:
        return cast("Side | None", self.values.get("team"))

    @property
    def player(self) -> str | None:
        return self.values.get("player")

    @property
    def location(self) -> tuple[float, float] | None:
        x, _, y = self.values.get("location", "").partition(",")
        return (float(x), float(y)) if y else None

    @property
    def evidence(self) -> tuple[str, ...]:
        return tuple(text for group, text in self.labels if group == EVIDENCE)

    def with_facts(self, **values: str) -> "Event":
        """Set facts as the user; an empty string clears one."""
        kept = (fact for fact in self.facts if fact.source != "user" or fact.name not in values)
        return replace(self, facts=(*kept, *(Fact(name, value) for name, value in values.items())))


def digest(*parts: object) -> str:
    """A short fingerprint of plain values that is the same in every process."""
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest()
