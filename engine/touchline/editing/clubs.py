"""Remembering a match's teams for the next match."""

import io
from dataclasses import replace
from pathlib import Path

from touchline.errors import InputError
from touchline.library import Library
from touchline.library.clubs import club, save_club
from touchline.match.clubs import Club
from touchline.match.facts import Side
from touchline.match.match import Match

_CREST_PIXELS = 256


def read_crest(path: Path) -> bytes:
    """As a small PNG."""
    from PIL import Image, ImageOps

    try:
        with Image.open(path) as image:
            image.thumbnail((_CREST_PIXELS, _CREST_PIXELS))
            ImageOps.exif_transpose(image).convert("RGBA").save(png := io.BytesIO(), "PNG")
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"{path}: not a picture that can be read; use PNG, JPEG or WebP") from error
    return png.getvalue()


def remember(library: Library, before: Match, after: Match, side: Side, crest: bytes | None) -> None:
    """A known club takes only what was changed, so that a look at an old match brings back no old squad."""
    if not (name := after.team(side)):
        return
    with library.writing():
        known = club(library, name)
        changed = replace(known or Club(name), crest=crest)
        old, new = ([player for player in match.squad if player.side == side] for match in (before, after))
        if new != old or not changed.players:
            changed = changed.with_sheet(new)
        if after.colours.get(side) != before.colours.get(side) or not changed.colour:
            changed = replace(changed, colour=after.colours.get(side, changed.colour))
        save_club(library, changed)
