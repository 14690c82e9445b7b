"""Runs one step of a benchmark in a process of its own, for its time and peak memory."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from typing import Any

from touchline.errors import TouchlineError

_CALL = """
import importlib, json, sys
from touchline.errors import TouchlineError
module, name, arguments = sys.argv[1:]
try:
    print(json.dumps(getattr(importlib.import_module(module), name)(**json.loads(arguments))))
except TouchlineError as error:
    sys.exit(str(error))
"""


@dataclass(frozen=True)
class Measurement:
    seconds: float
    """From start to exit, imports included."""
    peak_mb: int | None
    """None on Windows."""
    output: str

    @property
    def result(self) -> Any:
        return json.loads(self.output.splitlines()[-1])


def run_python(*arguments: object) -> Measurement:
    """A child starts with its parent's peak memory as its own, so the caller must stay small."""
    command = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as log:
        started = time.perf_counter()
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=log) as child:
            peak_mb = None
            if sys.platform != "win32":
                _, status, usage = os.wait4(child.pid, 0)
                child.returncode = os.waitstatus_to_exitcode(status)
                peak_mb = round(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)
        seconds = time.perf_counter() - started
        output.seek(0)
        log.seek(0)
        if child.returncode:
            last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise TouchlineError(f"a benchmark step failed with status {child.returncode}: {last_words}")
        return Measurement(seconds, peak_mb, output.read().decode(errors="replace"))


def run_touchline(*arguments: object) -> Measurement:
    return run_python("-c", "from touchline.cli import main; main()", *arguments)


def run_function(module: str, name: str, **arguments: object) -> Measurement:
    """Arguments and result travel as JSON, paths as strings."""
    return run_python("-c", _CALL, module, name, json.dumps(arguments, default=str))
