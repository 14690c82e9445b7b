"""`touchline numbers`."""

import json
from typing import Annotated

import typer

from touchline.cli.shared import JsonOption, LibraryOption
from touchline.errors import InputError


def command(
    match: Annotated[
        int | None,
        typer.Argument(metavar="[ID]", help="From `touchline matches`. Default: the latest match."),
    ] = None,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """Show a match's numbers, by team and by player."""
    from touchline.formats.number_page import NumberPage
    from touchline.library import Library

    with Library(library) as opened:
        if match is None:
            if not (held := opened.matches()):
                raise InputError("the library holds no matches")
            match = max(held, key=lambda each: (str(each.date or ""), each.id)).id
        page = NumberPage(opened.report(match))
    if not (as_json or page.tables.teams):
        raise InputError(f"match {match} has no events to count")
    print(json.dumps(page.as_json(), ensure_ascii=False, indent=1) if as_json else page.as_text())
