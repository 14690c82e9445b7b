"""The main camera. It pans by moving a window over one wide backdrop, which is drawn once."""

from collections.abc import Iterator, Sequence

import numpy as np

from touchline.demo.camera import Camera, Size
from touchline.demo.figures import Ball, Figure, Look, draw_cast
from touchline.demo.motion import Motion
from touchline.demo.stadium import backdrop

_ENLARGE = 1.35


class MainCamera:
    def __init__(self, size: Size, height: float = 27, zoom: float = 1) -> None:
        self.size = size
        whole = round(size[1] * 5.4 * zoom), round(size[1] * 1.5 * zoom)
        self._camera = Camera((0, -88, height), (0, -1, 0), 40, whole)
        self._backdrop = backdrop(self._camera)

    def film(self, motion: Motion, looks: Sequence[Look], way: int) -> Iterator[np.ndarray]:
        """`way` is 1 if the event's team attacks to the right, and -1 if to the left."""
        aim = np.pad(motion.focus.clip((-42, -24), (42, 20)) * (way, way * 0.7), ((0, 0), (0, 1)))
        corners = self._camera.project(aim)[:, :2] - np.multiply(self.size, (0.5, 0.58))
        corners = corners.round().clip(0, np.subtract(self._camera.size, self.size)).astype(int)
        people, balls = (motion.people * way).tolist(), (motion.ball * (way, way, 1)).tolist()
        for index, (left, top) in enumerate(corners):
            picture = self._backdrop[top : top + self.size[1], left : left + self.size[0]].copy()
            poses = zip(looks, people[index], motion.strides[index], motion.leans[index], strict=True)
            cast = [Figure(look, (x, y, 0), stride, lean=lean * way) for look, (x, y), stride, lean in poses]
            draw_cast(picture, self._camera, [*cast, Ball(balls[index])], (left, top), _ENLARGE)
            yield picture
