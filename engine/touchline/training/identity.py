"""Trains and calibrates the ranker that names players from line-ups, speech and context."""

import json
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from touchline.errors import InputError
from touchline.files import replacing
from touchline.identity.calibration import CALIBRATION_FILE, Precision
from touchline.identity.inputs import network_inputs
from touchline.identity.ranker import MODEL_FILE
from touchline.match.facts import SIDES
from touchline.progress import Progress, silent
from touchline.training.exporting import export
from touchline.training.identity_corpus import Puzzle, caption_puzzles, spotting_puzzles
from touchline.training.identity_network import INPUTS, Committee, PlayerRanker
from touchline.training.identity_settings import Given, pose

_FOLDS, _RATE, _DECAY, _USUAL_EVENTS = 6, 6e-3, 0.3, 60
_SETTINGS = (
    Given(),
    Given("previous", surnames=True, drift_ms=1500),
    Given("earlier", drift_ms=1000),
    Given("some", substitutions=False, drift_ms=1500),
    Given(positions=False, details=False, drift_ms=2000),
    Given("some", team=True, details=False),
    Given("some", speech=False),
)
_SPOTTING_SETTINGS = (Given(), Given("some", drift_ms=2500))


@dataclass(frozen=True)
class Example:
    """One match in one setting."""

    inputs: dict[str, Tensor]
    right: Tensor
    """Events by players: the true player, or the whole team where only that is known."""
    named: Tensor
    single: Tensor
    side: Tensor


def example(puzzle: Puzzle, given: Given, seed: int = 0) -> Example:
    situation, told, answers = pose(puzzle, given, seed)
    inputs = network_inputs(situation, told)
    return Example(
        {name: torch.from_numpy(inputs[name]) for name in INPUTS},
        torch.from_numpy((told.players > 0) & situation.allowed),
        torch.tensor([answer.player is not None for answer in answers]),
        torch.tensor([answer.single for answer in answers]),
        torch.tensor([SIDES.index(answer.side) if answer.side else -1 for answer in answers]),
    )


def train_ranker(
    corpus: Path, folder: Path, progress: Progress = silent, epochs: int = 18
) -> dict[str, float]:
    """Train a committee, each member without one fold of the matches, and calibrate on those held-out folds.

    Returns the held-out figures, with nothing given but the anonymous lines, line-ups and speech.
    """
    named, spotted = caption_puzzles(corpus, "train"), spotting_puzzles(corpus)
    if len(named) < _FOLDS:
        raise InputError(f"{corpus}: fewer than {_FOLDS} training matches have captions and a BBC line-up")
    progress("Preparing matches for the ranker", 0, 0)
    matches = [
        (puzzle.name, [example(puzzle, given, seed) for seed, given in enumerate(settings)])
        for puzzles, settings in ((named, _SETTINGS), (spotted, _SPOTTING_SETTINGS))
        for puzzle in puzzles
    ]
    folds = {name: index % _FOLDS for index, name in enumerate(dict(matches))}
    members, players, teams, plain = [], [], [], []
    for fold in range(_FOLDS):
        progress("Training the ranker", fold, _FOLDS)
        members.append(fit([own for name, own in matches if folds[name] != fold], fold, epochs))
        for own in (own for name, own in matches if folds[name] == fold):
            outcomes = [_outcomes(members[-1], batch) for batch in own]
            players += [player for player, _ in outcomes]
            teams += [team for _, team in outcomes]
            plain += outcomes[:1] if own[0].single.any() else []
    folder.mkdir(parents=True, exist_ok=True)
    sample = matches[0][1][0].inputs
    export(
        Committee(members),
        "forward",
        {name: (sample[name], axes) for name, axes in INPUTS.items()},
        folder / MODEL_FILE,
    )
    tables = {}
    for name, pairs in (("player", players), ("team", teams)):
        chances, right = np.concatenate(pairs).T
        tables[name] = asdict(Precision.measured(chances, right > 0))
    with replacing(folder / CALIBRATION_FILE) as scratch:
        scratch.write_text(json.dumps(tables) + "\n", "utf-8")
    player, team = (100 * float(np.concatenate(pairs)[:, 1].mean()) for pairs in zip(*plain, strict=True))
    return {"Player@1": player, "Team": team}


@torch.no_grad()
def _outcomes(network: PlayerRanker, batch: Example) -> tuple[np.ndarray, np.ndarray]:
    """Rows of (probability, whether right) for the best player, and for the best team where it is open."""
    chances = network(**batch.inputs)[1].exp()
    best, team = chances.max(1), (chances @ batch.inputs["sides"]).max(1)
    right = batch.right.gather(1, best.indices[:, None])[:, 0] & batch.named
    open_team = (batch.inputs["allowed"] @ batch.inputs["sides"] > 0).all(1) & (batch.side >= 0)
    return (
        torch.stack([best.values, right], 1)[batch.named | batch.single].numpy(),
        torch.stack([team.values, team.indices == batch.side], 1)[open_team].numpy(),
    )


def fit(matches: Sequence[Sequence[Example]], seed: int, epochs: int) -> PlayerRanker:
    """Each epoch sees every match once, in one of its settings."""
    torch.manual_seed(seed)
    chance = random.Random(seed)
    network = PlayerRanker(matches[0][0].inputs)
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, epochs * len(matches), pct_start=0.15)
    for _ in range(epochs):
        for settings in chance.sample(matches, len(matches)):
            optimiser.zero_grad()
            _loss(network, chance.choice(settings)).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimiser.step()
            schedule.step()
    return network.eval()


def _loss(network: PlayerRanker, batch: Example) -> Tensor:
    usable = batch.right.any(1)
    team = batch.inputs["sides"].T[batch.side] > 0
    losses = [
        -(scores.masked_fill(~right, -1e4).logsumexp(1) * usable).sum() * weight * stage
        for scores, stage in zip(network(**batch.inputs), (0.5, 1), strict=True)
        for right, weight in ((batch.right, 1), (team, 0.3))
    ]
    return torch.stack(losses).sum() / _USUAL_EVENTS
