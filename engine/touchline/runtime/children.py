"""Child processes that run one of Touchline's modules, and report in JSON lines."""

import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing, suppress
from typing import Any

from touchline.errors import ModelError, TouchlineError
from touchline.progress import Progress
from touchline.runtime.extras import require_torch

FROZEN_FLAG = "--run-module"
_HEARTBEAT_S = 0.25


def module_command(module: str, *arguments: object) -> list[str]:
    """The frozen app has no `python`, so it starts itself with a flag that its entry script knows."""
    flag = FROZEN_FLAG if getattr(sys, "frozen", False) else "-m"
    return [sys.executable, flag, module, *map(str, arguments)]


class Child:
    def __init__(self, command: Sequence[str], progress: Progress, job: str) -> None:
        if any(part.startswith("touchline.torch_jobs.") for part in command):
            require_torch(progress)
        self._progress, self._job = progress, job
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log
        )
        self._lines: queue.Queue[bytes] = queue.Queue()
        self._reader = threading.Thread(target=self._listen, daemon=True)
        self._reader.start()

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._reader.join()
        for stream in (self._process.stdin, self._process.stdout, self._log):
            with suppress(OSError):
                stream and stream.close()

    def send(self, request: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # If the child has died, its last words say why.
            self._process.stdin.write(f"{json.dumps(request)}\n".encode())
            self._process.stdin.flush()

    def results(self, stage: str, timeout_s: float = float("inf")) -> Generator[Any]:
        """Until the child ends. Progress is reported meanwhile, so that the wait can be cancelled."""
        deadline, latest = time.monotonic() + timeout_s, (stage, 0, 0)
        while (left := deadline - time.monotonic()) > 0:
            try:
                line = self._lines.get(timeout=min(left, _HEARTBEAT_S))
            except queue.Empty:
                self._progress(*latest)
                continue
            if not line.endswith(b"\n"):
                if self._process.wait():
                    raise ModelError(f"{self._job} stopped: {self._last_words()}")
                return
            message = json.loads(line)
            if "error" in message:
                raise ModelError(message["error"])
            if "result" in message:
                yield message["result"]
            else:
                self._progress(*(latest := message["progress"]))
        raise ModelError(f"it did not answer within {timeout_s:g} s")

    def _listen(self) -> None:
        for line in self._process.stdout or ():
            self._lines.put(line)
        self._lines.put(b"")

    def _last_words(self) -> str:
        self._log.seek(0)
        said = self._log.read().decode(errors="replace").strip().rpartition("\n")[2]
        return said[:300] or "perhaps memory ran out"


def child_results(command: Sequence[str], progress: Progress, job: str) -> Generator[Any]:
    """What the child's work yields. Closing this, or cancelling in `progress`, ends the child."""
    with closing(Child(command, progress, job)) as child:
        yield from child.results(job)


def serve(work: Callable[[Progress, Iterable[Any]], Iterable[object]], first_stage: str) -> None:
    """The child's side. `work` is given its progress callback, and the parent's requests as they come."""
    parent, requests = os.dup(sys.stdout.fileno()), queue.Queue[bytes]()
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Libraries print.
    orders = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # On Windows, loading a DLL waits while stdin is being read.

    def tell(**message: object) -> None:
        os.write(parent, f"{json.dumps(message)}\n".encode())

    def listen() -> None:
        for line in orders:
            requests.put(line)
        os._exit(1)  # The parent has gone.

    threading.Thread(target=listen, daemon=True).start()
    tell(progress=(first_stage, 0, 0))
    try:
        for result in work(lambda *stage: tell(progress=stage), map(json.loads, iter(requests.get, None))):
            tell(result=result)
    except TouchlineError as error:
        tell(error=str(error))
        sys.exit(1)
