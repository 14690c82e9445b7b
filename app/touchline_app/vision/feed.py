"""Keeps the tracks of the clip that is being watched, and has a worker read a little ahead."""

from PySide6.QtCore import QObject, Signal

from touchline.match.clock import SECOND
from touchline.match.tracks import Tracks
from touchline_app.vision import jobs
from touchline_app.worker.client import Job
from touchline_app.worker.scheduler import Scheduler

_CLIP_MS, _AHEAD, _KEPT = 4 * SECOND, 2, 60


class SightFeed(QObject):
    changed = Signal()

    def __init__(self, scheduler: Scheduler) -> None:
        super().__init__(scheduler)
        self._scheduler, self._session = scheduler, scheduler.session
        self._clips: dict[int, Tracks] = {}
        self._asked: Job | None = None
        self.failed = False
        self._basis = self._current_basis()
        self._session.changed.connect(self._follow_match)

    def tracks_at(self, ms: int) -> Tracks | None:
        """None until it has been read. One clip is asked for at a time, so seeking leaves no backlog."""
        first, last = ms // _CLIP_MS, (self._session.match.duration_ms - 1) // _CLIP_MS
        missing = next((n for n in range(first, min(first + _AHEAD, last) + 1) if n not in self._clips), None)
        if missing is not None and not self.failed and not (self._asked and self._scheduler.frames.busy):
            self._ask(missing)
        return self._clips.get(min(first, last))

    def forget(self) -> None:
        self._clips.clear()
        self._asked = None
        self.retry()

    def retry(self) -> None:
        self.failed = False
        self.changed.emit()

    def _ask(self, clip: int) -> None:
        def done(tracks: Tracks) -> None:
            if self._asked is job:
                self._asked, self._clips[clip] = None, tracks
                if len(self._clips) > _KEPT:
                    del self._clips[next(iter(self._clips))]
                self.changed.emit()

        def stopped(message: str | None) -> None:
            self._asked, self.failed = None, True
            self._scheduler.stopped(message)
            self.changed.emit()

        # The second before it lets the tracks settle.
        span = max(0, clip * _CLIP_MS - SECOND), (clip + 1) * _CLIP_MS
        self._asked = job = Job(
            jobs.watch, (self._session.library.path, self._session.match.id, *span), done, stopped
        )
        self._scheduler.frames.submit(job)

    def _current_basis(self) -> object:
        match = self._session.match
        return match.id, match.videos, match.pitch_m, match.colours

    def _follow_match(self) -> None:
        if (basis := self._current_basis()) != self._basis:
            self._basis = basis
            self.forget()
