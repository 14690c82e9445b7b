"""Reads an event out of the tracks around it: where it was, who had the ball, and how the teams stood."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import dist
from statistics import median

import numpy as np

from touchline.match.clock import SECOND
from touchline.match.pitch import (
    BOX_DEPTH,
    BOX_HALF_WIDTH,
    STANDARD,
    Point,
    Size,
    on_standard_pitch,
    to_picture,
)
from touchline.match.plays import End, Play, Question
from touchline.match.tracks import STEP_MS, Person, Sight, Tracks
from touchline.perception.vision.kits import from_hex, left_lead

WINDOWS_MS: dict[Question, tuple[int, int]] = {
    "strike": (-2200, 400), "corner": (-200, 1000), "free_kick": (-600, -200), "ball": (-200, 200),
}  # fmt: skip
"""A shot is tagged after it is struck, and a goal later still."""
_FLYING_BALL, _PLAIN_BALL, _HELD_BALL = 0.3, 0.4, 0.5
"""The scores from which a ball is believed. Near feet it takes most, because of boots."""
_AT_FEET = 0.55
_SHOT_SPEED, _TURN = 12.0, 0.8
_AIM_M, _LONGEST_SHOT_M, _SHOOTER_M = 16.0, 40.0, 3.0
_GOAL_IN_VIEW_M = 30
_MIDDLE = (0.5, 0.55)
_STRIKE_DOUBT_M, _BALL_DOUBT_M = 1.5, 3.0


def read_play(tracks: Tracks, ms: int, question: Question, size: Size) -> Play:
    sights = [sight for sight in tracks.sights if sight.homography is not None]
    if not sights:
        return Play()
    nearest = min(sights, key=lambda sight: abs(sight.ms - ms))
    leads = [
        left_lead(sight.people, [sight.place(person.feet) for person in sight.people]) for sight in sights
    ]
    play = Play(shirts=tuple(map(from_hex, tracks.kit_colours.values())), lead_m=median(leads))
    if question == "strike":
        play = _strike(play, sights, nearest, size)
    elif question == "corner":
        play = _corner(play, sights, size)
    else:
        play = _on_the_ball(play, sights, nearest)
        play = replace(play, in_box=in_box(nearest, size), wall=_has_wall(nearest, play.place, size))
    return replace(play, place=on_standard_pitch(play.place, size) if play.place else None)


def holder(sight: Sight) -> Person | None:
    """Who has the ball at their feet. Only then is it known to be on the ground, and so where it is."""
    near = _near_the_ball(sight)
    return (
        near[0][1]
        if near and near[0][0] < _AT_FEET and sight.ball and sight.ball.score >= _HELD_BALL
        else None
    )


def holding_kit(sight: Sight) -> int | None:
    """None while the other team is as near to the ball."""
    kits = {person.kit for away, person in _near_the_ball(sight) if away < 0.9}
    return kits.pop() if holder(sight) and len(kits) == 1 else None


def in_box(sight: Sight, size: Size) -> tuple[int, ...]:
    end = _end_in_view(sight, size)
    if end is None:
        return ()
    line = _goal(end, size)[0]
    inside = [
        person.kit
        for person in sight.people
        if person.role == "player" and (place := sight.place(person.feet))
        and abs(place[0] - line) <= BOX_DEPTH and abs(place[1] - size[1] / 2) <= BOX_HALF_WIDTH
    ]  # fmt: skip
    return inside.count(0), inside.count(1)


def _near_the_ball(sight: Sight) -> list[tuple[float, Person]]:
    """In body heights from their feet, nearest first."""
    if not sight.ball:
        return []
    x, y = sight.ball.point
    near = [
        (float(np.hypot((x - p.feet[0]) * sight.aspect, (y - p.feet[1]) * 1.5)) / (p.box[3] - p.box[1]), p)
        for p in sight.people
        if p.role != "referee"
    ]
    return sorted(near, key=lambda pair: pair[0])


def _ball(sight: Sight) -> Point | None:
    return sight.place(sight.ball.point) if sight.ball else None


def _goal(end: End, size: Size) -> Point:
    return (0 if end == "left" else size[0]), size[1] / 2


def _end_in_view(sight: Sight, size: Size) -> End | None:
    """The one goal that the camera is trained on."""
    middle = sight.place(_MIDDLE)
    if middle is None or sight.homography is None:
        return None
    end: End = "left" if middle[0] < size[0] / 2 else "right"
    shown = (np.abs(to_picture(sight.homography, _goal(end, size)) - 0.5) < 0.6).all()
    return (
        end
        if shown and abs(middle[0] - _goal(end, size)[0]) < _GOAL_IN_VIEW_M * size[0] / STANDARD[0]
        else None
    )


def _on_the_ball(play: Play, sights: Sequence[Sight], nearest: Sight) -> Play:
    held = [sight for sight in sights if holder(sight)]
    kits = {holding_kit(sight) for sight in held} - {None}
    place = _ball(min(held, key=lambda sight: abs(sight.ms - nearest.ms), default=nearest))
    steady = (
        place is not None
        and len(held) > 1
        and all(dist(_ball(s) or place, place) < _BALL_DOUBT_M for s in held)
    )
    kit = kits.pop() if steady and len(kits) == 1 and all(holding_kit(s) is not None for s in held) else None
    return replace(
        play, place=place or nearest.place(_MIDDLE), doubt_m=_BALL_DOUBT_M if steady else None, holder=kit
    )


def _strike(play: Play, sights: Sequence[Sight], nearest: Sight, size: Size) -> Play:
    """It was struck where the ball's last quick, straight run at the goal began."""
    ends = Counter(end for sight in sights if (end := _end_in_view(sight, size)))
    flights = {
        end: flight for end in ends or ("left", "right") if (flight := _flight(sights, _goal(end, size)))
    }
    if not flights:
        last = next((sight for sight in sights[::-1] if sight.ms <= nearest.ms and holder(sight)), None)
        seen = next(iter(ends)) if len(ends) == 1 and ends.total() > 2 else None
        return replace(play, place=_ball(last) if last and seen else None, end=seen)
    end, flight = max(flights.items(), key=lambda item: len(item[1]))
    start, place = flight[0], _ball(flight[0])
    assert place
    near = [
        (p, feet)
        for _, p in _near_the_ball(start)
        if (feet := start.place(p.feet)) and dist(feet, place) < _SHOOTER_M
    ]
    if not near:
        return replace(play, place=place, end=end)
    # The shooter may be hidden by a marker, so nobody else may have been near in the second before.
    run_up = [s for s in sights if start.ms - SECOND <= s.ms <= start.ms]
    kits = {near[0][0].kit, *(p.kit for s in run_up for away, p in _near_the_ball(s) if away < 1)}
    # In the picture a rising ball passes other people's feet, so it must have been seen there before too.
    before = [
        s.ball.score
        for s in sights
        if s.ms < start.ms and s.ball and dist(_ball(s) or (-99, 0), place) < _SHOOTER_M
    ]
    followed = sum(s.ball.score >= _FLYING_BALL for s in flight[1:] if s.ball) >= 2
    seen_there = max(before, default=0) >= _PLAIN_BALL or _from_rest(flight)
    watched = followed and seen_there and _near_the_ball(start)[0][0] < _AT_FEET
    doubt = _STRIKE_DOUBT_M + dist(near[0][1], place) / 2 if watched else None
    return replace(
        play,
        place=near[0][1],
        doubt_m=doubt,
        end=end,
        holder=near[0][0].kit if watched else None,
        contested=len(kits) > 1 or len(run_up) < 4,
    )


def _flight(sights: Sequence[Sight], goal: Point) -> list[Sight]:
    runs: list[list[Sight]] = []
    last = np.zeros(2)
    for before, after in pairwise(sights):
        start, stop = _ball(before), _ball(after)
        if not (start and stop) or after.motion is None:
            continue
        way = np.subtract(stop, start) / dist(start, stop) if start != stop else np.zeros(2)
        if dist(start, stop) * SECOND / STEP_MS >= _SHOT_SPEED:
            if runs and runs[-1][-1] is before and way @ last > _TURN:
                runs[-1].append(after)
            else:
                runs.append([before, after])
        last = way
    for run in runs[::-1]:
        arrived = (n for n, sight in enumerate(run) if abs((_ball(sight) or goal)[0] - goal[0]) < 3)
        if _aimed(flight := run[: next(arrived, len(run)) + 1], goal):
            return flight
    return []


def _from_rest(flight: Sequence[Sight]) -> bool:
    """Whether its first step is short and plain to see, as when the strike fell within that step."""
    first, second, third = (_ball(sight) or (0, 0) for sight in flight[:3])
    plain = flight[1].ball is not None and flight[1].ball.score >= 0.7
    return plain and dist(first, second) < 0.6 * dist(second, third)


def _aimed(run: Sequence[Sight], goal: Point) -> bool:
    """A ball in the air seems farther from the camera than it is, so the aim is judged loosely."""
    start, stop = _ball(run[0]), _ball(run[-1])
    assert start and stop
    ahead, to_go = stop[0] - start[0], goal[0] - start[0]
    if len(run) < 3 or ahead * to_go <= 0 or dist(start, goal) > _LONGEST_SHOT_M:
        return False
    wide = start[1] + (stop[1] - start[1]) * to_go / ahead - goal[1]
    return (
        -_AIM_M < wide < _AIM_M / 2
        and abs(ahead) > 0.4 * dist(start, stop)
        and abs(goal[0] - stop[0]) < BOX_DEPTH
    )


def _corner(play: Play, sights: Sequence[Sight], size: Size) -> Play:
    ends = {_end_in_view(sight, size) for sight in sights} - {None}
    end = ends.pop() if len(ends) == 1 else None
    if end is None:
        return play
    play = replace(play, end=end, in_box=in_box(sights[0], size))
    flags, balls = [(_goal(end, size)[0], y) for y in (0, size[1])], [b for s in sights if (b := _ball(s))]
    taken = [flag for flag in flags if any(dist(ball, flag) < 4 for ball in balls[:3])]
    if len(taken) != 1:
        return play
    flag = taken[0]
    manned = any(dist(feet, flag) < 4 for p in sights[0].people if (feet := sights[0].place(p.feet)))
    run, received = dist(balls[-1], flag), holder(sights[-1]) is not None
    short = True if received and 4 < run < 14 else False if run > 18 else None
    return replace(play, place=flag, doubt_m=1.0 if manned else None, short=short)


def _has_wall(sight: Sight, ball: Point | None, size: Size) -> bool:
    """Three of one kit, shoulder to shoulder, the referee's distance from the ball and in the goal's way."""
    if ball is None:
        return False
    goal = _goal("left" if ball[0] < size[0] / 2 else "right", size)
    for kit in (0, 1):
        stood = [place for p in sight.people if p.kit == kit and (place := sight.place(p.feet))]
        ring = [
            p
            for p in stood
            if 7 < dist(p, ball) < 12 and dist(p, ball) + dist(p, goal) < dist(ball, goal) + 2
        ]
        if any(sum(dist(one, other) < 2.5 for other in ring) >= 3 for one in ring):
            return True
    return False
