"""Trains the retriever with the triplet loss."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from touchline.links.traits import COLUMNS, OFFSET_SIZE, retriever_inputs
from touchline.progress import Progress
from touchline.training.networks import Retriever
from touchline.training.presets import Schedule
from touchline.training.queries import Query

MEMBERS = 8
_MARGIN, _SOFTNESS = 0.5, 0.3


def fit_retriever(
    queries: Sequence[Query], schedule: Schedule, most_steps: int | None, progress: Progress
) -> Retriever:
    """Each query needs a related and an unrelated earlier event."""
    rows = [retriever_inputs(query.memory, query.earlier) for query in queries]
    inputs = {name: _padded([torch.from_numpy(row[name]) for row in rows]) for name in rows[0]}
    labels = _padded(
        [
            torch.tensor([1 if i in query.related else -1 for i in range(len(query.earlier))])
            for query in queries
        ]
    )
    torch.manual_seed(0)
    chance = random.Random(0)
    retriever = Retriever(len(COLUMNS), OFFSET_SIZE, MEMBERS)
    optimiser = torch.optim.AdamW(retriever.parameters(), weight_decay=0.1)
    steps = min(max(int(schedule.epochs * len(queries) / schedule.batch), 1), most_steps or 1 << 60)
    for step in range(steps):
        batch = chance.sample(range(len(queries)), min(schedule.batch, len(queries)))
        optimiser.param_groups[0]["lr"] = schedule.learning_rate * (1 - step / steps)
        optimiser.zero_grad()
        _triplet_loss(
            retriever(**{name: value[batch] for name, value in inputs.items()}), labels[batch]
        ).backward()
        optimiser.step()
        progress("Training the retriever", step + 1, steps)
    return retriever.eval()


def _padded(rows: list[Tensor]) -> Tensor:
    return nn.utils.rnn.pad_sequence(rows, batch_first=True)


def _triplet_loss(embedded: Tensor, labels: Tensor) -> Tensor:
    """Each related event must be nearer, by the margin, than the hardest unrelated ones."""
    distances = (embedded[:, 1:] - embedded[:, :1]).square().sum(dim=-1).add(1e-8).sqrt()
    unrelated = (-distances / _SOFTNESS).masked_fill((labels != -1)[..., None], -1e4)
    hardest = -_SOFTNESS * unrelated.logsumexp(dim=1, keepdim=True)
    related = (labels == 1)[..., None]
    return (((distances - hardest + _MARGIN).relu() * related).sum(dim=1) / related.sum(dim=1)).mean()
