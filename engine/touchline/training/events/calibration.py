"""Turns the event model's scores into chances, and finds how sure it must be to state a thing."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from touchline.match.clock import SECOND
from touchline.perception.camera.chances import NEVER_STATED, REACH_MS, Reading
from touchline.perception.camera.model import OUTPUTS, Calibration, nearby_odds
from touchline.perception.spotter.classes import CLASSES, KINDS
from touchline.perception.spotter.peaks import logistic, peaks
from touchline.training.average_precision import hits
from touchline.training.events.corpus import Half
from touchline.training.logistic import fit_logistic

Scored = tuple[Half, np.ndarray, np.ndarray]
"""A half, its sequence, and the scores of networks that never saw it."""
_PRECISION = 0.96
"""A point above what is promised, for the luck of a sample."""
_TYPE_PRECISION = 0.98
"""Other matches' anchors were right about three points less often than these few matches'."""
_STIFF_SLOPE, _STIFF_OFFSET = 50.0, 4.0
_LEAST_SURE, _FAINTEST_ODDS = 0.8, -4


def calibrate(scored: Sequence[Scored]) -> tuple[Calibration, dict[str, float]]:
    """With the figures on these matches."""
    kinds, sides = _anchor_scales(scored)
    calibration = Calibration(_found_scales(scored), kinds, sides, {}, {})
    typed: list[tuple[str, float, bool]] = []
    found: list[tuple[str, float, bool]] = []
    for half, sequence, scores in scored:
        reading = Reading(calibration.seconds(sequence, scores), half.work.period)
        for kind, labels in KINDS.items():
            truth = half.times(*labels)
            for second in _seconds(truth, len(scores)):
                best, chance = reading.best_kind(second)
                typed.append((best, chance * reading.could_state(best, second), best == kind))
            seconds, chances = reading.peaks[kind]
            if kind not in NEVER_STATED:
                right = hits((seconds * SECOND, chances), truth, REACH_MS)
                found += [(kind, chance, hit) for chance, hit in zip(chances, right, strict=True)]
    sure_type = _sure_from(typed, _TYPE_PRECISION)
    stated = [right for kind, chance, right in typed if chance >= sure_type[kind]]
    shares = {"type right": [row[2] for row in typed], "stated, right": stated}
    figures = {name: sum(rights) / max(len(rights), 1) for name, rights in shares.items()}
    figures["stated"] = len(stated) / len(typed)
    rounded = {name: round(100 * value, 1) for name, value in figures.items()}
    return replace(calibration, sure_type=sure_type, sure_event=_sure_from(found, _PRECISION)), rounded


def _seconds(times: np.ndarray, length: int) -> list[int]:
    return [second for second in np.round(times / SECOND).astype(int).tolist() if second < length]


def _found_scales(scored: Sequence[Scored]) -> list[list[float]]:
    """A rare class leans on what holds for all of them."""
    rows: list[list[np.ndarray]] = [[] for _ in CLASSES]
    for half, _, scores in scored:
        for own, labels, odds in zip(
            rows, CLASSES.values(), nearby_odds(scores[:, : OUTPUTS[0]]).T, strict=True
        ):
            seconds = [second for second in peaks(odds) if odds[second] > _FAINTEST_ODDS]
            right = hits((np.array(seconds) * SECOND, odds[seconds]), half.times(*labels), REACH_MS)
            own.append(np.column_stack([odds[seconds], np.ones(len(seconds)), right]))
    tables = [np.concatenate(own) for own in rows]
    every = np.concatenate(tables)
    shared = fit_logistic(every[:, :2], every[:, 2], 1.0)
    return [fit_logistic(table[:, :2], table[:, 2], 40.0, shared).round(3).tolist() for table in tables]


def _anchor_scales(scored: Sequence[Scored]) -> tuple[float, list[float]]:
    first, last = np.cumsum(OUTPUTS)[:2]
    anchors, sides = [], [[0.0] for _ in KINDS]
    for half, _, scores in scored:
        home_right = half.home_attacks_right
        for column, labels in enumerate(KINDS.values()):
            for event in half.events:
                if event.label in labels and (second := round(event.ms / SECOND)) < len(scores):
                    anchors.append(scores[second, first:last] - scores[second, first + column])
                    if event.team in ("home", "away"):
                        right = (event.team == "home") == home_right
                        sides[column].append(scores[second, last + column] * (1 if right else -1))
    scale = min(
        np.arange(0.5, 1.5, 0.02), key=lambda s: np.log(np.exp(s * np.array(anchors)).sum(axis=1)).mean()
    )
    scales = [fit_logistic(np.array(own)[:, None], np.ones(len(own)), 5.0)[0] for own in sides]
    return round(float(scale), 2), np.round(scales, 3).tolist()


def _sure_from(judged: Sequence[tuple[str, float, bool]], precision: float) -> dict[str, float]:
    """For each type, the chance from which it may be stated, so that enough of all that is stated is right.

    Near certainty the model is too bold with some types and too shy with others, so each has an offset.
    """
    kept = [row for row in judged if row[1] >= _LEAST_SURE]
    chances, right = np.array([row[1:] for row in kept]).reshape(-1, 2).T
    odds = np.log(chances / (1.0001 - chances))
    inputs = np.column_stack(
        [odds, np.ones(len(kept)), *([row[0] == kind for row in kept] for kind in KINDS)]
    )
    slope, offset, *own = weights = fit_logistic(
        inputs,
        right,
        np.array([_STIFF_SLOPE, 0.1, *[_STIFF_OFFSET] * len(KINDS)]),
        np.eye(inputs.shape[1])[0],
    )
    order = np.argsort(-(scores := inputs @ weights))
    good = np.flatnonzero(right[order].cumsum() >= precision * np.arange(1, len(kept) + 1))
    least = (
        logistic((scores[order[good[-1]]] - offset - np.array(own)) / slope)
        if len(good)
        else np.ones(len(KINDS))
    )
    return dict(zip(KINDS, least.clip(_LEAST_SURE).round(3).tolist(), strict=True))
