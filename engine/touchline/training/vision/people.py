"""Trains the detector of people and the ball on small crops of the corpus's training frames."""

from collections.abc import Iterator
from pathlib import Path

import av
import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from touchline.perception.vision.detector import BOX_UNIT
from touchline.perception.vision.networks import STRIDE
from touchline.progress import Progress
from touchline.training.vision.augmentation import degraded, recoloured, with_graphic
from touchline.training.vision.labels import (
    BALL,
    TRAINING_CLIPS,
    VALIDATION_PEOPLE,
    Frame,
    labelled_frame,
    team_labels,
)
from touchline.training.vision.loop import fit, focal_loss
from touchline.training.vision.network import HeatMapNet
from touchline.training.vision.quantisation import write_quantised

_CROP = 128
_CELLS = _CROP // STRIDE
_CENTRES = (np.arange(_CELLS, dtype=np.float32) + 0.5) * STRIDE


def people_net() -> HeatMapNet:
    """Maps: person, ball, 4 distances to the box's sides, 3 roles, and the ball's offset in cells."""
    return HeatMapNet((2, 2, 1), (48, 64, 96), heats=2, others=9)


def clip_frames(labels: Path, corpus: Path) -> Iterator[Frame]:
    """Their source omits the ball. `balls.csv` has it, model-labelled, wherever it is plain to see."""
    rows = np.loadtxt(Path(__file__).with_name("balls.csv"), int, delimiter=",", skiprows=1)
    balls = {frame: (x, y) for clip, frame, x, y in rows if labels.name.startswith(f"{clip}_")}
    frames = team_labels(labels)
    with av.open(corpus / "clips" / "open-play" / f"{labels.stem}.mp4") as video:
        for number, frame in enumerate(video.decode(video=0)):
            if number in frames:
                classes, boxes, _ = frames[number]
                if number in balls:
                    classes, boxes = np.append(classes, BALL), np.r_[boxes, [balls[number] * 2]]
                yield Frame(frame.to_ndarray(format="rgb24"), classes, boxes, number in balls)


class Crops:
    def __init__(self, corpus: Path) -> None:
        folder = corpus / "people"
        scouting = sorted((folder / "scouting" / "train").glob("*.webp"))
        clips = [
            path for path in sorted((folder / "teams").glob("*.json")) if path.name.startswith(TRAINING_CLIPS)
        ]
        self.sets = [
            [labelled_frame(path) for path in scouting if not path.name.startswith(VALIDATION_PEOPLE)],
            [frame for path in clips for frame in clip_frames(path, corpus)],
            [labelled_frame(path, False) for path in sorted((folder / "broadcast" / "train").glob("*.webp"))],
        ]

    def __call__(self, chance: np.random.Generator) -> tuple[np.ndarray, ...]:
        frames = self.sets[chance.choice(3, p=(0.6, 0.27, 0.13))]
        frame = frames[chance.integers(len(frames))]
        picture, boxes = _crop(frame, chance)
        people = frame.classes != BALL
        balls = [(box[:2] + box[2:]) / 2 for box in boxes[~people]]
        if chance.random() < 0.5:
            picture = recoloured(picture, chance)
        if frame.tight and chance.random() < 0.35 and not any(((b > 0) & (b < _CROP)).all() for b in balls):
            _brighten_boots(picture, boxes[people], chance)
        if chance.random() < 0.2:
            picture = with_graphic(picture, boxes, chance)
        if chance.random() < 0.3:
            balls += _drawn_ball(picture, boxes[people], chance)
        heat, wanted, weights = _targets(boxes[people], frame.classes[people], balls)
        if not frame.has_ball:
            weights[0] = heat[1] > 0.01
        if not frame.tight:
            weights[1:3] *= np.array([0.15, 0.3], np.float32)[:, None, None]
        return degraded(picture, chance), heat, wanted, weights


def _crop(frame: Frame, chance: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    sizes = frame.boxes[:, 3] - frame.boxes[:, 1]
    usual = np.median(sizes[frame.classes != BALL]) if (frame.classes != BALL).any() else 40
    scale = min(np.clip(38 * np.exp(chance.normal(0, 0.5)), 11, 115) / usual, 3)
    aim, balls = chance.random(), np.flatnonzero(frame.classes == BALL)
    centre = chance.random(2) * frame.picture.shape[1::-1]
    if aim < 0.78 and len(sizes):
        box = frame.boxes[chance.choice(balls) if aim < 0.2 and len(balls) else chance.integers(len(sizes))]
        centre = (box[:2] + box[2:]) / 2 + chance.uniform(-52, 52, 2) / scale
    scales = scale * np.array([chance.uniform(0.85, 1.18), 1])
    span = np.minimum(np.round(_CROP / scales), frame.picture.shape[1::-1]).astype(int)
    left, top = np.clip(centre - span / 2, 0, frame.picture.shape[1::-1] - span).astype(int)
    part = frame.picture[top : top + span[1], left : left + span[0]]
    picture = cv2.resize(
        part, (_CROP, _CROP), interpolation=cv2.INTER_AREA if scale < 0.7 else cv2.INTER_LINEAR
    )
    boxes = (frame.boxes - [left, top, left, top]) * np.tile(_CROP / span, 2)
    if chance.random() < 0.5:
        return cv2.flip(picture, 1), np.c_[_CROP - boxes[:, 2], boxes[:, 1], _CROP - boxes[:, 0], boxes[:, 3]]
    return picture, boxes


def _drawn_ball(picture: np.ndarray, people: np.ndarray, chance: np.random.Generator) -> list[np.ndarray]:
    """Draws a shaded, patterned ball, often blurred by its flight and often at someone's feet."""
    if not len(people):
        return []
    radius = np.clip(np.median(people[:, 3] - people[:, 1]) * chance.uniform(0.075, 0.125), 1.6, 11)
    near = people[(np.abs(people[:, 2:] - _CROP / 2) < _CROP / 2).all(1)]
    place = chance.uniform(0, _CROP, 2)
    if len(near) and chance.random() < 0.5:
        box = near[chance.integers(len(near))]
        place = np.array([(box[0] + box[2]) / 2, box[3] - radius]) + chance.normal(0, radius, 2) * [4, 1.5]
    y, x = np.mgrid[:_CROP, :_CROP].astype(np.float32) + 0.5 - place[::-1, None, None].astype(np.float32)
    cover = np.clip(radius + 0.5 - np.hypot(x, y), 0, 1)
    pattern = cv2.resize(chance.random((48, 48), np.float32), (_CROP, _CROP)) ** 3 * chance.uniform(0, 0.8)
    light = (
        np.clip(0.85 - chance.uniform(0.1, 0.35) * y / radius, 0.3, 1)
        * (1 - pattern)
        * chance.uniform(200, 270)
    )
    tint = [1, 1, 0.97] if chance.random() < 0.8 else [1, chance.uniform(0.6, 1), chance.uniform(0.2, 0.5)]
    layer = np.dstack([(light * cover)[..., None] * tint, cover]).astype(np.float32)
    streak = np.zeros((21, 21), np.float32)
    reach = np.clip(chance.normal(0, radius * 0.8, 2) * [1, 0.4] * (chance.random() < 0.6), -10, 10).astype(
        int
    )
    cv2.line(streak, tuple(10 - reach), tuple(10 + reach), (1,))
    x0, y0 = np.clip(place - 24, 0, _CROP - 48).astype(int)
    area = np.s_[y0 : y0 + 48, x0 : x0 + 48]
    blurred = cv2.GaussianBlur(cv2.filter2D(layer[area], -1, streak / streak.sum()), (3, 3), 0.6)
    picture[area] = np.clip(picture[area] * (1 - blurred[..., 3:]) + blurred[..., :3], 0, 255)
    return [place]


def _brighten_boots(picture: np.ndarray, people: np.ndarray, chance: np.random.Generator) -> None:
    """White and neon boots are what passes for the ball, and the training frames have few."""
    for left, top, right, bottom in people[((people > 0) & (people < _CROP)).all(1)]:
        tall = bottom - top
        rows, columns = slice(int(bottom - 0.16 * tall), int(bottom)), slice(int(left), int(right))
        feet = picture[rows, columns].astype(np.float32)
        if feet.size:
            unlike = np.linalg.norm(feet - np.median(feet, axis=(0, 1)), axis=2)
            cover = np.clip(unlike / max(unlike.max(), 30) * 2.5 - 0.8, 0, 1)[..., None]
            cover *= np.linspace(0.2, 1.6, len(feet)).clip(max=1)[:, None, None]
            colour = chance.uniform(190, 255) * np.array([1, chance.uniform(0.85, 1), chance.uniform(0.6, 1)])
            picture[rows, columns] = feet + (colour - feet) * cover


def _peak(centre: np.ndarray, spread: np.ndarray) -> np.ndarray:
    x, y = (np.exp(-(((_CENTRES - c) / s) ** 2) / 2) for c, s in zip(centre, spread, strict=True))
    return np.outer(y / y.max(), x / x.max())


def _targets(boxes: np.ndarray, classes: np.ndarray, balls: list[np.ndarray]) -> tuple[np.ndarray, ...]:
    """Weights are for the ball's heat, the box, the role and the ball's offset."""
    heat, wanted, weights = (np.zeros((n, _CELLS, _CELLS), np.float32) for n in (2, 7, 4))
    weights[0] = 1
    x, y = np.meshgrid(_CENTRES, _CENTRES)
    for box, kind in zip(boxes, classes, strict=True):
        centre = (box[:2] + box[2:]) / 2
        if centre.min() >= 0 and centre.max() < _CROP:
            peak = _peak(centre, np.maximum((box[2:] - box[:2]) * [0.16, 0.11], 2))
            own = (peak > heat[0]) & (peak > 0.25)
            sides = [x - box[0], y - box[1], box[2] - x, box[3] - y, np.full_like(x, kind - 1)]
            wanted[:5, own] = np.stack(sides)[:, own]
            weights[1:3, own] = peak[own] / peak[peak > 0.25].sum()
            heat[0] = np.maximum(heat[0], peak)
    for ball in balls:
        if ball.min() >= 0 and ball.max() < _CROP:
            peak = _peak(ball, np.full(2, 3.0))
            own = peak > 0.4
            wanted[5:, own] = np.stack([ball[0] - x, ball[1] - y])[:, own] / STRIDE
            weights[3, own] = 1 / own.sum()
            heat[1] = np.maximum(heat[1], peak)
    return heat, wanted, weights


def _loss(maps: Tensor, heat: Tensor, wanted: Tensor, weights: Tensor) -> Tensor:
    found, true = maps[:, 2:6].clamp(max=3).exp() * BOX_UNIT, wanted[:, :4].clamp(min=0.1)
    areas = [(s[:, 0] + s[:, 2]) * (s[:, 1] + s[:, 3]) for s in (found, true, torch.minimum(found, true))]
    overlap = areas[2] / (areas[0] + areas[1] - areas[2])
    roles = functional.cross_entropy(maps[:, 6:9], wanted[:, 4].long(), reduction="none")
    offsets = (maps[:, 9:] - wanted[:, 5:]).abs().sum(1)
    parts = torch.stack([-2 * overlap.log(), 0.5 * roles, 0.3 * offsets], 1)
    rest = ((parts * weights[:, 1:]).sum((0, 2, 3)) / weights[:, 1:].sum((0, 2, 3)).clamp(min=1)).sum()
    return focal_loss(maps[:, 0], heat[:, 0]) + 0.6 * focal_loss(maps[:, 1], heat[:, 1], weights[:, 0]) + rest


def train_people(corpus: Path, folder: Path, progress: Progress, steps: int = 7200) -> None:
    """It resumes from the checkpoint in the folder."""
    torch.manual_seed(0)
    net, draw = people_net().pretrained(), Crops(corpus)
    fit(
        net, draw, _loss, steps=steps, batch=32, rate=2e-3, checkpoint=folder / "people.pt", progress=progress
    )
    write_quantised(net, draw, folder / "people.onnx")
