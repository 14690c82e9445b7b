"""What a playlist puts on the screen: a title card, or a clip's note."""

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from touchline.match.playlists import Card, Clip
from touchline_app.player.layers import Layer, PictureView
from touchline_app.player.screen import Screen
from touchline_app.playlists.runner import Runner
from touchline_app.theme import THEMES, faded, font

_STAGE = THEMES["dark"]
"""Whatever the window's theme, as in an exported video."""
_WRAP, _MIDDLE = Qt.TextFlag.TextWordWrap, Qt.AlignmentFlag.AlignHCenter


class CardView(QWidget):
    def __init__(self, screen: Screen, runner: Runner) -> None:
        super().__init__(screen)
        self._runner = runner
        self.setAccessibleName("Title card")
        self.hide()
        self.resize(screen.size())
        screen.installEventFilter(self)
        screen.add_layer(_Note(screen, runner))
        runner.changed.connect(self._follow)
        runner.changed.connect(screen.update)

    def _follow(self) -> None:
        self.setVisible(isinstance(self._runner.item, Card))
        self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.resize(watched.size())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        card, unit = self._runner.item, max(min(self.height(), self.width() * 9 // 16) // 36, 4)
        middle, room = self.height() // 2 + unit, self.rect().adjusted(4 * unit, 0, -4 * unit, 0)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(_STAGE.window))
            if not isinstance(card, Card):
                return
            painter.fillRect(self.width() // 2 - 2 * unit, middle, 4 * unit, unit // 4, QColor(_STAGE.accent))
            above = QRect(room.left(), 0, room.width(), middle - unit)
            painter.setFont(font(3 * unit, bold=True))
            painter.setPen(QColor(_STAGE.text))
            painter.drawText(above, _MIDDLE | Qt.AlignmentFlag.AlignBottom | _WRAP, card.title)
            painter.setFont(font(3 * unit // 2))
            painter.setPen(QColor(_STAGE.muted))
            painter.drawText(room.adjusted(0, middle + 3 * unit // 2, 0, 0), _MIDDLE | _WRAP, card.note)


class _Note(Layer):
    def __init__(self, screen: Screen, runner: Runner) -> None:
        self._screen, self._runner = screen, runner

    def paint(self, painter: QPainter, view: PictureView) -> None:
        """At the top right, clear of a broadcast's score and of subtitles."""
        if isinstance(clip := self._runner.item, Clip) and clip.note and not self._screen.being_drawn_on:
            size = max(round(view.box.height() / 26), 12)
            painter.setFont(font(size))
            room = view.box.adjusted(view.box.width() * 0.45, 1.4 * size, -1.6 * size, 0)
            box = painter.boundingRect(room, Qt.AlignmentFlag.AlignRight | _WRAP, clip.note)
            plate = box.adjusted(-0.7 * size, -0.35 * size, 0.6 * size, 0.35 * size)
            painter.fillRect(plate, faded("black", 0.75))
            painter.fillRect(plate.adjusted(0, 0, size / 5 - plate.width(), 0), QColor(_STAGE.accent))
            painter.setPen(QColor("white"))
            painter.drawText(box.adjusted(0, 0, 1, size), _WRAP, clip.note)
