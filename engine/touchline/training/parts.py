"""The models besides the text's that `touchline train --part` fits."""

import shutil
from collections.abc import Callable
from typing import Any

import touchline_resources
from touchline.errors import InputError
from touchline.files import default_library
from touchline.library import Library
from touchline.perception.soccernet import ClipSource
from touchline.progress import Progress
from touchline.training import spotter_pictures
from touchline.training.events.trainer import train_events
from touchline.training.plan import Plan, carry_out, encoder_of, make_folder
from touchline.training.players.trainer import train_ranker
from touchline.training.scene_head import fit_scene_head
from touchline.training.shirt_reader import train_shirt_reader
from touchline.training.spotter import train_spotter
from touchline.training.trainer import CHECKPOINTS
from touchline.training.view_net import fit_view_net
from touchline.training.vision.people import train_people
from touchline.training.vision.pitch import train_pitch

_FROM_THE_CORPUS: dict[str, Callable[..., Any]] = {
    "events": train_events,
    "people": train_people,
    "pitch": train_pitch,
    "spotter": train_spotter,
    "players": train_ranker,
    "shirts": train_shirt_reader,
    "views": fit_view_net,
    "scenes": fit_scene_head,
}


def train_part(part: str, plan: Plan, progress: Progress) -> Any:
    """Returns the figures of the training, where it has any."""
    if part == "text":
        return carry_out(plan, progress).training
    if part == "reasoner":
        return _reasoner(plan, progress)
    if part == "spotter-pictures" and not (plan.from_library or (plan.corpus and plan.soccernet)):
        raise InputError("give --from-library, or a corpus folder and --soccernet")
    if part in _FROM_THE_CORPUS and not plan.corpus:
        raise InputError("name the corpus folder")
    make_folder(plan)
    if part.startswith(("events", "spotter")) and not (plan.output / "manifest.json").exists():
        # `--weights` takes one folder for the text and the spotter.
        shutil.copytree(touchline_resources.FOLDER / "weights", plan.output, dirs_exist_ok=True)
    if part == "spotter-pictures":
        return _spotter_pictures(plan, progress)
    return _FROM_THE_CORPUS[part](plan.corpus, plan.output, progress)


def _spotter_pictures(plan: Plan, progress: Progress) -> Any:
    with Library(plan.output / CHECKPOINTS / "features.db") as store, Library(plan.library) as library:
        source = ClipSource(encoder_of(plan), store, progress)
        recordings: list[spotter_pictures.Recording] = []
        if plan.from_library:
            recordings += spotter_pictures.tagged_recordings(library, source)
        if plan.corpus and plan.soccernet:
            recordings += spotter_pictures.soccernet_recordings(plan.corpus, plan.soccernet, source)
        return spotter_pictures.train_picture_branch(recordings, source.name, plan.output, progress)


def _reasoner(plan: Plan, progress: Progress) -> Any:
    from touchline.training.reasoner.plan import train_reasoner
    from touchline.training.reasoner.recipe import Recipe

    library = (plan.library or default_library()) if plan.from_library else None
    return train_reasoner(
        Recipe(plan.output, library, plan.language_model or Recipe.model, steps=plan.steps), progress
    )
