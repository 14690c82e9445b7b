"""Importing transcripts: see what they hold, then store them as one step that can be undone."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from touchline.editing.editor import Step, recording
from touchline.importing.transcripts import TranscriptFile, import_transcripts, matches_heard
from touchline.library import Library
from touchline.match.clock import format_time
from touchline.match.match import Match
from touchline_app.background import Background
from touchline_app.dialogs.base import Dialog
from touchline_app.notices import worded
from touchline_app.session import Session
from touchline_app.widgets import add_row, column, label, table

_MOST_ROWS = 200


class TranscriptDialog(Dialog):
    imported = Signal(int, object, list)
    """The match's id, the `Step` that undoes it, and notices."""

    def __init__(
        self, parent: QWidget, session: Session, background: Background, paths: Sequence[Path]
    ) -> None:
        super().__init__(parent, "Import a transcript", ", ".join(path.name for path in paths))
        self._background, self._match_id = background, session.match_id
        self._files: list[TranscriptFile] = []
        self._storing = False
        self.summary = label("Reading…", "strong")
        self.rows = table("What is said", ("Time", "Speech"), stretch=1)
        self.rows.setColumnWidth(0, 80)
        hint = "It is searchable, and helps to suggest events and to name players."
        if session.snapshot.broadcast.transcripts:
            hint += " It replaces what the match has for the same half or video."
        body = column(self.summary, self.rows, label(hint, "muted", wrap=True), grow=self.rows)
        self.lay_out(body, "Import")
        self.resize(820, 560)
        self.main_button.setEnabled(False)
        background.run(self, lambda _: [TranscriptFile.read(p) for p in paths], self._show, self._unreadable)

    def proceed(self) -> None:
        files, match_id = self._files, self._match_id

        def store(library: Library) -> tuple[int, Step, list[str]]:
            with library.writing():
                known = match_id or next(iter(matches_heard(library, files)), 0)
                match = library.match(known) if known else library.save_match(Match())
                with recording(library, match.id, "Import transcript") as step:
                    notices = import_transcripts(library, match, files)
            return match.id, step, worded(notices)

        self._storing = True
        self.main_button.setEnabled(False)
        self._background.run(self, store, self._stored, self.complain)

    def complain(self, message: str) -> None:
        self._storing = False
        super().complain(message)

    def reject(self) -> None:
        if not self._storing:
            super().reject()

    def _unreadable(self, message: str) -> None:
        self.summary.setText("Nothing can be imported")
        self.banner.say(message)

    def _show(self, files: list[TranscriptFile]) -> None:
        self._files = files
        count = sum(len(file.utterances) for file in files)
        shown = f" (the first {_MOST_ROWS} are shown)" if count > _MOST_ROWS else ""
        self.summary.setText(f"{count:,} line{'s' * (count != 1)}{shown}")
        for said in islice((said for file in files for said in file.utterances), _MOST_ROWS):
            add_row(self.rows, format_time(said.start_ms), said.text)
        self.main_button.setEnabled(True)
        self.main_button.setFocus()

    def _stored(self, result: tuple[int, Step, list[str]]) -> None:
        self.accept()
        self.imported.emit(*result)
