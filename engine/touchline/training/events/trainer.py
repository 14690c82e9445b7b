"""Trains the event model.

Each network leaves some matches out, and confidence is calibrated on those. All the networks ship, and their
scores are averaged.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save

from touchline.errors import InputError
from touchline.files import replacing
from touchline.match.events import digest
from touchline.perception.camera.model import NETWORK, with_margins
from touchline.perception.camera.sequence import SIZE, feature_sequence
from touchline.progress import Progress, silent
from touchline.training.events.calibration import Scored, calibrate
from touchline.training.events.corpus import Half, read_halves
from touchline.training.events.degradation import degraded
from touchline.training.events.fit import fit_network
from touchline.training.events.network import EventNetwork
from touchline.training.events.unheard import unheard_speech
from touchline.training.onnx_export import export, halve
from touchline.training.spotter_network import Committee

_FOLDS = 8


def train_events(
    corpus: Path, weights: Path, progress: Progress = silent, *, members: int = 4, steps: int = 8000
) -> dict[str, float]:
    """Writes the model into a weights folder, resuming after the last finished network."""
    progress("Reading broadcasts", 0, 0)
    halves = training_halves(corpus)
    viewed = sorted({half.match for half in halves if half.work.views})
    if len(viewed) < _FOLDS:
        raise InputError(f"{corpus}: the event model needs at least {_FOLDS} training matches with views")
    run, networks = digest(viewed, len(halves), steps, SIZE), []
    scored: list[Scored] = []
    for fold in range(members):
        held = viewed[fold::_FOLDS]
        checkpoint = weights / "checkpoints" / f"events-{run}-{fold}.safetensors"
        if not checkpoint.is_file():
            tick = partial(progress, f"Training the event model, network {fold + 1} of {members}")
            network = fit_network([half for half in halves if half.match not in held], steps, fold, tick)
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            with replacing(checkpoint) as scratch:
                scratch.write_bytes(save(network.state_dict()))
        networks.append(EventNetwork().eval())
        networks[-1].load_state_dict(load_file(checkpoint))
        scored += _scored(networks[-1], [half for half in halves if half.match in held])
    progress("Calibrating the event model", 0, 0)
    calibration, figures = calibrate(scored)
    (weights / NETWORK).parent.mkdir(exist_ok=True)
    with replacing(weights / NETWORK) as scratch:
        export(Committee(networks), "forward", {"sequence": (torch.rand(1, 200, SIZE), (1,))}, scratch)
        halve(scratch)
    calibration.save(weights)
    return figures


def training_halves(corpus: Path) -> list[Half]:
    unheard = unheard_speech(corpus)
    return [
        replace(half, speech=unheard.get((half.match, half.work.period), half.speech))
        for half in read_halves(corpus, "train")
    ]


def _scored(network: EventNetwork, halves: Sequence[Half]) -> Iterator[Scored]:
    """Each half as camera files give it and as a scan would, with speech and without."""
    chance = np.random.default_rng(0)
    for half in halves:
        for work in half.work, degraded(half.work, chance):
            for speech in None, half.speech:
                sequence = feature_sequence(work, speech, half.clock)
                padded, own = with_margins(sequence)
                with torch.no_grad():
                    yield half, sequence, network(torch.from_numpy(padded))[0, own].numpy()
