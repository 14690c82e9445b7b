"""The frame encoder: half precision on an accelerator, int8 on the CPU."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from touchline.errors import ModelError
from touchline.progress import Progress, silent
from touchline.runtime.cache import DEFAULT_ENCODER, Precision, exported_encoder
from touchline.runtime.sessions import (
    CPU,
    CUDA,
    DEVICE_NAMES,
    accelerator,
    cores,
    leave_accelerator,
    open_session,
)

_LARGEST_GPU_BATCH = 64
_MOST_LANES = 4
"""Pictures encoded side by side. A core for each is faster than several cores on one."""


class FrameEncoder:
    def __init__(self, name: str = DEFAULT_ENCODER, progress: Progress = silent) -> None:
        self.name, self._progress = name, progress
        self.batch = _LARGEST_GPU_BATCH
        if (provider := accelerator()) == CPU:
            self._open("int8", CPU)
            return
        try:
            self._open("fp16", provider)
        except ModelError as error:
            self._leave(provider, str(error))

    @property
    def device(self) -> str:
        """For people: `CPU (int8)` or `CUDA (fp16)`."""
        return f"{DEVICE_NAMES[self.provider]} ({self._precision})"

    @property
    def video_hardware(self) -> str | None:
        return "cuda" if self.provider == CUDA else None

    def encode(self, pictures: Sequence[np.ndarray]) -> np.ndarray:
        """Unit vectors for RGB pictures of `size` by `size` bytes."""
        found: list[np.ndarray] = []
        while self.provider != CPU and len(found) < len(pictures):
            batch = np.stack(pictures[len(found) : len(found) + self.batch])
            try:
                found.extend(self._run(batch))
            except Exception as error:  # ONNX Runtime's errors share no narrower base.
                self.batch = len(batch) // 2  # Most often the GPU's memory is short.
                if not self.batch:
                    self._leave(self.provider, str(error))
        # int8 takes one scale from the whole batch, so a picture's vector would depend on its company.
        with ThreadPoolExecutor(min(cores(), _MOST_LANES), "encoder") as lanes:
            found += lanes.map(lambda picture: self._run(picture[None])[0], pictures[len(found) :])
        vectors = np.stack(found)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _run(self, batch: np.ndarray) -> np.ndarray:
        """Bytes go to the device once, and only the vectors come back."""
        binding = self._session.io_binding()
        binding.bind_cpu_input("pixels", batch)
        binding.bind_output(self._session.get_outputs()[0].name)
        self._session.run_with_iobinding(binding)
        return binding.copy_outputs_to_cpu()[0]

    def _open(self, precision: Precision, provider: str) -> None:
        export = exported_encoder(self.name, precision, self._progress)
        self._session = open_session(export.model, provider, threads=1 if cores() <= _MOST_LANES else 0)
        self.size, self._precision = export.size, export.precision
        self.provider: str = self._session.get_providers()[0]

    def _leave(self, provider: str, reason: str) -> None:
        leave_accelerator(provider, reason)
        self._open("int8", CPU)
