"""Turns a probability into the precision that was measured for answers at least that probable."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from touchline.match.event_types import CARDS
from touchline.match.state import Moment
from touchline.players.subject import names_its_player

CALIBRATION_FILE = "calibration.json"
_CUTS = np.round(np.arange(0.05, 0.999, 0.005), 3)
_CAUTION = 1.28
"""Standard errors by which a measured precision is lowered: a one-sided 90% bound."""
_STOPPAGES = CARDS | {"goal", "injury", "free_kick", "penalty", "corner"}
_OPEN_PLAY = frozenset({"shot", "foul", "offside", "cross", "pass", "dribble"})


def table_name(answer: str, moment: Moment) -> str:
    """Where the precision of a `player` or `team` is kept; empty for events too rare to be measured.

    While play is stopped, commentators dwell on one person, so the same probability is worth more.
    """
    phase = "stoppage" if moment.type in _STOPPAGES else "open play" if moment.type in _OPEN_PLAY else None
    return f"{answer}, {phase}" if phase and (answer == "team" or names_its_player(moment.event.text)) else ""


@dataclass(frozen=True)
class Precision:
    least: list[float]
    """Rising probabilities."""
    precision: list[float]

    @classmethod
    def measured(cls, probabilities: np.ndarray, right: np.ndarray) -> "Precision":
        above = probabilities >= _CUTS[:, None]
        count = np.maximum(above.sum(1), 1)
        share, spread = (above & right).sum(1) / count, _CAUTION**2 / count
        wilson = (share + spread / 2 - np.sqrt(spread * share * (1 - share) + spread**2 / 4)) / (1 + spread)
        return cls(_CUTS.tolist(), np.maximum.accumulate(wilson).round(3).tolist())

    def at(self, probability: float) -> float:
        index = int(np.searchsorted(self.least, probability, side="right"))
        return self.precision[index - 1] if index else 0.0


@cache
def load_calibration(folder: Path) -> dict[str, Precision]:
    """By `table_name`."""
    stored = json.loads((folder / CALIBRATION_FILE).read_bytes())
    return {name: Precision(**table) for name, table in stored.items()}
