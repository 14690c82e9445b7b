"""One training run: from material to a folder of ONNX weights."""

import random
import shutil
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch

from touchline.commentary.composer import outline
from touchline.commentary.fluency import save_phrases
from touchline.languages.brief import LIVE
from touchline.links.traits import COLUMNS, OFFSET_SIZE
from touchline.progress import Progress, silent
from touchline.runtime.weights import CAMERA, MANIFEST, Weights
from touchline.training import examples, onnx_export
from touchline.training.broadcast_pairs import REPORTED_KINDS
from touchline.training.calibration import LEAST_PRECISION, picture_fact_score
from touchline.training.corpus import Caption, held_out
from touchline.training.examples import Example
from touchline.training.generator_loop import Learner, fit, mean_loss
from touchline.training.material import Material
from touchline.training.networks import QFormer
from touchline.training.presets import Preset, build_writer
from touchline.training.qformer_lesson import fit_naming
from touchline.training.queries import benchmark_queries
from touchline.training.retrieval import fit_retriever
from touchline.training.tagged import pinned_queries, tagged_descriptions

CHECKPOINTS = "checkpoints"
_LEAST_LIVE_WORDINGS = 3
_LEAST_CALIBRATION_LINES = 20
_NO_PICTURES_SIZE = 768


@dataclass(frozen=True)
class TrainingRun:
    folder: Path
    preset: Preset
    encoder: str
    picture_fact: str | None = None
    """A fact to withhold wherever there is a picture, so that the generator learns to see it."""
    most_steps: int | None = None
    progress: Progress = silent


def train(run: TrainingRun, material: Material) -> Weights:
    """Running again with the same arguments carries on from the last checkpoint."""
    (run.folder / CHECKPOINTS).mkdir(parents=True, exist_ok=True)
    clips = material.all_clips
    torch.manual_seed(0)
    size = clips[0].features.shape[1] if clips else _NO_PICTURES_SIZE
    qformer = QFormer(size, run.preset.visual_size, run.preset.qformer_layers, run.preset.queries)
    if clips:
        qformer.standardise(
            torch.from_numpy(np.concatenate([clip.features for clip in clips[:: len(clips) // 500 + 1]]))
        )

    learning, checking = _split(material, False), _split(material, True)
    generators = {}
    record: dict[str, Any] = {}
    if learning.named:
        record["naming"] = fit_naming(
            qformer, learning.named, checking.named, run.most_steps, run.folder, run.progress
        )
        qformer.requires_grad_(False)  # Wording would pull its tokens away from what they name.
    for name, make in _EXAMPLES.items():
        run.progress(f"Preparing examples for the {name}", 0, 0)
        own = run.preset.own_examples[name]
        sets = make(run, learning, own, random.Random(0)), make(run, checking, own // 50, random.Random(1))
        generators[name], record[name] = _train_writer(run, name, qformer, *sets)
        qformer.requires_grad_(False)  # The describer shapes it; the other two share it as it is.
    onnx_export.export_qformer(qformer, run.folder)
    record["retriever"] = _train_retriever(run, learning)
    record["clips"] = {
        "camera windows" if run.encoder == CAMERA else "paired with text": len(clips) - len(material.stills),
        "unrelated": len(material.stills),
    }

    columns = Weights.load().retriever_columns if "kept" in record["retriever"] else list(COLUMNS)
    weights = Weights(run.folder, run.preset.name, run.encoder, size, generators, columns, training=record)
    weights = replace(weights, reported_kinds=list(REPORTED_KINDS) if learning.named else [])
    if run.picture_fact:
        score = picture_fact_score(replace(weights, picture_fact=run.picture_fact), checking)
        record["picture_fact"] = {"name": run.picture_fact, **vars(score)}
        if score.stated >= _LEAST_CALIBRATION_LINES and score.right >= LEAST_PRECISION * score.stated:
            weights = replace(weights, picture_fact=run.picture_fact)
    weights.save()
    return weights


def _split(material: Material, validation: bool) -> Material:
    def kept(captions: Iterable[Caption]) -> list[Caption]:
        return [caption for caption in captions if held_out(caption.match) == validation]

    tagged = [pair for pair in material.tagged if (pair[0].match.id % 8 == 0) == validation]
    return replace(
        material,
        lines=kept(material.lines),
        short=kept(material.short),
        long=kept(material.long),
        broadcasts=kept(material.broadcasts),
        named=[one for one in material.named if held_out(one.match) == validation],
        tagged=tagged,
    )


def _descriptions(run: TrainingRun, material: Material, own: int, chance: random.Random) -> list[Example]:
    hidden = [run.picture_fact] if run.picture_fact else []
    captions = [*material.lines, *material.short, *material.broadcasts]
    found = list(examples.real_descriptions(captions, material.picture, hidden, chance))
    found += [example for example in found if example.real and (run.encoder != CAMERA or not example.clip)]
    for report, clips in material.tagged:
        found += tagged_descriptions(report, clips, hidden, chance)
    found += examples.own_descriptions(own, chance)
    return examples.with_unrelated_clips(found, material.all_clips, run.picture_fact, chance)


def _contexts(run: TrainingRun, material: Material, own: int, chance: random.Random) -> list[Example]:
    real = examples.real_contexts(material.short, material.long, material.picture)
    return [*real, *examples.own_contexts(own, material.all_clips, chance)]


def _additions(run: TrainingRun, material: Material, own: int, chance: random.Random) -> list[Example]:
    found = [
        *examples.real_additions(material.short, material.picture),
        *examples.own_additions(own, material.short, chance),
    ]
    return examples.with_unrelated_clips(found, material.all_clips, None, chance)


_EXAMPLES: dict[str, Callable[[TrainingRun, Material, int, random.Random], list[Example]]] = {
    "describer": _descriptions,
    "context": _contexts,
    "augmenter": _additions,
}


def _train_writer(
    run: TrainingRun, name: str, qformer: QFormer, learning: list[Example], checking: list[Example]
) -> tuple[dict[str, Any], dict[str, Any]]:
    part = run.preset.parts[name]
    torch.manual_seed(0)
    writer, tokenizer = build_writer(
        name, run.preset, (text for e in learning for text in (e.prompt, e.target))
    )
    learner = Learner(qformer, writer, tokenizer)
    steps = fit(
        learner,
        learning,
        part.schedule,
        run.most_steps,
        run.folder / CHECKPOINTS / f"{name}.pt",
        run.progress,
    )
    record = {
        "backbone": part.backbone and Path(part.backbone).name,
        "parameters": sum(weight.numel() for weight in writer.parameters()),
        "steps": steps,
        "distinct real examples": len({(e.prompt, e.target) for e in learning if e.real}),
        "own examples": sum(not example.real for example in learning),
        "validation loss": mean_loss(
            learner, checking[: (run.most_steps or 1000) * part.schedule.batch], part.schedule.batch
        ),
    }
    run.progress(f"Exporting the {name}", 0, 0)
    # Until the new manifest is written, the folder must not pass for whole weights.
    (run.folder / MANIFEST).unlink(missing_ok=True)
    config = onnx_export.export_writer(writer, tokenizer, part.backbone is None, run.folder / name)
    save_phrases((example.target for example in learning), run.folder / name)
    if name == "describer":
        live = {(outline(e.prompt.split()), e.target) for e in learning if f"style={LIVE}" in e.prompt}
        counts = Counter(shape for shape, _ in live)
        config["live_outlines"] = sorted(shape for shape, n in counts.items() if n >= _LEAST_LIVE_WORDINGS)
    return config, record


def _train_retriever(run: TrainingRun, material: Material) -> dict[str, Any]:
    queries = benchmark_queries(material.short, material.long, material.picture)
    if run.encoder == CAMERA:  # Most matches have a log and no camera work.
        queries += benchmark_queries(material.short, material.long)
    for report, clips in material.tagged:
        queries += pinned_queries(report, clips)
    usable = [query for query in queries if 0 < len(query.related) < len(query.earlier)]
    if len(usable) < run.preset.retriever.batch:
        shutil.copyfile(Weights.load().folder / "retriever.onnx", run.folder / "retriever.onnx")
        return {"queries": len(usable), "kept": "the shipped retriever, for want of linked events"}
    retriever = fit_retriever(usable, run.preset.retriever, run.most_steps, run.progress)
    onnx_export.export_retriever(retriever, len(COLUMNS), OFFSET_SIZE, run.folder)
    return {"queries": len(usable)}
