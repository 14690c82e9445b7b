"""Trains the small network that reads a shirt number from its crop."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from touchline.perception.shirts.numbers import MODEL_FILE, NO_NUMBER, SIDE, lettering, squared
from touchline.progress import Progress, silent
from touchline.training.drawn_numbers import drawn_number
from touchline.training.onnx_export import export
from touchline.training.shirt_corpus import shirt_crops

_BATCH, _DRAWN, _SPLICED, _FOR_HEAD = 64, 16_000, 6_000, 8_000
_SAME_KIT = 25


class ShirtReader(nn.Module):
    def __init__(self, lettering_size: int) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        for before, after, stride in ((3, 24, 2), (24, 32, 1), (32, 48, 2), (48, 64, 1), (64, 64, 2)):
            layers += [nn.Conv2d(before, after, 3, stride, 1, bias=False), nn.BatchNorm2d(after), nn.ReLU()]
        self.body = nn.Sequential(*layers, nn.Flatten(), nn.Dropout(0.2), nn.Linear(SIDE * SIDE, 21))
        self.head = nn.Sequential(
            nn.BatchNorm1d(lettering_size),
            nn.Dropout(0.2),
            nn.Linear(lettering_size, 128),
            nn.ReLU(),
            nn.Linear(128, 21),
        )

    def of_pixels(self, crops: Tensor) -> Tensor:
        centred = crops - crops.mean((2, 3), keepdim=True)
        return _numbers(self.body(centred / (centred.square().mean((1, 2, 3), keepdim=True).sqrt() + 0.02)))

    def of_lettering(self, features: Tensor) -> Tensor:
        return _numbers(self.head(features))

    def forward(self, crops: Tensor, features: Tensor) -> Tensor:
        """Log probabilities of 0 to 99, then of no number. The pixels are read at five small shifts."""
        padded = functional.pad(crops, (1, 1, 1, 1), "replicate")
        shifts = ((1, 1), (0, 0), (0, 2), (2, 0), (2, 2))
        pixels = torch.stack(
            [self.of_pixels(padded[..., y : y + SIDE, x : x + SIDE]) for y, x in shifts]
        ).mean(0)
        return (0.7 * pixels + 0.5 * self.of_lettering(features)).log_softmax(1)


def _numbers(scores: Tensor) -> Tensor:
    """A number's score is the sum of its two digits', so unseen pairs of digits are read too."""
    pairs = scores[:, :10, None] + scores[:, None, 10:20]
    return torch.cat([pairs.flatten(1), scores[:, 20:]], 1).log_softmax(1)


def train_shirt_reader(corpus: Path, folder: Path, progress: Progress = silent, steps: int = 4500) -> None:
    torch.manual_seed(0)
    random, most = np.random.default_rng(0), steps * _BATCH
    crops, numbers, _ = zip(*shirt_crops(corpus, "train"), strict=True)
    kinds = random.random(min(_DRAWN, most))
    invented = [None if kind < 0.08 else int(random.integers(1, 10 if kind < 0.3 else 100)) for kind in kinds]
    real = torch.from_numpy(squared(crops)), torch.tensor(numbers)
    drawn = (
        torch.from_numpy(squared([drawn_number(number, random) for number in invented])),
        torch.tensor([NO_NUMBER if number is None else number for number in invented]),
    )
    spliced = _spliced(*real, min(_SPLICED, most))

    def batch(size: int) -> tuple[Tensor, Tensor]:
        parts = [
            (part, torch.randint(len(part[1]), (size * n // 8,)))
            for part, n in ((real, 3), (spliced, 2), (drawn, 3))
        ]
        pictures, labels = (torch.cat([part[which][rows] for part, rows in parts]) for which in (0, 1))
        return _varied(pictures), labels

    progress("Preparing shirt crops", 0, 0)
    pictures, labels = map(torch.cat, zip(real, batch(min(_FOR_HEAD, most)), strict=True))
    features = torch.from_numpy(
        lettering(list((255 * pictures.clamp(0, 1)).byte().permute(0, 2, 3, 1).contiguous().numpy()))
    )
    network = ShirtReader(features.shape[1])
    optimiser = torch.optim.AdamW(network.parameters(), 4e-3, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, steps, pct_start=0.15)
    for step in range(steps):
        progress("Training the shirt reader", step, steps)
        (varied, truth), rows = batch(_BATCH), torch.randint(len(labels), (_BATCH,))
        scores = torch.cat([network.of_pixels(varied), network.of_lettering(features[rows])])
        optimiser.zero_grad()
        functional.cross_entropy(scores, torch.cat([truth, labels[rows]]), label_smoothing=0.03).backward()
        optimiser.step()
        schedule.step()
    folder.mkdir(parents=True, exist_ok=True)
    export(
        network,
        "forward",
        {"crops": (real[0][:3], (0,)), "lettering": (features[:3], (0,))},
        folder / MODEL_FILE,
    )


def _spliced(crops: Tensor, numbers: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """New two-digit numbers, each from halves of two real ones on a like kit."""
    crops, numbers = crops[numbers > 9], numbers[numbers > 9]
    colours = 255 * crops.mean((2, 3))
    first = torch.randint(len(crops), (count,))
    second = torch.multinomial((torch.cdist(colours[first], colours) < _SAME_KIT).float(), 1)[:, 0]
    halves, digits = [], []
    for rows in (first, second):
        units = torch.rand(count) < 0.5
        left, right = crops[rows].chunk(2, -1)
        halves.append(torch.where(units[:, None, None, None], right, left))
        digits.append(torch.where(units, numbers[rows] % 10, numbers[rows] // 10))
    kept = digits[0] > 0
    return torch.cat(halves, -1)[kept], (10 * digits[0] + digits[1])[kept]


def _varied(crops: Tensor) -> Tensor:
    """Moved, leant, blurred, recoloured, and some in negative."""
    count = len(crops)
    warp = torch.eye(2, 3) * (0.9 + 0.3 * torch.rand(count, 1, 1))
    warp = warp + torch.randn(count, 2, 3) * torch.tensor([[0.1, 0.15, 0.07], [0.12, 0.07, 0.07]])
    grid = functional.affine_grid(warp, list(crops.shape), align_corners=False)
    moved = functional.grid_sample(crops, grid, padding_mode="border", align_corners=False)
    blurred = functional.interpolate(
        functional.avg_pool2d(moved, 3, 3, 1, count_include_pad=False), SIDE, mode="bilinear"
    )
    moved = torch.lerp(moved, blurred, torch.rand(count, 1, 1, 1) ** 2) + 0.015 * torch.randn_like(moved)
    mix = torch.eye(3)[torch.rand(count, 3).argsort(1)] + 0.12 * torch.randn(count, 3, 3)
    mix = mix * (torch.rand(count, 1, 1) - 0.3).sign()
    return (0.5 + mix @ (moved.flatten(2) - 0.5)).view_as(moved).contiguous(memory_format=torch.channels_last)
