"""Average precision of spotted moments."""

from collections.abc import Sequence

import numpy as np

from touchline.match.clock import SECOND

Found = tuple[np.ndarray, np.ndarray]
"""The times and scores of one class in one half."""


def hits(found: Found, truth: np.ndarray, reach_ms: float) -> np.ndarray:
    """Which spots are right. The surest goes first and takes the nearest event that is still free."""
    times, scores = found
    truth = np.sort(truth)
    firsts, lasts = (
        np.searchsorted(truth, times - reach_ms),
        np.searchsorted(truth, times + reach_ms, "right"),
    )
    right, taken = np.zeros(len(times), bool), set[int]()
    near = np.flatnonzero(firsts < lasts)
    for index in near[np.argsort(-scores[near], kind="stable")]:
        free = [
            (abs(truth[i] - times[index]), i) for i in range(firsts[index], lasts[index]) if i not in taken
        ]
        if free:
            right[index] = True
            taken.add(min(free)[1])
    return right


def ranked_hits(found: Sequence[Found], truths: Sequence[np.ndarray], reach_ms: float) -> np.ndarray:
    right = np.concatenate([hits(*pair, reach_ms) for pair in zip(found, truths, strict=True)])
    return right[np.argsort(-np.concatenate([scores for _, scores in found]), kind="stable")]


def average_precision(found: Sequence[Found], truths: Sequence[np.ndarray], reach_ms: float) -> float:
    """The mean, over all true events, of the precision at which each is found; not interpolated."""
    right = ranked_hits(found, truths, reach_ms)
    precision = np.cumsum(right) / np.arange(1, len(right) + 1)
    return float(precision[right].sum() / max(sum(map(len, truths)), 1))


def soccernet_average(
    found: Sequence[Found], truths: Sequence[np.ndarray], windows_s: Sequence[int]
) -> float:
    """One class's share of SoccerNet's average-mAP: its AP at each window's width, by the trapezoid rule."""
    values = [_soccernet_precision(found, truths, width * SECOND / 2) for width in windows_s]
    return float(np.trapezoid(values) / (len(values) - 1))


def _soccernet_precision(found: Sequence[Found], truths: Sequence[np.ndarray], reach_ms: float) -> float:
    """Each event in turn takes the surest free spot. The curve has 200 thresholds, read at 11 recalls."""
    right = []
    for (times, scores), truth in zip(found, truths, strict=True):
        free = scores.astype(float)
        for ms in np.sort(truth):
            near = np.where(np.abs(times - ms) <= reach_ms, free, -1)
            if len(near) and near.max() >= 0:
                right.append(near.max())
                free[near.argmax()] = -1
    thresholds, every = np.linspace(0, 1, 200), np.concatenate([scores for _, scores in found])
    correct, spotted = (len(some) - np.searchsorted(np.sort(some), thresholds) for some in (right, every))
    precision, recall = correct / np.maximum(spotted, 1), correct / max(sum(map(len, truths)), 1)
    return float(np.mean([precision[recall >= tenths / 10].max(initial=0) for tenths in range(11)]))
