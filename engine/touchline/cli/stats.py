"""`touchline stats`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from touchline.cli.shared import LibraryOption, tell, terminal_progress
from touchline.errors import InputError

if TYPE_CHECKING:
    from touchline.library import Library

app = typer.Typer(help="The statistics behind `ask` and the commentary's season facts.", no_args_is_help=True)


@app.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files, or folders of them.")],
    competition: Annotated[str | None, typer.Option(metavar="NAME", help="For files that name none.")] = None,
    date: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help="For a feed that gives none.")
    ] = None,
    library: LibraryOption = None,
) -> None:
    """Add results, event feeds, caption files, a table of players or a table of aliases."""
    from touchline.formats.dates import read_date
    from touchline.library import Library
    from touchline.statistics.importer import import_statistics

    with Library(library) as opened:
        with terminal_progress() as progress:
            summary = import_statistics(
                opened, files, competition, read_date(date) if date else None, progress
            )
        tell(summary.notices)
        print(
            f"matches: {summary.matches} ({summary.new_matches} new), players: {summary.players}, "
            f"aliases: {summary.aliases}"
        )
        _ask_about_doubts(opened)


@app.command("list")
def list_(library: LibraryOption = None) -> None:
    """List the imported files, with the number of matches in each."""
    from touchline.library import Library
    from touchline.statistics.importer import sources

    with Library(library) as opened:
        for source, matches in sources(opened).items():
            print(f"{matches}\t{source}")


@app.command()
def forget(path: Annotated[Path, typer.Argument(metavar="FILE")], library: LibraryOption = None) -> None:
    """Take out what was imported from a file or folder."""
    from touchline.library import Library
    from touchline.statistics import importer

    with Library(library) as opened:
        importer.forget(opened, path)


@app.command()
def settle(
    name: Annotated[str | None, typer.Argument(help="A spelling in doubt. Default: ask about each.")] = None,
    same_as: Annotated[str | None, typer.Option(metavar="NAME", help="Who it is.")] = None,
    different: Annotated[bool, typer.Option("--different", help="It is someone else.")] = False,
    library: LibraryOption = None,
) -> None:
    """Say which team or player a doubtful spelling means."""
    from touchline.library import Library
    from touchline.match.names import plain
    from touchline.statistics import ledger
    from touchline.statistics.spellings import doubts

    if bool(name) != (bool(same_as) != different):
        raise InputError("give a name with either --same-as NAME or --different")
    with Library(library) as opened:
        ledger.refresh(opened)
        if not name:
            _ask_about_doubts(opened)
            return
        asked = [doubt for doubt in doubts(opened) if plain(doubt.name) == plain(name)]
        if not asked:
            raise InputError(f"{name!r} is not in doubt; `touchline stats settle` lists the names that are")
        doubt = next((doubt for doubt in asked if same_as in doubt.rivals), asked[0])
        ledger.settle(opened, doubt, same_as)


@app.command()
def complete(
    team: str,
    season: Annotated[str, typer.Argument(help="Such as 2024-25.")],
    undo: Annotated[bool, typer.Option("--undo", help="Take it back.")] = False,
    library: LibraryOption = None,
) -> None:
    """Vouch that the library holds every match of a team's season so far, so that counts are totals."""
    from touchline.library import Library
    from touchline.statistics.coverage import declare

    with Library(library) as opened:
        declare(opened, team, season, not undo)


def _ask_about_doubts(library: "Library") -> None:
    from touchline.statistics import ledger
    from touchline.statistics.spellings import doubts

    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        how = "They count apart until you say: touchline stats settle NAME --same-as OTHER (or --different)"
        questions = [doubt.question for doubt in doubts(library)]
        tell([*questions, how] if questions else [])
        return
    asked = set()
    while doubt := next((doubt for doubt in doubts(library) if (doubt.team, doubt.name) not in asked), None):
        asked.add((doubt.team, doubt.name))
        choices = {str(number): rival for number, rival in enumerate(doubt.rivals, 1)}
        menu = ", ".join(f"{number} = {rival}" for number, rival in choices.items())
        typed = typer.prompt(
            f"{doubt.question} {menu}, n = no, Enter = later", "", show_default=False, err=True
        )
        if typed in choices or typed == "n":
            ledger.settle(library, doubt, choices.get(typed))
