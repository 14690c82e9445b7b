"""A team's row in Match set-up: its name, kit colour and crest, which are remembered for its next match."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QCompleter, QFileDialog, QMenu, QPushButton, QWidget

from touchline.editing.clubs import read_crest
from touchline.library.clubs import club, club_names
from touchline.match.clubs import Club
from touchline.match.facts import Side
from touchline.match.match import Match
from touchline_app.background import Background
from touchline_app.dialogs.base import choose_files
from touchline_app.icons import crest_picture, team_colour
from touchline_app.session import Session
from touchline_app.widgets import button, row, text_field

_PICTURES = "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp);;All files (*)"


class KitButton(QPushButton):
    def __init__(self, match: Match, side: Side) -> None:
        super().__init__(" Kit colour")
        self.setAccessibleName(f"Kit colour of the {side} team")
        self.setAutoDefault(False)
        self._usual = team_colour(Match(), side)
        self.show_colour(match.colours.get(side))
        self.clicked.connect(self._ask)

    def choose(self, colour: QColor) -> None:
        self.show_colour(colour.name())

    def show_colour(self, colour: str | None) -> None:
        self.chosen, swatch = colour, QPixmap(16, 16)
        swatch.fill(QColor(colour or self._usual))
        self.setIcon(QIcon(swatch))
        self.setIconSize(QSize(13, 13))

    def _ask(self) -> None:
        picker = QColorDialog(QColor(self.chosen or self._usual), self)
        picker.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        picker.colorSelected.connect(self.choose)
        picker.open()


class TeamRow(QWidget):
    recalled = Signal(object)
    """The name now is this remembered club's, or with None, nobody's."""

    def __init__(
        self, session: Session, side: Side, background: Background, complain: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._library, self._background, self._complain = session.library, background, complain
        self.name = text_field(f"Name of the {side} team", "Team name", session.match.team(side) or "")
        completer = QCompleter(club_names(self._library), self.name)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.name.setCompleter(completer)
        self.kit = KitButton(session.match, side)
        self._own_colour = self.kit.chosen
        self.known: Club | None = None
        self.crest: bytes | None = None
        self._crest = button("Crest", lambda: None)
        self._crest.setAccessibleName(f"Crest of the {side} team")
        self._crest.setMenu(menu := QMenu(self))
        menu.addAction("Choose a picture…", self.choose_crest)
        menu.addAction("No crest", lambda: self._show_crest(None))
        self.setLayout(row(self.name, self.kit, self._crest))
        self.name.textChanged.connect(self.recall)

    @property
    def typed(self) -> str | None:
        return " ".join(self.name.text().split()) or None

    def recall(self) -> None:
        """What was chosen here stays. What came with an earlier name goes with it."""
        last, self.known = self.known or Club(""), club(self._library, self.typed)
        now = self.known or Club("")
        if self._own_colour is None and self.kit.chosen in (None, last.colour):
            self.kit.show_colour(now.colour)
        if self.crest in (None, last.crest):
            self._show_crest(now.crest)
        if now != last:
            self.recalled.emit(self.known)

    def choose_crest(self) -> None:
        def chosen(paths: list[Path]) -> None:
            self._background.run(self, lambda _: read_crest(paths[0]), self._show_crest, self._complain)

        choose_files(self, "Choose the crest", _PICTURES, chosen, QFileDialog.FileMode.ExistingFile)

    def _show_crest(self, crest: bytes | None) -> None:
        self.crest = crest
        self._crest.setIcon(QIcon(crest_picture(crest)))
