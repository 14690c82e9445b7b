"""The model cache. An encoder is downloaded and exported once, by a child process that alone loads torch."""

import json
import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from filelock import AcquireReturnProxy, FileLock, Timeout

from touchline.errors import ModelError
from touchline.files import cache_folder
from touchline.match.events import digest
from touchline.progress import Progress
from touchline.runtime.children import child_results, module_command

DEFAULT_ENCODER = "google/siglip2-base-patch16-224"
Precision = Literal["int8", "fp16", "fp32"]
_EXPORT_RECIPE = 2


@dataclass(frozen=True)
class Export:
    """What `export.json` says of the model beside it. It is written last, so it marks a whole export."""

    folder: Path
    size: int
    precision: Precision
    cosine: float
    """The lowest similarity to fp32 torch on the check pictures."""
    checksum: int

    @property
    def model(self) -> Path:
        return self.folder / "model.onnx"


def exported_encoder(name: str, precision: Precision, progress: Progress) -> Export:
    label = re.sub(r"[^\w.-]+", "-", name, flags=re.ASCII)[-50:].strip("-.")
    folder = cache_folder() / "encoders" / f"{label}-{precision}-{digest(name, _EXPORT_RECIPE)[:8]}"
    try:
        if export := _whole(folder):
            return export
        folder.mkdir(parents=True, exist_ok=True)
        with _wait_for(FileLock(folder / "lock"), progress):
            if not _whole(folder):
                (folder / "export.json").unlink(missing_ok=True)
                _export(name, precision, folder, progress)
            return _read(folder)
    except OSError as error:
        raise ModelError(f"{folder}: the model cache cannot be used: {error.strerror}") from error


def cached_exports() -> list[Export]:
    return [export for folder in sorted(cache_folder().glob("encoders/*")) if (export := _whole(folder))]


def _read(folder: Path) -> Export:
    return Export(folder, **json.loads((folder / "export.json").read_text("utf-8")))


def _whole(folder: Path) -> Export | None:
    try:
        export = _read(folder)
        # A model with damaged weights still loads, and would give wrong vectors.
        return export if checksum(export.model) == export.checksum else None
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
        return None


def checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total


def _wait_for(lock: FileLock, progress: Progress) -> AcquireReturnProxy:
    while True:
        try:
            return lock.acquire(timeout=1)
        except Timeout:
            progress("Waiting for another Touchline to prepare the encoder", 0, 0)


def _export(name: str, precision: Precision, folder: Path, progress: Progress) -> None:
    command = module_command("touchline.torch_jobs.encoder_export", name, precision, folder)
    list(child_results(command, progress, f"{name}: the export to ONNX"))
