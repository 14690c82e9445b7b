"""The worker's side of the pipe: runs one job at a time, and ends when the window does."""

import gc
import os
import queue
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from touchline.errors import Cancelled, TouchlineError

_GRACE_S = 3
OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""An edit replays thousands of events. At Python's usual 700, that sets off full collections."""


@dataclass(frozen=True)
class Reporter:
    """A job's `Progress`, which can also hand over a part of the result early."""

    replies: Connection
    unwanted: Callable[[], bool]

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self.unwanted():
            raise Cancelled("Cancelled")
        self.replies.send(("progress", (stage, done, total)))

    def share(self, part: object) -> None:
        self.replies.send(("part", part))


def serve(orders: Connection, replies: Connection, niceness: int, environment: dict[str, str]) -> None:
    """An order is (number, function, arguments), or a number alone to cancel that job."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.update(environment)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    if hasattr(os, "nice"):
        os.nice(niceness)
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
    cancelled: set[int] = set()
    orphaned = threading.Event()

    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                order = orders.recv()
                cancelled.add(order) if isinstance(order, int) else jobs.put(order)
        orphaned.set()
        jobs.put(None)
        threading.Event().wait(_GRACE_S)
        os._exit(0)

    def run(number: int, job: Callable[..., object], arguments: tuple[object, ...]) -> tuple[str, object]:
        try:
            return "done", job(
                Reporter(replies, lambda: number in cancelled or orphaned.is_set()), *arguments
            )
        except Cancelled:
            return "cancelled", None
        except TouchlineError as error:
            return "failed", str(error)
        except Exception as error:  # A fault in one job must not cost the models that are loaded.
            traceback.print_exc()
            return "failed", f"Analysis failed unexpectedly ({type(error).__name__}: {error})"

    threading.Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError):
        for order in iter(jobs.get, None):
            replies.send(run(*order))
