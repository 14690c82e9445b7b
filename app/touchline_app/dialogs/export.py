"""Export a match or a playlist: choose how, see what it will hold, write it."""

import re
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QSettings, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QCheckBox, QFileDialog, QLayout, QPlainTextEdit, QWidget

from touchline.errors import OutputError
from touchline.exporting import FORMATS, Exported, ExportOptions, check_output, inputs_of, running_order
from touchline.exporting.exporter import (
    PLAYLIST_SUFFIXES,
    ExportFormat,
    check_playlist_output,
    format_of,
    output_paths,
)
from touchline.files import cache_folder
from touchline.languages import language_names
from touchline.match.event_types import ROLES
from touchline.match.playlists import Playlist
from touchline.match.report import Report
from touchline_app.dialogs.base import Dialog, ProgressLine, Question, choose_files
from touchline_app.dialogs.video_options import VideoChoices
from touchline_app.export_queue import ExportQueue
from touchline_app.shell import Shell
from touchline_app.snapshot import Filter, Snapshot
from touchline_app.widgets import Choice, button, column, form, label, row, text_field
from touchline_app.worker import export_jobs, jobs
from touchline_app.worker.client import Job
from touchline_app.worker.scheduler import Scheduler


def _transcript_files(snapshot: Snapshot) -> list[Path]:
    return [Path(source.origin) for source in snapshot.broadcast.transcripts if source.heard_ms is None]


def _first_input(snapshot: Snapshot) -> Path:
    first = next(iter([*inputs_of(snapshot.match), *_transcript_files(snapshot)]), Path.home() / "match")
    return Path.home() / first.name if first.is_relative_to(cache_folder().resolve()) else first  # The demo.


def _suggested_path(snapshot: Snapshot, kind: ExportFormat) -> str:
    """Players find subtitles that are named as their video. Other files must not be mistaken for inputs."""
    first, subtitles = (
        _first_input(snapshot),
        snapshot.match.videos and kind.per_part and not kind.needs_video,
    )
    subtitles = subtitles and all(file.suffix != kind.suffix for file in _transcript_files(snapshot))
    return str(first.with_name(first.stem + ("" if subtitles else " commentary") + kind.suffix))


def _names(report: Report) -> set[str]:
    """Surnames, as a line may use one alone, and the teams."""
    people = {entry.moment.facts.get(role, "") for entry in report.counted for role in ROLES}
    surnames = {name.split()[-1] for name in people if name.strip()}
    return {name for name in (*surnames, report.match.home, report.match.away) if name and name[0].isalpha()}


class _FileDialog(Dialog):
    """A file's name, options and a preview."""

    def __init__(self, window: Shell, title: str, path: str) -> None:
        super().__init__(window, title)
        self._window, self._library = window, window.session.library
        self.path = text_field("File", text=path)
        self.context = QCheckBox("Include the sentences that link to earlier events")
        self.context.setChecked(True)
        self.video = VideoChoices(self._library, _names(window.session.snapshot.report))
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("Preview")
        self.preview.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._progress = ProgressLine()
        self._file_row = row(self.path, button("Browse…", self._browse))

    def _arrange(self, *rows: tuple[str, QWidget | QLayout]) -> None:
        body = column(form(*rows), label("PREVIEW", "section"), self.preview, grow=self.preview)
        self.lay_out(body, "Export", self._progress)
        self.resize(760, 600)
        self.path.setFocus()

    def proceed(self) -> None:
        path = Path(self.path.text().strip()).expanduser()
        try:
            if not path.name:
                raise OutputError("Give the file a name")
            path, files = self._checked(path)
        except OutputError as error:
            self.complain(str(error))
            return
        if there := [str(each) for each in files if each.exists()]:
            Question(
                self, "Replace what is there?", "\n".join(there), "Replace", lambda: self._write(path)
            ).open()
        else:
            self._write(path)

    def _browse(self) -> None:
        picker = choose_files(
            self,
            "Export",
            self._patterns(),
            lambda paths: self.path.setText(str(paths[0])),
            QFileDialog.FileMode.AnyFile,
        )
        picker.selectFile(self.path.text())

    def _patterns(self) -> str:
        raise NotImplementedError

    def _checked(self, path: Path) -> tuple[Path, Iterable[Path]]:
        """The path with its extension, and the files that it stands for."""
        raise NotImplementedError

    def _write(self, path: Path) -> None:
        raise NotImplementedError


class PlaylistExportDialog(_FileDialog):
    def __init__(self, window: Shell, playlist: Playlist) -> None:
        name = re.sub(r'[\\/:*?"<>|\s]+', " ", playlist.name).strip(" .") or "Playlist"
        super().__init__(
            window, "Export playlist", str(_first_input(window.session.snapshot).with_name(f"{name}.mp4"))
        )
        self._playlist = playlist
        self._arrange(("File", self._file_row), ("", column(self.context, self.video)))
        show = self.preview.setPlainText
        window.background.run(self, lambda library: running_order(library, playlist), show, show)

    def _patterns(self) -> str:
        return f"Videos ({' '.join(f'*{suffix}' for suffix in PLAYLIST_SUFFIXES)})"

    def _checked(self, path: Path) -> tuple[Path, Iterable[Path]]:
        if path.suffix.lower() not in PLAYLIST_SUFFIXES:
            path = path.with_name(path.name + PLAYLIST_SUFFIXES[0])
        check_playlist_output(path, self._library)
        return path, [path]

    def _write(self, path: Path) -> None:
        self.video.remember()
        options = ExportOptions(context=self.context.isChecked(), **self.video.values())
        queue = ExportQueue.of(self._window)
        queue.add(export_jobs.export_playlist, self._library.path, self._playlist, options, target=path)
        self.accept()


class ExportDialog(_FileDialog):
    exported = Signal(object)
    """Not for a video, which the export queue reports."""

    def __init__(self, window: Shell, scheduler: Scheduler) -> None:
        session, match = scheduler.session, scheduler.session.match
        offered = [each for each in FORMATS if match.videos or not each.needs_video]
        chosen = next((f for f in offered if f.name == QSettings().value("export_format")), offered[0])
        super().__init__(window, "Export", _suggested_path(session.snapshot, chosen))
        self._worker, self._session, self._format = scheduler.lines, session, chosen
        self.format = Choice("Format", [(f"{f.label} ({f.suffix})", f) for f in offered], chosen)
        suggestions = len(session.snapshot.entries) - len(session.snapshot.report.counted)
        self._protected = session.library.path, *_transcript_files(session.snapshot)
        self.suggested = QCheckBox(f"Include suggested events ({suggestions:,} await review)")
        self.filtered = QCheckBox(f"Make the reel of the {len(session.shown.listed):,} filtered events")
        self.language = Choice("Language", language_names(), match.language)
        self.language.currentIndexChanged.connect(self._preview)
        choices = column(self.context, self.suggested, self.filtered, self.video)
        self._arrange(
            ("Format", self.format), ("Language", self.language), ("File", self._file_row), ("", choices)
        )
        self.suggested.setVisible(suggestions > 0)
        self._wanted = 0
        self.format.currentIndexChanged.connect(self._change_format)
        for box in (self.context, self.suggested, self.filtered):
            box.toggled.connect(self._preview)
        self._preview()

    def done(self, result: int) -> None:
        if not self.main_button.isEnabled() and not result:
            self._worker.cancel()
        self._wanted = -1
        super().done(result)

    def _patterns(self) -> str:
        return f"{self._format.label} (*{self._format.suffix})"

    def _checked(self, path: Path) -> tuple[Path, Iterable[Path]]:
        match = self._session.match
        try:
            self.format.choose(format_of(path))  # A typed extension picks the format, as on the command line.
        except OutputError:
            path = path.with_name(path.name + self._format.suffix)
        videos = [part.path for part in match.videos]
        kind = check_output(path, [*inputs_of(match), *self._protected], videos, library=self._library)
        return path, output_paths(path, kind, videos)

    def _arguments(self) -> tuple[object, ...]:
        chosen = self.filtered.isVisible() and self.filtered.isChecked()
        events = frozenset(self._session.shown.rows) if chosen else None
        options = ExportOptions(
            self._format.name,
            self.context.isChecked(),
            events,
            self._protected,
            language=self.language.value(),
            **self.video.values(),
        )
        return self._library.path, self._session.match_id, options, self.suggested.isChecked()

    def _change_format(self) -> None:
        old: ExportFormat = self._format
        self._format = self.format.value()
        if (typed := self.path.text()) == _suggested_path(self._session.snapshot, old):
            self.path.setText(_suggested_path(self._session.snapshot, self._format))
        elif typed.lower().endswith(old.suffix) and format_of(Path(typed)) != self._format:
            self.path.setText(typed[: -len(old.suffix)] + self._format.suffix)
        self._preview()

    def _preview(self) -> None:
        self._wanted = wanted = self._wanted + 1
        self.filtered.setVisible(self._format.name == "reel" and self._session.shown.filter != Filter())
        self.video.setVisible(self._format.needs_video)
        self.video.boxes["fades"].setEnabled(self._format.name == "reel")
        self.preview.setPlainText("…")

        def show(text: str | None) -> None:
            if self._wanted == wanted:
                self.preview.setPlainText(text or "")

        self._worker.submit(Job(jobs.export_preview, (*self._arguments(), wanted), show, show))

    def _write(self, path: Path) -> None:
        def written(result: Exported) -> None:
            if self._wanted >= 0:
                self.exported.emit(result)
                self.accept()

        def stopped(message: str | None) -> None:
            if self._wanted >= 0:
                self._worker.progressed.disconnect(self._progress.report)
                self._progress.hide()
                self.complain(message or "Cancelled")

        QSettings().setValue("export_format", self._format.name)
        if self._format.needs_video:
            self.video.remember()
            ExportQueue.of(self._window).add(jobs.export, *self._arguments(), target=path)
            self.accept()
            return
        self.main_button.setEnabled(False)
        self._progress.report("Writing", 0, 0)
        self._worker.progressed.connect(self._progress.report)
        self._worker.submit(Job(jobs.export, (*self._arguments(), path), written, stopped))
