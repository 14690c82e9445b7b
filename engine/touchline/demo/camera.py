"""A pinhole camera. In metres from the centre spot, x runs along the pitch, y across it and z up."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

Point = tuple[float, float, float]
Size = tuple[int, int]
LENGTH, WIDTH = 52.5, 34.0
"""From the centre spot to a goal line, and to a touchline."""
POST, BAR = 3.66, 2.44


@dataclass(frozen=True)
class Camera:
    position: Point
    target: Point
    span: float
    """Metres from the top of the picture to the bottom, at the target."""
    size: Size

    @cached_property
    def _axes(self) -> np.ndarray:
        """Right and down, in pixels per unit of depth, and forward."""
        forward = np.subtract(self.target, self.position)
        forward = forward / np.linalg.norm(forward)
        right = np.cross(forward, (0, 0, 1))
        right /= np.linalg.norm(right)
        return np.stack([right * self._focal, np.cross(forward, right) * self._focal, forward])

    @cached_property
    def _focal(self) -> float:
        return self.size[1] * float(np.linalg.norm(np.subtract(self.target, self.position))) / self.span

    def project(self, points: ArrayLike) -> np.ndarray:
        """Column, row and pixels per metre for each point. The last is negative behind the camera."""
        seen = (np.asarray(points) - self.position) @ self._axes.T
        depth = seen[..., 2:] + 1e-9
        return np.concatenate([seen[..., :2] / depth + np.divide(self.size, 2), self._focal / depth], axis=-1)

    def rays(self) -> list[np.ndarray]:
        """The x, y and z of the direction in which each pixel looks."""
        columns, rows = (np.arange(side, dtype=np.float32) - side / 2 for side in self.size)
        inverse = np.linalg.inv(self._axes).astype(np.float32)
        return [a * columns + b * rows[:, None] + c + 1e-9 for a, b, c in inverse]
