"""Trains the event model.

The scores of a few networks are averaged. Confidence is calibrated on matches that all of them left out.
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

_HELD_EVERY = 8


def train_events(
    corpus: Path, weights: Path, progress: Progress = silent, *, members: int = 2, steps: int = 8000
) -> dict[str, float]:
    """Writes the model into a weights folder, resuming after the last finished network."""
    progress("Reading broadcasts", 0, 0)
    halves = training_halves(corpus)
    viewed = sorted({half.match for half in halves if half.work.views})
    if len(viewed) < _HELD_EVERY:
        raise InputError(
            f"{corpus}: the event model needs at least {_HELD_EVERY} training matches with views"
        )
    run, networks = digest(viewed, len(halves), steps, SIZE), []
    held = viewed[::_HELD_EVERY]
    for member in range(members):
        checkpoint = weights / "checkpoints" / f"events-{run}-{member}.safetensors"
        if not checkpoint.is_file():
            tick = partial(progress, f"Training the event model, network {member + 1} of {members}")
            network = fit_network([half for half in halves if half.match not in held], steps, member, tick)
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            with replacing(checkpoint) as scratch:
                scratch.write_bytes(save(network.state_dict()))
        networks.append(EventNetwork().eval())
        networks[-1].load_state_dict(load_file(checkpoint))
    committee = Committee(networks).eval()
    progress("Calibrating the event model", 0, 0)
    calibration, figures = calibrate(
        list(_scored(committee, [half for half in halves if half.match in held]))
    )
    (weights / NETWORK).parent.mkdir(exist_ok=True)
    with replacing(weights / NETWORK) as scratch:
        export(committee, "forward", {"sequence": (torch.rand(1, 200, SIZE), (1,))}, scratch)
        halve(scratch)
    calibration.save(weights)
    return figures


def training_halves(corpus: Path) -> list[Half]:
    unheard = unheard_speech(corpus)
    return [
        replace(half, speech=unheard.get((half.match, half.work.period), half.speech))
        for half in read_halves(corpus, "train")
    ]


def _scored(network: Committee, halves: Sequence[Half]) -> Iterator[Scored]:
    """Each half as camera files give it and as a scan would, with speech and without."""
    chance = np.random.default_rng(0)
    for half in halves:
        for work in half.work, degraded(half.work, chance):
            for speech in None, half.speech:
                sequence = feature_sequence(work, speech, half.clock)
                padded, own = with_margins(sequence)
                with torch.no_grad():
                    yield half, sequence, network(torch.from_numpy(padded))[0, own].numpy()
