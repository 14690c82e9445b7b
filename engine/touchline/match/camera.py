"""What the cameras did: the shots, and the part of the pitch that the wide ones showed."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from touchline.match.broadcast import Shot

_MIDFIELD_M, _NEAR_BOX_M = 15, 32


class PitchView(NamedTuple):
    """The ground at the middle of one picture, in metres from the far left corner of a 105 x 68 pitch."""

    ms: int
    x: float
    y: float
    width: float
    """Across the middle of the picture, so it shrinks as the camera zooms in."""


@dataclass(frozen=True)
class CameraWork:
    """Of a whole video, or of one period where files stand in for the video."""

    duration_ms: int
    shots: tuple[Shot, ...] = ()
    """In order. Between them lies live play whose shots are not known."""
    views: tuple[PitchView, ...] = ()
    period: int = 0
    """The period from whose start the times count, or 0 if they are positions in the video."""


def area_in_view(from_halfway_m: float) -> str | None:
    """A value of the fact `seen`, with a margin for play that is off the middle of the picture."""
    return (
        "midfield"
        if abs(from_halfway_m) <= _MIDFIELD_M
        else "penalty_area"
        if abs(from_halfway_m) >= _NEAR_BOX_M
        else None
    )


def pitch_view(ms: int, to_pitch: np.ndarray, width: float, height: float) -> PitchView | None:
    """From a homography of pixels to metres. None where no camera that follows play would look."""
    points = to_pitch @ np.array([[width / 2, width / 4, 3 * width / 4], [height / 2] * 3, [1, 1, 1]])
    if not ((points[2] > 0).all() or (points[2] < 0).all()):
        return None
    middle, left, right = (points[:2] / points[2]).T
    across = 2 * float(np.hypot(*(right - left)))
    if not (-15 < middle[0] < 120 and -25 < middle[1] < 80 and 5 < across < 200):
        return None
    return PitchView(ms, round(float(middle[0]), 1), round(float(middle[1]), 1), round(across, 1))
