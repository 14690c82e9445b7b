"""Decides what is analysed when.

Lines and pictures have a process each. Encoding one window of pictures takes longer than a new tag may
wait for its line, so the pictures run at a lower priority instead of taking turns.
"""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from touchline_app.preferences import Preferences
from touchline_app.session import Session
from touchline_app.worker import jobs
from touchline_app.worker.client import Job, Worker

_PICTURES_AFTER_MS = 3000
_FOLD_EVERY_MS = 2000


class Scheduler(QObject):
    told = Signal(str)
    """A failure or a notice, for the user."""
    finished = Signal(str)
    device_changed = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self.session = session
        self.lines = Worker(self)
        self.pictures = Worker(self, niceness=10)
        self.device: str | None = None
        self._paused = False
        """After a cancel or a failure, pictures wait until they are asked for."""
        self._told: set[str] = set()
        self._lull = QTimer(self, singleShot=True, interval=_PICTURES_AFTER_MS)
        self._lull.timeout.connect(self._read_pictures_unasked)
        # Lines take in new pictures a few at a time, so that the next tag never waits behind a backlog.
        self._folding = QTimer(self, singleShot=True, interval=_FOLD_EVERY_MS)
        self._folding.timeout.connect(self._fold_in)
        self.pictures.progressed.connect(self._pictures_progressed)
        session.opened.connect(self._opened)
        session.saved.connect(self.update_lines)
        self._configure()

    def update_lines(self) -> None:
        if self.session.match_id:
            self._write_lines(self.session.match_id)
            self._lull.start()

    def analyse(self) -> None:
        self._paused = False
        self._told.clear()
        self._write_lines(self.session.match_id)
        self._read_pictures(lambda: self.finished.emit("Analysis finished"))

    def cancel(self) -> None:
        self._paused = True
        self.pictures.cancel()
        self.lines.cancel()

    def prepare_demo(self, done: Callable[[int], object]) -> None:
        self.pictures.submit(Job(jobs.demo, (self.session.library.path,), done, self._stopped))

    def load_encoder(self) -> None:
        self.pictures.submit(Job(jobs.load_encoder, (self.session.library.path,), self._heed, self._stopped))

    def examine(self, done: Callable[[list[tuple[bool, str, str]]], object]) -> None:
        self.lines.submit(Job(jobs.examine, (), done, self._stopped))

    def find_similar(
        self, event_id: int | None, words: str | None, done: Callable[[list[jobs.Moment]], object]
    ) -> None:
        def stopped(message: str | None) -> None:
            self._stopped(message)
            done([])

        event = (self.session.match_id, event_id) if event_id else None
        self.lines.submit(Job(jobs.similar, (self.session.library.path, event, words), done, stopped))

    def restart(self) -> None:
        """Take up changed preferences."""
        self.stop()
        self._configure()
        self.device, self._paused = None, False
        self.device_changed.emit()
        self.pictures.changed.emit()
        self.update_lines()

    def stop(self) -> None:
        self._lull.stop()
        self._folding.stop()
        self.lines.stop()
        self.pictures.stop()

    def _configure(self) -> None:
        environment = Preferences.load(self.session.library).environment
        self.lines.environment = self.pictures.environment = environment

    def _opened(self) -> None:
        self._told.clear()
        self.update_lines()

    def _write_lines(self, match_id: int) -> None:
        def done(result: jobs.Analysed) -> None:
            self._heed(result)
            self.session.reload()

        self.lines.submit(
            Job(jobs.analyse, (self.session.library.path, match_id, False), done, self._stopped)
        )

    def _pictures_progressed(self, stage: str, done: int, total: int) -> None:
        if total and not self._folding.isActive():
            self._folding.start()

    def _fold_in(self) -> None:
        if self.session.match_id and self.pictures.busy and not self.lines.busy:
            self._write_lines(self.session.match_id)

    def _read_pictures_unasked(self) -> None:
        session = self.session
        wanted = Preferences.load(session.library).pictures and not self._paused
        if wanted and session.match.videos and session.snapshot.entries:
            self._read_pictures()

    def _read_pictures(self, then: Callable[[], object] = lambda: None) -> None:
        match_id = self.session.match_id

        def done(result: jobs.Analysed) -> None:
            self._heed(result)
            self._write_lines(match_id)  # The lines it stored may be older than the last edit.
            then()

        def stopped(message: str | None) -> None:
            self._paused = True
            self._stopped(message)

        self.pictures.submit(Job(jobs.analyse, (self.session.library.path, match_id, True), done, stopped))

    def _heed(self, result: jobs.Analysed) -> None:
        if result.device and result.device != self.device:
            self.device = result.device
            self.device_changed.emit()
        if news := [notice for notice in result.notices if notice not in self._told]:
            self._told.update(news)
            self.told.emit("\n".join(news))

    def _stopped(self, message: str | None) -> None:
        if message:
            self.told.emit(message)
        else:
            self.finished.emit("Cancelled. Finished work is kept")
