"""Maps at once every code that holds a word, as `Shot` in `1H Shot left` and `2H_SHOT_box`."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from touchline.importing import CodeRule
from touchline.match.facts import SIDES
from touchline.match.names import plain
from touchline_app.snapshot import type_name
from touchline_app.widgets import Choice, button, label, row, text_field


def _words(code: str) -> list[str]:
    return plain(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", code)).split()


def with_words(codes: Collection[str], typed: str) -> list[str]:
    """Whole words, so that `goal` does not take `goalkeeper`."""
    wanted = set(_words(typed))
    return [code for code in codes if wanted and wanted <= set(_words(code))]


class CodeWords(QWidget):
    mapped = Signal(list, object)
    """The codes, and what makes each one's new rule from its old."""

    def __init__(self, search: QLineEdit, types: Sequence[str]) -> None:
        """The words are those typed in `search`, which lists the codes meanwhile."""
        super().__init__()
        self._search = search
        self._codes: Collection[str] = ()
        self._common = QStringListModel(self)
        completer = QCompleter(self._common, search)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        search.setCompleter(completer)
        search.setPlaceholderText("Type a word, to find its codes or map them all at once")
        kinds = [("Keep, without a line", CodeRule.IGNORE), *((type_name(kind), kind) for kind in types)]
        self.kind = Choice("Event type of these codes", [("Type as it is", ""), *kinds])
        self.team = Choice(
            "Team of these codes", [("Team as it is", ""), *((s.capitalize(), s) for s in SIDES)]
        )
        self.player = text_field("Player of these codes", "Player as it is")
        self.apply = button("", self._apply)
        self.apply.setMinimumWidth(130)
        for field, width in ((self.kind, 170), (self.team, 120), (self.player, 140)):
            field.setFixedWidth(width)
        self.setLayout(
            row(None, label("Map them all:", "muted"), self.kind, self.team, self.player, self.apply)
        )
        for typed in (search, self.player):
            typed.textChanged.connect(self._refresh)
        for choice in (self.kind, self.team):
            choice.currentIndexChanged.connect(self._refresh)
        self._refresh()

    def offer(self, codes: Collection[str]) -> None:
        self._codes = codes
        counts = Counter(word for code in codes for word in set(_words(code)))
        self._common.setStringList([word for word, count in counts.most_common() if count > 1])
        self._refresh()

    def _changes(self) -> dict[str, str]:
        given = {"type": self.kind.value(), "team": self.team.value(), "player": self.player.text().strip()}
        return {name: value for name, value in given.items() if value}

    def _refresh(self) -> None:
        count = len(with_words(self._codes, self._search.text()))
        self.apply.setText(f"Map {count:,} code{'s' * (count != 1)}")
        self.apply.setEnabled(bool(count and self._changes()))

    def _apply(self) -> None:
        changes = self._changes()
        self.mapped.emit(with_words(self._codes, self._search.text()), lambda rule: replace(rule, **changes))
        self.kind.choose("")
        self.team.choose("")
        self.player.clear()
