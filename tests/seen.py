"""Invented sights: a still camera on the right-hand goal, and people and a ball at given places."""

import numpy as np

from touchline.match.pitch import fit_homography, to_picture
from touchline.match.tracks import Ball, Person, Sight

VIEW = fit_homography([(0.1, 0.2), (0.8, 0.2), (1, 1), (0, 1)], [(60, 0), (105, 0), (105, 68), (72, 68)])
RED, WHITE, YELLOW = (48, 60, 41), (92, 0, 2), (85, -8, 80)
REDS = [(75, 20), (80, 45), (84, 30), (78, 55)]
WHITES = [(95, 22), (97, 30), (96, 42), (93, 50), (99, 47)]


def person(place, shirt, view=VIEW, **more):
    x, y = to_picture(view, place).tolist()
    return Person(
        (x - 0.008, y - 0.06, x + 0.008, y), **{"score": 0.9, "shirt": shirt, "shorts": shirt, **more}
    )


def ball(place, score=0.8):
    return Ball(tuple(to_picture(VIEW, place).tolist()), score)


def sight(ms, *balls, reds=REDS, whites=WHITES, others=()):
    people = [*(person(p, RED) for p in reds), *(person(p, WHITE) for p in whites), *others]
    return Sight(ms, VIEW, tuple(people), balls, np.eye(3))


def shot(start_ms, origin=(84, 30)):
    """Red holds the ball for 1.2 s, and then shoots at 25 m/s."""
    way = np.subtract((105, 34), origin) / np.hypot(*np.subtract((105, 34), origin))
    runs = [min(max(step - 6, 0) * 5, 105 - origin[0]) for step in range(14)]
    reds = [*REDS[:2], REDS[3], origin]
    return [sight(start_ms + 200 * n, ball(origin + way * run), reds=reds) for n, run in enumerate(runs)]
