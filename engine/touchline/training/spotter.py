"""Trains the spotter's speech branch.

The matches are dealt into folds. Each network leaves one fold out, and confidence is calibrated on the scores
of the halves that it did not see. All the networks ship, and their scores are averaged.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch
from safetensors import numpy as arrays
from safetensors import torch as tensors

from touchline.errors import InputError
from touchline.files import replacing
from touchline.languages import language_file
from touchline.match.clock import Periods
from touchline.match.events import digest
from touchline.perception.speech.associations import Associations
from touchline.perception.speech.confidence import OWN_SIZE, peak_inputs
from touchline.perception.speech.spotter import TABLE_UNIT
from touchline.perception.speech.words import Heard, Listener, period_signs, steps_of
from touchline.perception.spotter import SPEECH_BRANCH, SPEECH_TABLES
from touchline.perception.spotter.classes import BENCHMARK, CLASSES, COLUMNS
from touchline.perception.spotter.peaks import REACH_MS, peaks, step_times
from touchline.progress import Progress, silent
from touchline.training.average_precision import average_precision, hits
from touchline.training.logistic import fit_logistic
from touchline.training.onnx_export import export
from touchline.training.spotter_network import CROP, Committee, SpeechNetwork, fit_network
from touchline.training.spotting_corpus import Half, bumps, read_halves
from touchline.training.word_counts import WordCounter, vocabulary_of

_GROUPS_IN_FOLD = 3
_SPREAD_MS = 3000
_OWN_STIFFNESS, _ORDER_STIFFNESS = 6.0, 40.0


@dataclass(frozen=True)
class _Lesson:
    half: Half
    heard: Heard
    group: int

    def signs(self, associations: Associations) -> np.ndarray:
        clock = period_signs(self.half.period, len(self.heard.signs), Periods().half_ms)
        return np.hstack([clock, self.heard.signs, associations.signs(self.heard)])

    def targets(self) -> np.ndarray:
        steps = len(self.heard.signs)
        return np.stack(
            [bumps(self.half.times(*labels), steps, _SPREAD_MS) for labels in CLASSES.values()], 1
        )


def train_spotter(
    corpus: Path, weights: Path, progress: Progress = silent, *, folds: int = 6, epochs: float = 10
) -> dict[str, float]:
    """Writes the branch into a weights folder, resuming after the last finished fold. Returns held-out AP."""
    progress("Reading transcripts", 0, 0)
    halves = read_halves(corpus, "train")
    matches = sorted({half.match for half in halves})
    if len(matches) < 2 * folds:
        raise InputError(
            f"{corpus}: the spotter needs at least {2 * folds} training matches with transcripts"
        )
    listener = Listener(vocabulary_of(halves), language_file("spotting_cues"))
    groups = folds * _GROUPS_IN_FOLD
    lessons = [
        _Lesson(
            half,
            listener.hear(half.utterances, steps_of(half.utterances)),
            matches.index(half.match) % groups,
        )
        for half in halves
    ]
    counter = WordCounter.of([lesson.heard for lesson in lessons], len(listener.vocabulary))
    counts = [
        counter.count([(one.half, one.heard) for one in lessons if one.group == group])
        for group in range(groups)
    ]
    run = digest(halves, list(listener.cues.values()), folds, epochs)
    networks, scored = [], []
    for fold in range(folds):
        learned = {group: counts[group] for group in range(groups) if group % folds != fold}
        associations = counter.associations(np.sum(list(learned.values()), axis=0))
        held_out = [(one, one.signs(associations)) for one in lessons if one.group not in learned]
        checkpoint = weights / "checkpoints" / f"spotter-{run}-{fold}.safetensors"
        if not checkpoint.is_file():
            tick = partial(progress, f"Training the spotter, fold {fold + 1} of {folds}")
            network = fit_network(_examples(lessons, counter, learned), epochs, fold, tick)
            _write(checkpoint, tensors.save(network.state_dict()))
        networks.append(SpeechNetwork(held_out[0][1].shape[1]).eval())
        networks[-1].load_state_dict(tensors.load(checkpoint.read_bytes()))
        with torch.no_grad():
            scored += [
                (one, networks[-1](torch.from_numpy(signs)[None])[0].numpy()) for one, signs in held_out
            ]
    progress("Calibrating the spotter", 0, 0)
    _save(weights, listener, counter.associations(np.sum(counts, axis=0)), _calibrate(scored), networks)
    return _held_out_precision(scored)


def _examples(
    lessons: Sequence[_Lesson], counter: WordCounter, counts: dict[int, np.ndarray]
) -> list[tuple[np.ndarray, np.ndarray]]:
    """A half's words are scored by counts from other matches, as a new match's will be."""
    total, examples = np.sum(list(counts.values()), axis=0), []
    for group, own in counts.items():
        associations = counter.associations(total - own)
        spoken = (
            one
            for one in lessons
            if one.group == group and len(one.heard.words) > len(one.heard.signs) >= CROP
        )
        examples += [(one.signs(associations), one.targets()) for one in spoken]
    if not examples:
        raise InputError("the training transcripts hold too little speech")
    return examples


def _calibrate(scored: Sequence[tuple[_Lesson, np.ndarray]]) -> np.ndarray:
    """A row of weights for each class. A rare class leans on what holds for all of them."""
    inputs: list[list[np.ndarray]] = [[] for _ in CLASSES]
    right: list[list[np.ndarray]] = [[] for _ in CLASSES]
    for one, scores in scored:
        times = step_times(len(scores))
        for column, (labels, (steps, rows)) in enumerate(
            zip(CLASSES.values(), peak_inputs(scores, one.heard), strict=True)
        ):
            inputs[column].append(rows)
            right[column].append(hits((times[steps], rows[:, 0]), one.half.times(*labels), REACH_MS))
    pairs = [(np.concatenate(rows), np.concatenate(truth)) for rows, truth in zip(inputs, right, strict=True)]
    own = np.concatenate([rows[:, :OWN_SIZE] for rows, _ in pairs])
    shared = fit_logistic(own, np.concatenate([truth for _, truth in pairs]), 1.0)
    others = pairs[0][0].shape[1] - OWN_SIZE
    stiffness = np.repeat([_OWN_STIFFNESS, _ORDER_STIFFNESS], [OWN_SIZE, others])
    return np.stack([fit_logistic(*pair, stiffness, np.pad(shared, (0, others))) for pair in pairs])


def _save(
    weights: Path,
    listener: Listener,
    found: Associations,
    calibration: np.ndarray,
    networks: list[SpeechNetwork],
) -> None:
    tables = {
        name: np.round(getattr(found, name) / TABLE_UNIT).clip(-127, 127).astype(np.int8)
        for name in ("words", "pairs")
    }
    tables |= {"pair_keys": found.pair_keys, "calibration": calibration.astype(np.float32)}
    settings = {"classes": list(CLASSES), "vocabulary": listener.vocabulary, "cues": listener.cues}
    _write(weights / SPEECH_TABLES, arrays.save(tables, {"branch": json.dumps(settings)}))
    example = torch.rand(1, 200, networks[0].entry.in_features // 2)
    with replacing(weights / SPEECH_BRANCH) as scratch:
        export(Committee(networks), "forward", {"signs": (example, (1,))}, scratch)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def _held_out_precision(scored: Sequence[tuple[_Lesson, np.ndarray]]) -> dict[str, float]:
    """Of single networks, before calibration."""
    figures = {}
    for name in BENCHMARK:
        columns = [scores[:, COLUMNS[name]] for _, scores in scored]
        found = [(step_times(len(column))[peaks(column)], column[peaks(column)]) for column in columns]
        figures[name] = 100 * average_precision(
            found, [one.half.times(*CLASSES[name]) for one, _ in scored], REACH_MS
        )
    return {
        name: round(value, 1)
        for name, value in {"mean": sum(figures.values()) / len(figures), **figures}.items()
    }
