"""How well a reasoner does on events whose player is known, and how far it can be trusted."""

import json
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from touchline.errors import ModelError
from touchline.match.facts import SPOKEN_CONFIDENCE
from touchline.runtime.chat import Reply

RECORD = "reasoner.json"
"""In a trained folder: its recipe, its scores, and the events that it learned from."""
_Z = 1.645


@dataclass(frozen=True)
class Outcome:
    score: float
    right: bool
    in_top_three: bool
    right_team: bool


def outcome_of(reply: Reply, answer: str | None, teammates: Collection[str]) -> Outcome:
    first, *others = reply.scores
    return Outcome(reply.scores[first], first == answer, answer in (first, *others[:2]), first in teammates)


def figures(outcomes: Sequence[Outcome]) -> dict[str, float]:
    def percent(count: int) -> float:
        return round(100 * count / max(1, len(outcomes)), 1)

    return {
        "events": len(outcomes),
        "Player@1": percent(sum(outcome.right for outcome in outcomes)),
        "Player@3": percent(sum(outcome.in_top_three for outcome in outcomes)),
        "Team": percent(sum(outcome.right_team for outcome in outcomes)),
    }


def trusted_from(outcomes: Sequence[Outcome]) -> tuple[float, float] | None:
    """The lowest score at which names may be spoken, and the precision from there up.

    The threshold is picked on these same events, so the precision is the lower end of Wilson's interval:
    it takes 52 right answers with no mistake to reach 95%.
    """
    ranked = sorted(outcomes, key=lambda outcome: -outcome.score)
    found, right = None, 0
    for count, outcome in enumerate(ranked, 1):
        right += outcome.right
        ends_a_tie = count == len(ranked) or ranked[count].score < outcome.score
        if ends_a_tie and (precision := _wilson_floor(right, count)) >= SPOKEN_CONFIDENCE:
            found = outcome.score, precision
    return found


def _wilson_floor(right: int, count: int) -> float:
    spread = _Z * math.sqrt(right * (count - right) / count + _Z**2 / 4)
    return (right + _Z**2 / 2 - spread) / (count + _Z**2)


def training_record(folder: Path | None) -> dict[str, Any]:
    """Empty for a model that Touchline did not train."""
    if folder is None or not (folder / RECORD).is_file():
        return {}
    try:
        return dict(json.loads((folder / RECORD).read_text("utf-8")))
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(f"{folder / RECORD}: cannot be read: {error}") from error
