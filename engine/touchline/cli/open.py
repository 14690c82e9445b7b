"""`touchline [VIDEO ...]`."""

import os
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from touchline.cli.shared import LibraryOption
from touchline.desktop import why_no_window
from touchline.errors import TouchlineError


def command(
    videos: Annotated[
        list[Path] | None, typer.Argument(help="The video files of one match, in order.")
    ] = None,
    library: LibraryOption = None,
) -> None:
    """Open the window. This is what `touchline` does with no command."""
    open_window(videos or [], library)


def open_window(videos: list[Path], library: Path | None, demo: bool = False) -> None:
    if obstacle := why_no_window():
        raise TouchlineError(obstacle)
    # The window depends on the engine, so the engine reaches it by name only.
    os.environ.setdefault("TOUCHLINE_INSTALL", "")  # The window has no terminal in which to add torch.
    raise typer.Exit(import_module("touchline_app.main").main(videos, library, demo))
