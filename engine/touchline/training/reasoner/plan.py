"""Runs the recipe, scoring held-out events after each stage. A stopped run carries on where it was."""

import importlib.util
import json
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from touchline.errors import InputError, ModelError, OutputError
from touchline.files import replacing
from touchline.library import Library
from touchline.llm.cases import Case, library_cases
from touchline.llm.client import Client
from touchline.llm.reasoner_scores import RECORD, figures, outcome_of, training_record
from touchline.progress import Progress, silent
from touchline.torch_jobs.chat_model import EXTRA, ChatModel
from touchline.training.reasoner.generated import generated_cases
from touchline.training.reasoner.lessons import (
    Lesson,
    player_lesson,
    read_lessons,
    save_lessons,
    training_lessons,
)
from touchline.training.reasoner.recipe import Recipe

FEWEST_EVENTS = 5
_BEFORE, _TUNED, _REINFORCED = "before", "after fine-tuning", "after GRPO"


def train_reasoner(recipe: Recipe, progress: Progress = silent) -> dict[str, Any]:
    """Writes a folder that can be chosen as the reasoner, and returns what was done and scored."""
    if missing := [name for name in ("trl", "peft") if not importlib.util.find_spec(name)]:
        raise ModelError(f"Training the reasoner needs {missing[0]}; {EXTRA}")
    try:
        record = _record(recipe)
        (recipe.output / "work").mkdir(parents=True, exist_ok=True)
        with FileLock(recipe.output / "work" / "lock", timeout=0):
            if _REINFORCED not in record["scores"]:
                _carry_out(recipe, record, progress)
    except Timeout:
        raise OutputError(f"{recipe.output}: another training run is writing here") from None
    except OSError as error:
        raise OutputError(f"{recipe.output}: cannot be written: {error.strerror or error}") from error
    shutil.rmtree(recipe.output / "work", ignore_errors=True)  # It holds frames of the user's videos.
    return {name: value for name, value in record.items() if name != "learned_from"}


def _record(recipe: Recipe) -> dict[str, Any]:
    asked = json.loads(json.dumps(asdict(recipe) | {"output": None}, default=str))
    record = training_record(recipe.output)
    if record and record.get("recipe") != asked:
        raise InputError(f"{recipe.output} holds a reasoner trained with other options; name a new folder")
    if not record and any(path.name != "work" for path in recipe.output.glob("[!.]*")):
        raise InputError(f"{recipe.output} holds other files; name a new folder")
    return record or {"recipe": asked, "scores": {}}


def _carry_out(recipe: Recipe, record: dict[str, Any], progress: Progress) -> None:
    from touchline.training.reasoner.stages import fine_tune, reinforce

    work, scores = recipe.output / "work", record["scores"]
    if "lessons" not in record or not (work / "lessons.jsonl").is_file():
        record |= _prepare(recipe, work, progress)
    lessons, held_out = read_lessons(work / "lessons.jsonl"), read_lessons(work / "held-out.jsonl")
    chat = ChatModel(str(work / "tuned") if _TUNED in scores else recipe.model, progress)
    chat.see_at(recipe.frame_pixels)

    def finish(stage: str) -> None:
        scores[stage] = score(chat, held_out, progress)
        with replacing(recipe.output / RECORD) as scratch:
            scratch.write_text(json.dumps(record, indent=1), "utf-8")

    if _BEFORE not in scores:
        finish(_BEFORE)
    if _TUNED not in scores:
        record["fine-tuning"] = fine_tune(chat, lessons, recipe, work / "fine-tuning", progress)
        _save(chat, recipe, work / "tuned")
        finish(_TUNED)
        chat = ChatModel(str(work / "tuned"), progress)  # A trainer leaves its patches on the model.
    record["GRPO"] = reinforce(chat, lessons, recipe, work / "grpo", progress)
    _save(chat, recipe, recipe.output)
    finish(_REINFORCED)


def _prepare(recipe: Recipe, work: Path, progress: Progress) -> dict[str, Any]:
    with ExitStack() as stack:
        if recipe.library and not recipe.library.is_file():
            raise InputError(f"{recipe.library}: there is no such library")
        library = stack.enter_context(
            Library(recipe.library or Path(stack.enter_context(tempfile.TemporaryDirectory())) / "replies.db")
        )
        source = (
            library_cases(library, recipe.frames, progress)
            if recipe.library
            else generated_cases(recipe.events, recipe.frames, seed=0)
        )
        cases = []
        for case in islice(source, recipe.events):
            cases.append(case)
            progress("Gathering events", len(cases), 0)
        training, held_out = split(cases)
        teacher = None
        if recipe.teacher:
            teacher = stack.enter_context(Client(library, "reasoner", recipe.teacher, progress))
        lessons = list(training_lessons(training, teacher))
        if teacher and teacher.given_up:
            raise ModelError(teacher.failure)
    save_lessons(work / "held-out.jsonl", map(player_lesson, held_out))
    save_lessons(work / "lessons.jsonl", lessons)
    first_ranked = sum(case.question.ranking.candidates[0].player == case.truth for case in held_out)
    return {
        "lessons": {
            "events": len(training),
            "questions": len(lessons),
            "reasoned by the teacher": sum(lesson.taught for lesson in lessons),
        },
        "Player@1 of the evidence alone": round(100 * first_ranked / len(held_out), 1),
        "learned_from": sorted({lesson.key for lesson in lessons}),
    }


def split(cases: Sequence[Case]) -> tuple[Sequence[Case], Sequence[Case]]:
    """About the last fifth is held out: whole matches, unless there is only one."""
    if sum(case.answer is not None for case in cases) < FEWEST_EVENTS:
        raise InputError(
            f"Training needs at least {FEWEST_EVENTS} confirmed events with a player and a line-up"
        )
    matches = [(case.match_id, case.question.teams) for case in cases]
    starts = [index for index in range(1, len(cases)) if matches[index] != matches[index - 1]]
    wanted = len(cases) * 4 // 5
    cut = min(
        (start for start in starts if start >= len(cases) / 2), key=lambda s: abs(s - wanted), default=wanted
    )
    return cases[:cut], cases[cut:]


def score(chat: ChatModel, lessons: Sequence[Lesson], progress: Progress = silent) -> dict[str, float]:
    outcomes = []
    for done, lesson in enumerate(lessons):
        progress("Scoring held-out events", done, len(lessons))
        outcomes.append(outcome_of(chat.reply(lesson.prompt), lesson.answer, lesson.teammates))
    return figures(outcomes)


def _save(chat: ChatModel, recipe: Recipe, folder: Path) -> None:
    base = Path(recipe.model)
    chat.model.peft_config["default"].base_model_name_or_path = (
        str(base.resolve()) if base.is_dir() else recipe.model
    )
    chat.model.save_pretrained(folder, selected_adapters=["default"], save_embedding_layers=False)
    chat.processor.save_pretrained(folder)
