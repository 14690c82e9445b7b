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
from touchline_app.worker.notices import Notices

_PICTURES_AFTER_MS = 3000
_FOLD_EVERY_MS = 2000


class Scheduler(QObject):
    told = Signal(str)
    """A failure."""
    finished = Signal(str)
    device_changed = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self.session = session
        self.lines = Worker(self)
        self.pictures = Worker(self, niceness=19)
        self.knowledge = Worker(self)
        """Questions and statistics, which may wait on a language model or a large import."""
        self.frames = Worker(self)
        """The pitch and players in what is on screen, for which the user waits."""
        self.device: str | None = None
        self._workers = self.lines, self.pictures, self.knowledge, self.frames
        self.notices = Notices(self)
        self._reading: set[tuple[int, tuple[bool, bool | None, str | None]]] = set()
        """The matches with a command that reads their video, each with its arguments."""
        self._paused = False
        """After a cancel or a failure, pictures wait until they are asked for."""
        self._lull = QTimer(self, singleShot=True, interval=_PICTURES_AFTER_MS)
        self._lull.timeout.connect(self._read_pictures_unasked)
        # Lines take in new pictures a few at a time, so that the next tag never waits behind a backlog.
        self._folding = QTimer(self, singleShot=True, interval=_FOLD_EVERY_MS)
        self._folding.timeout.connect(self._fold_in)
        self.pictures.progressed.connect(self._pictures_progressed)
        session.opened.connect(self._opened)
        session.saved.connect(self.update_lines)
        self._configure()

    @property
    def reading(self) -> bool:
        return any(match_id == self.session.match_id for match_id, _ in self._reading)

    @property
    def transcribing(self) -> bool:
        return any(match_id == self.session.match_id and model for match_id, (*_, model) in self._reading)

    def update_lines(self) -> None:
        if self.session.match_id:
            self._write_lines(self.session.match_id)
            self._lull.start()

    def analyse(self) -> None:
        """As on the command line, a video with no events has its broadcast read."""
        self._write_lines(self.session.match_id)
        self._command("Analysis finished", pictures=True, scan=None)

    def rewrite(self) -> None:
        self._write_lines(self.session.match_id, afresh=True)

    def read_broadcast(self) -> None:
        self._command("The broadcast has been read", pictures=False, scan=True)

    def transcribe(self, model: str) -> None:
        self._command("Transcribed", pictures=False, scan=False, model=model)

    def cancel(self) -> None:
        self._paused = True
        self.pictures.cancel()
        self.lines.cancel()

    def prepare_demo(self, done: Callable[[int], object]) -> None:
        self.pictures.submit(Job(jobs.demo, (self.session.library.path,), done, self.stopped))

    def load_encoder(self) -> None:
        self.pictures.submit(Job(jobs.load_encoder, (self.session.library.path,), self._heed, self.stopped))

    def examine(self, done: Callable[[list[tuple[bool, str, str]]], object]) -> None:
        self.lines.submit(Job(jobs.examine, (), done, self.stopped))

    def find_similar(
        self,
        event_id: int | None,
        words: str | None,
        done: Callable[[list[jobs.Moment]], object],
        pictures: bool = False,
    ) -> None:
        def stopped(message: str | None) -> None:
            self.stopped(message)
            done([])

        event = (self.session.match_id, event_id) if event_id else None
        worker = self.pictures if pictures else self.lines  # Reading videos must not hold up a tag's line.
        worker.submit(Job(jobs.similar, (self.session.library.path, event, words, pictures), done, stopped))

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
        self._reading.clear()
        for worker in self._workers:
            worker.stop()

    def _configure(self) -> None:
        environment = Preferences.load(self.session.library).environment
        for worker in self._workers:
            worker.environment = environment

    def _opened(self) -> None:
        self.notices.clear()
        self.update_lines()

    def _command(self, ended: str, pictures: bool, scan: bool | None, model: str | None = None) -> None:
        def finished() -> None:
            self.finished.emit(ended)
            self._lull.start()

        self._paused = False
        self.notices.start_afresh()
        self._read(pictures, scan, model, finished)

    def _write_lines(self, match_id: int, afresh: bool = False) -> None:
        def done(result: jobs.Analysed) -> None:
            if match_id == self.session.match_id:
                self.notices.after_lines(result.notices)
            self.session.reload()

        self.lines.submit(Job(jobs.write, (self.session.library.path, match_id, afresh), done, self.stopped))

    def _pictures_progressed(self, stage: str, done: int, total: int) -> None:
        if total and not self._folding.isActive():
            self._folding.start()

    def _fold_in(self) -> None:
        only_listening = any(not pictures for _, (pictures, *_) in self._reading)
        if self.session.match_id and self.pictures.busy and not (self.lines.busy or only_listening):
            self._write_lines(self.session.match_id)

    def _read_pictures_unasked(self) -> None:
        session = self.session
        wanted = Preferences.load(session.library).pictures and not self._paused
        if wanted and session.match.videos and session.snapshot.entries:
            self._read(pictures=True)

    def _read(
        self,
        pictures: bool,
        scan: bool | None = False,
        model: str | None = None,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """Whatever opens the video."""
        title, match_id, arguments = self.session.match.title, self.session.match_id, (pictures, scan, model)

        def ended() -> None:
            self._reading.discard((match_id, arguments))
            self.pictures.changed.emit()

        def done(result: jobs.Analysed) -> None:
            self._heed(result)
            if match_id == self.session.match_id:
                self.notices.after_reading(result.notices)
            elif result.notices:
                self.notices.news.emit([f"{title}: {notice}" for notice in result.notices])
            if result.changed or result.notices:
                self._write_lines(match_id)
                self.session.reload()
            ended()
            then()

        def stopped(message: str | None) -> None:
            self._paused = True
            ended()
            self.stopped(message)

        if scan is not False or model:
            self._reading.add((match_id, arguments))
        self.pictures.submit(
            Job(jobs.observe, (self.session.library.path, match_id, *arguments), done, stopped)
        )

    def _heed(self, result: jobs.Analysed) -> None:
        if result.device and result.device != self.device:
            self.device = result.device
            self.device_changed.emit()

    def stopped(self, message: str | None) -> None:
        if message:
            self.told.emit(message)
        else:
            self.finished.emit("Cancelled. Finished work is kept")
