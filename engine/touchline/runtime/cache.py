"""The model cache. An encoder is downloaded and exported once, by a child process that takes torch with it."""

import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from filelock import AcquireReturnProxy, FileLock, Timeout

from touchline.errors import ModelError
from touchline.files import cache_folder
from touchline.match.events import digest
from touchline.progress import Progress

DEFAULT_ENCODER = "google/siglip2-base-patch16-224"
Precision = Literal["int8", "fp16", "fp32"]
_EXPORT_RECIPE = 1


@dataclass(frozen=True)
class Export:
    """What `export.json` says of the model beside it. The file is written last, so it marks a whole export."""

    folder: Path
    size: int
    precision: Precision
    cosine: float
    """The lowest similarity to fp32 torch on the check pictures."""

    @property
    def model(self) -> Path:
        return self.folder / "model.onnx"

    def discard(self) -> None:
        """Mark a damaged export, so that it is made again."""
        (self.folder / "export.json").unlink(missing_ok=True)


def exported_encoder(name: str, precision: Precision, progress: Progress) -> Export:
    label = re.sub(r"[^\w.-]+", "-", name, flags=re.ASCII)[-50:].strip("-.")
    folder = cache_folder() / "encoders" / f"{label}-{precision}-{digest(name, _EXPORT_RECIPE)[:8]}"
    record = folder / "export.json"
    try:
        if not record.exists():
            folder.mkdir(parents=True, exist_ok=True)
            with _wait_for(FileLock(folder / "lock"), progress):
                if not record.exists():
                    _export(name, precision, folder, progress)
        return Export(folder, **json.loads(record.read_text("utf-8")))
    except (OSError, ValueError) as error:
        raise ModelError(f"{folder}: the model cache cannot be used: {error}") from error


def _wait_for(lock: FileLock, progress: Progress) -> AcquireReturnProxy:
    while True:
        try:
            return lock.acquire(timeout=1)
        except Timeout:
            progress("Waiting for another Touchline to prepare the encoder", 0, 0)


def _export(name: str, precision: Precision, folder: Path, progress: Progress) -> None:
    command = [sys.executable, "-m", "touchline.training.export_encoder", name, precision, str(folder)]
    failure = None
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log) as child,
    ):
        try:
            for line in child.stdout or ():
                message = json.loads(line)
                failure = message.get("error")
                if not failure:
                    progress(*message["progress"])
        except BaseException:
            child.kill()
            raise
        if child.wait():
            log.seek(0)
            last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise ModelError(failure or f"{name}: the export to ONNX stopped: {last_words}")
