"""Export: pick a format, see the start of the file, write it."""

from pathlib import Path

from PySide6.QtCore import QSettings, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QCheckBox, QFileDialog, QPlainTextEdit, QWidget

from touchline.errors import OutputError
from touchline.exporting.exporter import (
    FORMATS,
    Exported,
    ExportFormat,
    ExportOptions,
    check_output,
    format_of,
    inputs_of,
    output_paths,
)
from touchline.files import cache_folder
from touchline_app.dialogs.base import Dialog, ProgressLine, Question, choose_files
from touchline_app.snapshot import Filter, Snapshot
from touchline_app.widgets import Choice, button, column, form, label, row, text_field
from touchline_app.worker import jobs
from touchline_app.worker.client import Job
from touchline_app.worker.scheduler import Scheduler


def _transcript_files(snapshot: Snapshot) -> list[Path]:
    return [Path(source.origin) for source in snapshot.broadcast.transcripts if source.heard_ms is None]


def _suggested_path(snapshot: Snapshot, kind: ExportFormat) -> str:
    """Players find subtitles that are named as their video. Other files must not be mistaken for inputs."""
    match, transcripts = snapshot.match, _transcript_files(snapshot)
    first = next(iter([*inputs_of(match), *transcripts]), Path.home() / "match")
    if first.is_relative_to(cache_folder().resolve()):  # The demo.
        first = Path.home() / first.name
    subtitles = match.videos and kind.per_part and not kind.needs_video
    subtitles = subtitles and all(file.suffix != kind.suffix for file in transcripts)
    return str(first.with_name(first.stem + ("" if subtitles else " commentary") + kind.suffix))


class ExportDialog(Dialog):
    exported = Signal(object)

    def __init__(self, parent: QWidget, scheduler: Scheduler) -> None:
        super().__init__(parent, "Export")
        self._worker, self._session = scheduler.lines, scheduler.session
        session, match = self._session, scheduler.session.match
        offered = [each for each in FORMATS if match.videos or not each.needs_video]
        self._format = next((f for f in offered if f.name == QSettings().value("export_format")), offered[0])
        self.format = Choice("Format", [(f"{f.label} ({f.suffix})", f) for f in offered], self._format)
        self.path = text_field("File", text=_suggested_path(session.snapshot, self._format))
        suggestions = len(session.snapshot.entries) - len(session.snapshot.report.counted)
        self._protected = session.library.path, *_transcript_files(session.snapshot)
        self.context = QCheckBox("Include the sentences that link to earlier events")
        self.context.setChecked(True)
        self.suggested = QCheckBox(f"Include suggested events ({suggestions:,} await review)")
        self.filtered = QCheckBox(f"Make the reel of the {len(session.shown.listed):,} filtered events")
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("Preview")
        self.preview.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._progress = ProgressLine()
        options = form(
            ("Format", self.format),
            ("File", row(self.path, button("Browse…", self._browse))),
            ("", column(self.context, self.suggested, self.filtered)),
        )
        self.lay_out(
            column(options, label("PREVIEW", "section"), self.preview, grow=self.preview),
            "Export",
            self._progress,
        )
        self.suggested.setVisible(suggestions > 0)
        self.resize(760, 600)
        self._wanted = 0
        self.format.currentIndexChanged.connect(self._change_format)
        self.context.toggled.connect(self._preview)
        self.suggested.toggled.connect(self._preview)
        self._preview()
        self.path.setFocus()

    def proceed(self) -> None:
        path = Path(self.path.text().strip()).expanduser()
        if not path.name:
            self.complain("Give the file a name")
            return
        match = self._session.match
        try:
            self.format.choose(format_of(path))  # A typed extension picks the format, as on the command line.
        except OutputError:
            path = path.with_name(path.name + self._format.suffix)
        try:
            kind = check_output(path, [*inputs_of(match), *self._protected], len(match.videos))
        except OutputError as error:
            self.complain(str(error))
            return
        if there := [
            str(each) for each in output_paths(path, kind, [v.path for v in match.videos]) if each.exists()
        ]:
            Question(
                self, "Replace what is there?", "\n".join(there), "Replace", lambda: self._write(path)
            ).open()
        else:
            self._write(path)

    def done(self, result: int) -> None:
        if not self.main_button.isEnabled() and not result:
            self._worker.cancel()
        self._wanted = -1
        super().done(result)

    def _options(self) -> ExportOptions:
        chosen = self.filtered.isVisible() and self.filtered.isChecked()
        events = frozenset(self._session.shown.rows) if chosen else None
        return ExportOptions(self._format.name, self.context.isChecked(), events, self._protected)

    def _arguments(self) -> tuple[object, ...]:
        return self._session.library.path, self._session.match_id, self._options(), self.suggested.isChecked()

    def _change_format(self) -> None:
        old: ExportFormat = self._format
        self._format = self.format.value()
        if (typed := self.path.text()) == _suggested_path(self._session.snapshot, old):
            self.path.setText(_suggested_path(self._session.snapshot, self._format))
        elif typed.lower().endswith(old.suffix) and not self._named_by(typed):
            self.path.setText(typed[: -len(old.suffix)] + self._format.suffix)
        self._preview()

    def _named_by(self, typed: str) -> bool:
        return format_of(Path(typed)) == self._format

    def _browse(self) -> None:
        patterns = f"{self._format.label} (*{self._format.suffix})"
        picker = choose_files(
            self,
            "Export",
            patterns,
            lambda paths: self.path.setText(str(paths[0])),
            QFileDialog.FileMode.AnyFile,
        )
        picker.selectFile(self.path.text())

    def _preview(self) -> None:
        self._wanted = wanted = self._wanted + 1
        self.filtered.setVisible(self._format.name == "reel" and self._session.shown.filter != Filter())
        self.preview.setPlainText("…")

        def show(text: str | None) -> None:
            if self._wanted == wanted:
                self.preview.setPlainText(text or "")

        self._worker.submit(Job(jobs.export_preview, (*self._arguments(), wanted), show, show))

    def _write(self, path: Path) -> None:
        def written(result: Exported) -> None:
            if self._wanted >= 0:
                QSettings().setValue("export_format", self._format.name)
                self.exported.emit(result)
                self.accept()

        def stopped(message: str | None) -> None:
            if self._wanted >= 0:
                self._worker.progressed.disconnect(self._progress.report)
                self._progress.hide()
                self.complain(message or "Cancelled")

        self.main_button.setEnabled(False)
        self._progress.report("Writing", 0, 0)
        self._worker.progressed.connect(self._progress.report)
        self._worker.submit(Job(jobs.export, (*self._arguments(), path), written, stopped))
