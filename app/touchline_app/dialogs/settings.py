"""Settings: appearance, device and storage, the commentary, and naming players."""

import shutil
from pathlib import Path

from PySide6.QtCore import QLocale, QSettings
from PySide6.QtWidgets import QCheckBox, QLayout, QTabWidget, QWidget
from shiboken6 import isValid

from touchline.commentary.styles import save_style, style_of
from touchline.errors import OutputError, TouchlineError
from touchline.files import cache_folder
from touchline.library import Library
from touchline.players.close_ups import PHOTOS_SETTING, current_photos
from touchline_app.background import Background
from touchline_app.dialogs.base import Dialog, FolderField, ProgressLine, Question, show_findings
from touchline_app.dialogs.models import ModelFields
from touchline_app.dialogs.players import PlayersPage
from touchline_app.preferences import Preferences
from touchline_app.theme import apply_theme
from touchline_app.widgets import Choice, ElidedLabel, button, column, form, framed, label, row
from touchline_app.worker.scheduler import Scheduler

_STYLES = (
    ("Brief: each event alone", "brief"),
    ("Live: with the most telling facts of the match and season", "live"),
    ("Broadcast: more background, an opening and summaries", "broadcast"),
)
_LANGUAGE = "Tries questions that Touchline cannot read, and rewords lines. Its words must pass the checker."


def _size(*paths: Path) -> str:
    files = (file for path in paths for file in (path, *path.rglob("*")) if file.is_file())
    return QLocale().formattedDataSize(
        sum(file.stat().st_size for file in files), 1, QLocale.DataSizeFormat.DataSizeSIFormat
    )


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget, scheduler: Scheduler, background: Background) -> None:
        super().__init__(parent, "Settings")
        self._scheduler, self._background, self._library = scheduler, background, scheduler.session.library
        self._before = before = Preferences.load(self._library)
        themes = [("As the desktop", "system"), ("Dark", "dark"), ("Light", "light")]
        self.theme = Choice("Theme", themes, QSettings().value("theme", "system"))
        self.weights = FolderField("Weights", "Those that ship with Touchline", before.weights)
        self.device = Choice(
            "Device",
            [("The graphics card if it works, else the CPU", False), ("Always the CPU", True)],
            before.force_cpu,
        )
        self.in_use = label()
        self.pictures = QCheckBox("Read the pictures around new events in the background")
        self.pictures.setChecked(before.pictures)
        self.cache, self._stored = label("…"), label("…")
        self.clear = button("Remove models…", self._confirm_clearing)
        progress = ProgressLine()
        body = form(
            ("Theme", self.theme),
            ("Weights", self.weights),
            ("Device", self.device),
            ("In use", row(self.in_use, None, button("Load the encoder now", scheduler.load_encoder))),
            ("Analysis", self.pictures),
            (
                "Cache",
                column(
                    row(self.cache, None, self.clear), ElidedLabel(str(cache_folder()), "muted"), spacing=0
                ),
            ),
            ("Library", column(self._stored, ElidedLabel(str(self._library.path), "muted"), spacing=2)),
        )
        body.setVerticalSpacing(12)
        self.players = PlayersPage(scheduler, progress, self.complain)
        self.tabs = QTabWidget()
        pages = {
            "General": column(body, None),
            "Commentary": self._commentary(),
            "Players": column(self.players),
        }
        for name, page in pages.items():
            page.setContentsMargins(4, 14, 4, 0)
            self.tabs.addTab(framed(page), name)
        self.lay_out(self.tabs, "Save", button("Check this computer", self._examine), progress)
        self.resize(700, 520)
        scheduler.device_changed.connect(self._show_device)
        scheduler.pictures.progressed.connect(progress.report)
        scheduler.pictures.changed.connect(progress.hide)
        scheduler.told.connect(self.complain)
        self._show_device()
        self._measure()

    def _commentary(self) -> QLayout:
        self.wordiness = Choice("Style", _STYLES, style_of(self._library))
        self.enrich = QCheckBox("Keep imported live text, fill in its names, and add context to it")
        self.enrich.setChecked(self._before.enrich)
        self.language = ModelFields(self._library, "language", "Language model", _LANGUAGE)
        return column(form(("Style", self.wordiness), ("", self.enrich)), self.language, None, spacing=18)

    def proceed(self) -> None:
        try:
            self._save()
        except TouchlineError as error:
            self.complain(str(error))
            return
        QSettings().setValue("theme", self.theme.value())
        apply_theme(self.theme.value())
        self.accept()

    def done(self, result: int) -> None:
        self.players.stop()
        super().done(result)

    def _save(self) -> None:
        library, style, photos = self._library, self.wordiness.value(), self.players.photos.folder() or None
        chosen = Preferences(
            self.weights.folder(), self.device.value(), self.pictures.isChecked(), self.enrich.isChecked()
        )
        with library.writing():
            chosen.save(library)
            save_style(library, style)
            library.save_setting(PHOTOS_SETTING, photos)
            self.language.save(library)
            self.players.reasoner.save(library)
        self._background.run(self._scheduler, current_photos, lambda _: None)  # It erases old faces.
        if (chosen.weights, chosen.force_cpu) != (self._before.weights, self._before.force_cpu):
            self._scheduler.restart()
        else:
            self._scheduler.update_lines()

    def _examine(self) -> None:
        def show(findings: list[tuple[bool, str, str]]) -> None:
            if isValid(self):
                rows = (
                    (topic, label(text, "" if ok else "warning", wrap=True)) for ok, topic, text in findings
                )
                show_findings(self, "This computer", rows)

        self._scheduler.examine(show)

    def _show_device(self) -> None:
        self.in_use.setText(self._scheduler.device or "The frame encoder is not loaded yet")
        self._measure()

    def _measure(self) -> None:
        def measure(library: Library) -> tuple[str, str]:
            return _size(cache_folder()), _size(library.path, Path(f"{library.path}-wal"))

        def show(sizes: tuple[str, str]) -> None:
            self.cache.setText(sizes[0])
            self._stored.setText(sizes[1])

        self._background.run(self, measure, show, self.complain)

    def _confirm_clearing(self) -> None:
        text = "They are prepared again, which takes some minutes, the next time that pictures are read."
        Question(self, "Remove the cached models?", text, "Remove", self._clear).open()

    def _clear(self) -> None:
        def clear(_: Library) -> None:
            folder = cache_folder() / "encoders"
            try:
                if folder.exists():
                    shutil.rmtree(folder)
            except OSError as error:
                raise OutputError(f"{folder}: cannot be removed: {error.strerror}") from error

        self._scheduler.cancel()
        self._background.run(self, clear, lambda _: self._measure(), self.complain)
