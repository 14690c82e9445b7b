"""Where jobs run: local processes, or a Dask cluster."""

import multiprocessing
import signal
import threading
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any, Protocol

from touchline.batch.workers import MatchJob, Result, explain, work
from touchline.errors import InputError, TouchlineError

_POLL_S = 0.25
_CONNECT_S = 15
_one_at_a_time = threading.Lock()

Finished = list[tuple[str, Result | str]]


class Pool(Protocol):
    @property
    def size(self) -> int:
        """How many jobs to keep under way."""

    def submit(self, name: str, job: MatchJob) -> None: ...

    def collect(self) -> Finished:
        """Wait a moment, and return the jobs that have ended."""

    def activity(self) -> str:
        """What is being done now, for a progress bar."""

    def close(self) -> None: ...


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    # Once the parent is gone, the next report of progress fails, and so no worker outlives a batch.
    with suppress(EOFError, OSError):
        while True:
            connection.send(work(connection.recv(), lambda *state: connection.send(state)))


class LocalPool:
    """A process per job at a time, so that a crash in a decoder costs only its own match."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.processes: dict[Any, Any] = {}
        self.busy: dict[Any, str] = {}
        self.latest = ""

    def submit(self, name: str, job: MatchJob) -> None:
        connection = next(
            (c for c, process in self.processes.items() if c not in self.busy and process.is_alive()), None
        )
        if connection is None:
            context = multiprocessing.get_context("spawn")
            connection, theirs = context.Pipe()
            self.processes[connection] = context.Process(target=_serve, args=(theirs,), daemon=True)
            self.processes[connection].start()
            theirs.close()
        self.busy[connection], self.latest = name, name
        with suppress(OSError):  # `collect` reports a worker that has died.
            connection.send(job)

    def collect(self) -> Finished:
        finished: Finished = []
        ready: list[Any] = wait(list(self.busy), _POLL_S)
        # On Windows, the pipe of a worker that dies while starting is never closed.
        dead = [] if ready else [c for c in self.busy if not self.processes[c].is_alive()]
        for connection in (*ready, *dead):
            try:
                if connection in dead:
                    raise EOFError
                message = connection.recv()
            except (EOFError, OSError):
                process = self.processes.pop(connection)
                process.join()
                message = f"its worker process died (exit code {process.exitcode})"
            if isinstance(message, tuple):
                self.latest = f"{self.busy[connection]}: {message[0]}"
            else:
                finished.append((self.busy.pop(connection), message))
        return finished

    def activity(self) -> str:
        return self.latest

    def close(self) -> None:
        for connection, process in self.processes.items():
            connection.close()
            process.join(0 if connection in self.busy else 5)
            process.terminate()
            process.join()


def _work_alone(job: MatchJob) -> Result | str:
    with _one_at_a_time:  # A worker's threads share one analyser, which uses all cores itself.
        return work(job)


class DaskPool:
    """The scheduler runs a job again elsewhere when its worker dies."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise InputError("--scheduler needs Dask: pip install '.[cluster]'") from error
        self.address = address
        try:
            self.client = Client(address, timeout=_CONNECT_S, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"{address}: no Dask scheduler answers there ({error})") from error
        self.busy: dict[Any, str] = {}

    @property
    def size(self) -> int:
        return 2 * max(1, self._workers())

    def submit(self, name: str, job: MatchJob) -> None:
        self.busy[self.client.submit(_work_alone, job, pure=False)] = name

    def collect(self) -> Finished:
        from distributed import wait as wait_for

        # A timeout, or a job's own failure, which is read below.
        with suppress(Exception), self.client.as_current():
            wait_for(list(self.busy), _POLL_S, "FIRST_COMPLETED")
        finished: Finished = []
        for future in [future for future in self.busy if future.done() and future.status != "lost"]:
            try:
                finished.append((self.busy[future], future.result()))
            except Exception as error:
                finished.append((self.busy[future], explain(error)))
            del self.busy[future]
        return finished

    def activity(self) -> str:
        return "Analysing on the cluster" if self._workers() else "Waiting for a Dask worker to join"

    def _workers(self) -> int:
        try:
            return len(self.client.nthreads())
        except Exception as error:  # Which error depends on how far the client has got in closing.
            raise TouchlineError(
                f"{self.address}: the Dask scheduler is gone; run the batch again to resume"
            ) from error

    def close(self) -> None:
        self.client.close()
