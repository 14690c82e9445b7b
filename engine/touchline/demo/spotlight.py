"""Generated matches for naming players: a close-up before each set piece and after every other event."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import repeat
from pathlib import Path

import numpy as np

from touchline.demo.camera import Size
from touchline.demo.closeups import Actors, close_up
from touchline.demo.figures import SKINS, Look
from touchline.demo.film import Take, write_film
from touchline.demo.motion import act_out
from touchline.demo.sample import SAMPLE
from touchline.demo.shapes import INK, WHITE, label
from touchline.demo.wide import MainCamera
from touchline.match.clock import SECOND
from touchline.match.events import Event
from touchline.match.facts import Fact
from touchline.match.lineups import Player
from touchline.match.match import Match

_KINDS = ("shot", "shot", "foul", "foul", "corner", "corner", "free_kick", "offside", "yellow_card", "goal")
_KITS = (
    (216, 55, 47), (47, 111, 224), (238, 238, 235), (240, 210, 50), (30, 34, 70), (120, 30, 56),
    (245, 135, 35), (140, 195, 235),
)  # fmt: skip
_SLOT_S, _EVENT_AT_S, _CLOSE_UP_S = 20, 8, 3


@dataclass(frozen=True)
class Direction:
    """How the match is filmed."""

    stray: float = 0.0
    """The share of close-ups that show some other player."""
    hidden: float = 0.0
    """The share in which no number can be read."""
    clashing: bool = False
    lettering: bool = False
    """Whether shirts carry names."""
    size: Size = (640, 360)
    fps: int = 3


def film_spotlights(
    path: Path, seed: int, count: int, direction: Direction | None = None
) -> tuple[Match, list[Event], list[Player]]:
    """Write the video. Returns the match without it, events with only a time and a type, and who did each."""
    random, direction = np.random.default_rng(seed), direction or Direction()
    # Drawn from one range, so the two teams share about half their numbers.
    numbers = [
        number for _ in range(2) for number in (1, *random.permutation(np.arange(2, 26))[:12].tolist())
    ]
    squad = tuple(replace(player, number=n) for player, n in zip(SAMPLE.match.squad, numbers, strict=True))
    home, away = (_KITS[index] for index in random.choice(len(_KITS), 2, replace=False))
    looks = {
        player: Look(
            home if player.side == "home" or direction.clashing else away,
            WHITE if player.side == "home" else INK,
            SKINS[random.integers(len(SKINS))],
            player.number,
            name=player.name.split()[-1].upper() if direction.lettering else "",
        )
        for player in squad
        if player.starter and player.position != "Goalkeeper"
    }
    outfield, kinds = list(looks), random.choice(_KINDS, count).tolist()
    truth = [outfield[index] for index in random.integers(len(outfield), size=count)]
    write_film(path, _takes(kinds, truth, looks, direction, random), direction.size, direction.fps)
    events = [
        Event((index * _SLOT_S + _EVENT_AT_S) * SECOND, (Fact("type", kind, "feed"),))
        for index, kind in enumerate(kinds)
    ]
    return Match(home=SAMPLE.match.home, away=SAMPLE.match.away, squad=squad), events, truth


def _takes(
    kinds: list[str],
    truth: list[Player],
    looks: dict[Player, Look],
    direction: Direction,
    random: np.random.Generator,
) -> Iterator[Take]:
    size, fps = direction.size, direction.fps
    referee, everyone = Look((34, 34, 40), INK, SKINS[1]), list(looks.values())
    motion = act_out({}, {}, np.arange(2.0), random)
    wide = next(MainCamera(size).film(motion, [referee, *everyone[:10], referee, *everyone[10:], referee], 1))

    def anyone(side: str, other_than: Player) -> Look:
        fitting = [look for player, look in looks.items() if player.side == side and player != other_than]
        return fitting[random.integers(len(fitting))]

    for kind, player in zip(kinds, truth, strict=True):
        if random.random() < direction.stray:
            player = list(looks)[random.integers(len(looks))]
        cast = (
            looks[player],
            anyone(player.side, player),
            anyone("away" if player.side == "home" else "home", player),
        )
        if random.random() < direction.hidden:
            cast = tuple(replace(look, number=None) for look in cast)  # type: ignore[assignment]
        lead_s = random.uniform(-6, -4) if kind in ("corner", "free_kick") else random.uniform(1, 4)
        before, during = round((_EVENT_AT_S + lead_s) * fps), _CLOSE_UP_S * fps
        pictures = close_up(
            {"type": kind}, Actors(*cast, referee, referee), np.arange(during) / fps, size, random
        )
        yield repeat(wide, before)
        yield map(_with_decoys, pictures)
        yield repeat(wide, _SLOT_S * fps - before - during)


def _with_decoys(picture: np.ndarray) -> np.ndarray:
    """Figures that are on no shirt: a score, and a hoarding along the foot of the picture."""
    height, width = picture.shape[:2]
    picture[height // 24 : height // 9, width // 30 : width // 4] = INK
    label(picture, "KES 2 - 7 OAK", width * 0.14, height * 0.076, height / 32, WHITE)
    picture[height * 7 // 8 :] = (20, 60, 150)
    label(picture, "BANK 24", width * 0.25, height * 0.94, height / 14, WHITE)
    label(picture, "9", width * 0.62, height * 0.94, height / 14, WHITE)
    return picture
