"""A Hugging Face model on this computer. It runs in a child process, since only that may load torch."""

import json
import queue
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from typing import Any

from touchline.errors import ModelError
from touchline.language.chat import BadReply, Prompt, Reply
from touchline.language.choice import Choice
from touchline.progress import Progress
from touchline.runtime.children import module_command

_HEARTBEAT_S = 0.25


class Local:
    def __init__(self, choice: Choice, progress: Progress) -> None:
        self._choice, self._progress = choice, progress
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._child = subprocess.Popen(
            module_command("touchline.training.chat_worker", choice.folder or choice.model),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
        )
        self._lines: queue.Queue[bytes] = queue.Queue()
        self._reader = threading.Thread(target=self._listen, daemon=True)
        self._reader.start()
        self._loaded = False

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        self._reader.join()
        for stream in (self._child.stdin, self._child.stdout, self._log):
            with suppress(OSError):
                stream and stream.close()

    def reply(self, prompt: Prompt) -> Reply:
        if not self._loaded:  # A download may take any time.
            self._loaded = self._receive("Loading the model", float("inf"))["loaded"]
        assert self._child.stdin
        with suppress(OSError):  # If the child has died, its last words say why.
            self._child.stdin.write(f"{json.dumps(prompt.as_json())}\n".encode())
            self._child.stdin.flush()
        return Reply(**self._receive("Waiting for the model", self._choice.timeout_s))

    def _listen(self) -> None:
        for line in self._child.stdout or ():
            self._lines.put(line)
        self._lines.put(b"")

    def _receive(self, stage: str, timeout_s: float) -> dict[str, Any]:
        deadline, latest = time.monotonic() + timeout_s, [stage, 0, 0]
        while (left := deadline - time.monotonic()) > 0:
            try:
                line = self._lines.get(timeout=min(left, _HEARTBEAT_S))
            except queue.Empty:
                self._progress(*latest)  # type: ignore[arg-type]
                continue
            if not line.endswith(b"\n"):
                raise ModelError(f"its process stopped: {self._last_words()}")
            message: dict[str, Any] = json.loads(line)
            if "error" in message:
                raise (BadReply if self._loaded else ModelError)(message["error"])
            if "progress" not in message:
                return message
            latest = message["progress"]
            self._progress(*latest)
        raise ModelError(f"it did not answer within {timeout_s:g} s")

    def _last_words(self) -> str:
        self._child.wait()
        self._log.seek(0)
        said = self._log.read().decode(errors="replace").strip().rpartition("\n")[2]
        return said[:300] or "perhaps memory ran out"
