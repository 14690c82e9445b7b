"""Slow reading and writing, off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from touchline.errors import TouchlineError
from touchline.library import Library

Result = TypeVar("Result")


class Background(QObject):
    """Runs tasks in order on one thread, which has its own connection to the library."""

    failed = Signal(str)
    _finished = Signal(object)

    def __init__(self, parent: QObject, library: Path) -> None:
        super().__init__(parent)
        self.pending = 0
        self._path = library
        self._library: Library | None = None
        self._closed = False
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="background")
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        owner: QObject,
        task: Callable[[Library], Result],
        done: Callable[[Result], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """`done` or `failed` is called on the window's thread, unless `owner` is gone by then."""
        if self._closed:
            return
        self.pending += 1
        future = self._thread.submit(lambda: task(self._connection()))
        future.add_done_callback(lambda _: self._finished.emit((owner, future, done, failed)))

    def close(self) -> None:
        """Waits for what was started: it may be an import or an export."""
        if not self._closed:
            self._closed = True
            self._thread.submit(lambda: self._library.close() if self._library else None)
            self._thread.shutdown()

    def _connection(self) -> Library:
        self._library = self._library or Library(self._path)
        return self._library

    def _deliver(self, finished: tuple[QObject, Future[Any], Callable[[Any], object], Any]) -> None:
        owner, future, done, failed = finished
        self.pending -= 1
        if self._closed or not isValid(owner):
            return
        error = future.exception()
        if error is None:
            done(future.result())
            return
        (failed or self.failed.emit)(str(error))
        if not isinstance(error, TouchlineError):
            raise error
