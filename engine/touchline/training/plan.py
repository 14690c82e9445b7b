"""What the user asked to train, checked before any long work starts."""

from dataclasses import dataclass, replace
from pathlib import Path

from touchline.errors import InputError, OutputError
from touchline.library import Library
from touchline.match.event_types import DETAILS
from touchline.perception.camera.model import EventModel
from touchline.perception.soccernet import ClipSource, encoder_name
from touchline.progress import Progress, silent
from touchline.runtime.cache import DEFAULT_ENCODER
from touchline.runtime.weights import CAMERA, Weights
from touchline.training.events.trainer import training_halves
from touchline.training.material import (
    Material,
    add_camera_work,
    add_library,
    add_soccernet,
    add_stills,
    read_corpus,
)
from touchline.training.presets import PRESETS, Preset
from touchline.training.trainer import CHECKPOINTS, TrainingRun, train


@dataclass(frozen=True)
class Plan:
    """The fields are the options of `touchline train`."""

    output: Path
    corpus: Path | None = None
    preset: str | Preset = "compact"
    soccernet: Path | None = None
    features: str | None = None
    feature_rate: float | None = None
    encoder: str | None = None
    from_library: bool = False
    library: Path | None = None
    from_picture: str | None = None
    language_model: str | None = None
    context_model: str | None = None
    steps: int | None = None


def carry_out(plan: Plan, progress: Progress = silent) -> Weights:
    _check(plan)
    make_folder(plan)
    encoder = encoder_of(plan)
    material = read_corpus(plan.corpus, "train") if plan.corpus else Material()
    if plan.corpus and _on_camera_work(plan):
        encoder = CAMERA
        progress("Reading broadcasts", 0, 0)
        add_camera_work(material, training_halves(plan.corpus), EventModel(plan.output), progress)
    with Library(plan.output / CHECKPOINTS / "features.db") as store:
        source = ClipSource(encoder, store, progress)
        if plan.soccernet:
            add_soccernet(material, plan.soccernet, source)
        if plan.from_library:
            with Library(plan.library) as library:
                add_library(material, library, source)
        if plan.corpus and not material.all_clips:
            add_stills(material, plan.corpus, source)
    return train(
        TrainingRun(plan.output, _preset(plan), encoder, plan.from_picture, plan.steps, progress), material
    )


def _on_camera_work(plan: Plan) -> bool:
    """The default, unless pictures are asked for or the corpus has no broadcasts."""
    pictured = plan.soccernet or plan.encoder or plan.from_picture
    return not pictured and plan.corpus is not None and (plan.corpus / "broadcasts" / "train").is_dir()


def encoder_of(plan: Plan) -> str:
    name = (
        encoder_name(plan.features, plan.feature_rate) if plan.features else plan.encoder or DEFAULT_ENCODER
    )
    return str(Path(name).resolve()) if Path(name).is_dir() else name


def _check(plan: Plan) -> None:
    problems = {
        "name a corpus folder, or give --from-library": not (plan.corpus or plan.from_library),
        "--soccernet needs a corpus folder, which holds the captions": plan.soccernet and not plan.corpus,
        "--features needs --soccernet, the folder that holds the files": plan.features and not plan.soccernet,
        "give --features or --encoder, not both": plan.features and plan.encoder,
        f"--from-picture takes one of {', '.join(DETAILS)}": plan.from_picture
        and plan.from_picture not in DETAILS,
        "--from-picture needs pictures: give --soccernet or --from-library": plan.from_picture
        and not (plan.soccernet or plan.from_library),
    }
    if problem := next((message for message, found in problems.items() if found), None):
        raise InputError(problem)


def make_folder(plan: Plan) -> None:
    try:
        (plan.output / CHECKPOINTS).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"{plan.output}: cannot be written: {error.strerror}") from error


def _preset(plan: Plan) -> Preset:
    preset = PRESETS[plan.preset] if isinstance(plan.preset, str) else plan.preset
    chosen = {
        "describer": plan.language_model,
        "context": plan.context_model,
        "augmenter": plan.context_model,
    }
    parts = {
        name: replace(part, backbone=chosen[name] or part.backbone) for name, part in preset.parts.items()
    }
    return replace(preset, parts=parts)
