"""The commentary list, which follows playback and is edited in place."""

from bisect import bisect_right

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from touchline.match.lines import Entry
from touchline_app.player.playback import Playback
from touchline_app.review.rows import TEXT_LEFT, TEXT_TOP, RowPainter, Rows, TallRows, row_height
from touchline_app.snapshot import Filter

_EDITOR_HEIGHT = 110


class LineEditor(QPlainTextEdit):
    finished = Signal(bool)
    """True to keep the text."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Commentary line. Enter saves, Escape cancels")
        self.setTabChangesFocus(True)
        self.hide()

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.key() == Qt.Key.Key_Escape
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.finished.emit(event.key() != Qt.Key.Key_Escape)
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.finished.emit(True)


class CommentaryList(TallRows):
    chosen = Signal(int)

    def __init__(self, playback: Playback) -> None:
        super().__init__("Commentary", 70)
        self._playback, self._session = playback, playback.session
        self._editing: Entry | None = None
        self._revealed: int | None = None
        self.rows = Rows(self, self._session)
        self.painter = RowPainter(self.rows, self._session)
        self.editor = LineEditor(self.viewport())
        self.editor.finished.connect(self.finish_editing)
        self.setModel(self.rows)
        self.setItemDelegate(self.painter)
        self._session.opened.connect(lambda: self.finish_editing(keep=False))
        self._session.changed.connect(self._refresh)
        self._session.selection_changed.connect(self._reveal_selection)
        playback.moved.connect(self._follow)

    def edit_selected(self) -> None:
        session = self._session
        session.catch_up()
        if (entry := session.selected) is None:
            return
        if entry.event.id not in session.shown.rows:
            own_type = frozenset({entry.moment.type or ""})
            session.set_filter(Filter() if entry.event.narrated else Filter(own_type))
        if entry.event.id not in session.shown.rows:
            return
        self._editing = entry
        self.editor.setPlainText(entry.commentary or "")
        self.editor.moveCursor(self.editor.textCursor().MoveOperation.End)
        self.editor.show()
        self.editor.setFocus()
        self.reveal(session.shown.rows[entry.event.id])

    def finish_editing(self, keep: bool = True) -> None:
        entry, self._editing = self._editing, None
        if entry is None:
            return
        text = " ".join(self.editor.toPlainText().split())
        if keep and text != (entry.commentary or "") and not self._session.write_line(entry, text or None):
            self._editing = entry  # It could not be saved, so the words stay on screen.
            return
        if self.editor.hasFocus():
            self.setFocus()
        self.editor.hide()
        self.fit()

    def _refresh(self) -> None:
        self.rows.follow()
        self.fit()
        self.painter.playing_row = bisect_right(self._session.shown.positions, self._playback.position) - 1
        self._reveal_selection()

    def _reveal_selection(self) -> None:
        selected = self._session.selected_id
        index = self._session.shown.rows.get(selected or 0)
        if index is not None and selected != self._revealed:
            self._revealed = selected
            self.setCurrentIndex(self.rows.index(index))  # For screen readers.
            self.reveal(index)
        self.viewport().update()

    def _follow(self) -> None:
        index = bisect_right(self._session.shown.positions, self._playback.position) - 1
        if index != self.painter.playing_row:
            self.painter.playing_row = index
            if not self._editing:
                self.reveal(max(index, 0))
            self.viewport().update()

    @property
    def _edited_row(self) -> int:
        return self._session.shown.rows.get(self._editing.event.id, -1) if self._editing else -1

    def height_of(self, index: int) -> int:
        height = row_height(self.rows.entries[index], self.viewport().width())
        return max(height + 20, TEXT_TOP + _EDITOR_HEIGHT) if index == self._edited_row else height

    def fit(self) -> None:
        super().fit()
        if (edited := self._edited_row) >= 0:
            self.editor.setGeometry(
                self.visualRect(self.rows.index(edited)).adjusted(TEXT_LEFT - 8, TEXT_TOP, -4, -6)
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        if (index := self.rowAt(round(event.position().y()))) < 0:
            return
        event_id, run = self.rows.entries[index].event.id, Qt.KeyboardModifier.ShiftModifier
        if event.modifiers() & (run | Qt.KeyboardModifier.ControlModifier):
            self._session.mark(event_id, bool(event.modifiers() & run))
        else:
            self.chosen.emit(event_id)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.edit_selected()
