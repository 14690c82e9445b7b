"""The Q-Former's first lesson: to name what a reporter wrote about, from the camera work alone."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional

from touchline.progress import Progress
from touchline.runtime.qformer import NAMING_FILE, stack_clips
from touchline.training.broadcast_pairs import REPORTED_KINDS, Named
from touchline.training.networks import QFormer

_EPOCHS, _BATCH, _RATE, _FEATURES_DROPPED = 4, 128, 2e-3, 0.1


def fit_naming(
    qformer: QFormer,
    learning: Sequence[Named],
    checking: Sequence[Named],
    most_steps: int | None,
    folder: Path,
    progress: Progress,
) -> dict[str, float]:
    """Writes the layer that reads the names off the Q-Former's tokens."""
    torch.manual_seed(0)
    head = nn.Linear(qformer.queries.numel(), len(REPORTED_KINDS) + 1)
    optimiser = torch.optim.AdamW([*qformer.parameters(), *head.parameters()], weight_decay=0.1, fused=True)
    steps, chance = min(_EPOCHS * len(learning) // _BATCH + 1, most_steps or 1 << 60), random.Random(0)
    # The last score is a ratio of likelihoods, so lines and log rows must weigh the same.
    lines = sum(one.kind is not None for one in learning)
    balance = torch.tensor((len(learning) - lines) / max(lines, 1))
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = _RATE * min((step + 1) / 30, 1) * (1 - step / steps)
        scores, kinds = _scores(qformer, head, chance.choices(learning, k=_BATCH), _FEATURES_DROPPED)
        loss = functional.cross_entropy(scores[:, :-1], kinds, ignore_index=-1, reduction="sum") / _BATCH
        loss += functional.binary_cross_entropy_with_logits(
            scores[:, -1], (kinds >= 0).float(), pos_weight=balance
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        progress("Training the Q-Former", step + 1, steps)
    save_file(head.state_dict(), folder / NAMING_FILE)
    figures = {"windows": len(learning), "with a line": lines, "steps": steps}
    if not (written := [one for one in checking if one.kind]):
        return {**figures}
    with torch.no_grad():
        scores, kinds = _scores(qformer, head, written, 0)
    return {
        **figures,
        "validation % right": round(100 * float((scores[:, :-1].argmax(dim=1) == kinds).float().mean()), 1),
    }


def _scores(
    qformer: QFormer, head: nn.Linear, batch: Sequence[Named], dropped: float
) -> tuple[Tensor, Tensor]:
    inputs = {
        name: torch.from_numpy(value) for name, value in stack_clips([one.clip for one in batch]).items()
    }
    features = inputs["features"]
    lost = torch.rand(len(batch), 1, features.shape[2]) < dropped
    tokens = qformer(**inputs | {"features": torch.where(lost, qformer.mean, features)})
    kinds = torch.tensor([REPORTED_KINDS.index(one.kind) if one.kind else -1 for one in batch])
    return head(tokens.flatten(1)), kinds
