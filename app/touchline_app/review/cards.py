"""A card for another event: its picture, what it is, and why it is here."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from touchline.match.match import Match
from touchline_app.player.decoder import Thumbnails
from touchline_app.widgets import ElidedLabel, column, draw_thumbnail, label, row

_PRESS = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space


class Thumbnail(QWidget):
    def __init__(self, thumbnails: Thumbnails, match: Match, position: int | None) -> None:
        super().__init__()
        self.image = lambda: thumbnails.get(match, position)
        self.setFixedSize(80, 45)
        thumbnails.arrived.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_thumbnail(painter, self.rect(), self.image())


class Pressable(QFrame):
    opened = Signal()

    def __init__(self, name: str, opened: Callable[[], object]) -> None:
        super().__init__()
        self.opened.connect(opened)
        self.setProperty("role", "card")
        self.setAccessibleName(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in _PRESS and self.hasFocus():
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                self.opened.emit()
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.opened.emit()


class Card(Pressable):
    def __init__(
        self, title: str, reason: str, picture: QWidget | None, opened: Callable[[], object], *tools: QWidget
    ) -> None:
        super().__init__(f"{title}. {reason}", opened)
        self.title, self.tools = title, tools
        heading = ElidedLabel(title, "strong")
        top = row(heading, *tools, spacing=0, grow=heading)
        words = column(top, label(reason, "fine" if picture else "muted", wrap=True), None, spacing=1)
        before = [picture] if picture else []
        self.setLayout(row(*before, words, spacing=8, margin=5, grow=words))
