"""The network that ranks a match's players for each of its nameless events."""

import torch
from torch import Tensor, nn
from torch.nn import functional

INPUTS = {
    "events": (0,), "players": (0, 1), "mentions": (0,), "whose": (0, 2), "sides": (0,), "allowed": (0, 1),
    "known": (0, 1), "ties": (0, 1),
}  # fmt: skip
"""In order, with the axes that count events or players."""
_CHANNELS, _RULED_OUT = 6, -30.0


class _Scorer(nn.Module):
    """Scores rows in the light of their event: a linear part, and one hidden layer that the event gates."""

    def __init__(self, row: int, event: int, out: int, hidden: int) -> None:
        super().__init__()
        self.row, self.event = nn.Linear(row, hidden), nn.Linear(event, 2 * hidden)
        self.out, self.direct = nn.Linear(hidden, out), nn.Linear(row, out)

    def forward(self, rows: Tensor, events: Tensor) -> Tensor:
        shift, gate = self.event(events)[:, None].chunk(2, -1)
        hidden = functional.silu(self.row(rows) + shift) * (1 + gate)
        return self.out(functional.dropout(hidden, 0.15, self.training)) + self.direct(rows)


class PlayerRanker(nn.Module):
    """Weighs each spoken name, scores each player, then scores again knowing its view of the other events."""

    def __init__(self, sample: dict[str, Tensor], hidden: int = 32) -> None:
        super().__init__()
        event, player, mention, tie = (
            sample[name].shape[-1] for name in ("events", "players", "mentions", "ties")
        )
        heard = player + 4 * _CHANNELS
        self.mention = _Scorer(mention, event, _CHANNELS, hidden)
        self.first = _Scorer(heard, event, 1, hidden)
        self.second = _Scorer(heard + 1 + 3 * tie, event, 1, hidden)

    def forward(
        self,
        events: Tensor,
        players: Tensor,
        mentions: Tensor,
        whose: Tensor,
        sides: Tensor,
        allowed: Tensor,
        known: Tensor,
        ties: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """Log probabilities, events by players: before and after looking at the other events."""
        weights = torch.exp((self.mention(mentions, events) - 1).clamp(max=8))
        named = whose.transpose(1, 2) @ weights
        own, team = named[:, :-2], sides.T @ named[:, :-2] + named[:, -2:]
        total = 1 + team.sum(1, keepdim=True)
        lead = sides @ (team - team.roll(1, 1))
        heard = torch.cat([players, own.log1p(), 3 * own / total, lead / total, torch.asinh(lead) / 2], -1)
        ruled_out = _RULED_OUT * (1 - allowed)
        first = self.first(heard, events)[..., 0]
        belief = (first + ruled_out).softmax(-1).detach()
        guessed = (ties.transpose(1, 2) @ belief).transpose(1, 2)
        both = known + guessed
        teams = sides.T @ both
        context = [
            known.log1p(),
            2 * both.log1p(),
            sides @ (teams - teams.roll(1, 1)) / (1 + teams.sum(1, keepdim=True)),
        ]
        second = first + self.second(torch.cat([heard, belief[..., None], *context], -1), events)[..., 0]
        return (first + ruled_out).log_softmax(-1), (second + ruled_out).log_softmax(-1)


class Committee(nn.Module):
    def __init__(self, members: list[PlayerRanker]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, *inputs: Tensor) -> Tensor:
        """Probabilities: members by events by players."""
        return torch.stack([member(*inputs)[1].exp() for member in self.members])
