"""Where the ball and everyone on the pitch are, frame by frame, around one event."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from touchline.demo.camera import LENGTH
from touchline.demo.plays import DEFENDER, Touch, touches

REFEREE = 22
"""People are numbered 0 to 10 for the event's team and 11 to 21 for the other, goalkeepers first."""
_KEEPERS = [0, 11]
_SHAPE = np.array([
    (-50, 0), (-17, -22), (-20, -8), (-20, 8), (-17, 22), (-5, -12), (-9, 0), (-3, 12),
    (9, -20), (12, 0), (9, 20),
], dtype=float)  # fmt: skip
_PLACES = np.concatenate([_SHAPE, -_SHAPE, [(-6, 7)]])
_APPROACH_S = 3.5


@dataclass(frozen=True)
class Motion:
    """Arrays with a row per frame, in the event's team's direction of play."""

    ball: np.ndarray
    focus: np.ndarray
    """The ball's smoothed place, which the camera and the teams follow."""
    people: np.ndarray
    strides: np.ndarray
    leans: np.ndarray


def act_out(
    facts: dict[str, str], roles: dict[str, int], seconds: np.ndarray, random: np.random.Generator
) -> Motion:
    """`seconds` count from the event; `roles` gives the number of each person that the facts name."""
    play = touches(facts, -seconds[0], random)
    ball = _ball(play, seconds)
    focus = np.mean([_ball(play, seconds + lag)[:, :2] for lag in np.linspace(-1.5, 1.5, 31)], axis=0)
    people = _formation(facts.get("type"), focus, seconds, random)
    for person, visits in _visits(play, roles, people, seconds).items():
        times, xs, ys = np.array(visits).T
        away = np.abs(seconds - seconds.clip(times[0], times[-1]))
        pull = (1 + np.cos(np.pi * np.minimum(away / _APPROACH_S, 1)))[:, None] / 2
        wanted = np.stack([np.interp(seconds, times, xs), np.interp(seconds, times, ys)], axis=1)
        people[:, person] += pull * (wanted - people[:, person])
    leans = np.zeros(people.shape[:2])
    fall = np.clip(seconds / 0.6, 0, 1) * np.pi / 2
    if facts.get("type") == "foul":
        victim = roles.get("opponent", 20)
        leans[:, victim] = -fall
        people[seconds > 0, victim] = people[np.abs(seconds).argmin(), victim]
    elif facts.get("type") == "goal" or facts.get("outcome") in ("saved", "woodwork"):
        leans[:, 11] = -fall * 0.9
        people[:, 11, 1] += fall / 2 * np.clip(ball[:, 1], -3.5, 3.5)
    steps = np.linalg.norm(np.diff(people, axis=0, prepend=people[:1]), axis=2)
    pace = np.minimum(steps / np.diff(seconds, prepend=seconds[0] - 1)[:, None] / 3, 1)
    strides = np.sin(seconds[:, None] * 11 + np.arange(len(_PLACES))) * pace
    return Motion(ball, focus, people, strides, leans)


def _ball(play: list[Touch], seconds: np.ndarray) -> np.ndarray:
    times, *places, lofts = np.array([(t.seconds, t.x, t.y, t.z, t.loft) for t in play]).T
    ball = np.stack([np.interp(seconds, times, place) for place in places], axis=1)
    flight = np.interp(seconds, times, np.arange(len(play)))
    ball[:, 2] += 4 * (flight % 1) * (1 - flight % 1) * lofts[np.ceil(flight).astype(int)]
    return ball


def _formation(
    kind: str | None, focus: np.ndarray, seconds: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """Both teams shift with the ball, and close up as it nears a goal."""
    places = _PLACES.copy()
    if kind == "kickoff":
        places[:, 0] = np.concatenate([_SHAPE[:, 0] * 0.7 - 13, 20 - _SHAPE[:, 0] * 0.6, [-8]])
    depth = np.abs(focus[:, :1, None]) / LENGTH
    shift = focus[:, None] * (0.72, 0.12 if kind == "corner" else 0.25)
    people = places * (1 - 0.55 * depth) + shift
    people[:, _KEEPERS] = _PLACES[_KEEPERS] + focus[:, None] * (0.02, 0.05)
    phases, rates = random.uniform(0, 2 * np.pi, places.shape), random.uniform(0.4, 0.9, places.shape)
    wander = np.sin(seconds[:, None, None] * rates + phases) * 1.8
    wander[:, _KEEPERS] *= 0.2
    return people + wander


def _visits(
    play: list[Touch], roles: dict[str, int], people: np.ndarray, seconds: np.ndarray
) -> dict[int, list[tuple[float, float, float]]]:
    """When and where each person has to be."""
    visits: dict[int, list[tuple[float, float, float]]] = defaultdict(list)
    for touch in play:
        if touch.role is None:
            continue
        person = roles.get(touch.role)
        if person is None:
            team = range(12, 22) if touch.role in (DEFENDER, "opponent") else range(1, 11)
            then = people[np.abs(seconds - touch.seconds).argmin()]
            free = [index for index in team if index not in roles.values()]
            person = free[np.linalg.norm(then[free] - (touch.x, touch.y), axis=1).argmin()]
        visits[person].append((touch.seconds, touch.x - 0.5, touch.y + 0.2))
        if touch.role == "opponent" and touch.seconds == 0 and "player" in roles:
            visits[roles["player"]].append((0, touch.x + 0.6, touch.y - 0.6))  # The one who fouls.
    return visits
