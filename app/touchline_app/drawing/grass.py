"""Asks a worker where the pitch lies in a frame, and where a player goes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer
from shiboken6 import isValid

from touchline.match.drawings import Homography, Point
from touchline.match.match import Match
from touchline_app.worker import jobs
from touchline_app.worker.client import Job
from touchline_app.worker.scheduler import Scheduler

_SETTLED_MS = 150


class Grass:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._ask: Callable[[], object] = lambda: None
        # Frames that are only stepped through are not worth reading.
        self._settling = QTimer(scheduler, singleShot=True, interval=_SETTLED_MS)
        self._settling.timeout.connect(lambda: self._ask())

    def register(
        self, owner: QObject, match: Match, at_ms: int, done: Callable[[int, Homography | None], object]
    ) -> None:
        self._ask = partial(self._submit, owner, jobs.pitch_in_frame, (match.id, at_ms), partial(done, at_ms))
        self._settling.start()

    def follow(
        self, owner: QObject, match: Match, at_ms: int, point: Point, done: Callable[[jobs.Steps], object]
    ) -> None:
        self._submit(owner, jobs.follow_player, (match.id, at_ms, point), done)

    def _submit(
        self,
        owner: QObject,
        job: Callable[..., Any],
        arguments: tuple[object, ...],
        done: Callable[[Any], object],
    ) -> None:
        scheduler = self._scheduler

        def deliver(result: object) -> None:
            if isValid(owner):
                done(result)

        scheduler.frames.submit(
            Job(job, (scheduler.session.library.path, *arguments), deliver, scheduler.stopped)
        )
