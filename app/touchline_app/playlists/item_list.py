"""A playlist's items, which are put in order by drag or by key."""

from PySide6.QtCore import QEvent, QItemSelectionModel, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from touchline.match.clock import SECOND
from touchline.match.playlists import Clip
from touchline_app.icons import draw_icon
from touchline_app.player.decoder import Thumbnails
from touchline_app.playlists.shelf import Shelf
from touchline_app.review.rows import Index
from touchline_app.theme import THEMES, colours, font
from touchline_app.widgets import RIGHT, draw_line, draw_thumbnail

_HEIGHT = 58
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_REMOVE, _ENTER = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace), (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _ItemPainter(QStyledItemDelegate):
    def __init__(self, shelf: Shelf, thumbnails: Thumbnails) -> None:
        super().__init__(shelf)
        self._shelf, self._thumbnails = shelf, thumbnails

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, _HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        item, theme, box = self._shelf.items[index.row()], colours(), option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, QColor(theme.selection))
        picture = QRect(box.left() + 8, box.top() + 6, 80, 45)
        if isinstance(item, Clip):
            match = self._shelf.match(item.match_id)
            shown = min(max(item.event_ms or 0, item.start_ms), item.end_ms)
            draw_thumbnail(painter, picture, self._thumbnails.get(match, shown))
            source = match.title
        else:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.border))
            painter.setBrush(QColor(THEMES["dark"].window))
            painter.drawRoundedRect(picture, 5, 5)
            draw_icon(painter, "draw_text", picture.adjusted(30, 12, -30, -13), THEMES["dark"].accent)
            source = "Title card"
        words = QRect(picture.right() + 9, box.top() + 4, box.right() - picture.right() - 17, 17)
        painter.setFont(font(12, bold=True))
        draw_line(painter, words, item.title or "Untitled", theme.text)
        painter.setFont(font(11))
        words.translate(0, 17)
        draw_line(painter, words, f"{item.length_ms / SECOND:.0f} s", theme.muted, RIGHT)
        draw_line(painter, words.adjusted(0, 0, -36, 0), source, theme.muted)
        draw_line(painter, words.translated(0, 15), item.note, theme.text)
        painter.restore()


class ItemList(QListWidget):
    picked = Signal(int)
    """The user has gone to this row."""
    moved = Signal(int)
    """The selected rows are wanted before this one."""
    removal_wanted = Signal()
    edit_wanted = Signal()

    def __init__(self, shelf: Shelf, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.setAccessibleName("Clips of the playlist. Alt with Up or Down moves one")
        self.setProperty("role", "bare")
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_ItemPainter(shelf, thumbnails))
        self._pressed: QPoint | None = None
        self._gap: int | None = None
        """While rows are dragged, the row before which they would fall."""
        thumbnails.arrived.connect(self.viewport().update)

    @property
    def rows(self) -> list[int]:
        return sorted(index.row() for index in self.selectedIndexes())

    def show_titles(self, titles: list[str]) -> None:
        """Rows are kept, and with them the selection and the scroll position."""
        while self.count() > len(titles):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(titles) - self.count()))
        for index, title in enumerate(titles):
            self.item(index).setText(title)
        self.viewport().update()

    def select(self, rows: range) -> None:
        self.clearSelection()
        for index in reversed(rows):
            self.setCurrentRow(index, QItemSelectionModel.SelectionFlag.Select)

    def shift(self, by: int) -> None:
        if rows := self.rows:
            self.moved.emit(min(rows[-1] + 2, self.count()) if by > 0 else max(rows[0] - 1, 0))

    def event(self, event: QEvent) -> bool:
        offered = event.type() == QEvent.Type.ShortcutOverride
        if offered and isinstance(event, QKeyEvent) and event.key() in (*_STEPS, *_REMOVE, *_ENTER):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentRow()
        if event.key() in _STEPS and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self.shift(_STEPS[event.key()])
        elif event.key() in _REMOVE:
            self.removal_wanted.emit()
        elif event.key() in _ENTER:
            self.edit_wanted.emit()
        else:
            super().keyPressEvent(event)
            if self.currentRow() != before and len(self.rows) == 1:
                self.picked.emit(self.currentRow())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index, plain = self.indexAt(point).row(), event.modifiers() == Qt.KeyboardModifier.NoModifier
        self._pressed = point if index >= 0 and plain else None
        if not (plain and index in self.rows):  # Several selected rows can be dragged together.
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        far = self._pressed and (point - self._pressed).manhattanLength() > QApplication.startDragDistance()
        if far or self._gap is not None:
            gap = round((point.y() + self.verticalScrollBar().value()) / _HEIGHT)
            self._gap = min(max(gap, 0), self.count())
            self.scrollToItem(self.item(min(self._gap, self.count() - 1)))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, gap, self._pressed, self._gap = self._pressed, self._gap, None, None
        if gap is not None:
            self.moved.emit(gap)
            self.viewport().update()
        elif pressed is not None and (index := self.indexAt(pressed).row()) >= 0:
            self.select(range(index, index + 1))
            self.picked.emit(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._gap is not None:
            with QPainter(self.viewport()) as painter:
                top = max(self._gap * _HEIGHT - self.verticalScrollBar().value() - 1, 0)
                painter.fillRect(4, top, self.viewport().width() - 8, 2, QColor(colours().accent))
