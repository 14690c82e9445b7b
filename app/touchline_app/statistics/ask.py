"""Questions in plain English, with the rows and the SQL behind each answer."""

import textwrap
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QShowEvent
from PySide6.QtWidgets import QCheckBox, QHeaderView, QPlainTextEdit, QStackedLayout, QTabWidget, QWidget

from touchline.formats.dates import in_words
from touchline.statistics.questions import EXAMPLES
from touchline_app.commands import Actions
from touchline_app.dialogs.base import Dialog, ProgressLine
from touchline_app.review.fact_labels import readable
from touchline_app.session import Session
from touchline_app.shell import Shell
from touchline_app.widgets import action_button, add_row, button, column, framed, label, search_field, table
from touchline_app.worker import jobs
from touchline_app.worker.client import Job, Worker

_HINT = "About your club, or any team or player in the library. Double-click a row to watch it."
_MOST_ROWS = 500


class AskDialog(Dialog):
    def __init__(self, parent: Shell, session: Session, worker: Worker, actions: Actions) -> None:
        super().__init__(parent, "Ask", _HINT)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self._session, self._worker, self._shell = session, worker, parent
        self._asked: tuple[object, ...] = ()
        self.question = search_field("Question")
        self.question.setPlaceholderText("Type a question, then press Enter")
        self.earlier = QCheckBox()
        self.answer, self.caveat = label(role="answer", wrap=True), label(role="warning", wrap=True)
        self.answer.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.rows = table("Rows behind the answer", ("",), stretch=0)
        self.rows.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        self.sql = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.sql.setAccessibleName("SQL behind the answer")
        self.sql.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.tabs = QTabWidget()
        self.tabs.addTab(self.rows, "Rows")
        self.tabs.addTab(self.sql, "SQL")
        self.examples = [button(text, partial(self._offer, text)) for text in EXAMPLES]
        for example in self.examples:
            example.setProperty("role", "example")
        self._pages = QStackedLayout()
        self._pages.addWidget(framed(column(label("ASK, FOR EXAMPLE", "section"), *self.examples, None)))
        self._pages.addWidget(self.tabs)
        self._blank = QWidget()
        self._pages.addWidget(self._blank)
        self._progress = ProgressLine()
        body = column(
            self.question, self.earlier, self.answer, self.caveat, self._pages, spacing=10, grow=self._pages
        )
        statistics = action_button(actions["statistics"], "Statistics…")
        self._rows: list[dict[str, Any]] = []
        self.add_clips = button(
            "Add to the playlist", lambda: parent.clips_wanted.emit(self._rows), "playlist"
        )
        self.watch = button("Watch", self._watch, "play")
        self.rows.cellDoubleClicked.connect(lambda index, _: self._watch(index))
        self.lay_out(body, "Ask", statistics, self.watch, self.add_clips, self._progress, dismiss="Close")
        self.resize(900, 600)
        self._show(jobs.Reply("", refused=True))
        session.changed.connect(self._show_date)

    def proceed(self) -> None:
        if not (question := self.question.text().strip()):
            return
        before = self._session.match.date if self.earlier.isChecked() else None
        arguments = self._session.library.path, question, before
        if arguments == self._asked and self._worker.busy:
            return

        def show(reply: jobs.Reply) -> None:
            if arguments == self._asked:
                self._show(reply)

        def stopped(message: str | None) -> None:
            show(jobs.Reply(message or "Cancelled", refused=True))

        self._asked = arguments
        for old in (self.answer, self.caveat):
            old.hide()
        self._pages.setCurrentWidget(self._blank)
        self._progress.report("Answering", 0, 0)
        self._worker.submit(Job(jobs.ask, arguments, show, stopped))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_date()
        self.question.setFocus()
        self.question.selectAll()

    def _show_date(self) -> None:
        date = self._session.match.date
        self.earlier.setText(f"Only matches before this one ({in_words(date)})" if date else "")
        self.earlier.setVisible(date is not None)

    def _offer(self, text: str) -> None:
        self.question.setText(text)
        self.question.setFocus()

    def _watch(self, index: int | None = None) -> None:
        """Go to the row's event, or to its match. With no row chosen, to the first that has either."""
        index = self.rows.currentRow() if index is None else index
        rows = self._rows if index < 0 else self._rows[index : index + 1]
        if row := next((row for row in rows if row.get("match_id")), None):
            self.hide()
            self._shell.workspace.stage.open("Video")
            self._shell.workspace.navigator.follow(row["match_id"], row.get("event_id"))
        else:
            self.caveat.setText("That row comes from imported statistics, which have no video.")
            self.caveat.show()

    def _show(self, reply: jobs.Reply) -> None:
        self._asked = ()
        self._progress.hide()
        self._rows = reply.rows
        self.add_clips.setVisible(any(row.get("event_id") for row in reply.rows))
        self.watch.setVisible(any(row.get("match_id") for row in reply.rows))
        text = reply.text[:1].upper() + reply.text[1:]
        # A list's lines are its rows, which the table shows better.
        answer = "" if reply.refused else textwrap.shorten(text.partition("\n")[0], 600, placeholder="…")
        for shown, words in ((self.answer, answer), (self.caveat, text[:1200] if reply.refused else "")):
            shown.setText(words)
            shown.setVisible(bool(words))
        self._pages.setCurrentIndex(int(not reply.refused))
        filled = (name for row in reply.rows[:_MOST_ROWS] for name, cell in row.items() if cell is not None)
        names = [name for name in dict.fromkeys(filled) if name not in ("match_id", "event_id")]
        self.rows.setRowCount(0)
        self.rows.setColumnCount(len(names))
        self.rows.setHorizontalHeaderLabels([readable(name) for name in names])
        for cells in reply.rows[:_MOST_ROWS]:
            add_row(self.rows, *("" if cell is None else str(cell) for cell in map(cells.get, names)))
        self.rows.horizontalHeader().setStretchLastSection(False)
        self.rows.resizeColumnsToContents()
        self.rows.horizontalHeader().setStretchLastSection(True)
        count = len(reply.rows)
        self.tabs.setTabText(
            0, f"Rows ({_MOST_ROWS} of {count:,})" if count > _MOST_ROWS else f"Rows ({count})"
        )
        self.sql.setPlainText(reply.sql)
