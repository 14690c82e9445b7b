"""From a score at every step to single moments."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

STEP_MS = 2000
"""The spotter gives a score for each class at each such step."""
REACH_MS = 15_000
"""A confidence is the chance that such an event lies this near."""
FAINTEST = 0.02
"""Spots below this confidence are not kept, even to be weighed with other evidence."""
_APART = 4


def step_times(steps: int) -> np.ndarray:
    return np.arange(steps) * STEP_MS + STEP_MS // 2


def highest(scores: np.ndarray, first: int, last: int) -> np.ndarray:
    """At each step, the highest score from `first` to `last` steps later; the lowest of all past the ends."""
    margin = max(abs(first), abs(last))
    padded = np.pad(scores, margin, constant_values=scores.min())
    return sliding_window_view(padded, last - first + 1).max(axis=1)[margin + first :][: len(scores)]


def peaks(scores: np.ndarray) -> np.ndarray:
    """The steps that stand above their neighbours; of equals, the first."""
    return np.flatnonzero((scores > highest(scores, -_APART, -1)) & (scores >= highest(scores, 1, _APART)))


def logistic(log_odds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)
