"""What `touchline doctor` checks. It downloads and changes nothing."""

import os
from contextlib import suppress
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

import av

from touchline import desktop
from touchline.errors import ModelError
from touchline.files import cache_folder
from touchline.runtime.cache import cached_exports

_DECODERS = {"H.264": "h264", "HEVC": "hevc", "AV1": "libdav1d", "VP9": "vp9", "MPEG-2": "mpeg2video"}


@dataclass(frozen=True)
class Finding:
    topic: str
    text: str
    ok: bool = True


def examine() -> list[Finding]:
    runtime = _runtime()
    return [runtime, *([_device()] if runtime.ok else []), _codecs(), *_models(), _text_reader(), _window()]


def _runtime() -> Finding:
    builds = {
        found.name: found.version
        for name in ("onnxruntime", "onnxruntime-gpu")
        for found in metadata.distributions(name=name)
    }
    if len(builds) == 1:
        return Finding("ONNX Runtime", " ".join(*builds.items()))
    fault = "two builds are installed, and they overwrite each other" if builds else "it is not installed"
    mend = "pip uninstall -y onnxruntime onnxruntime-gpu && pip install onnxruntime-gpu"
    return Finding("ONNX Runtime", f"{fault}. Run: {mend} (on macOS and Arm, install onnxruntime)", ok=False)


def _device() -> Finding:
    from onnxruntime.datasets import get_example

    from touchline.runtime.sessions import CUDA, cuda_possible, open_session

    cpu = f"CPU, {os.cpu_count()} threads"
    if not cuda_possible():
        return Finding("Device", cpu)
    try:
        if open_session(Path(get_example("sigmoid.onnx")), CUDA).get_providers()[0] == CUDA:
            return Finding("Device", "CUDA")
    except ModelError as error:
        return Finding("Device", f"{cpu}; CUDA fails: {error}", ok=False)
    return Finding(
        "Device", f"{cpu}; there is an NVIDIA GPU, but the CUDA or cuDNN libraries do not load", False
    )


def _codecs() -> Finding:
    needed = {**_DECODERS, "the H.264 encoder": "libx264"}
    if missing := [name for name, codec in needed.items() if codec not in av.codecs_available]:
        return Finding(
            "Codecs", f"this PyAV lacks {', '.join(missing)}. Install its wheel from PyPI", ok=False
        )
    return Finding("Codecs", f"PyAV {av.__version__} reads {', '.join(_DECODERS)} and writes H.264")


def _models() -> list[Finding]:
    return [
        Finding("Encoder", f"{export.folder}: {export.precision}, cosine {export.cosine} to fp32")
        for export in cached_exports()
    ] or [
        Finding(
            "Encoder",
            f"none in {cache_folder()} yet; `touchline fetch` downloads it",
        )
    ]


def _text_reader() -> Finding:
    from touchline.perception.ocr import RECOGNISER, bundled

    with suppress(ModelError):
        if bundled(RECOGNISER).is_file():
            return Finding("OCR", f"{RECOGNISER}, for scoreboards and shirts")
    return Finding("OCR", "RapidOCR's models are missing. Install Touchline again", ok=False)


def _window() -> Finding:
    if missing := desktop.missing_libraries():
        return Finding("Window", desktop.install_advice(missing), ok=False)
    return Finding("Window", desktop.why_no_window() or "Qt has its system libraries and a display")
