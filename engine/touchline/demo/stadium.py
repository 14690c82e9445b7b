"""The empty stadium as one camera sees it: grass, markings, goals, boards and crowd."""

from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np

from touchline.demo.camera import BAR, LENGTH, POST, WIDTH, Camera
from touchline.demo.shapes import WHITE, disc, label, strokes

_END, _SIDE = LENGTH + 6, WIDTH + 4
_WALL_PX, _GRASS_PX = 40, 8
"""Texture pixels per metre."""
_WALL_HEIGHT, _BOARD_LENGTH = 16, 9
_BOARDS = (("TOUCHLINE", (16, 40, 84)), ("FAIR PLAY", (12, 104, 96)), ("SAMPLE MATCH", (150, 62, 20)))


def backdrop(camera: Camera) -> np.ndarray:
    """Follows each pixel's ray to the grass or to the stands, then draws the lines on top."""
    (x, y, z), (dx, dy, dz) = camera.position, camera.rays()
    to_end, to_side = (np.copysign(_END, dx) - x) / dx, (np.copysign(_SIDE, dy) - y) / dy
    to_wall = np.minimum(to_end, to_side)
    height = z + to_wall * dz
    along = np.where(to_end < to_side, -(y + to_wall * dy) * np.sign(dx), (x + to_wall * dx) * np.sign(dy))
    stands = _sample(_wall(), along * _WALL_PX, (_WALL_HEIGHT - height) * _WALL_PX)
    stands = cv2.GaussianBlur(stands, (0, 0), 0.9)  # A sharp crowd shimmers as the camera pans.
    to_ground = z / np.maximum(-dz, 1e-3)
    columns, rows = (x + to_ground * dx + _END) * _GRASS_PX, (y + to_ground * dy + _SIDE) * _GRASS_PX
    picture = np.where(height[..., None] < 0, _sample(_grass(), columns, rows), stands)
    for line in _markings():
        _draw_line(picture, camera, line, (222, 236, 220), 0.07)
    for end in (-1, 1):
        _draw_goal(picture, camera, end)
    return picture


def _sample(texture: np.ndarray, columns: np.ndarray, rows: np.ndarray) -> np.ndarray:
    maps = columns.astype(np.float32), rows.astype(np.float32)
    return cv2.remap(texture, *maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)


@cache
def _grass() -> np.ndarray:
    shape = round(2 * _SIDE * _GRASS_PX), round(2 * _END * _GRASS_PX)
    stripes = (np.arange(shape[1]) / _GRASS_PX - _END) // (LENGTH / 10) % 2
    wear = cv2.GaussianBlur(np.random.default_rng(0).normal(0, 0.05, shape), (0, 0), 1.2)
    return ((1 + 0.11 * stripes + wear)[..., None] * (66, 126, 54)).astype(np.uint8)


@cache
def _wall() -> np.ndarray:
    """Rows of spectators above a strip of boards. It repeats along each side."""
    random = np.random.default_rng(0)
    board = _BOARD_LENGTH * _WALL_PX
    wall = np.full((_WALL_HEIGHT * _WALL_PX, board * len(_BOARDS), 3), (30, 34, 46), np.uint8)
    coats = np.array([(170, 60, 55), (60, 90, 160), (190, 190, 195), (50, 54, 66), (84, 88, 100)])
    for row in range(0, wall.shape[0] - _WALL_PX, 13):
        for column in range(6, wall.shape[1], 12):
            left, top = column + random.uniform(-3, 3), row + random.uniform(-2, 2)
            light = random.uniform(0.55, 1)
            disc(wall, left, top + 7, 5, tuple(int(c * light) for c in random.choice(coats)), 1.3)
            disc(wall, left, top, 2.6, tuple(int(c * light) for c in (205, 160, 130)))
    for index, (text, colour) in enumerate(_BOARDS):
        wall[-_WALL_PX:, index * board : (index + 1) * board] = colour
        label(wall, text, (index + 0.5) * board, wall.shape[0] - _WALL_PX / 2, _WALL_PX / 2, WHITE)
    return cv2.GaussianBlur(wall, (0, 0), 0.8)


def _markings() -> Iterator[np.ndarray]:
    def arc(x: float, radius: float, half_angle: float) -> np.ndarray:
        angles = np.linspace(-half_angle, half_angle, 60)
        return np.stack([x - radius * np.cos(angles), radius * np.sin(angles), 0 * angles], axis=1)

    def box(depth: float, half: float) -> np.ndarray:
        near = LENGTH - depth
        return _through((LENGTH, half, 0), (near, half, 0), (near, -half, 0), (LENGTH, -half, 0))

    yield from (arc(0, 9.15, np.pi), arc(0, 0.15, np.pi))
    goal_line = _through((LENGTH, WIDTH, 0), (LENGTH, -WIDTH, 0))
    spot, d = arc(LENGTH - 11, 0.12, np.pi), arc(LENGTH - 11, 9.15, np.arccos(5.5 / 9.15))
    for line in (goal_line, box(LENGTH, WIDTH), box(16.5, 20.16), box(5.5, 9.16), spot, d):
        yield from (line, line * (-1, 1, 1))


def _through(*corners: tuple[float, float, float], steps: int = 30) -> np.ndarray:
    """Many short pieces, so that those behind the camera can be left out."""
    return np.linspace(corners[:-1], corners[1:], steps, axis=1).reshape(-1, 3)


def _draw_goal(picture: np.ndarray, camera: Camera, end: int) -> None:
    front, back = end * LENGTH, end * (LENGTH + 2)
    hoops = [((front, y, BAR), (back, y, BAR - 0.3), (back, y, 0)) for y in np.linspace(-POST, POST, 25)]
    rings = [
        ((front, -POST, z), (back, -POST, z * 0.88), (back, POST, z * 0.88), (front, POST, z))
        for z in np.linspace(0, BAR, 9)
    ]
    netted = picture.copy()
    for cord in (*hoops, *rings):
        _draw_line(netted, camera, _through(*cord, steps=2), WHITE, 0.015)
    cv2.addWeighted(netted, 0.5, picture, 0.5, 0, dst=picture)
    frame = _through((front, -POST, 0), (front, -POST, BAR), (front, POST, BAR), (front, POST, 0), steps=2)
    _draw_line(picture, camera, frame, WHITE, 0.13)


def _draw_line(
    picture: np.ndarray, camera: Camera, line: np.ndarray, colour: tuple[int, ...], metres: float
) -> None:
    seen = camera.project(line)
    near_picture = (seen[:, 2] > 0) & (np.abs(seen[:, :2]).max(axis=1) < 8 * max(camera.size))
    pieces = np.stack([seen[:-1], seen[1:]], axis=1)[near_picture[:-1] & near_picture[1:]]
    if len(pieces):
        strokes(picture, pieces[..., :2], colour, metres * float(np.median(pieces[..., 2])))
