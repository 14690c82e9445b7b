"""The commentary list's model, and how a row is drawn."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView

from touchline.match.lines import Entry
from touchline_app.icons import event_mark
from touchline_app.review.fact_labels import guess_text
from touchline_app.session import Session
from touchline_app.theme import colours, font
from touchline_app.widgets import RIGHT, draw_line

Index = QModelIndex | QPersistentModelIndex
TEXT_LEFT, TEXT_TOP, TEXT_RIGHT = 40, 29, 10
WRAP = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop
TALLEST = 400


class TallRows(QTableView):
    """A table, since a list view would visit every row at each change. Only visible rows are measured."""

    def __init__(self, name: str, usual_height: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "bare")
        self.setShowGrid(False)
        self.setAutoScroll(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(20)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(usual_height)
        self.verticalScrollBar().valueChanged.connect(lambda: self.fit())

    def height_of(self, index: int) -> int:
        raise NotImplementedError

    def fit(self) -> None:
        index, count = max(self.rowAt(0), 0), self.model().rowCount()
        while index < count and self.rowViewportPosition(index) < self.viewport().height():
            self.setRowHeight(index, self.height_of(index))
            index += 1

    def reveal(self, index: int, where: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible) -> None:
        for _ in range(2):  # Rows that scroll into view get their true height, which moves the others.
            self.scrollTo(self.model().index(index, 0), where)
            self.fit()
            self.updateGeometries()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()


class Rows(QAbstractListModel):
    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self.entries: list[Entry] = []

    def follow(self) -> None:
        """Rows come and go at the end, because a reset would lose the scroll position."""
        entries, old = self._session.shown.listed, len(self.entries)
        if len(entries) > old:
            self.beginInsertRows(QModelIndex(), old, len(entries) - 1)
            self.entries = entries
            self.endInsertRows()
        elif len(entries) < old:
            self.beginRemoveRows(QModelIndex(), len(entries), old - 1)
            self.entries = entries
            self.endRemoveRows()
        self.entries = entries

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        entry, snapshot = self.entries[index.row()], self._session.snapshot
        return f"{snapshot.time_of(entry)}, {snapshot.heading(entry)}. {row_text(entry)} {row_flag(entry)}"


def row_text(entry: Entry) -> str:
    return entry.commentary or ("No line yet" if entry.event.narrated else "Counted, without a line")


def row_flag(entry: Entry) -> str:
    if entry.outdated:
        return "Facts changed"
    if guess := guess_text(entry):
        return guess
    if "player" in entry.moment.inferred:
        return "Worked out"
    return "Edited" if entry.event.edited_line is not None else ""


def row_height(entry: Entry, width: int) -> int:
    room = QRect(0, 0, width - TEXT_LEFT - TEXT_RIGHT, TALLEST)
    return (
        TEXT_TOP
        + min(QFontMetrics(font(13)).boundingRect(room, WRAP, row_text(entry)).height(), TALLEST)
        + 10
    )


class RowPainter(QStyledItemDelegate):
    def __init__(self, rows: Rows, session: Session) -> None:
        super().__init__(rows)
        self._rows, self._session = rows, session
        self.playing_row = -1

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, snapshot, theme = self._rows.entries[index.row()], self._session.snapshot, colours()
        box, moment = option.rect, entry.moment
        painter.save()
        painter.setClipRect(box)
        if entry.event.id in (self._session.marked or (self._session.selected_id,)):
            painter.fillRect(box, QColor(theme.selection))
        if index.row() == self.playing_row:
            painter.fillRect(QRect(box.left(), box.top(), 3, box.height()), QColor(theme.accent))
        painter.fillRect(QRect(box.left() + TEXT_LEFT, box.bottom(), box.width(), 1), QColor(theme.border))
        mark = event_mark(snapshot.match, moment, 22, painter.device().devicePixelRatioF())
        painter.drawPixmap(box.left() + 10, box.top() + 7, mark)

        head = QRect(box.left() + TEXT_LEFT, box.top() + 7, box.width() - TEXT_LEFT - TEXT_RIGHT, 20)
        painter.setFont(font(11, bold=True))
        score = f"{moment.score[0]}–{moment.score[1]}" if moment.scores and moment.score else ""
        draft = entry.event.status == "suggested"
        guessed = guess_text(entry) or "player" in moment.inferred
        for text, colour in (
            ("" if draft else score, theme.accent),
            (row_flag(entry), theme.warning if entry.outdated else theme.guess if guessed else theme.muted),
        ):
            if text:
                draw_line(painter, head, text, colour, RIGHT)
                head.setRight(head.right() - painter.fontMetrics().horizontalAdvance(text) - 8)
        draw_line(painter, head, time := snapshot.time_of(entry), theme.text)
        head.setLeft(head.left() + painter.fontMetrics().horizontalAdvance(time) + 8)
        painter.setFont(font(12))
        draw_line(painter, head, snapshot.heading(entry), theme.muted)

        painter.setFont(font(13))
        painter.setPen(QColor(theme.text if entry.commentary and not draft else theme.muted))
        painter.drawText(box.adjusted(TEXT_LEFT, TEXT_TOP, -TEXT_RIGHT, 0), WRAP, row_text(entry))
        painter.restore()
