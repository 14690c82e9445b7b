"""Asks whose best moments to add, and from which matches."""

from collections.abc import Callable

from PySide6.QtWidgets import QSpinBox, QWidget

from touchline.exporting.selections import best_moments, filmed_reports
from touchline.library import Library
from touchline.match.playlists import Clip
from touchline_app.background import Background
from touchline_app.dialogs.base import Dialog
from touchline_app.session import Session
from touchline_app.widgets import Choice, form

_HINT = "Goals, assists, saves, shots and the like, in the order of play."


class BestMomentsDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, background: Background, found: Callable[[list[Clip]], object]
    ) -> None:
        super().__init__(parent, "A player's best moments", _HINT)
        self._report, self._background, self._found = session.snapshot.report, background, found
        likely = session.shown.filter.player or (session.selected and session.selected.moment.player)
        names = sorted({*session.snapshot.players, *(player.name for player in session.match.squad)})
        self.player = Choice("Player", [(name, name) for name in names], likely)
        self.player.setEditable(True)
        self.everywhere = Choice("Matches", [("This match", False), ("Every match with a video", True)])
        self.most = QSpinBox(minimum=1, maximum=200, value=12, suffix=" clips")
        self.most.setAccessibleName("At most")
        self.lay_out(form(("Player", self.player), ("From", self.everywhere), ("At most", self.most)), "Add")
        self.setMinimumWidth(420)

    def proceed(self) -> None:
        player, everywhere, most = (
            self.player.currentText().strip(),
            self.everywhere.value(),
            self.most.value(),
        )

        def find(library: Library) -> list[Clip]:
            # A shirt number is somebody else's in another match.
            wide = everywhere and not player.isdecimal()
            return best_moments(filmed_reports(library) if wide else [self._report], player, most)

        def done(clips: list[Clip]) -> None:
            if clips:
                self._found(clips)
                self.accept()
            else:
                self.complain(f"No video shows a good moment of {player}" if player else "Name a player")

        self.main_button.setEnabled(False)
        self._background.run(self, find, done, self.complain)
