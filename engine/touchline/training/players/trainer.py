"""Trains and calibrates the ranker that names players from line-ups, speech and context."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from touchline.errors import InputError
from touchline.match.facts import SIDES
from touchline.players.inputs import network_inputs
from touchline.players.ranker import MODEL_FILE
from touchline.progress import Progress, silent
from touchline.training.onnx_export import export
from touchline.training.players.calibration import calibrate
from touchline.training.players.corpus import Puzzle, caption_puzzles, spotting_puzzles
from touchline.training.players.network import INPUTS, Committee, PlayerRanker
from touchline.training.players.settings import Given, pose, training_settings

_FOLDS, _RATE, _DECAY, _USUAL_EVENTS = 6, 6e-3, 0.3, 60


@dataclass(frozen=True)
class Example:
    """One match in one setting."""

    inputs: dict[str, Tensor]
    right: Tensor
    """Events by players: the true player, or the whole team where only that is known."""
    side: Tensor


def example(puzzle: Puzzle, given: Given, seed: int = 0) -> Example:
    situation, told, answers = pose(puzzle, given, seed)
    inputs = network_inputs(situation, told)
    return Example(
        {name: torch.from_numpy(inputs[name]) for name in INPUTS},
        torch.from_numpy((told.players > 0) & situation.allowed),
        torch.tensor([SIDES.index(answer.side) if answer.side else -1 for answer in answers]),
    )


def train_ranker(corpus: Path, folder: Path, progress: Progress = silent, epochs: int = 16) -> None:
    """Train a committee, each member without one fold of the matches, and calibrate on those folds."""
    puzzles = caption_puzzles(corpus, "train")
    if len(puzzles) < _FOLDS:
        raise InputError(f"{corpus}: fewer than {_FOLDS} training matches have captions and a BBC line-up")
    progress("Preparing matches for the ranker", 0, 0)
    puzzles += spotting_puzzles(corpus)
    folds = {name: index % _FOLDS for index, name in enumerate(dict.fromkeys(p.name for p in puzzles))}
    matches = [
        (
            folds[puzzle.name],
            [example(puzzle, given, seed) for seed, given in enumerate(training_settings(puzzle))],
        )
        for puzzle in puzzles
    ]
    matches = [match for puzzle, match in zip(puzzles, matches, strict=True) for _ in range(puzzle.weight)]
    members = []
    for fold in range(_FOLDS):
        progress("Training the ranker", fold, _FOLDS)
        members.append(fit([examples for own, examples in matches if own != fold], fold, epochs))
    folder.mkdir(parents=True, exist_ok=True)
    sample = matches[0][1][0].inputs
    inputs = {name: (sample[name], axes) for name, axes in INPUTS.items()}
    export(Committee(members), "forward", inputs, folder / MODEL_FILE)
    progress("Calibrating the ranker", 0, 0)
    calibrate([(puzzle, folds[puzzle.name]) for puzzle in puzzles], folder)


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
