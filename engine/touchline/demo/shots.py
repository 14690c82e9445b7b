"""Tiny clips of a shot whose outcome only the picture tells. They show whether a model learns from video."""

import colorsys
from pathlib import Path

import numpy as np

from touchline.demo.closeups import Actors, close_up
from touchline.demo.figures import SKINS, Look
from touchline.demo.film import write_film
from touchline.demo.motion import act_out
from touchline.demo.shapes import INK, WHITE
from touchline.demo.wide import MainCamera
from touchline.match.clock import SECOND

OUTCOMES = ("saved", "blocked", "off_target")
ANCHOR_MS = 2 * SECOND
_SIZE, _FPS = (320, 180), 5


def render_shot(path: Path, outcome: str, seed: int) -> None:
    """Two seconds of build-up that depend on the seed alone, then a cut to two seconds of the outcome."""
    if outcome not in OUTCOMES:
        raise ValueError(f"{outcome!r} is not one of {OUTCOMES}")
    random = np.random.default_rng(seed)
    attacker, defender, referee = random_kit(random), random_kit(random), random_kit(random)
    keeper = random_kit(random, gloves=True)
    seconds = np.arange(ANCHOR_MS * _FPS // SECOND) / _FPS
    facts = {"type": "shot", "zone": str(random.choice(("box", "edge_of_box", "outside_box")))}
    motion = act_out(facts, {"player": 9}, seconds - ANCHOR_MS / SECOND, random)
    camera = MainCamera(_SIZE, height=random.uniform(22, 32), zoom=random.uniform(0.8, 1.1))
    looks = [keeper, *[attacker] * 10, keeper, *[defender] * 10, referee]
    build_up = camera.film(motion, looks, int(random.choice((-1, 1))))
    actors = Actors(attacker, attacker, defender, keeper, referee)
    ending = close_up({**facts, "outcome": outcome}, actors, seconds, _SIZE, random)
    write_film(path, (build_up, ending), _SIZE, _FPS, keyframe_s=1)


def random_kit(random: np.random.Generator, gloves: bool = False) -> Look:
    hue, saturation, value = random.uniform((0, 0.3, 0.5), 1)
    shirt = tuple(int(255 * part) for part in colorsys.hsv_to_rgb(hue, saturation, value))
    shorts, skin = (WHITE, INK, shirt)[random.integers(3)], SKINS[random.integers(len(SKINS))]
    return Look(shirt, shorts, skin, int(random.integers(1, 30)), WHITE if gloves else None)
