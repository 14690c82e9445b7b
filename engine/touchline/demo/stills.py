"""Single wide views of play at a known place on the pitch, from a seeded camera."""

import cv2
import numpy as np

from touchline.demo.camera import LENGTH, Camera
from touchline.demo.figures import Ball, Figure, draw_cast
from touchline.demo.shots import random_kit
from touchline.demo.stadium import backdrop

_SIZE = (640, 360)


def render_still(metres_to_goal: float, size: int, seed: int) -> np.ndarray:
    """A square RGB picture, squeezed as frames are for an encoder. The camera turns, as a real one does."""
    random = np.random.default_rng(seed)
    x, y = random.choice((-1, 1)) * (LENGTH - metres_to_goal), random.uniform(-14, 16)
    position = (0, -random.uniform(55, 85), random.uniform(13, 28))
    camera = Camera(position, (x, y, 0), random.uniform(15, 25), _SIZE)
    picture = backdrop(camera)
    kits = random_kit(random), random_kit(random)
    places = random.normal((x, y * 0.6), (9, 13), (18, 2)).clip((-50, -33), (50, 33))
    players = [Figure(kits[i % 2], (a, b, 0), random.uniform(-1, 1)) for i, (a, b) in enumerate(places)]
    draw_cast(picture, camera, [*players, Ball((x, y, 0))], enlarge=0.9)
    lit = cv2.resize(picture, (size, size), interpolation=cv2.INTER_AREA) * random.uniform(0.75, 1.2)
    lit = lit * random.uniform((0.9, 0.95, 0.7), (1.35, 1.05, 1.15)) + random.normal(0, 2, lit.shape)
    return lit.clip(0, 255).astype(np.uint8)
