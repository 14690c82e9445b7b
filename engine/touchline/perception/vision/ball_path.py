"""Picks the one ball of each frame: the path through the candidates that is surest and least jumpy."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from touchline.match.clock import SECOND
from touchline.match.pitch import Size, outside_m, to_pitch
from touchline.match.tracks import STEP_MS, Ball, Sight

OFF_THE_PITCH = 0.4
"""What is left of the score of a candidate that is not over the pitch."""
_COMPANY = 2.5
_EVEN = 0.15
"""The score at which a candidate neither helps nor harms a path."""
_ALONE = 0.15
_LONGEST_GAP_MS = SECOND
_RESTART = 2.5
_USUAL_SPEED, _TOP_SPEED = 8.0, 26.0
"""In body heights a second."""


def with_one_ball(shot: Sequence[Sight], size: Size) -> list[Sight]:
    if len(shot) == 1:
        return [replace(shot[0], balls=tuple(ball for ball in shot[0].balls[:1] if ball.score >= _ALONE))]
    path = _best_path(shot, size)
    balls: dict[int, Ball] = {}
    for (first, ball, _), (last, later, joined) in pairwise(path):
        if joined:
            balls |= _between(shot, first, ball, last, later)
    balls |= {index: ball for index, ball, _ in path}
    return [replace(sight, balls=(balls[n],) if n in balls else ()) for n, sight in enumerate(shot)]


def _best_path(shot: Sequence[Sight], size: Size) -> list[tuple[int, Ball, bool]]:
    """Each ball's frame, and whether it follows on from the one before."""
    nodes = [(index, ball) for index, sight in enumerate(shot) for ball in sight.balls]
    points, times = (
        np.reshape([ball.point for _, ball in nodes], (-1, 2)),
        np.array([shot[n].ms for n, _ in nodes]),
    )
    totals, velocities, links = np.zeros(len(nodes)), np.zeros((len(nodes), 2)), [(-1, False)] * len(nodes)
    start, best = 0, -1
    for index, sight in enumerate(shot):
        recent = slice(int(np.searchsorted(times[:start], sight.ms - _LONGEST_GAP_MS)), start)
        if sight.motion is not None:
            points[recent] = to_pitch(sight.motion, points[recent])
        tall = np.median([person.box[3] - person.box[1] for person in sight.people] or [0.08])
        unit, feet = np.array([sight.aspect, 1]) / tall, np.reshape([p.feet for p in sight.people], (-1, 2))
        seconds = (sight.ms - times[recent]) / SECOND
        worth = min(1, (sight.ms - shot[index - 1].ms) / STEP_MS) if index else 1
        for node, ball in enumerate(sight.balls, start):
            gain, place = np.log(max(ball.score, 1e-3) / _EVEN), sight.place(ball.point)
            aloft = (
                sight.homography is not None and outside_m(np.array([place or (np.nan,) * 2]), size)[0] > 1
            )
            alone = aloft or not (np.linalg.norm((feet - ball.point) * unit, axis=1) < _COMPANY).any()
            after = best >= 0 and totals[best] - _RESTART > -1
            totals[node] = (totals[best] - _RESTART if after else -1) + gain * worth
            links[node] = (best if after else -1, False)
            moves = (ball.point - points[recent]) * unit / seconds[:, None]
            carried = totals[recent] + _step_gains(
                moves, velocities[recent], seconds, gain, worth, aloft, alone
            )
            if len(carried) and carried.max() > totals[node]:
                chosen = int(carried.argmax())
                totals[node], velocities[node], links[node] = (
                    carried[chosen],
                    moves[chosen],
                    (recent.start + chosen, True),
                )
        for node in range(start, start + len(sight.balls)):
            if totals[node] > (totals[best] if best >= 0 else 0):
                best = node
        start += len(sight.balls)
    path = []
    while best >= 0:
        path.append((*nodes[best], links[best][1]))
        best = links[best][0]
    return path[::-1]


def _step_gains(
    moves: np.ndarray,
    before: np.ndarray,
    seconds: np.ndarray,
    gain: float,
    worth: float,
    aloft: bool,
    alone: bool,
) -> np.ndarray:
    """What a candidate adds to each earlier one's path. A flight that carries on costs little.

    A thing that lies still with nobody near is a flag, a post or a spare ball. One that flies on in front of
    the stands gets back what it lost for being off the pitch.
    """
    speeds, swerves = (
        np.maximum(np.linalg.norm(v, axis=1) - 0.1 / seconds, 0) for v in (moves, moves - before)
    )
    flying = (speeds > 2) & (swerves < 0.5 * speeds)
    gains = gain - np.log(OFF_THE_PITCH) * (aloft & flying)
    gains = np.where(alone & (speeds < 0.4), np.minimum(gains, -0.1), gains)
    costs = 0.7 * np.log1p((np.minimum(speeds, 1.5 * swerves) / _USUAL_SPEED) ** 2) + 1.5 * np.maximum(
        seconds - 0.2, 0
    )
    return np.where(speeds < _TOP_SPEED, gains * worth - costs, -np.inf)


def _between(shot: Sequence[Sight], first: int, ball: Ball, last: int, later: Ball) -> dict[int, Ball]:
    """A straight run over the grass, however the camera moved meanwhile. These balls score 0."""
    onward = [np.eye(3)]
    for sight in shot[first + 1 : last + 1]:
        assert sight.motion is not None
        onward.append(sight.motion @ onward[-1])
    run = np.linspace(ball.point, to_pitch(np.linalg.inv(onward[-1]), later.point), len(onward))
    return {first + n: Ball(tuple(to_pitch(onward[n], run[n]).tolist()), 0) for n in range(1, last - first)}
