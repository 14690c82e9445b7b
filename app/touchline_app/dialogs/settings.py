"""Settings: appearance, models, device and storage."""

import shutil
from pathlib import Path

from PySide6.QtCore import QLocale, QSettings
from PySide6.QtWidgets import QCheckBox, QWidget
from shiboken6 import isValid

from touchline.errors import OutputError, TouchlineError
from touchline.files import cache_folder
from touchline.library import Library
from touchline_app.background import Background
from touchline_app.dialogs.base import Dialog, ProgressLine, Question, choose_folder
from touchline_app.preferences import Preferences
from touchline_app.theme import apply_theme
from touchline_app.widgets import Choice, ElidedLabel, button, column, form, label, row, text_field
from touchline_app.worker.scheduler import Scheduler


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
        self.weights = text_field("Weights", "Those that ship with Touchline", before.weights)
        browse = button(
            "Browse…",
            lambda: choose_folder(
                self, "Weights from touchline train", lambda p: self.weights.setText(str(p))
            ),
        )
        self.device = Choice(
            "Device",
            [("The graphics card if it works, else the CPU", False), ("Always the CPU", True)],
            before.force_cpu,
        )
        self.in_use = label()
        self.pictures = QCheckBox("Read the pictures around new events in the background")
        self.pictures.setChecked(before.pictures)
        self.enrich = QCheckBox("Keep imported live text, and add context to it")
        self.enrich.setChecked(before.enrich)
        self.cache, self._stored = label("…"), label("…")
        self.clear = button("Remove models…", self._confirm_clearing)
        progress = ProgressLine()
        body = form(
            ("Theme", self.theme),
            ("Weights", row(self.weights, browse)),
            ("Device", self.device),
            ("In use", row(self.in_use, None, button("Load the encoder now", scheduler.load_encoder))),
            ("Analysis", column(self.pictures, self.enrich)),
            (
                "Cache",
                column(
                    row(self.cache, None, self.clear), ElidedLabel(str(cache_folder()), "muted"), spacing=0
                ),
            ),
            ("Library", column(self._stored, ElidedLabel(str(self._library.path), "muted"), spacing=2)),
        )
        body.setVerticalSpacing(12)
        self.lay_out(body, "Save", button("Check this computer", self._examine), progress)
        self.setMinimumWidth(640)
        scheduler.device_changed.connect(self._show_device)
        scheduler.pictures.progressed.connect(progress.report)
        scheduler.pictures.changed.connect(progress.hide)
        scheduler.told.connect(self.complain)
        self._show_device()
        self._measure()

    def proceed(self) -> None:
        weights = self.weights.text().strip()
        if weights and not Path(weights).expanduser().is_dir():
            self.complain(f"{weights}: no such folder")
            return
        weights = str(Path(weights).expanduser().resolve()) if weights else ""
        chosen = Preferences(weights, self.device.value(), self.pictures.isChecked(), self.enrich.isChecked())
        if chosen != self._before:
            try:
                chosen.save(self._library)
            except TouchlineError as error:
                self.complain(str(error))
                return
            self._scheduler.restart()
        QSettings().setValue("theme", self.theme.value())
        apply_theme(self.theme.value())
        self.accept()

    def _examine(self) -> None:
        def show(findings: list[tuple[bool, str, str]]) -> None:
            if isValid(self):
                report = Dialog(self, "This computer")
                rows = (
                    (topic[:1].upper() + topic[1:], label(text, "" if ok else "warning", wrap=True))
                    for ok, topic, text in findings
                )
                report.lay_out(form(*rows), "Close", dismiss="")
                report.resize(760, report.heightForWidth(760))
                report.open()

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
