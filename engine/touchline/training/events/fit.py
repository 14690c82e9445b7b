"""Fits one network of the event model."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from touchline.perception.camera.model import OUTPUTS
from touchline.perception.spotter.classes import CLASSES, KINDS
from touchline.training.events.corpus import Half
from touchline.training.events.lessons import batches
from touchline.training.events.network import EventNetwork

_RATE, _DECAY = 4e-3, 0.15
_TYPE_WEIGHT, _SIDE_WEIGHT = 1.0, 0.5


def fit_network(
    halves: Sequence[Half], steps: int, seed: int, tick: Callable[[int, int], None]
) -> EventNetwork:
    torch.manual_seed(seed)
    network = EventNetwork()
    counts = torch.tensor([sum(len(half.times(*labels)) for half in halves) for labels in CLASSES.values()])
    weights = (counts.median() / counts.clamp(min=1)).sqrt().clamp(0.5, 2)
    groups = [
        {
            "params": [p for p in network.parameters() if (p.dim() > 1) == decays],
            "weight_decay": _DECAY * decays,
        }
        for decays in (True, False)
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _RATE, steps, pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    quick = torch.cpu._is_avx512_bf16_supported()
    for step, lesson in zip(range(steps), batches(halves, np.random.default_rng(seed)), strict=False):
        tick(step, steps)
        sequence, targets = map(torch.from_numpy, lesson)
        with torch.autocast("cpu", torch.bfloat16, enabled=quick):
            scores = network(sequence)
        optimiser.zero_grad()
        _loss(scores.float(), targets, sequence[:, ::2, :1], weights).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
    return network.eval()


def _loss(scores: Tensor, targets: Tensor, filmed: Tensor, weights: Tensor) -> Tensor:
    happens, kinds, sides = scores.split(OUTPUTS, dim=2)
    bumps, teams = targets.split([len(CLASSES), len(KINDS)], dim=2)
    found = functional.binary_cross_entropy_with_logits(happens, bumps, reduction="none") * filmed * weights
    typed = -functional.log_softmax(kinds, dim=2) * bumps[..., : len(KINDS)]
    sided = functional.softplus(-sides * teams.sign()) * teams.abs()
    return (found.sum() + _TYPE_WEIGHT * typed.sum() + _SIDE_WEIGHT * sided.sum()) / filmed.numel()
