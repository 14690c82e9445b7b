"""`touchline bench`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from touchline.bench.parts import Part
from touchline.cli.shared import JsonOption, tell, terminal_progress
from touchline.errors import InputError


def command(
    parts: Annotated[
        list[Part] | None, typer.Argument(help="What to time. Default: all but the grid.")
    ] = None,
    clips: Annotated[
        Path | None, typer.Option(help="A folder of soccer clips, from which the test video is built.")
    ] = None,
    minutes: Annotated[float, typer.Option(min=1, max=1000, help="The length of that video.")] = 90,
    standard: Annotated[Literal["224p", "720p", "1080p50"], typer.Option(help="Its size and rate.")] = "720p",
    anchors: Annotated[int, typer.Option(min=1, max=10_000, help="How many events it has.")] = 70,
    keyframe_s: Annotated[
        int, typer.Option(min=1, max=60, help="Its keyframe interval; 10 is the hard case.")
    ] = 2,
    recipe_anchors: Annotated[
        int, typer.Option(min=0, help="How many anchors the papers' recipe is timed on; 0 leaves it out.")
    ] = 3,
    matches: Annotated[int, typer.Option(min=2, max=100_000, help="The size of the large library.")] = 2000,
    commentary: Annotated[Path | None, typer.Option(help="A clip with speech, to time Whisper on.")] = None,
    corpus: Annotated[Path | None, typer.Option(help="Labelled frames, for the vision part.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Time Touchline on this machine, beside the papers' recipe and stock libraries."""
    import json

    from touchline.bench.machine import describe_machine
    from touchline.bench.parts import ON_VIDEO, Inputs, run_part

    chosen = parts or [part for part in Part if part != Part.grid and (corpus or part != Part.vision)]
    if Part.vision in chosen and not corpus:
        raise InputError("the vision part needs --corpus")
    if clips is None and (lacking := [part for part in chosen if part in ON_VIDEO]):
        if parts:
            raise InputError(f"the {lacking[0]} part needs --clips FOLDER")
        tell([f"Left out, as they need --clips FOLDER: {', '.join(lacking)}"])
        chosen = [part for part in chosen if part not in lacking]
    inputs = Inputs(
        clips, minutes, standard, anchors, keyframe_s, recipe_anchors, matches, commentary, corpus
    )
    figures: dict[str, Any] = {"machine": describe_machine()}
    with terminal_progress() as progress:
        for part in chosen:
            progress(f"Timing the {part} part", 0, 0)
            figures[part] = run_part(part, inputs, progress)
    print(json.dumps(figures, indent=2) if as_json else "\n".join(_outline(figures)))


def _outline(figures: dict[str, Any], indent: str = "") -> Iterator[str]:
    for name, value in figures.items():
        heading = indent + name.replace("_", " ")
        if isinstance(value, dict):
            yield heading
            yield from _outline(value, indent + "  ")
        else:
            yield f"{heading:<36} {round(value, 3) if isinstance(value, float) else value}"
