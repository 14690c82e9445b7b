"""The event model's network."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from touchline.perception.camera.model import OUTPUTS
from touchline.perception.camera.sequence import SIZE

WIDTH = 96
_DILATIONS = (1, 2, 4, 8, 16, 32, 1, 3, 9, 1)
_INPUTS_DROPPED, _CHANNELS_DROPPED = 0.05, 0.15


class EventNetwork(nn.Module):
    """Dilated convolutions that see over a minute to either side. Rows go in pairs, a second at a time."""

    def __init__(self) -> None:
        super().__init__()
        self.entry = nn.Linear(2 * SIZE, WIDTH)
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in _DILATIONS)
        self.taps = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in _DILATIONS)
        self.mixes = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in _DILATIONS)
        self.exit = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, sum(OUTPUTS)))
        nn.init.constant_(self.exit.get_parameter("1.bias")[: OUTPUTS[0]], -5)

    def forward(self, sequence: Tensor) -> Tensor:
        hidden = self.entry(self._thinned(sequence, _INPUTS_DROPPED).reshape(len(sequence), -1, 2 * SIZE))
        for norm, taps, mix, gap in zip(self.norms, self.taps, self.mixes, _DILATIONS, strict=True):
            middle = norm(hidden)
            padded = functional.pad(middle, (0, 0, gap, gap))
            spread = torch.cat([padded[:, : -2 * gap], middle, padded[:, 2 * gap :]], dim=2)
            hidden = hidden + mix(self._thinned(functional.relu(taps(spread)), _CHANNELS_DROPPED))
        return self.exit(hidden)

    def _thinned(self, values: Tensor, share: float) -> Tensor:
        """Drops a channel for a whole crop; its neighbours in time would stand in for a single step."""
        if not self.training:
            return values
        kept = (torch.rand(len(values), 1, values.shape[2]) > share) / (1 - share)
        return values * kept.to(values.dtype)
