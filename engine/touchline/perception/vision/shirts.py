"""Reads shirt numbers off the players who are near enough to the camera."""

from dataclasses import replace

import numpy as np

from touchline.match.tracks import STEP_MS, Sight

_LEAST_HEIGHT = 80
_TRIED = 2
_LEAST_CONFIDENCE = 0.9


def with_numbers(sight: Sight, picture: np.ndarray) -> Sight:
    """Reading is slow, so the players take turns, and each track keeps what is read."""
    height, width = picture.shape[:2]
    people = list(sight.people)
    near = [
        n for n, p in enumerate(people) if (p.box[3] - p.box[1]) * height >= _LEAST_HEIGHT and p.score > 0.5
    ]
    if not near:
        return sight
    from touchline.perception.shirts.numbers import read_numbers

    near.sort(key=lambda n: people[n].box[0])
    tried = sorted({near[(sight.ms // STEP_MS * _TRIED + turn) % len(near)] for turn in range(_TRIED)})
    crops = []
    for n in tried:
        left, top, right, bottom = np.multiply(people[n].box, (width, height) * 2)
        x, tall = (left + right) / 2, bottom - top
        crops.append(
            picture[
                int(top + 0.18 * tall) : int(top + 0.44 * tall),
                max(0, int(x - 0.12 * tall)) : int(x + 0.12 * tall),
            ]
        )
    for n, (number, confidence) in zip(tried, read_numbers(crops), strict=True):
        if confidence >= _LEAST_CONFIDENCE:
            people[n] = replace(people[n], number=number)
    return replace(sight, people=tuple(people))
