"""The commentary list, which follows playback and is edited in place."""

from bisect import bisect_right

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QStackedLayout, QTableView, QWidget

from touchline.match.report import Entry
from touchline_app.commands import Actions
from touchline_app.player.playback import Playback
from touchline_app.review.rows import TEXT_LEFT, TEXT_TOP, RowPainter, Rows, row_height
from touchline_app.snapshot import Filter
from touchline_app.widgets import EmptyState, action_button, column, label, row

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


class CommentaryList(QTableView):
    """A table, since a list view would visit every row at each change. Only visible rows are measured."""

    chosen = Signal(int)

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback, self._session = playback, playback.session
        self._editing: Entry | None = None
        self._revealed: int | None = None
        self.rows = Rows(self, self._session)
        self.painter = RowPainter(self.rows, self._session)
        self.editor = LineEditor(self.viewport())
        self.editor.finished.connect(self.finish_editing)
        self.setModel(self.rows)
        self.setItemDelegate(self.painter)
        self.setAccessibleName("Commentary")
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
        self.verticalHeader().setDefaultSectionSize(70)
        self.verticalScrollBar().valueChanged.connect(self._fit)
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
            session.set_filter(Filter(type=None if entry.event.narrated else entry.moment.type))
        if entry.event.id not in session.shown.rows:
            return
        self._editing = entry
        self.editor.setPlainText(entry.commentary or "")
        self.editor.moveCursor(self.editor.textCursor().MoveOperation.End)
        self.editor.show()
        self.editor.setFocus()
        self._reveal(session.shown.rows[entry.event.id])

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
        self._fit()

    def _refresh(self) -> None:
        self.rows.follow()
        self._fit()
        self.painter.playing_row = bisect_right(self._session.shown.positions, self._playback.position) - 1
        self._reveal_selection()

    def _reveal_selection(self) -> None:
        selected = self._session.selected_id
        index = self._session.shown.rows.get(selected or 0)
        if index is not None and selected != self._revealed:
            self._revealed = selected
            self.setCurrentIndex(self.rows.index(index))  # For screen readers.
            self._reveal(index)
        self.viewport().update()

    def _follow(self) -> None:
        index = bisect_right(self._session.shown.positions, self._playback.position) - 1
        if index != self.painter.playing_row:
            self.painter.playing_row = index
            if not self._editing:
                self._reveal(max(index, 0))
            self.viewport().update()

    def _reveal(self, index: int) -> None:
        for _ in range(2):  # Rows that scroll into view get their true height, which moves the others.
            self.scrollTo(self.rows.index(index))
            self._fit()
            self.updateGeometries()

    def _fit(self) -> None:
        entries, width = self.rows.entries, self.viewport().width()
        edited = self._session.shown.rows.get(self._editing.event.id, -1) if self._editing else -1
        index = max(self.rowAt(0), 0)
        while index < len(entries) and self.rowViewportPosition(index) < self.viewport().height():
            height = row_height(entries[index], width)
            self.setRowHeight(
                index, max(height + 20, TEXT_TOP + _EDITOR_HEIGHT) if index == edited else height
            )
            index += 1
        if edited >= 0:
            self.editor.setGeometry(
                self.visualRect(self.rows.index(edited)).adjusted(TEXT_LEFT - 8, TEXT_TOP, -4, -6)
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        if (index := self.rowAt(round(event.position().y()))) >= 0:
            self.chosen.emit(self.rows.entries[index].event.id)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.edit_selected()


class CommentaryPanel(QFrame):
    def __init__(self, playback: Playback, actions: Actions) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.setMinimumWidth(260)
        self._session = playback.session
        self.list = CommentaryList(playback)
        self._import = action_button(actions["import"], "Import events…")
        self.empty = EmptyState("", "", self._import)
        self._flagged = label(role="warning")
        self._pages = QStackedLayout()
        self._pages.addWidget(self.empty)
        self._pages.addWidget(self.list)
        heading = row(label("COMMENTARY", "section"), None, self._flagged, margin=8)
        self.setLayout(column(heading, self._pages, spacing=0, margin=1, grow=self._pages))
        self._session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        shown, any_events = self._session.shown, bool(self._session.snapshot.entries)
        if any_events:
            self.empty.say("Nothing to list", "No event passes the filter above the timeline.")
        else:
            self.empty.say(
                "No events yet",
                "Press Space to play, then a key from the panel below when something happens. "
                "Each tag gets its line at once.",
            )
        self._import.setVisible(not any_events)
        self._pages.setCurrentWidget(self.list if shown.listed else self.empty)
        outdated = sum(entry.outdated for entry in shown.listed)
        self._flagged.setText(f"{outdated} to check" if outdated else "")
