"""How much the commentary says beyond each event."""

from typing import Literal, get_args

from touchline.library import Library

Style = Literal["brief", "live", "broadcast"]
STYLES: tuple[Style, ...] = get_args(Style)


def style_of(library: Library) -> Style:
    stored = library.setting("style")
    return stored if stored in STYLES else "live"


def save_style(library: Library, style: Style) -> None:
    library.save_setting("style", style)
