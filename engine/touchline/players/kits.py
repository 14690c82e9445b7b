"""Learns the two kits of a match from the shirts seen in it, and which team wears which."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from touchline.match.facts import SIDES, Side
from touchline.match.players import Colour

Vote = tuple[Colour, float]
"""A shirt's colour, and the log-odds that something else gives for its being the home team's."""
_SAME_KIT, _DISTINCT = 42.0, 58.0
_SUREST, _UNRIVALLED, _DECLARED = 7.0, 1.5, 6.0
_NAMES = {
    "white": (235, 235, 235), "grey": (135, 135, 135), "black": (25, 25, 25), "red": (200, 35, 40),
    "claret": (115, 25, 50), "orange": (240, 130, 30), "yellow": (230, 205, 50), "green": (40, 140, 70),
    "light blue": (130, 185, 230), "blue": (40, 85, 200), "navy": (25, 35, 85), "purple": (110, 50, 150),
    "pink": (240, 160, 190),
}  # fmt: skip


@dataclass(frozen=True)
class Kits:
    colours: tuple[Colour, ...] = ()
    """The commonest shirt colour, and the next if it is clearly another."""
    first_is_home: float = 0.0
    """Log-odds."""

    def home_chance(self, colour: Colour | None) -> float:
        """0.5 for a colour that is neither kit's, such as a goalkeeper's."""
        which = _kit_of(colour, self.colours)
        return 0.5 if which is None else float(1 / (1 + np.exp(self.first_is_home * (1 if which else -1))))

    def described(self) -> tuple[str, str]:
        """Home and away; empty where it is not known."""
        words = [colour_name(colour) for colour in self.colours]
        if len(words) < len(SIDES) or abs(self.first_is_home) < 2:
            return "", ""
        return (words[0], words[1]) if self.first_is_home > 0 else (words[1], words[0])


def learn_kits(votes: Sequence[Vote], declared: Mapping[Side, str]) -> Kits:
    """Clashing kits get votes both ways, which cancel."""
    stated = [
        (_rgb(colour), _DECLARED if side == "home" else -_DECLARED) for side, colour in declared.items()
    ]
    left = [colour for colour, _ in (*votes, *stated)]
    colours: list[Colour] = []
    while left and len(colours) < len(SIDES):
        apart = _distances(left, left)
        centre = np.mean(np.array(left)[apart[(apart < _SAME_KIT).sum(1).argmax()] < _SAME_KIT], axis=0)
        colours.append((round(centre[0]), round(centre[1]), round(centre[2])))
        left = [
            colour
            for colour, far in zip(left, _distances(left, colours[-1:]), strict=True)
            if far > _DISTINCT
        ]
    backing = np.array(
        [
            -vote if which else vote
            for colour, vote in (*votes, *stated)
            if (which := _kit_of(colour, colours)) is not None
        ]
    )
    if not backing.any():
        return Kits(tuple(colours))
    agreement = np.interp(abs(backing.sum()) / np.abs(backing).sum(), (0.45, 0.8), (0, 1))
    # Until a second kit has been seen, the one colour may be both teams'.
    most = _SUREST if len(colours) == len(SIDES) else _UNRIVALLED
    return Kits(tuple(colours), float(np.clip(backing.sum(), -most, most) * agreement))


def colour_name(colour: Colour) -> str:
    return list(_NAMES)[_distances([colour], list(_NAMES.values())).argmin()]


def _rgb(text: str) -> Colour:
    red, green, blue = bytes.fromhex(text.removeprefix("#"))
    return red, green, blue


def _kit_of(colour: Colour | None, kits: Sequence[Colour]) -> int | None:
    if colour is None or not kits:
        return None
    apart = _distances([colour], kits)[0]
    clear = len(kits) == 1 or apart.min() < 0.6 * apart.max()
    return int(apart.argmin()) if clear and apart.min() < _DISTINCT else None


def _distances(first: Sequence[Colour], second: Sequence[Colour]) -> np.ndarray:
    """Lightness counts for less than hue, as shade changes it."""
    axes = np.array([[0.2, 0.2, 0.2], [0.7, -0.7, 0], [0.35, 0.35, -0.7]]).T
    return np.linalg.norm((np.array(first) @ axes)[:, None] - np.array(second) @ axes, axis=2)
