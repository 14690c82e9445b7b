"""`touchline club`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from touchline.cli.shared import LibraryOption
from touchline.errors import InputError


def command(
    name: Annotated[
        str | None, typer.Argument(help="The team. Without it, the remembered ones are listed.")
    ] = None,
    sheet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A team sheet to add to the squad; - reads it from the input."),
    ] = None,
    colour: Annotated[
        str | None, typer.Option("--colour", metavar="COLOUR", help="As #c8102e, or red.")
    ] = None,
    crest: Annotated[Path | None, typer.Option(metavar="FILE", help="A PNG, JPEG or WebP picture.")] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Forget the team. Its matches stay.")] = False,
    library: LibraryOption = None,
) -> None:
    """Remember a team's squad, colour and crest for its later matches, or show them."""
    from dataclasses import replace

    from touchline.editing.clubs import read_crest
    from touchline.formats.log import located
    from touchline.formats.source import decode, read_bytes
    from touchline.formats.team_sheet import read_team_sheet
    from touchline.library import Library
    from touchline.library.clubs import club, club_names, forget_club, save_club
    from touchline.match.clubs import Club

    name, changes = " ".join((name or "").split()), bool(sheet or colour or crest)
    if not name and (changes or forget):
        raise InputError("name the team, as in: touchline club Northfield --sheet squad.txt")
    with Library(library) as store:
        if not name:
            print(*club_names(store), sep="\n")
            return
        known = club(store, name)
        if known is None and not changes:
            raise InputError(f"{name} is not remembered; give it a --sheet, a --colour or a --crest")
        if forget:
            forget_club(store, name)
            if not changes:
                return
        shown = Club(name) if forget or known is None else known
        if sheet:
            with located(str(sheet)):
                text, _ = decode(sys.stdin.buffer.read() if str(sheet) == "-" else read_bytes(sheet))
                shown = shown.with_sheet(read_team_sheet(text, "home"))
        shown = replace(
            shown,
            colour=_hex(colour) if colour else shown.colour,
            crest=read_crest(crest) if crest else shown.crest,
        )
        if changes:
            save_club(store, shown)
    print(f"{shown.name}: {shown.colour or 'no colour'}, {'a' if shown.crest else 'no'} crest")
    for player in shown.players:
        print("" if player.number is None else player.number, player.name, player.position or "", sep="\t")


def _hex(colour: str) -> str:
    from PIL import ImageColor

    for spelling in (colour.replace(" ", ""), f"#{colour}"):
        try:
            return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(spelling))
        except ValueError:
            continue
    raise InputError(f"--colour: {colour!r} is not a colour; write it as #c8102e, or red")
