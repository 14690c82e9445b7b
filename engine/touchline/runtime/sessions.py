"""ONNX Runtime sessions."""

import ctypes
import os
from functools import cache
from pathlib import Path

import onnxruntime

from touchline.errors import ModelError

CUDA = "CUDAExecutionProvider"
CPU = "CPUExecutionProvider"
_FATAL_ONLY = 4

onnxruntime.disable_telemetry_events()  # Windows has a channel of its own.
onnxruntime.set_default_logger_severity(_FATAL_ONLY)


@cache
def cuda_possible() -> bool:
    """Whether CUDA is worth trying. Only a session's own providers say that it worked."""
    if CUDA not in onnxruntime.get_available_providers() or os.environ.get("TOUCHLINE_DEVICE") == "cpu":
        return False
    try:
        driver = ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")
    except OSError:
        return False
    if driver.cuInit(0) != 0:
        return False
    onnxruntime.preload_dlls()  # The CUDA libraries that torch installed.
    return True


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
    # Spinning threads would take the core that the video decoder needs.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(model, options, providers=list(dict.fromkeys([provider, CPU])))
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        name = model if isinstance(model, Path) else "the model"
        raise ModelError(f"{name}: cannot be loaded: {error}") from error
