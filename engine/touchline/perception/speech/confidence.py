"""What a peak's confidence rests on: its own score, the talk of such an event, and the order of play."""

import numpy as np

from touchline.perception.speech.words import Heard
from touchline.perception.spotter.classes import CLASSES
from touchline.perception.spotter.peaks import highest, logistic, peaks

OWN_SIZE = 9
_BLUR = np.array([4, 5, 6, 5, 4]) / 24
_TALK_SPANS = ((-60, -16), (-15, -4), (-3, 15), (16, 60))
_ORDER_SPANS = ((-50, -15), (-14, -3), (-2, 2), (3, 14), (15, 50))
"""Spans are in steps from the peak."""
_TALK = {
    "goal": ("goal_shout", "goal_praise", "scored", "scoreline", "celebration"),
    "corner": ("corner",),
    "foul": ("foul",),
    "yellow_card": ("yellow", "card"),
    "substitution": ("replacement", "change", "coming_on", "going_off"),
    "offside": ("offside",),
    "penalty": ("penalty", "penalty_given"),
    "on_target": ("save",),
    "off_target": ("wide",),
    "throw_in": ("throw_in",),
    "goal_kick": ("goal_kick",),
    **dict.fromkeys(("free_kick", "direct_free_kick", "indirect_free_kick"), ("free_kick", "wall")),
    **dict.fromkeys(("red_card", "straight_red", "second_yellow"), ("red",)),
}
"""The cues that name each class. A penalty is too rare for the network to learn how long it is talked of."""


def peak_inputs(scores: np.ndarray, heard: Heard) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each class, the steps of its peaks and a row for each.

    A row holds the class's own measures, the first of which ranks the peaks, and then every class's highest
    chance in each span around it.
    """
    chances = logistic(scores)
    around = np.stack([highest(column, *span) for column in chances.T for span in _ORDER_SPANS], axis=1)
    found = []
    for name, own in zip(CLASSES, chances.T, strict=True):
        level = np.log(np.convolve(np.pad(own, 2), _BLUR, "valid") + 1e-6) + 3
        steps = peaks(level)
        talk = talk_of(name, heard)
        measures = [
            level[steps],
            np.ones(len(steps)),
            np.log(_totals(own, steps, -7, 7) + 1e-6) - level[steps],
            *(np.maximum(highest(level, *span) - level, 0)[steps] for span in ((-12, -1), (1, 12))),
            *(np.log1p(_totals(talk, steps, *span)) for span in _TALK_SPANS),
        ]
        found.append((steps, np.column_stack([*measures, np.sqrt(around[steps])]).astype(np.float32)))
    return found


def talk_of(name: str, heard: Heard) -> np.ndarray:
    """Whether a class is named, at each step."""
    return sum((heard.cues[cue] for cue in _TALK.get(name, ())), np.zeros(len(heard.signs))) > 0


def _totals(values: np.ndarray, steps: np.ndarray, first: int, last: int) -> np.ndarray:
    running = np.concatenate([[0], np.cumsum(values, dtype=np.float64)])
    return running[(steps + last + 1).clip(0, len(values))] - running[(steps + first).clip(0, len(values))]
