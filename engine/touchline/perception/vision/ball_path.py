"""Picks the one ball of each frame: the path through the candidates that is surest and least jumpy."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from touchline.match.clock import SECOND
from touchline.match.pitch import to_pitch
from touchline.match.tracks import Ball, Sight

_EVEN = 0.15
"""The score at which a candidate neither helps nor harms a path."""
_ALONE = 0.15
_LONGEST_GAP_MS = SECOND
_RESTART = 2.5
_USUAL_SPEED, _TOP_SPEED = 8.0, 22.0
"""In body heights a second."""


def with_one_ball(shot: Sequence[Sight]) -> list[Sight]:
    if len(shot) == 1:
        return [replace(shot[0], balls=tuple(ball for ball in shot[0].balls[:1] if ball.score >= _ALONE))]
    path = _best_path(shot)
    balls: dict[int, Ball] = {}
    for (first, ball, _), (last, later, joined) in pairwise(path):
        if joined:
            balls |= _between(shot, first, ball, last, later)
    balls |= {index: ball for index, ball, _ in path}
    return [replace(sight, balls=(balls[n],) if n in balls else ()) for n, sight in enumerate(shot)]


def _best_path(shot: Sequence[Sight]) -> list[tuple[int, Ball, bool]]:
    """Each ball's frame, and whether it follows on from the one before."""
    nodes = [(index, ball) for index, sight in enumerate(shot) for ball in sight.balls]
    points, times = (
        np.reshape([ball.point for _, ball in nodes], (-1, 2)),
        np.array([shot[n].ms for n, _ in nodes]),
    )
    totals, links = np.zeros(len(nodes)), [(-1, False)] * len(nodes)
    start, best = 0, -1
    for index, sight in enumerate(shot):
        recent = slice(int(np.searchsorted(times[:start], sight.ms - _LONGEST_GAP_MS)), start)
        if sight.motion is not None:
            points[recent] = to_pitch(sight.motion, points[recent])
        tall = np.median([person.box[3] - person.box[1] for person in sight.people] or [0.08])
        seconds = (sight.ms - times[recent]) / SECOND
        worth = min(1, (sight.ms - shot[index - 1].ms) / 200) if index else 1
        for node, ball in enumerate(sight.balls, start):
            totals[node], links[node] = (totals[best] - _RESTART if best >= 0 else -1), (best, False)
            if totals[node] < -1:
                totals[node], links[node] = -1, (-1, False)
            gaps = np.linalg.norm((points[recent] - ball.point) * [sight.aspect, 1], axis=1) / tall
            speeds = np.maximum(gaps - 0.1, 0) / seconds
            costs = np.log1p((speeds / _USUAL_SPEED) ** 2) * 0.7 + np.maximum(seconds - 0.2, 0) * 1.5
            carried = np.where(speeds < _TOP_SPEED, totals[recent] - costs, -np.inf)
            if len(carried) and carried.max() > totals[node]:
                totals[node], links[node] = carried.max(), (recent.start + int(carried.argmax()), True)
            totals[node] += np.log(max(ball.score, 1e-3) / _EVEN) * worth
        for node in range(start, start + len(sight.balls)):
            if totals[node] > (totals[best] if best >= 0 else 0):
                best = node
        start += len(sight.balls)
    path = []
    while best >= 0:
        path.append((*nodes[best], links[best][1]))
        best = links[best][0]
    return path[::-1]


def _between(shot: Sequence[Sight], first: int, ball: Ball, last: int, later: Ball) -> dict[int, Ball]:
    """A straight run over the grass, however the camera moved meanwhile. These balls score 0."""
    onward = [np.eye(3)]
    for sight in shot[first + 1 : last + 1]:
        assert sight.motion is not None
        onward.append(sight.motion @ onward[-1])
    run = np.linspace(ball.point, to_pitch(np.linalg.inv(onward[-1]), later.point), len(onward))
    return {first + n: Ball(tuple(to_pitch(onward[n], run[n]).tolist()), 0) for n in range(1, last - first)}
