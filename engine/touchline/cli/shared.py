"""Options and terminal output that several commands use."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from touchline.errors import TouchlineError
from touchline.notices import Notice, Remedy
from touchline.progress import Progress

LibraryOption = Annotated[
    Path | None,
    typer.Option("--library", help="The SQLite library. Default: TOUCHLINE_LIBRARY, else your data folder."),
]
WeightsOption = Annotated[
    Path | None,
    typer.Option("--weights", help="A folder written by `touchline train`. Default: shipped weights."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


_OPTIONS: dict[Remedy | None, str] = {
    "kickoff": "--kickoff",
    "teams": "--home and --away",
    "codes": "`touchline codes`",
    "pick": "--pick",
    "date": "--date",
    "competition": "--competition",
    "events": "--events",
    "result": "--result",
    "complete": "--complete goal",
    "team_size": "--team-size",
    "review": "--include-suggested",
}


def worded(notice: Notice | TouchlineError | str) -> str:
    """With the option or command that settles the matter."""
    option = None if isinstance(notice, str) else _OPTIONS.get(notice.remedy)
    return f"{notice} (see {option})" if option else str(notice)


def tell(notices: Iterable[Notice | str]) -> None:
    for notice in notices:
        print(worded(notice), file=sys.stderr)


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    """A bar on a terminal; elsewhere one line per stage."""
    if not sys.stderr.isatty():
        told: set[str] = set()

        def announce(stage: str, done: int, total: int) -> None:
            tell({stage} - told)
            told.add(stage)

        yield announce
        return

    from rich import progress
    from rich.console import Console

    label = progress.TextColumn("{task.description}", markup=False)
    columns = label, progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn()
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("")
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total or None
        )


def with_torch() -> None:
    """For the commands that load torch in their own process."""
    from touchline.runtime.extras import require_torch

    with terminal_progress() as progress:
        require_torch(progress)
