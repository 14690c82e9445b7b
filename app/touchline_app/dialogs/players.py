"""The page of Settings on naming players: squad photos and the reasoner."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from touchline.errors import InputError
from touchline.players.close_ups import PHOTOS_SETTING
from touchline_app.dialogs.base import FolderField, ProgressLine, show_findings
from touchline_app.dialogs.models import ModelFields
from touchline_app.widgets import button, column, label, row
from touchline_app.worker import jobs
from touchline_app.worker.client import Job
from touchline_app.worker.scheduler import Scheduler

_REASONER = (
    "A video-language model that ranks players in place of the built-in ranker. It is much slower, and "
    "its names are spoken only once they have proved 95% right on your confirmed events."
)
_PHOTOS = (
    "A folder of photos named after the players, such as Teo Varrow.jpg. Faces stay on this computer, "
    "and what was learned from a photo is erased when the photo or this setting goes."
)


class PlayersPage(QWidget):
    def __init__(
        self, scheduler: Scheduler, progress: ProgressLine, complain: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._worker, self._library = scheduler.knowledge, scheduler.session.library
        self._progress, self._complain = progress, complain
        self._measuring = False
        self.photos = FolderField(
            "Squad photos", "None: faces are not used", self._library.setting(PHOTOS_SETTING) or ""
        )
        self.reasoner = ModelFields(self._library, "reasoner", "Reasoner", _REASONER)
        measure = button("Measure on my events", self._measure)
        measure.setEnabled(bool(self.reasoner.place.value()))
        self.reasoner.place.currentIndexChanged.connect(lambda index: measure.setEnabled(index > 0))
        photos = column(label("SQUAD PHOTOS", "section"), label(_PHOTOS, "muted", wrap=True), self.photos)
        self.setLayout(column(photos, column(self.reasoner, row(measure, None)), None, spacing=18))

    def stop(self) -> None:
        if self._measuring:
            self._measuring = False
            self._worker.cancel()

    def _measure(self) -> None:
        def ended(message: str | None) -> None:
            if self._measuring:
                self._measuring = False
                self._progress.hide()
                if message:
                    self._complain(message)

        def show(figures: dict[str, Any]) -> None:
            if self._measuring:
                rows = (
                    (name, label("none" if value is None else str(value))) for name, value in figures.items()
                )
                show_findings(self, "The reasoner on your events", rows)
            ended(None)

        try:
            choice = self.reasoner.value()
        except InputError as error:
            self._complain(str(error))
            return
        if not self._measuring:
            self._measuring = True
            self._progress.report("Measuring the reasoner", 0, 0)
            self._worker.submit(Job(jobs.measure_reasoner, (self._library.path, choice), show, ended))
