"""The speech branch's temporal network, and how one is fitted."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from touchline.perception.speech.words import CLOCK_SIZE
from touchline.perception.spotter.classes import CLASSES

_WIDTH, _DILATIONS = 64, (1, 2, 4, 8, 16)
CROP = 192
"""The steps in one example; a shorter half is of no use."""
_BATCH = 8
_RATE, _DECAY = 4e-3, 0.6
_SIGNS_DROPPED, _CHANNELS_DROPPED, _CLOCKS_DROPPED = 0.35, 0.2, 0.2


class SpeechNetwork(nn.Module):
    """Dilated convolutions that see two minutes to either side. Steps go in pairs, at half the cost."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.entry = nn.Linear(2 * size, _WIDTH)
        self.norms = nn.ModuleList(nn.LayerNorm(_WIDTH) for _ in _DILATIONS)
        self.taps = nn.ModuleList(nn.Linear(3 * _WIDTH, _WIDTH) for _ in _DILATIONS)
        self.exit = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, 2 * len(CLASSES)))
        nn.init.constant_(self.exit.get_parameter("1.bias"), -4)

    def forward(self, signs: Tensor) -> Tensor:
        rows, _, size = signs.shape
        hidden = self.entry(self._thinned(signs, _SIGNS_DROPPED).reshape(rows, -1, 2 * size))
        for norm, taps, gap in zip(self.norms, self.taps, _DILATIONS, strict=True):
            middle = norm(hidden)
            padded = functional.pad(middle, (0, 0, gap, gap))
            spread = torch.cat([padded[:, : -2 * gap], middle, padded[:, 2 * gap :]], dim=2)
            hidden = hidden + self._thinned(functional.gelu(taps(spread)), _CHANNELS_DROPPED)
        return self.exit(hidden).reshape(rows, -1, len(CLASSES))

    def _thinned(self, values: Tensor, share: float) -> Tensor:
        """Drops a channel for a whole crop; its neighbours in time would stand in for a single step."""
        if not self.training:
            return values
        return values * ((torch.rand(len(values), 1, values.shape[2]) > share) / (1 - share))


class Committee(nn.Module):
    def __init__(self, members: Sequence[nn.Module]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, signs: Tensor) -> Tensor:
        return torch.stack([member(signs) for member in self.members]).mean(dim=0)


def fit_network(
    examples: Sequence[tuple[np.ndarray, np.ndarray]],
    epochs: float,
    seed: int,
    tick: Callable[[int, int], None],
) -> SpeechNetwork:
    """Each example is a half's signs and targets."""
    torch.manual_seed(seed)
    chance = np.random.default_rng(seed)
    network = SpeechNetwork(examples[0][0].shape[1])
    steps = max(int(epochs * sum(len(signs) for signs, _ in examples) / _BATCH / CROP), 20)
    mass = torch.from_numpy(sum(targets.sum(axis=0) for _, targets in examples))
    usual = max(float(mass.median()), 1)
    weights = (usual / mass.clamp(min=usual / 4 + 1)).sqrt()
    groups = [
        {
            "params": [p for p in network.parameters() if (p.dim() > 1) == decays],
            "weight_decay": _DECAY * decays,
        }
        for decays in (True, False)
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _RATE, steps, pct_start=0.1, anneal_strategy="linear", cycle_momentum=False
    )
    for step in range(steps):
        tick(step, steps)
        crops = []
        for signs, targets in (examples[index] for index in chance.integers(len(examples), size=_BATCH)):
            start = np.clip(chance.integers(-20, len(signs) - CROP + 20), 0, len(signs) - CROP)
            crops.append((signs[start : start + CROP], targets[start : start + CROP]))
        batch, wanted = (torch.from_numpy(np.stack(arrays)) for arrays in zip(*crops, strict=True))
        batch[torch.rand(_BATCH) < _CLOCKS_DROPPED, :, :CLOCK_SIZE] = 0
        losses = functional.binary_cross_entropy_with_logits(network(batch), wanted, reduction="none")
        optimiser.zero_grad()
        (losses.mean(dim=(0, 1)) @ weights).backward()
        optimiser.step()
        schedule.step()
    return network.eval()
