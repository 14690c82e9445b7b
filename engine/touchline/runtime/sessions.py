"""ONNX Runtime sessions, on the CPU or on an accelerator that has been seen to agree with it."""

import ctypes
import os
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from touchline.errors import ModelError
from touchline.notices import Notice

CUDA, DIRECTML, CORE_ML, CPU = (f"{name}ExecutionProvider" for name in ("CUDA", "Dml", "CoreML", "CPU"))
DEVICE_NAMES = {CUDA: "CUDA", DIRECTML: "DirectML", CORE_ML: "Core ML", CPU: "CPU"}
_FATAL_ONLY = 4
_TOLERANCE = 0.02
"""Of the largest output. Accelerators may compute in half precision."""

onnxruntime.disable_telemetry_events()  # Windows has a channel of its own.
onnxruntime.set_default_logger_severity(_FATAL_ONLY)

fallbacks: list[Notice] = []
"""Why this process has left an accelerator for the CPU."""


def _most_threads() -> int:
    """0 leaves it to ONNX Runtime."""
    named = os.environ.get("TOUCHLINE_THREADS", "")
    return int(named) if named.isdecimal() else 0


def cores() -> int:
    return _most_threads() or os.cpu_count() or 1


def open_session(model: Path | bytes, provider: str = CPU, threads: int = 0) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _FATAL_ONLY
    options.intra_op_num_threads = threads or _most_threads()
    options.enable_mem_pattern = provider != DIRECTML
    # Spinning threads would take the core that the video decoder needs.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    providers = list(dict.fromkeys([provider, CPU]))
    try:
        return onnxruntime.InferenceSession(model, options, providers=providers, enable_fallback=False)
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        name = model if isinstance(model, Path) else "the model"
        raise ModelError(f"{name}: cannot be loaded: {error}") from error


class VisionSession:
    """A picture model on the accelerator. If that fails, even midway, the CPU takes over."""

    def __init__(self, model: Path | bytes, threads: int = 0) -> None:
        self._model, self._threads = model, threads
        self._turn = threading.Lock()  # DirectML takes one call at a time.
        self.provider = accelerator()
        try:
            self._session = open_session(model, self.provider, threads)
        except ModelError as error:
            self._fall_back(error)

    def run(self, outputs: Sequence[str] | None, inputs: Mapping[str, np.ndarray]) -> Any:
        with self._turn:
            if self.provider != CPU:
                try:
                    return self._session.run(outputs, inputs)
                except Exception as error:
                    self._fall_back(error)
        return self._session.run(outputs, inputs)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._session, name)

    def _fall_back(self, error: Exception) -> None:
        self._session = open_session(self._model, CPU, self._threads)
        leave_accelerator(self.provider, str(error))
        self.provider = CPU


def leave_accelerator(provider: str, reason: str) -> None:
    text = f"{DEVICE_NAMES[provider]} cannot be used, so pictures are read on the CPU: {reason[:300]}"
    fallbacks.append(Notice(text, "warning"))


@cache
def accelerator() -> str:
    """The first provider that this machine has and that gives the CPU's answer; else the CPU."""
    for provider in _candidates():
        if not (fault := _fault_of(provider)):
            return provider
        leave_accelerator(provider, fault)
    return CPU


def _candidates() -> list[str]:
    if os.environ.get("TOUCHLINE_DEVICE") == "cpu":
        return []
    built = onnxruntime.get_available_providers()
    return [p for p in (CUDA, DIRECTML, CORE_ML) if p in built and (p != CUDA or _cuda_starts())]


def _cuda_starts() -> bool:
    with suppress(OSError):
        if ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1").cuInit(0) == 0:
            onnxruntime.preload_dlls(directory="")  # From NVIDIA's own packages, not torch's copies.
            return True
    return False


def _fault_of(provider: str) -> str | None:
    """A provider can be listed and yet not load, throw on its first convolution, or compute wrongly."""
    model, pixels = _trial()
    try:
        session = open_session(model, provider)
        if session.get_providers()[0] != provider:
            return "its libraries do not load"
        found = session.run(None, {"pixels": pixels})[0]
    except Exception as error:
        return str(error)
    wanted = open_session(model).run(None, {"pixels": pixels})[0]
    agrees = np.abs(found - wanted).max() <= _TOLERANCE * np.abs(wanted).max()
    return None if agrees else "its results differ from the CPU's"


def _trial() -> tuple[bytes, np.ndarray]:
    from onnx import numpy_helper, parser

    model = parser.parse_model(
        '<ir_version: 9, opset_import: ["" : 17]>'
        "trial (float[1,16,64,64] pixels) => (float[1,32,62,62] maps)"
        "{ maps = Conv(pixels, kernel) }"
    )
    chance = np.random.default_rng(0)
    kernel, pixels = (
        chance.standard_normal(shape, np.float32) for shape in ((32, 16, 3, 3), (1, 16, 64, 64))
    )
    model.graph.initializer.append(numpy_helper.from_array(kernel, "kernel"))
    return model.SerializeToString(), pixels
