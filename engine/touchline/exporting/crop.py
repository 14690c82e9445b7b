"""Where a narrow crop looks, so that it follows the play as a camera operator would."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from touchline.match.clock import SECOND
from touchline.match.tracks import STEP_MS, Sight

_SLACK = 0.3
"""How far from the crop's centre the ball may stray, in crop widths."""
_EASES_S = 1.2, 0.8, 0.6, 0.4, 0.3, 0.25
_FINE_MS = 40
_SURE = 0.5
"""A ball that scores less is often a boot or a logo. It is followed only where most are as faint."""


@dataclass(frozen=True)
class Aim:
    """Places are shares of the picture's width."""

    ms: int
    play: float = 0.5
    ball: float = 0.5
    score: float = 0
    """The ball's; 0 where none was seen."""
    cut: bool = False

    @property
    def x(self) -> float:
        return self.ball if self.score >= _SURE else self.play


def aim_of(sight: Sight) -> Aim:
    """The play is between the players and the picture's centre, where a camera operator keeps it."""
    feet = [person.feet[0] for person in sight.people]
    play = (float(np.median(feet)) + 0.5) / 2 if feet else 0.5
    ball, score = (sight.ball.point[0], sight.ball.score) if sight.ball else (0.5, 0.0)
    return Aim(sight.ms, play, ball, score, sight.motion is None)


class Pan:
    def __init__(self, aims: Sequence[Aim], width: float) -> None:
        """`width` is the crop's share of the picture. With no aims it stays in the middle."""
        cuts = [n for n, aim in enumerate(aims) if n and aim.cut and abs(aim.x - aims[n - 1].x) > width / 2]
        shots = [
            _eased(aims[start:stop], width)
            for start, stop in zip([0, *cuts], [*cuts, None], strict=True)
            if aims
        ]
        self._path = np.hstack(shots or [np.array([[0], [0.5]])])
        self._width = width

    def at(self, ms: float) -> float:
        """The crop's centre."""
        return float(np.clip(np.interp(ms, *self._path), self._width / 2, 1 - self._width / 2))


def _eased(aims: Sequence[Aim], width: float) -> np.ndarray:
    """Times and centres: as slow a pan as keeps the ball in. It may look ahead, which no operator can."""
    times, xs, balls, scores = np.array([(aim.ms, aim.play, aim.ball, aim.score) for aim in aims], float).T
    seen = scores > 0
    if seen.any():
        seen = scores >= min(_SURE, float(np.median(scores[seen])))
        # A ball that is hidden for a moment is still about where it was.
        ball_times, balls = times[seen], _without_spikes(balls[seen])
        after = np.searchsorted(ball_times, times).clip(0, len(ball_times) - 1)
        since = np.minimum(np.abs(ball_times[after] - times), np.abs(ball_times[(after - 1).clip(0)] - times))
        trust = np.clip(2 - since / SECOND, 0, 1)
        xs = trust * np.interp(times, ball_times, balls) + (1 - trust) * xs
    fine = np.arange(times[0] - STEP_MS / 2 + 1, times[-1] + STEP_MS / 2, _FINE_MS)
    wanted, slack = np.interp(fine, times, xs), _SLACK * width / np.interp(fine, times, seen).clip(0.5)
    path = wanted
    for ease_s in _EASES_S:
        path = _blurred(np.clip(path, wanted - slack, wanted + slack), ease_s * SECOND / _FINE_MS)
    return np.stack([fine, path])


def _without_spikes(values: np.ndarray) -> np.ndarray:
    return np.median(np.lib.stride_tricks.sliding_window_view(np.pad(values, 1, "edge"), 3), axis=1)


def _blurred(values: np.ndarray, sigma: float) -> np.ndarray:
    reach = round(3 * sigma)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    return np.convolve(np.pad(values, reach, "edge"), weights / weights.sum(), "valid")
