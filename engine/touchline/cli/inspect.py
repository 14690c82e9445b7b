"""`touchline inspect`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from touchline.cli.shared import JsonOption, LibraryOption, terminal_progress
from touchline.match.clock import SECOND, format_time

if TYPE_CHECKING:
    from touchline.perception.inspection import Inspection

_HEADINGS = ("Position", "View", "Replay", "Clock", "Score", "Shirts", "People", "Ball (m)", "File")
PitchOption = Annotated[str, typer.Option(metavar="LENGTHxWIDTH", help="The pitch's size in metres.")]


def command(
    files: Annotated[list[str], typer.Argument(metavar="IMAGE_OR_VIDEO...", help="What to read.")],
    as_json: JsonOption = False,
    library: LibraryOption = None,
    every: Annotated[
        float, typer.Option(min=0.01, max=86_400, metavar="SECONDS", help="How often a video is sampled.")
    ] = 1.0,
    pitch: PitchOption = "105x68",
) -> None:
    """Show the view, scoreboard, shirt numbers, pitch, people and ball in images and videos."""
    from touchline.match.pitch import parse_size
    from touchline.perception.inspection import inspect_files

    with terminal_progress() as progress:
        found = inspect_files(files, progress, round(every * SECOND), parse_size(pitch))
    if as_json:
        print(json.dumps([asdict(inspection) for inspection in found], indent=1))
        return
    rows = [_HEADINGS, *map(_cells, found)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def _cells(found: "Inspection") -> tuple[str, ...]:
    return (
        "-" if found.video_s is None else format_time(round(found.video_s * SECOND)),
        found.view.replace("_", " "),
        {True: "yes", False: "no", None: "-"}[found.replay],
        "-" if found.clock_s is None else "{}:{:02}".format(*divmod(found.clock_s, 60)),
        "{}-{}".format(*found.score) if found.score else "-",
        " ".join(map(str, found.shirt_numbers)) or "-",
        str(len(found.people) or "-"),
        "{:.0f}, {:.0f}".format(*found.ball["pitch"]) if found.ball and found.ball["pitch"] else "-",
        found.file,
    )
