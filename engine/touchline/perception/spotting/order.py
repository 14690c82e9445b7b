"""The order of play: a peak's confidence, from its own score and from what is scored around it."""

import numpy as np

from touchline.perception.spotting.peaks import highest, logistic, peaks

SPANS = ((-50, -15), (-14, -3), (-2, 2), (3, 14), (15, 50))
"""In steps from the peak."""
OWN_SIZE = 6


def peak_inputs(scores: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each class, the steps of its peaks, and a row for each: its own measures, then every class's
    highest chance in each span."""
    chances = logistic(scores)
    around = np.stack([highest(column, *span) for column in chances.T for span in SPANS], axis=1)
    found = []
    for column, own in zip(scores.T, chances.T, strict=True):
        steps = peaks(column)
        nearby = np.convolve(np.pad(own, 7), np.ones(15), "valid")[steps]
        rivals = (
            np.maximum(highest(column, *span)[steps] - column[steps], 0)
            for span in ((-12, -1), (1, 12), (-45, -1))
        )
        measures = [np.ones(len(steps)), column[steps], np.log(nearby + 1e-6), *rivals]
        found.append((steps, np.column_stack([*measures, np.sqrt(around[steps])])))
    return found
