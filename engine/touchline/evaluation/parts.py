"""The parts of `touchline eval`. Each has its own process, since some load torch and others FAISS."""

import json
import multiprocessing
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from touchline.files import replacing
from touchline.library import Library
from touchline.perception.soccernet import ClipSource
from touchline.progress import silent
from touchline.runtime.weights import Weights
from touchline.training.material import add_soccernet, add_stills, read_corpus
from touchline.training.queries import benchmark_queries


@dataclass(frozen=True)
class Setting:
    corpus: Path
    weights: Path | None = None
    soccernet: Path | None = None
    lines: Path | None = None
    """Where to write every line beside its facts, for reading."""


def captions(setting: Setting) -> dict[str, Any]:
    from touchline.commentary.narrator import Narrator
    from touchline.evaluation.captions import GrammarNarrator, narrate, scores
    from touchline.evaluation.match_facts import against_bbc

    material, narrator = read_corpus(setting.corpus, "test"), Narrator(Weights.load(setting.weights))
    runs = {
        "full facts, pronouns he": list(narrate(material.lines, narrator, pronouns="he")),
        "full facts": list(narrate(material.lines, narrator)),
        "full facts, grammar only": list(narrate(material.lines, GrammarNarrator(narrator.weights))),
        "sparse facts": list(narrate(material.lines, narrator, sparse=True)),
    }
    if setting.lines:
        records = (
            {
                "given": name,
                "facts": line.entry.moment.facts,
                "line": line.entry.commentary,
                "reference": line.caption.text,
            }
            for name, lines in runs.items()
            for line in lines
        )
        with replacing(setting.lines) as scratch:
            scratch.write_text(
                "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records), "utf-8"
            )
    found: dict[str, Any] = {f"fact-conditioned, {name}": scores(lines) for name, lines in runs.items()}
    return found | {"against the BBC": against_bbc(runs["full facts"], setting.corpus)}


def retellings(setting: Setting) -> dict[str, Any]:
    from touchline.evaluation.retellings import measure

    return measure(setting.corpus, setting.weights, setting.lines)


def retrieval(setting: Setting) -> dict[str, Any]:
    from touchline.evaluation.retrieval import compare
    from touchline.links.retriever import LinkRanker

    train, test = read_corpus(setting.corpus, "train"), read_corpus(setting.corpus, "test")
    training, testing = (benchmark_queries(material.short, material.long) for material in (train, test))
    return compare(training, testing, LinkRanker(Weights.load(setting.weights)))


def ablations(setting: Setting) -> dict[str, Any]:
    from touchline.commentary.narrator import Narrator
    from touchline.evaluation.captions import ablations as measure

    material, weights = read_corpus(setting.corpus, "test"), Weights.load(setting.weights)
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch) / "features.db") as store:
        source = ClipSource(weights.encoder, store, silent)
        if setting.soccernet:
            add_soccernet(material, setting.soccernet, source)
        else:
            add_stills(material, setting.corpus, source)
    return measure(material, Narrator(weights))


def scenes(setting: Setting) -> dict[str, Any]:
    from touchline.training.scene_head import measure_scene_head

    return {score.label: asdict(score) for score in measure_scene_head(setting.corpus)}


def pictures(setting: Setting) -> dict[str, Any]:
    from touchline.training.picture_trial import picture_trial

    with tempfile.TemporaryDirectory() as scratch:
        return picture_trial(Path(scratch))


def exports(setting: Setting) -> dict[str, Any]:
    from touchline.evaluation.finished_video import crop, voice

    return {"crop": crop(setting.corpus), "voice": voice()}


def _with_weights(module: str, setting: Setting) -> dict[str, Any]:
    return dict(import_module(f"touchline.evaluation.{module}").measure(setting.corpus, setting.weights))


def _on_the_corpus(module: str, setting: Setting) -> dict[str, Any]:
    return dict(import_module(f"touchline.evaluation.{module}").measure(setting.corpus))


PARTS: dict[str, Callable[[Setting], dict[str, Any]]] = {
    **{
        part.__name__: part
        for part in (captions, retellings, retrieval, ablations, scenes, pictures, exports)
    },
    **{
        name: partial(_on_the_corpus, name)
        for name in ("scoreboards", "views", "shirts", "questions", "players", "language", "vision", "causes")
    },
    **{
        name.replace("_", "-"): partial(_with_weights, name)
        for name in ("events", "best_guess", "camera_gap")
    },
    "spotting": partial(_with_weights, "spotter"),
    "vision-facts": partial(_on_the_corpus, "vision_facts"),
    "feeds": partial(_on_the_corpus, "feed_audit"),
    "numbers": partial(_on_the_corpus, "match_numbers"),
    "knowledge": partial(_on_the_corpus, "statistics"),
}


def run_part(name: str, setting: Setting) -> dict[str, Any]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(PARTS[name], setting).result()
