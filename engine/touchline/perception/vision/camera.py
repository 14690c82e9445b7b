"""Steadies the fit through a shot: each frame's is the median of its neighbours', moved with the camera."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from touchline.match.pitch import Homography, fit_homography, to_pitch
from touchline.match.tracks import Sight

_NEIGHBOURS = 2
_FARTHEST_MS = 2000
_CORNERS = np.array([(0.15, 0.5), (0.85, 0.5), (0.85, 0.9), (0.15, 0.9)])


def steadied(shot: Sequence[Sight]) -> list[Sight]:
    """A frame with no fit of its own borrows one, if the shot had one shortly before or after."""
    found = []
    for index, sight in enumerate(shot):
        fits = [] if sight.homography is None else [sight.homography]
        if len(shot) > 1 and (fits or sight.people):
            fits += [*_carried(shot, index, -1), *_carried(shot, index, 1)]
        if len(fits) > 2 or (fits and sight.homography is None):
            places = np.median([to_pitch(fit, _CORNERS) for fit in fits], axis=0)
            steady = None if np.isnan(places).any() else fit_homography(_CORNERS, places)
            sight = sight if steady is None else replace(sight, homography=steady)
        found.append(sight)
    return found


def _carried(shot: Sequence[Sight], index: int, way: int) -> Iterator[Homography]:
    to_other, count, other = np.eye(3), 0, index + way
    while (
        count < _NEIGHBOURS
        and 0 <= other < len(shot)
        and abs(shot[other].ms - shot[index].ms) <= _FARTHEST_MS
    ):
        motion = shot[max(other, other - way)].motion
        assert motion is not None
        to_other = (motion if way > 0 else np.linalg.inv(motion)) @ to_other
        if (fit := shot[other].homography) is not None:
            count += 1
            yield fit @ to_other
        other += way
