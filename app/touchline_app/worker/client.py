"""The window's side of the pipe: a queue of jobs for one worker process, started again after a crash."""

import atexit
import itertools
import multiprocessing
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from PySide6.QtCore import QObject, Signal

from touchline_app.worker.process import serve

_numbers = itertools.count(1)


@dataclass
class Job:
    function: Callable[..., Any]
    """From `worker.jobs`; it is given a `Progress` and then the arguments."""
    arguments: tuple[object, ...]
    done: Callable[[Any], object] = lambda result: None
    stopped: Callable[[str | None], object] = lambda message: None
    """Called with what went wrong, or with None if the job was cancelled."""
    part_done: Callable[[Any], object] = lambda part: None
    number: int = field(default_factory=lambda: next(_numbers))


class Worker(QObject):
    progressed = Signal(str, int, int)
    changed = Signal()
    """A job has started or ended."""
    _replied = Signal(object, str, object)

    def __init__(self, parent: QObject, niceness: int = 0) -> None:
        super().__init__(parent)
        self.environment: dict[str, str] = {}
        self.process: BaseProcess | None = None
        self.running: Job | None = None
        self._niceness = niceness
        self._orders: Connection | None = None
        self._waiting: deque[Job] = deque()
        self._replied.connect(self._receive)

    @property
    def busy(self) -> bool:
        return self.running is not None

    def submit(self, job: Job) -> None:
        """A job that is already waiting is not queued twice."""
        if all((job.function, job.arguments) != (w.function, w.arguments) for w in self._waiting):
            self._waiting.append(job)
            self._advance()

    def cancel(self) -> None:
        waiting, self._waiting = self._waiting, deque()
        if self.running:
            self._send(self.running.number)
        for job in waiting:
            job.stopped(None)

    def stop(self) -> None:
        """Let the process end, dropping its jobs. The next job starts another."""
        self._waiting.clear()
        self.running = None
        self._hang_up()

    def _hang_up(self) -> None:
        if self._orders:
            self._orders.close()
            atexit.unregister(self._orders.close)
        self._orders = self.process = None

    def _advance(self) -> None:
        if not self.running and self._waiting:
            if self.process is None or not self.process.is_alive():
                self._start()
            self.running = job = self._waiting.popleft()
            self._send((job.number, job.function, job.arguments))
        self.changed.emit()

    def _start(self) -> None:
        self._hang_up()
        context = multiprocessing.get_context("spawn")
        their_orders, self._orders = context.Pipe(duplex=False)
        replies, their_replies = context.Pipe(duplex=False)
        arguments = their_orders, their_replies, self._niceness, self.environment
        self.process = context.Process(target=serve, args=arguments, name="touchline-worker")
        self.process.start()
        atexit.register(self._orders.close)  # Python waits for its children, and this one waits for the pipe.
        their_orders.close()
        their_replies.close()
        threading.Thread(target=self._listen, args=(self.process, replies), daemon=True).start()

    def _send(self, order: object) -> None:
        with suppress(OSError):  # The listener reports the death.
            if self._orders:
                self._orders.send(order)

    def _listen(self, process: BaseProcess, replies: Connection) -> None:
        with replies, suppress(RuntimeError):  # The window may be gone before its worker.
            with suppress(EOFError, OSError, ValueError):
                # On Windows, a worker that dies before it takes its end of the pipe leaves it open.
                while replies in wait([replies, process.sentinel]):
                    self._replied.emit(process, *replies.recv())
            self._replied.emit(process, "died", None)

    def _receive(self, process: BaseProcess, kind: str, value: Any) -> None:
        if process is not self.process:
            return
        if kind == "progress":
            self.progressed.emit(*value)
            return
        if kind == "part" and self.running:
            self.running.part_done(value)
            return
        if kind == "died":
            self._hang_up()
            value = "Analysis stopped unexpectedly. Your edits are saved; choose Analyse to carry on."
        job, self.running = self.running, None
        self._advance()
        if job:
            (job.done if kind == "done" else job.stopped)(value)
