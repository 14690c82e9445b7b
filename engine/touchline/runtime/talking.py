"""A child process that reports to its parent in JSON lines."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import redirect_stdout
from typing import Any

from touchline.errors import ModelError, TouchlineError
from touchline.progress import Progress


def child_results(command: Sequence[str], progress: Progress, job: str) -> Generator[Any]:
    """What the child's work yields. Closing this, or cancelling in `progress`, ends the child."""
    failure = None
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log) as child,
    ):
        try:
            for line in child.stdout or ():
                message = json.loads(line)
                failure = message.get("error", failure)
                if "result" in message:
                    yield message["result"]
                elif not failure:
                    progress(*message["progress"])
        except BaseException:
            child.kill()
            raise
        if child.wait():
            log.seek(0)
            last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise ModelError(failure or f"{job} stopped: {last_words}")


def serve(work: Callable[[Progress], Iterable[object]], first_stage: str) -> None:
    """The child's side."""
    parent, latest, turn = sys.stdout, (first_stage, 0, 0), threading.Lock()

    def tell(**message: object) -> None:
        try:
            with turn:
                os.write(parent.fileno(), f"{json.dumps(message)}\n".encode())
        except OSError:  # The parent was killed.
            os._exit(1)

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal latest
        latest = stage, done, total
        tell(progress=latest)

    def repeat() -> None:
        """The parent can cancel only when it hears from us, and some steps are long."""
        while True:
            tell(progress=latest)
            time.sleep(0.5)

    threading.Thread(target=repeat, daemon=True).start()
    try:
        with redirect_stdout(sys.stderr):
            for result in work(progress):
                tell(result=result)
    except TouchlineError as error:
        tell(error=str(error))
        sys.exit(1)
