"""Training pictures for the view network, cut from the tuning frames.

Few of those are near views, and most of the few are from one match. But a view is only a matter of scale:
a close crop of a wide frame is a medium view of another match, and a crop of its stands is off the field.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from touchline.demo.closeups import Actors, close_up
from touchline.demo.motion import act_out
from touchline.demo.shots import OUTCOMES, random_kit
from touchline.demo.wide import MainCamera
from touchline.match.broadcast import View
from touchline.perception.views import SIZE
from touchline.training.labelled_frames import decoded, view_labels
from touchline.video.reader import upright_pixels

Example = tuple[np.ndarray, str]
"""A picture and its view."""
_FULL = (1280, 720)
_WHOLE_FRAMES = {"long": 1100, "medium": 600, "close": 1000, "off_field": 250}
_ZOOMED_IN, _STANDS, _DRAWN = 1200, 300, 120
_PLAYER_SHARES = {"medium": (0.24, 0.44), "close": (0.6, 1.1)}


@dataclass(frozen=True, eq=False)
class _Frame:
    pixels: np.ndarray
    view: str
    source: str


def examples(corpus: Path, seed: int = 0) -> Iterator[Example]:
    random = np.random.default_rng(seed)
    frames = [
        _Frame(upright_pixels(frame, *_FULL), row["view"], row["source"])
        for row, frame in decoded(corpus, view_labels("tuning"))
    ]
    for picture, view in (*_cut(frames, random), *_drawn(random)):
        yield _varied(picture, random), view


def _cut(frames: list[_Frame], random: np.random.Generator) -> Iterator[Example]:
    def some(view: str, count: int) -> list[_Frame]:
        """One match's frames are much alike, so each of many is drawn less often."""
        pool = [frame for frame in frames if frame.view == view]
        counts = Counter(frame.source for frame in pool)
        weights = np.array([counts[frame.source] ** -0.5 for frame in pool])
        return [pool[index] for index in random.choice(len(pool), count, p=weights / weights.sum())]

    for view, count in _WHOLE_FRAMES.items():
        for frame in some(view, count):
            share = random.uniform(0.55 if view in ("close", "off_field") else 0.85, 1)
            x, y = random.uniform(0.3, 0.7, 2) * _FULL
            yield _crop(frame.pixels, x, y, share * _FULL[1]), view

    players = {frame: _players(frame.pixels) for frame in frames if frame.view in ("long", "medium")}
    for frame in (*some("long", _ZOOMED_IN), *some("medium", _ZOOMED_IN // 5)):
        if len(found := players[frame]):
            x, y, tall = found[random.integers(len(found))]
            view = "close" if frame.view == "medium" or random.random() < 0.3 else "medium"
            height = tall / random.uniform(*_PLAYER_SHARES[view])
            if SIZE[1] / 2 < height < _FULL[1]:
                x, y = (x, y) + random.uniform(-1, 1, 2) * (0.5 * height, 0.15 * height)
                yield _crop(frame.pixels, x, y, height), view

    for frame in some("long", _STANDS * 3):
        height = random.uniform(0.12, 0.3) * _FULL[1]
        picture = _crop(frame.pixels, random.uniform(0, _FULL[0]), random.uniform(0, height), height)
        if _grass(picture).mean() < 0.05:
            yield picture, "off_field"


def _drawn(random: np.random.Generator) -> Iterator[Example]:
    """The sample match is drawn, and its views should be right too."""
    kinds = ("goal", "foul", "corner", "yellow_card", "substitution", "shot", "kickoff", "shot")
    size = (2 * SIZE[0], 2 * SIZE[1])
    for index in range(_DRAWN):
        facts = {"type": kinds[index % len(kinds)], "outcome": str(random.choice(OUTCOMES))}
        kits = [random_kit(random) for _ in range(5)]
        camera = MainCamera(size, height=random.uniform(22, 32), zoom=random.uniform(0.8, 1.1))
        motion = act_out(facts, {"player": 9}, random.uniform(-5, 2, 1), random)
        looks = [kits[3], *[kits[0]] * 10, kits[3], *[kits[2]] * 10, kits[4]]
        takes: dict[View, Iterator[np.ndarray]] = {
            "long": camera.film(motion, looks, int(random.choice((-1, 1)))),
            "close": close_up(facts, Actors(*kits), random.uniform(0, 3, 1), size, random),
        }
        for view, take in takes.items():
            yield cv2.resize(next(take), SIZE, interpolation=cv2.INTER_AREA), view


def _crop(pixels: np.ndarray, x: float, y: float, height: float) -> np.ndarray:
    across, down = int(height * _FULL[0] / _FULL[1]), int(height)
    left = int(np.clip(x - across / 2, 0, _FULL[0] - across))
    top = int(np.clip(y - down / 2, 0, _FULL[1] - down))
    return cv2.resize(pixels[top : top + down, left : left + across], SIZE, interpolation=cv2.INTER_AREA)


def _grass(pixels: np.ndarray) -> np.ndarray:
    return cv2.inRange(cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV), (30, 60, 30), (70, 255, 255)) > 0


def _players(pixels: np.ndarray) -> np.ndarray:
    """The centre and height of each upright shape that stands alone on the grass."""
    shapes = cv2.morphologyEx((~_grass(pixels)).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((9, 3), np.uint8))
    _, _, stats, centres = cv2.connectedComponentsWithStats(shapes)
    width, height, area = stats[:, 2:].T
    upright = (height > 1.4 * width) & (height < 4 * width) & (area > 0.35 * width * height)
    kept = upright & (height > 30) & (height < _FULL[1] / 2)
    if kept.any():
        kept &= height > 0.8 * np.median(height[kept])  # A shirt without its legs would give a wrong scale.
    return np.column_stack([centres, height * 1.1])[kept]


def _varied(picture: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Other kits, other grass, other light and other sharpness."""
    grass = _grass(picture)
    hsv = cv2.cvtColor(picture, cv2.COLOR_RGB2HSV).astype(np.float32)
    vivid = ~grass & (hsv[..., 1] > 130)  # Faces keep their colour.
    hsv[..., 0] += np.where(vivid, random.uniform(0, 180) * (random.random() < 0.6), random.uniform(-4, 4))
    hsv[..., 0] += grass * random.uniform(-6, 10)
    hsv *= (1, random.uniform(0.6, 1.2), random.uniform(0.65, 1.2))
    hsv[..., 0] %= 180
    varied = cv2.cvtColor(hsv.clip(0, 255).astype(np.uint8), cv2.COLOR_HSV2RGB)
    if random.random() < 0.6:
        varied = cv2.GaussianBlur(varied, (0, 0), random.uniform(0.4, 1.3), sigmaY=random.uniform(0.3, 0.9))
    return np.ascontiguousarray(varied[:, :: random.choice((-1, 1))])
