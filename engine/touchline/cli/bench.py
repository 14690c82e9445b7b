"""`touchline bench`."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from touchline.cli.shared import JsonOption, tell, terminal_progress
from touchline.errors import InputError


class Part(StrEnum):
    match = "match"
    lines = "lines"
    feeds = "feeds"
    window = "window"


def command(
    parts: Annotated[list[Part] | None, typer.Argument(help="What to time. Default: every part.")] = None,
    clips: Annotated[
        Path | None,
        typer.Option(help="A folder of soccer clips, from which the match part builds its video."),
    ] = None,
    minutes: Annotated[float, typer.Option(min=1, max=1000, help="The length of that video.")] = 90,
    anchors: Annotated[int, typer.Option(min=1, max=10_000, help="How many events it has.")] = 70,
    keyframe_s: Annotated[
        int, typer.Option(min=1, max=60, help="Its keyframe interval; 10 is the hard case.")
    ] = 2,
    recipe_anchors: Annotated[
        int, typer.Option(min=0, help="How many anchors the papers' recipe is timed on; 0 leaves it out.")
    ] = 3,
    as_json: JsonOption = False,
) -> None:
    """Time Touchline on this machine, beside the papers' recipe."""
    import json

    from touchline.bench import match
    from touchline.bench.machine import describe_machine
    from touchline.bench.processes import run_function, run_python

    if parts and Part.match in parts and clips is None:
        raise InputError("the match part needs --clips FOLDER")
    figures: dict[str, Any] = {"machine": describe_machine()}
    with terminal_progress() as progress:
        for part in parts or Part:
            if part != Part.match:
                progress(f"Timing the {part} part", 0, 0)
                if part == Part.window:
                    figures[part] = json.loads(run_python("-m", "touchline_app.bench").output)
                else:
                    figures[part] = run_function(f"touchline.bench.{part}", "measure").result
            elif clips:
                figures[part] = match.measure(clips, minutes, anchors, keyframe_s, recipe_anchors, progress)
            else:
                tell(["The match part is left out, as it needs --clips FOLDER."])
    print(json.dumps(figures, indent=2) if as_json else "\n".join(_outline(figures)))


def _outline(figures: dict[str, Any], indent: str = "") -> Iterator[str]:
    for name, value in figures.items():
        heading = indent + name.replace("_", " ")
        if isinstance(value, dict):
            yield heading
            yield from _outline(value, indent + "  ")
        else:
            yield f"{heading:<36} {value}"
