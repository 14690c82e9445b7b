"""Video exports, one after another in a worker of their own, with progress and Cancel in the status bar."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from touchline.exporting import Exported
from touchline_app.dialogs.base import ProgressLine, Question
from touchline_app.notices import worded
from touchline_app.preferences import Preferences
from touchline_app.shell import Shell
from touchline_app.widgets import button, row
from touchline_app.worker.client import Job, Worker


class ExportQueue(QWidget):
    def __init__(self, window: Shell) -> None:
        super().__init__()
        self._window, self.worker = window, Worker(self, niceness=10)
        self.targets: list[Path] = []
        """The file being written, then those that wait."""
        self.progress = ProgressLine()
        self.setLayout(row(self.progress, button("Cancel export", self.worker.cancel)))
        window.status.insertPermanentWidget(0, self)
        self.hide()
        self.worker.progressed.connect(self._report)
        window.closing.connect(self.worker.stop)
        window.installEventFilter(self)

    @classmethod
    def of(cls, window: Shell) -> "ExportQueue":
        return window.findChild(cls) or cls(window)

    def add(self, function: Callable[..., Exported], *arguments: object, target: Path) -> None:
        """The function is given the arguments, and then the target."""
        if target in self.targets:
            self._window.banner.say(f"{target} is being exported already")
            return
        self.worker.environment = Preferences.load(self._window.session.library).environment
        self.targets.append(target)
        ended = partial(self._written, target), partial(self._stopped, target)
        self.worker.submit(Job(function, (*arguments, target), *ended))
        self._report("Starting", 0, 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Close or not self.targets:
            return False
        event.ignore()
        text = f"{self.targets[0].name} is still being exported, and will not be kept."
        Question(self._window, "Stop the export and quit?", text, "Quit", self._quit).open()
        return True

    def _quit(self) -> None:
        self.targets.clear()
        self._window.close()

    def _report(self, stage: str, done: int, total: int) -> None:
        if self.targets:
            waiting = f" (+{len(self.targets) - 1})" * (len(self.targets) > 1)
            self.progress.report(f"{self.targets[0].name}{waiting}: {stage.lower()}", done, total)
            self.show()

    def _written(self, target: Path, exported: Exported) -> None:
        self._end(target, f"Exported {', '.join(map(str, exported.paths))}")
        self._window.tell(worded(exported.notices))

    def _stopped(self, target: Path, message: str | None) -> None:
        self._end(target, f"{target.name} was not exported")
        if message:
            self._window.banner.say(message)

    def _end(self, target: Path, message: str) -> None:
        self.targets = [each for each in self.targets if each != target]
        self.setVisible(bool(self.targets))
        self._window.status.say(message)
        if not self.worker.busy:
            self.worker.stop()  # It may hold the vision models and the voice.
