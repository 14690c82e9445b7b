"""Splits people into two kits, and tells goalkeepers and referees by their wearing neither."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from touchline.match.facts import SIDES, Side
from touchline.match.pitch import BOX_DEPTH, BOX_HALF_WIDTH, SMALL_BOX_DEPTH, Point, Size
from touchline.match.tracks import Colour, Person, Role

_SHADE = np.array([0.6, 1, 1])
"""Lightness counts for less than hue, since shade changes it."""
_WEIGHTS = np.r_[_SHADE, 0.6 * _SHADE]
_KIT_RADIUS, _ODD = 16.0, 20.0
_TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]])
_CLEAR = 0.25


@dataclass(frozen=True)
class Kits:
    centres: np.ndarray
    """The shirt and shorts of each, as `outfits` gives them; the lighter shirt first."""
    spread: float

    @property
    def shirts(self) -> tuple[Colour, Colour]:
        first, second = (self.centres / _WEIGHTS)[:, :3].tolist()
        return tuple(first), tuple(second)

    def distances(self, worn: np.ndarray) -> np.ndarray:
        return np.linalg.norm(worn[:, None] - self.centres, axis=2)


def outfits(people: Sequence[Person]) -> np.ndarray:
    return np.reshape([(*person.shirt, *person.shorts) for person in people], (-1, 6)) * _WEIGHTS


def split_kits(people: Sequence[Person]) -> Kits | None:
    """The pair of outfits that most people are near. Two means would be drawn off by the officials."""
    people = people[:: len(people) // 80 + 1]
    if len(people) < 2:
        return None
    worn = outfits(people)
    weights = np.array([person.score * (1 if person.role == "player" else 0.4) for person in people])
    apart = np.linalg.norm(worn[:, None] - worn, axis=2)
    cost = np.log1p((apart / _KIT_RADIUS) ** 2)
    pair = np.unravel_index((np.minimum(cost[:, None], cost) @ weights).argmin(), apart.shape)
    kits = Kits(worn[list(pair)], 0)
    for _ in range(3):
        far = kits.distances(worn)
        pull = (far == far.min(1, keepdims=True)) * weights[:, None] / (1 + (far / _KIT_RADIUS) ** 2) + 1e-9
        kits = Kits(pull.T @ worn / pull.sum(0)[:, None], float(np.median(far.min(1))))
    return replace(kits, centres=kits.centres[np.argsort(-kits.centres[:, 0])])


def dressed(
    people: Sequence[Person], places: Sequence[Point | None], kits: Kits | None, size: Size
) -> list[Person]:
    """With roles and kits. A goalkeeper gets the kit of the team that stands nearer to that goal."""
    if kits is None or not people:
        return [replace(person, kit=None if person.role == "referee" else 0) for person in people]
    far = kits.distances(outfits(people))
    roles = _roles(people, places, far, kits.spread, size)
    found = [
        replace(person, role=role, kit=None if role == "referee" else int(kit))
        for person, role, kit in zip(people, roles, far.argmin(1), strict=True)
    ]
    lead = left_lead(found, places)
    return [
        replace(person, kit=int((lead > 0) != (place[0] < size[0] / 2)))
        if person.role == "goalkeeper" and place and lead
        else person
        for person, place in zip(found, places, strict=True)
    ]


def left_lead(people: Sequence[Person], places: Sequence[Point | None]) -> float:
    """By how many metres kit 0 stands left of kit 1. Each team keeps between the other and its own goal."""
    along = [
        [
            place[0]
            for p, place in zip(people, places, strict=True)
            if place and p.role == "player" and p.kit == kit
        ]
        for kit in (0, 1)
    ]
    if min(map(len, along)) < 3:
        return 0.0
    first, second = (np.quantile(xs, (0.05, 0.5, 0.95)).mean() for xs in along)
    return float(second - first)


def _roles(
    people: Sequence[Person], places: Sequence[Point | None], far: np.ndarray, spread: float, size: Size
) -> Iterator[Role]:
    """The network's guess needs the backing of an odd outfit, or of a place in goal."""
    oddness, nearest = far.min(1) / max(_ODD, 2.8 * spread), far.argmin(1)
    guessed = np.array([person.role != "player" for person in people])
    dark = [guessed[nearest == kit].sum() > max(3, 0.4 * (nearest == kit).sum()) for kit in (0, 1)]
    outfield = [place[0] for place, odd in zip(places, oddness, strict=True) if place and odd < 1] or [
        size[0] / 2
    ]
    for person, place, odd, kit in zip(people, places, oddness, nearest, strict=True):
        unlike = odd > (1.3 if person.role == "player" or dark[kit] else 0.65)
        if place is None:
            yield person.role if unlike else "player"
            continue
        depth, across = min(place[0], size[0] - place[0]), abs(place[1] - size[1] / 2)
        last = place[0] <= min(outfield) + 1 if place[0] < size[0] / 2 else place[0] >= max(outfield) - 1
        near_goal = depth < BOX_DEPTH + 8 and across < BOX_HALF_WIDTH
        if near_goal and (
            (last and person.role == "goalkeeper") or (unlike and (last or depth < SMALL_BOX_DEPTH))
        ):
            yield "goalkeeper"
        else:
            yield "referee" if unlike and (odd > 1.3 or person.role == "referee") else "player"


def likeness(shirts: Sequence[Colour], known: Mapping[Side, Colour]) -> float:
    """From 1 where the first shirt is plainly the home team's to -1 where the second is; 0 if unclear."""
    if not known:
        return 0.0
    seen = np.array(shirts) * _SHADE
    far = {side: np.linalg.norm(seen - np.array(colour) * _SHADE, axis=1) for side, colour in known.items()}
    lead = sum((far[side][1] - far[side][0]) * (1 if side == "home" else -1) for side in far) / len(far)
    share = float(lead) / max(float(np.linalg.norm(seen[0] - seen[1])), _KIT_RADIUS)
    return share if abs(share) >= (_CLEAR if len(far) == len(SIDES) else 2 * _CLEAR) else 0.0


def from_hex(text: str) -> Colour:
    rgb = np.array(list(bytes.fromhex(text.removeprefix("#")))) / 255
    x, y, z = np.cbrt(np.maximum(_TO_XYZ @ rgb**2.2, 0.0026)).tolist()
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def to_hex(colour: Colour) -> str:
    y = (colour[0] + 16) / 116
    linear = np.linalg.solve(_TO_XYZ, np.array([y + colour[1] / 500, y, y - colour[2] / 200]) ** 3)
    return "#" + bytes(np.round(linear.clip(0, 1) ** (1 / 2.2) * 255).astype(np.uint8)).hex()
