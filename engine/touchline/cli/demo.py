"""`touchline demo`."""

from pathlib import Path
from typing import Annotated

import typer

from touchline.cli.open import open_window
from touchline.cli.shared import LibraryOption, tell, terminal_progress


def command(
    outputs: Annotated[
        list[Path] | None,
        typer.Option(
            "--output", "-o", help="Write this file and open no window. The extension picks the format."
        ),
    ] = None,
    library: LibraryOption = None,
) -> None:
    """Analyse a generated sample match, and show it in the window."""
    from touchline.desktop import why_no_window

    if not outputs:
        obstacle = why_no_window()
        if obstacle is None:
            return open_window([], library, demo=True)
        tell([obstacle, "The commentary is printed instead; `touchline demo -o FILE` writes it to a file."])
    return _without_window(outputs or [], library)


def _without_window(outputs: list[Path], library_path: Path | None) -> None:
    from touchline.analysis import Analyser
    from touchline.demo import prepare_demo
    from touchline.exporting import ExportOptions, check_output, export
    from touchline.library import Library
    from touchline.match.clock import format_time

    with Library(library_path) as library, terminal_progress() as progress:
        options = ExportOptions(protected=(library.path,))
        for path in outputs:
            check_output(path, options.protected)
        analysis = Analyser().analyse(library, prepare_demo(library, progress), progress=progress)
        report = analysis.report
        exported = [export(report, path, options, progress) for path in outputs]
    tell([*analysis.notices, f"The sample video is {report.match.videos[0].path}"])
    for done in exported:
        tell(done.notices)
        print(*done.paths, sep="\n")
    if not outputs:
        for entry in report.counted:
            print(f"{format_time(entry.moment.position)}  {entry.commentary}")
