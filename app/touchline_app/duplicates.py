"""The library page's offer to merge a match that is held twice."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from touchline.library import Library
from touchline.match.match import Match
from touchline_app.background import Background
from touchline_app.widgets import button, label, row

if TYPE_CHECKING:
    from touchline.importing.duplicates import Duplicate


def _named(match: Match) -> str:
    date = f"{match.date.day} {match.date:%b %Y}" if match.date else "no date"
    return f"{match.title} ({date}, {'with' if match.videos else 'no'} video)"


class DuplicateOffer(QFrame):
    merged = Signal()

    def __init__(self, background: Background) -> None:
        super().__init__()
        self._background = background
        self._offered: Duplicate | None = None
        self._text = label(wrap=True)
        self.setProperty("role", "notice")
        self.setAccessibleName("A match that is held twice")
        buttons = (
            button("Merge them", lambda: self._answer(True)),
            button("Keep both", lambda: self._answer(False)),
        )
        self.setLayout(row(self._text, *buttons, margin=8, grow=self._text))
        self.hide()

    def reload(self) -> None:
        def find(library: Library) -> "list[Duplicate]":
            if library.db.table("matches").count < 2:
                return []
            from touchline.importing.duplicates import find_duplicates

            return find_duplicates(library)

        self._background.run(self, find, self._show)

    def _show(self, found: "list[Duplicate]") -> None:
        self._offered = pair = found[0] if found else None
        if pair:
            self._text.setText(
                f"{_named(pair.kept)} and {_named(pair.gone)} have {pair.why}. Merging keeps your edits to "
                "both, counts shared events once, and cannot be undone."
            )
        self.setEnabled(True)
        self.setVisible(bool(pair))

    def _answer(self, merge: bool) -> None:
        if not (pair := self._offered):
            return

        def store(library: Library) -> None:
            from touchline.importing.duplicates import keep_apart, merge_matches

            (merge_matches if merge else keep_apart)(library, pair.kept.id, pair.gone.id)

        def refused(message: str) -> None:
            self._text.setText(f"They were not merged: {message}")
            self.setEnabled(True)

        self.setEnabled(False)
        self._background.run(self, store, lambda _: self.merged.emit(), refused)
