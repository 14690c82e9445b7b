"""Trains the network that finds the pitch's landmarks and lines, on views warped out of real frames."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from touchline.match.pitch import landmarks, painted_lines
from touchline.match.pitch import to_pitch as project
from touchline.perception.vision.networks import STRIDE
from touchline.perception.vision.registration import INPUT, METRES_PER_UNIT
from touchline.progress import Progress
from touchline.training.vision.augmentation import degraded, recoloured
from touchline.training.vision.labels import VALIDATION_FRAMES, VALIDATION_PITCHES, labelled_views
from touchline.training.vision.loop import fit, focal_loss
from touchline.training.vision.network import HeatMapNet
from touchline.training.vision.quantisation import write_quantised

_GRID = (INPUT[1] // STRIDE, INPUT[0] // STRIDE)
LANDMARKS, LINES = landmarks(), painted_lines()
_MIRROR = np.array([[-1, 0, 105], [0, 1, 0], [0, 0, 1.0]])


def pitch_net() -> HeatMapNet:
    """Maps: each landmark, each line, the playing area, and each cell's place from the centre spot / 20 m."""
    return HeatMapNet((2, 2, 2, 1), (48, 64, 96, 128), heats=len(LANDMARKS) + len(LINES), others=3)


class Views:
    def __init__(self, corpus: Path) -> None:
        scouting, cup = (
            list(labelled_views(corpus / "pitch" / name / "train")) for name in ("scouting", "world-cup")
        )
        self.sets = [
            [v for v in scouting if not v[0].name.startswith(VALIDATION_PITCHES)],
            cup[:-VALIDATION_FRAMES],
        ]

    def __call__(self, chance: np.random.Generator) -> tuple[np.ndarray, ...]:
        wide = chance.random() < 0.5
        views = self.sets[not wide]
        _, picture, to_pitch = views[chance.integers(len(views))]
        span = np.exp(chance.uniform(*((-0.95, 0.15) if wide else (-0.4, 0.25)))) * np.array(
            [1, chance.uniform(0.8, 1.25)]
        )
        square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
        corners = (square - 0.5 + chance.normal(0, 0.025, (4, 2))) * span
        corners += 0.5 + chance.uniform(-1, 1, 2) * (np.abs(1 - span) / 2 + 0.06)
        if chance.random() < 0.5:
            corners, to_pitch = corners[[1, 0, 3, 2]], _MIRROR @ to_pitch
        to_source = cv2.getPerspectiveTransform(square, corners.astype(np.float32))
        centred = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
        warp = np.linalg.inv(centred) @ np.diag([*picture.shape[1::-1], 1]) @ to_source
        warp = warp @ np.diag([1 / INPUT[0], 1 / INPUT[1], 1]) @ centred
        picture = cv2.warpPerspective(picture, warp, INPUT, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        to_cells = np.diag([1 / _GRID[1], 1 / _GRID[0], 1]) @ centred
        cells = np.dstack(np.meshgrid(np.arange(_GRID[1]), np.arange(_GRID[0])))
        inside = (np.abs(project(to_source @ to_cells, cells) - 0.5) < 0.5).all(2)
        for _ in range(chance.integers(3)):  # Graphics and people in the way.
            x, y, w, h = (chance.random(4) * [*INPUT, 90, 30]).astype(int)
            picture[y : y + h, x : x + w] = chance.integers(256, size=3)
        picture = degraded(recoloured(picture, chance) if chance.random() < 0.5 else picture, chance)
        return picture, *_targets(to_pitch @ to_source @ to_cells, cells, inside)


def _targets(to_pitch: np.ndarray, cells: np.ndarray, inside: np.ndarray) -> tuple[np.ndarray, ...]:
    to_cells = np.linalg.inv(to_pitch)
    points, lines = (np.zeros((len(marks), *_GRID), np.float32) for marks in (LANDMARKS, LINES))
    for heat, (x, y) in zip(points, project(to_cells, LANDMARKS), strict=True):
        if -0.5 < x < _GRID[1] - 0.5 and -0.5 < y < _GRID[0] - 0.5:
            heat[:] = np.exp(-((cells[..., 0] - x) ** 2 + (cells[..., 1] - y) ** 2) / 3)
            heat[round(y), round(x)] = 1
    for heat, line in zip(lines, project(to_cells, LINES), strict=True):
        line = line[(np.abs(line) < 2000).all(1)]
        fine = np.zeros(INPUT[::-1], np.uint8)
        cv2.polylines(
            fine,
            [np.round(((line + 0.5) * STRIDE - 0.5) * 16).astype(np.int32)],
            False,
            (255,),
            5,
            cv2.LINE_AA,
            4,
        )
        heat[:] = cv2.resize(fine, _GRID[::-1], interpolation=cv2.INTER_AREA) / 255
    places = np.nan_to_num(project(to_pitch, cells) - [52.5, 34], nan=99).clip(-99, 99)
    playing = (np.abs(places) < [52.5, 34]).all(2) & inside
    return (
        points * inside,
        lines * inside,
        playing.astype(np.float32),
        (places / METRES_PER_UNIT).transpose(2, 0, 1).astype(np.float32),
    )


def _loss(maps: Tensor, points: Tensor, lines: Tensor, playing: Tensor, places: Tensor) -> Tensor:
    found_points, found_lines, area, found_places = maps.split([len(LANDMARKS), len(LINES), 1, 2], 1)
    painted = functional.binary_cross_entropy_with_logits(
        found_lines, lines, reduction="sum"
    ) / lines.sum().clamp(min=1)
    placed = ((found_places - places).abs().sum(1) * playing).sum() / playing.sum().clamp(min=1)
    on_pitch = functional.binary_cross_entropy_with_logits(area[:, 0], playing)
    return 0.5 * focal_loss(found_points, points) + painted + 2 * placed + on_pitch


def train_pitch(corpus: Path, folder: Path, progress: Progress, steps: int = 5200) -> None:
    """It resumes from the checkpoint in the folder."""
    torch.manual_seed(0)
    net, draw = pitch_net().pretrained(), Views(corpus)
    fit(net, draw, _loss, steps=steps, batch=6, rate=2e-3, checkpoint=folder / "pitch.pt", progress=progress)
    write_quantised(net, draw, folder / "pitch.onnx")
