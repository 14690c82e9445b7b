"""The frame encoder: half precision on CUDA, int8 on the CPU."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from onnxruntime import InferenceSession

from touchline.errors import ModelError
from touchline.progress import Progress, silent
from touchline.runtime.cache import DEFAULT_ENCODER, Export, exported_encoder
from touchline.runtime.sessions import CPU, CUDA, cuda_possible, open_session


class FrameEncoder:
    def __init__(self, name: str = DEFAULT_ENCODER, progress: Progress = silent) -> None:
        self.name = name
        self._export, self._session = _on_cuda(name, progress) or _on_cpu(name, progress)
        self.size = self._export.size
        self.provider: str = self._session.get_providers()[0]

    @property
    def device(self) -> str:
        """For people: `CPU (int8)` or `CUDA (fp16)`."""
        return f"{self.provider.removesuffix('ExecutionProvider')} ({self._export.precision})"

    def encode(self, pictures: Sequence[np.ndarray]) -> np.ndarray:
        """Unit vectors for RGB pictures of `size` by `size` bytes."""
        # int8 takes one scale from the whole batch, so a picture's vector would depend on its company.
        step = len(pictures) if self.provider == CUDA else 1
        batches = (np.stack(pictures[start : start + step]) for start in range(0, len(pictures), step))
        vectors = np.concatenate([self._session.run(None, {"pixels": batch})[0] for batch in batches])
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _on_cuda(name: str, progress: Progress) -> tuple[Export, InferenceSession] | None:
    if cuda_possible():
        export = exported_encoder(name, "fp16", progress)
        with suppress(ModelError, RuntimeError):
            session = open_session(export.model, CUDA)
            session.run(None, {"pixels": np.zeros((1, export.size, export.size, 3), np.uint8)})
            if session.get_providers()[0] == CUDA:
                return export, session
    return None


def _on_cpu(name: str, progress: Progress) -> tuple[Export, InferenceSession]:
    export = exported_encoder(name, "int8", progress)
    return export, open_session(export.model, CPU)
