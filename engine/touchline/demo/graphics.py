"""A broadcaster's full-screen graphics: the wipe around a replay, and the card at half-time."""

import numpy as np

from touchline.demo.camera import Size
from touchline.demo.script import Script
from touchline.demo.shapes import INK, WHITE, disc, label, patch
from touchline.match.state import Moment

WIPE_MS = 800
_BRAND, _GOLD = (52, 30, 122), (250, 214, 80)


def draw_wipe(picture: np.ndarray, ms: int) -> None:
    """A logo sweeps across, and covers the picture at the cut, which `ms` counts from."""
    if abs(ms) >= WIPE_MS / 2:
        return
    height, width = picture.shape[:2]
    x, reach, slant = width * (0.5 + 2.8 * ms / WIPE_MS), 0.8 * width, 0.1 * width
    corners = (
        (x - reach + slant, 0),
        (x + reach + slant, 0),
        (x + reach - slant, height),
        (x - reach - slant, height),
    )
    patch(picture, corners, _BRAND)
    disc(picture, x, height / 2, height / 4, _GOLD)
    label(picture, "TV", x, height / 2, height / 6, INK)


def studio_card(script: Script, whistle: Moment, size: Size) -> np.ndarray:
    width, height = size
    picture = np.full((height, width, 3), _BRAND, np.uint8)
    home, away = whistle.score or (0, 0)
    result = f"{script.match.home} {home} - {away} {script.match.away}"
    label(picture, "HALF-TIME", width / 2, height * 0.4, height / 14, _GOLD)
    label(picture, result, width / 2, height * 0.58, height / 20, WHITE)
    return picture
