"""`touchline augment`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from touchline.cli.shared import WeightsOption, terminal_progress


def command(
    folder: Annotated[Path, typer.Argument(help="A tree of Labels-caption.json or SN-Short files.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the data set.")],
    unchecked: Annotated[
        bool, typer.Option("--unchecked", help="Keep additions that nothing supports, as the thesis does.")
    ] = False,
    weights: WeightsOption = None,
) -> None:
    """Build a MatchText-style data set: terse captions with a sentence added."""
    from touchline.runtime.weights import Weights
    from touchline.training.caption_augmenter import augment_folder

    with terminal_progress() as progress:
        print(json.dumps(augment_folder(folder, output, Weights.load(weights), not unchecked, progress)))
