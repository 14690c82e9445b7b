"""When a broadcast shows an event's player: before a set piece, and after most other events."""

import numpy as np

from touchline.match.clock import SECOND
from touchline.match.event_types import SET_PIECES
from touchline.match.state import Moment

_BEFORE = ((-14, -8, -1, 1, 3, 7), (0, 0.9, 1, 0.6, 0.4, 0))
_AFTER = ((-4, -1, 0, 6, 13), (0, 0.9, 1, 0.95, 0))


def is_set_piece(moment: Moment) -> bool:
    return moment.type in SET_PIECES


def window_ms(set_piece: bool) -> tuple[int, int]:
    seconds = (_BEFORE if set_piece else _AFTER)[0]
    return seconds[0] * SECOND, seconds[-1] * SECOND


def timeliness(set_piece: bool, offset_ms: float) -> float:
    """From 0 to 1: how well a close-up at this time from the event fits it."""
    return float(np.interp(offset_ms / SECOND, *(_BEFORE if set_piece else _AFTER)))
