"""`touchline train-reasoner`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from touchline.cli.shared import LibraryOption, terminal_progress, with_torch
from touchline.errors import InputError
from touchline.files import default_library


def command(
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder for the adapter and checkpoints.")
    ],
    model: Annotated[
        str | None, typer.Option(help="A Hugging Face name or a folder. Default: SmolVLM2-256M.")
    ] = None,
    from_library: Annotated[
        bool, typer.Option("--from-library", help="Learn from your confirmed events, not generated ones.")
    ] = False,
    teacher: Annotated[
        str | None, typer.Option(help="A model that writes the reasoning. Default: rules write it.")
    ] = None,
    teacher_server: Annotated[
        str | None, typer.Option(help="The teacher's server. Its key is read from TOUCHLINE_REASONER_KEY.")
    ] = None,
    events: Annotated[int, typer.Option(min=5, max=50_000, help="The most events to use.")] = 1000,
    frames: Annotated[int, typer.Option(min=0, max=30, help="Frames an event.")] = 6,
    frame_pixels: Annotated[int, typer.Option(min=64, help="A frame's side, for SmolVLM models.")] = 512,
    steps: Annotated[int | None, typer.Option(min=1, help="Stop each stage after this many steps.")] = None,
    batch: Annotated[int, typer.Option(min=1, help="Questions a step of fine-tuning.")] = 4,
    learning_rate: Annotated[float, typer.Option(min=0, help="For fine-tuning.")] = 1e-4,
    grpo_steps: Annotated[int, typer.Option(min=1, help="Each is one question.")] = 600,
    grpo_learning_rate: Annotated[float, typer.Option(min=0, help="For GRPO.")] = 1e-6,
    group: Annotated[int, typer.Option(min=2, help="Answers drawn for each question in GRPO.")] = 8,
    library: LibraryOption = None,
) -> None:
    """Train a model for `--reasoner`, by LoRA fine-tuning and then GRPO. Run it again to resume."""
    with_torch()
    from touchline.llm.choice import Choice
    from touchline.training.reasoner.plan import train_reasoner
    from touchline.training.reasoner.recipe import Recipe

    if teacher_server and not teacher:
        raise InputError("--teacher-server needs --teacher, the model's name on that server")
    recipe = Recipe(
        output, (library or default_library()) if from_library else None, model or Recipe.model,
        Choice(teacher, teacher_server) if teacher else None, events, frames, frame_pixels, steps, batch,
        learning_rate, grpo_steps, grpo_learning_rate, group,
    )  # fmt: skip
    with terminal_progress() as progress:
        record = train_reasoner(recipe, progress)
    print(json.dumps(record, indent=1))
