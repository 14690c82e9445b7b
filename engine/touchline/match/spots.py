"""A moment at which some evidence speaks for an event."""

import math
from dataclasses import dataclass

from touchline.match.clock import Clock


@dataclass(frozen=True, slots=True)
class Spot:
    at: Clock | int
    kind: str
    """An event type; empty where the evidence says only that something happened."""
    confidence: float
    evidence: tuple[str, ...] = ()
    outcome: tuple[str, float] | None = None
    """A shot's likelier outcome, with its share of the chance."""
    measured: float = 0.0
    """The event model's own chance, before any weight that was set by hand."""


def shifted(chance: float, log_odds: float) -> float:
    """A probability after evidence of this weight."""
    raised = chance * math.exp(log_odds)
    return raised / (raised + 1 - chance)
