"""Settings: appearance, device and storage, the commentary, and naming players."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLocale, QSettings
from PySide6.QtWidgets import QCheckBox, QLayout, QLineEdit, QTabWidget, QWidget
from shiboken6 import isValid

from touchline.commentary.styles import save_style, style_of
from touchline.errors import InputError, OutputError, TouchlineError
from touchline.files import cache_folder
from touchline.identity.gathering import PHOTOS_SETTING, current_photos
from touchline.library import Library
from touchline_app.background import Background
from touchline_app.dialogs.base import Dialog, ProgressLine, Question, choose_folder
from touchline_app.dialogs.models import ModelFields
from touchline_app.preferences import Preferences
from touchline_app.theme import apply_theme
from touchline_app.widgets import Choice, ElidedLabel, button, column, form, framed, label, row, text_field
from touchline_app.worker import jobs
from touchline_app.worker.client import Job, Worker
from touchline_app.worker.scheduler import Scheduler

_STYLES = (
    ("Brief: each event alone", "brief"),
    ("Live: with the most telling facts of the match and season", "live"),
    ("Broadcast: more background, an opening and summaries", "broadcast"),
)
_LANGUAGE = "Tries questions that Touchline cannot read, and rewords lines. Its words must pass the checker."
_REASONER = "A video-language model that ranks players in place of the built-in ranker. It is much slower."
_PHOTOS = (
    "A folder of photos named after the players, such as Teo Varrow.jpg. Faces stay on this computer, "
    "and what was learned from a photo is erased when the photo or this setting goes."
)


def _folder(field: QLineEdit) -> str:
    typed = field.text().strip()
    if typed and not Path(typed).expanduser().is_dir():
        raise InputError(f"{typed}: no such folder")
    return str(Path(typed).expanduser().resolve()) if typed else ""


def _size(*paths: Path) -> str:
    files = (file for path in paths for file in (path, *path.rglob("*")) if file.is_file())
    return QLocale().formattedDataSize(
        sum(file.stat().st_size for file in files), 1, QLocale.DataSizeFormat.DataSizeSIFormat
    )


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget, scheduler: Scheduler, background: Background, worker: Worker) -> None:
        super().__init__(parent, "Settings")
        self._scheduler, self._background, self._library = scheduler, background, scheduler.session.library
        self._worker, self._measuring = worker, False
        self._before = before = Preferences.load(self._library)
        themes = [("As the desktop", "system"), ("Dark", "dark"), ("Light", "light")]
        self.theme = Choice("Theme", themes, QSettings().value("theme", "system"))
        self.weights = text_field("Weights", "Those that ship with Touchline", before.weights)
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
        self._progress = progress = ProgressLine()
        body = form(
            ("Theme", self.theme),
            ("Weights", self._browsable(self.weights, "Weights from touchline train")),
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
        self.tabs = QTabWidget()
        pages = {"General": column(body, None), "Commentary": self._commentary(), "Players": self._players()}
        for name, page in pages.items():
            page.setContentsMargins(4, 14, 4, 0)
            self.tabs.addTab(framed(page), name)
        self.lay_out(self.tabs, "Save", button("Check this computer", self._examine), progress)
        self.resize(700, 520)
        worker.progressed.connect(progress.report)
        scheduler.device_changed.connect(self._show_device)
        scheduler.pictures.progressed.connect(progress.report)
        scheduler.pictures.changed.connect(progress.hide)
        scheduler.told.connect(self.complain)
        self._show_device()
        self._measure()

    def _commentary(self) -> QLayout:
        self.wordiness = Choice("Style", _STYLES, style_of(self._library))
        self.enrich = QCheckBox("Keep imported live text, and add context to it")
        self.enrich.setChecked(self._before.enrich)
        self.language = ModelFields(self._library, "language", "Language model", _LANGUAGE)
        return column(form(("Style", self.wordiness), ("", self.enrich)), self.language, None, spacing=18)

    def _players(self) -> QLayout:
        self.photos = text_field(
            "Squad photos", "None: faces are not used", self._library.setting(PHOTOS_SETTING) or ""
        )
        photos = column(
            label("SQUAD PHOTOS", "section"),
            label(_PHOTOS, "muted", wrap=True),
            self._browsable(self.photos, "Squad photos"),
        )
        self.reasoner = ModelFields(self._library, "reasoner", "Reasoner", _REASONER)
        measure = button("Measure on my events", self._measure_reasoner)
        measure.setToolTip(
            "Its names are spoken only once they have proved 95% right on your confirmed events"
        )
        self.reasoner.place.currentIndexChanged.connect(lambda index: measure.setEnabled(index > 0))
        measure.setEnabled(bool(self.reasoner.place.value()))
        return column(photos, column(self.reasoner, row(measure, None)), None, spacing=18)

    def _browsable(self, field: QLineEdit, title: str) -> QLayout:
        return row(
            field, button("Browse…", lambda: choose_folder(self, title, lambda p: field.setText(str(p))))
        )

    def proceed(self) -> None:
        try:
            if self._save():
                self._scheduler.restart()
                self._background.run(
                    self._scheduler, current_photos, lambda _: None
                )  # Erases old faces at once.
        except TouchlineError as error:
            self.complain(str(error))
            return
        QSettings().setValue("theme", self.theme.value())
        apply_theme(self.theme.value())
        self.accept()

    def done(self, result: int) -> None:
        if self._measuring:
            self._worker.stop()
        super().done(result)

    def _save(self) -> bool:
        """Returns whether analysis is affected."""
        library, models = self._library, (self.language, self.reasoner)
        chosen = Preferences(
            _folder(self.weights), self.device.value(), self.pictures.isChecked(), self.enrich.isChecked()
        )
        photos, style = _folder(self.photos) or None, self.wordiness.value()
        for model in models:
            model.value()
        changed = (chosen, photos, style) != (
            self._before,
            library.setting(PHOTOS_SETTING),
            style_of(library),
        )
        with library.writing():
            if changed:
                chosen.save(library)
                library.save_setting(PHOTOS_SETTING, photos)
                save_style(library, style)
            saved = [model.save(library) for model in models]
        return changed or any(saved)

    def _measure_reasoner(self) -> None:
        def ended(message: str | None) -> None:
            self._measuring = False
            self._progress.hide()
            if message:
                self.complain(message)

        def show(figures: dict[str, Any]) -> None:
            ended(None)
            self._report(
                "The reasoner on your events", ((name, label(str(value))) for name, value in figures.items())
            )

        try:
            choice = self.reasoner.value()
        except InputError as error:
            self.complain(str(error))
            return
        if not self._measuring:
            self._measuring = True
            self._progress.report("Measuring", 0, 0)
            self._worker.submit(Job(jobs.measure_reasoner, (self._library.path, choice), show, ended))

    def _report(self, title: str, rows: Iterable[tuple[str, QWidget]]) -> None:
        report = Dialog(self, title)
        report.lay_out(
            form(*((name[:1].upper() + name[1:], value) for name, value in rows)), "Close", dismiss=""
        )
        report.resize(760, report.heightForWidth(760))
        report.open()

    def _examine(self) -> None:
        def show(findings: list[tuple[bool, str, str]]) -> None:
            if isValid(self):
                rows = (
                    (topic, label(text, "" if ok else "warning", wrap=True)) for ok, topic, text in findings
                )
                self._report("This computer", rows)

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
