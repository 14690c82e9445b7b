"""`touchline train`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from touchline.cli.shared import LibraryOption, terminal_progress, with_torch


def command(
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder for the weights and checkpoints.")
    ],
    corpus: Annotated[
        Path | None, typer.Argument(help="A folder with captions/matchtime, sn-short and sn-long.")
    ] = None,
    part: Annotated[
        Literal[
            "text",
            "events",
            "people",
            "pitch",
            "spotter",
            "spotter-pictures",
            "players",
            "shirts",
            "views",
            "scenes",
            "reasoner",
        ],
        typer.Option(help="What to train. `text` is the generators and the retriever."),
    ] = "text",
    preset: Annotated[
        Literal["compact", "paper"], typer.Option(help="Model sizes and hyperparameters.")
    ] = "compact",
    soccernet: Annotated[
        Path | None,
        typer.Option(help="SoccerNet's folders, with the videos or features of the captioned matches."),
    ] = None,
    features: Annotated[
        str | None, typer.Option(help="Use SoccerNet's 1_NAME.npy files in place of videos.")
    ] = None,
    feature_rate: Annotated[
        float | None, typer.Option(min=0.1, help="Rows a second. Default: 1 for Baidu, else 2.")
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(help="The frame encoder, by name or folder. Default: SigLIP 2.")
    ] = None,
    from_library: Annotated[
        bool, typer.Option("--from-library", help="Learn from your events, edits and pins.")
    ] = False,
    from_picture: Annotated[
        str | None, typer.Option(help="A fact, such as outcome, to learn to see.")
    ] = None,
    language_model: Annotated[
        str | None, typer.Option(help="A causal model to freeze as the describer, or the reasoner to tune.")
    ] = None,
    context_model: Annotated[
        str | None, typer.Option(help="A BART model for context and augmentation.")
    ] = None,
    steps: Annotated[int | None, typer.Option(min=1, help="Stop each part after this many steps.")] = None,
    library: LibraryOption = None,
) -> None:
    """Train one of the models, and export it. Run it again to resume."""
    with_torch()
    from touchline.training.parts import train_part
    from touchline.training.plan import Plan

    plan = Plan(
        output, corpus, preset, soccernet, features, feature_rate, encoder, from_library, library,
        from_picture, language_model, context_model, steps,
    )  # fmt: skip
    with terminal_progress() as progress:
        figures = train_part(part, plan, progress)
    print(json.dumps(figures or {}, indent=1, default=asdict))
