"""Go to a time."""

from PySide6.QtWidgets import QWidget

from touchline.errors import InputError
from touchline_app.dialogs.base import Dialog
from touchline_app.player.playback import Playback
from touchline_app.times import find_position
from touchline_app.widgets import Choice, row, text_field


class GoToDialog(Dialog):
    def __init__(self, parent: QWidget, playback: Playback) -> None:
        super().__init__(parent, "Go to a time")
        self._playback = playback
        self.time = text_field("Time", "67:12, 45+2 or 1:02:03")
        self.kind = Choice(
            "Kind of time",
            [("Match clock", True), ("Video time", False)],
            bool(playback.session.snapshot.periods),
        )
        self.kind.setMinimumContentsLength(9)
        self.lay_out(row(self.time, self.kind, grow=self.time), "Go")
        self.setMinimumWidth(400)
        self.time.setFocus()

    def proceed(self) -> None:
        try:
            position = find_position(self._playback.session.snapshot, self.time.text(), self.kind.value())
        except InputError as error:
            self.complain(str(error))
        else:
            self._playback.seek(position)
            self.accept()
