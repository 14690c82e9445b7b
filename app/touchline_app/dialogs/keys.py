"""The help sheet."""

from collections.abc import Iterable

from PySide6.QtWidgets import QLayout, QWidget

from touchline_app.commands import MENUS, key_text
from touchline_app.dialogs.base import Dialog
from touchline_app.tagging.tags import Tag
from touchline_app.widgets import column, framed, label, row, scrolling

_HINT = (
    "Play, press a tag's key when something happens, then H or A for the team and the digits of the shirt "
    "number. Or read the broadcast and review its suggestions: there, a tag's key retypes one. "
    "Export when you are done. Letter keys are off while you type; Esc turns them back on."
)
_STACKS = (
    ("Tags", "Details"),
    ("Playback", "Clips", "Pitch"),
    ("Event", "Review", "Broadcast"),
    ("Match", "View", "File"),
)


class KeysDialog(Dialog):
    def __init__(self, parent: QWidget, tags: Iterable[Tag]) -> None:
        super().__init__(parent, "Keys", _HINT)
        sections = {
            title: [(c.text.removesuffix("…"), c.keys) for c in commands if c and c.keys]
            for title, commands in MENUS.items()
        }
        keyed = [tag for tag in tags if tag.key]
        sections["Tags"] = [(tag.label, (tag.key,)) for tag in keyed if tag.makes_event]
        sections["Details"] = [(tag.label, (tag.key,)) for tag in keyed if not tag.makes_event]
        columns = (
            column(*(_section(t, sections[t]) for t in titles), None, spacing=14) for titles in _STACKS
        )
        self.lay_out(scrolling(framed(row(*columns, spacing=22))), "Close", dismiss="")
        self.resize(1200, 680)


def _section(title: str, commands: list[tuple[str, tuple[str, ...]]]) -> QLayout:
    rows = (
        row(label(text), None, *(label(key, "key") for key in dict.fromkeys(map(key_text, keys))), spacing=4)
        for text, keys in commands
    )
    return column(label(title.upper(), "section"), *rows, spacing=4)
