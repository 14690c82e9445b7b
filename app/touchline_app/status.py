"""The status bar: what was saved, what analysis is doing, and on which device."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStatusBar

from touchline_app.commands import Actions
from touchline_app.dialogs.base import ProgressLine
from touchline_app.panels import FOLDS
from touchline_app.widgets import action_button, framed, label, row, tool
from touchline_app.worker.scheduler import Scheduler

_MESSAGE_MS = 6000
_WORTH_SHOWING_MS = 600


class Status(QStatusBar):
    def __init__(self, scheduler: Scheduler, actions: Actions) -> None:
        super().__init__()
        self._scheduler, self._cancel_action = scheduler, actions["cancel"]
        self.setSizeGripEnabled(False)
        self.setFixedHeight(26)
        self.setContentsMargins(4, 0, 8, 0)
        self.progress = ProgressLine()
        self.cancel = action_button(actions["cancel"], "Cancel")
        self.device = label(role="muted")
        folds = framed(row(*(tool(actions[name]) for name in FOLDS), spacing=0))
        for widget in (self.progress, self.cancel, self.device, folds):
            self.addPermanentWidget(widget)
        folds.hide()
        scheduler.session.opened.connect(lambda: folds.setVisible(bool(scheduler.session.match.id)))
        self._stage = ("Analysing", 0, 0)
        # The pass after each edit is over in a blink, and a bar would only flicker.
        self._lingering = QTimer(self, singleShot=True, interval=_WORTH_SHOWING_MS)
        self._lingering.timeout.connect(self.show_progress)
        for worker in (scheduler.lines, scheduler.pictures):
            worker.changed.connect(self._follow)
            worker.progressed.connect(self._progressed)
        scheduler.finished.connect(self.say)
        scheduler.device_changed.connect(self._show_device)
        for stored in (scheduler.session.saved, scheduler.session.kept):
            stored.connect(lambda what: self.say(f"{what}: saved"))
        self._follow()

    @property
    def _busy(self) -> bool:
        return self._scheduler.lines.busy or self._scheduler.pictures.busy

    def say(self, text: str) -> None:
        self.showMessage(text, _MESSAGE_MS)

    def show_progress(self) -> None:
        if self._busy:
            self.progress.report(*self._stage)
            self.cancel.show()

    def _progressed(self, stage: str, done: int, total: int) -> None:
        self._stage = stage, done, total
        if not self.progress.isHidden():
            self.progress.report(*self._stage)

    def _follow(self) -> None:
        self._cancel_action.setEnabled(self._busy)
        if not self._busy:
            self._stage = ("Analysing", 0, 0)
            self._lingering.stop()
            self.progress.hide()
            self.cancel.hide()
        elif not self._lingering.isActive():
            self._lingering.start()

    def _show_device(self) -> None:
        device = self._scheduler.device
        self.device.setText(f"Encoder: {device}" if device else "")
