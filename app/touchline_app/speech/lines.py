"""A list of things said."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from touchline.match.speech import Utterance
from touchline_app.review.rows import TALLEST, WRAP, Index, TallRows
from touchline_app.session import Session
from touchline_app.theme import colours, font
from touchline_app.widgets import draw_line

_LEFT, _RIGHT, _PAD, _TITLE = 70, 10, 5, 18


@dataclass(frozen=True)
class Elsewhere:
    """A line of another match, with the words that place it."""

    said: Utterance
    match_id: int
    title: str
    time: str


Line = Utterance | Elsewhere
"""The open match's utterances are on its timeline's axis."""


def _text(line: Line) -> str:
    return line.said.text if isinstance(line, Elsewhere) else line.text


class _Lines(QAbstractListModel):
    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self.lines: Sequence[Line] = ()

    def time(self, line: Line) -> str:
        return line.time if isinstance(line, Elsewhere) else self._session.snapshot.time_at(line.start_ms)

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        line = self.lines[index.row()]
        return f"{self.time(line)}, {_text(line)}" if role == Qt.ItemDataRole.AccessibleTextRole else None


class _LinePainter(QStyledItemDelegate):
    def __init__(self, rows: _Lines) -> None:
        super().__init__(rows)
        self._rows = rows
        self.current = -1

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, theme, box = self._rows.lines[index.row()], colours(), option.rect
        painter.save()
        painter.setClipRect(box)
        if index.row() == self.current:
            painter.fillRect(box, QColor(theme.selection))
            painter.fillRect(QRect(box.left(), box.top(), 3, box.height()), QColor(theme.accent))
        painter.setFont(font(11, bold=True))
        draw_line(
            painter,
            QRect(box.left() + 10, box.top() + _PAD, _LEFT - 12, 17),
            self._rows.time(line),
            theme.muted,
        )
        words = box.adjusted(_LEFT, _PAD, -_RIGHT, 0)
        if isinstance(line, Elsewhere):
            draw_line(painter, QRect(words.left(), words.top(), words.width(), 17), line.title, theme.accent)
            words.setTop(words.top() + _TITLE)
        painter.setFont(font(13))
        painter.setPen(QColor(theme.text))
        painter.drawText(words, WRAP, _text(line))
        painter.restore()


class SpeechList(TallRows):
    chosen = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__("Speech", 44)
        self._rows = _Lines(self, session)
        self._painter = _LinePainter(self._rows)
        self.setModel(self._rows)
        self.setItemDelegate(self._painter)

    @property
    def lines(self) -> Sequence[Line]:
        return self._rows.lines

    @property
    def current(self) -> int:
        return self._painter.current

    def show_lines(self, lines: Sequence[Line]) -> None:
        self._rows.beginResetModel()
        self._rows.lines, self._painter.current = lines, -1
        self._rows.endResetModel()
        self.fit()

    def mark(self, index: int) -> None:
        self._painter.current = index
        if self.lines:
            self.setCurrentIndex(self._rows.index(index))  # For screen readers.
            self.reveal(max(index, 0), TallRows.ScrollHint.PositionAtCenter)
        self.viewport().update()

    def height_of(self, index: int) -> int:
        line, room = self.lines[index], QRect(0, 0, self.viewport().width() - _LEFT - _RIGHT, TALLEST)
        words = QFontMetrics(font(13)).boundingRect(room, WRAP, _text(line)).height()
        return min(words, TALLEST) + 2 * _PAD + _TITLE * isinstance(line, Elsewhere)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        if (index := self.rowAt(round(event.position().y()))) >= 0:
            self.chosen.emit(index)
