"""What `touchline doctor` checks. It downloads and changes nothing."""

import os
from contextlib import suppress
from dataclasses import dataclass
from importlib import metadata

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
        for name in desktop.RUNTIME_BUILDS
        for found in metadata.distributions(name=name)
    }
    if len(builds) == 1:
        return Finding("ONNX Runtime", " ".join(*builds.items()))
    fault = "two builds are installed, and they overwrite each other" if builds else "it is not installed"
    mend = f"pip uninstall -y {' '.join(desktop.RUNTIME_BUILDS)}, then: pip install {desktop.runtime_build()}"
    return Finding("ONNX Runtime", f"{fault}. Run: {mend}", ok=False)


def _device() -> Finding:
    from touchline.runtime.sessions import CPU, DEVICE_NAMES, accelerator, fallbacks

    if (provider := accelerator()) != CPU:
        return Finding("Device", f"{DEVICE_NAMES[provider]}, checked against the CPU")
    if not fallbacks:
        return Finding("Device", f"CPU, {os.cpu_count()} threads")
    mend = "Update the graphics driver"
    if "CUDA" in fallbacks[0].text:
        mend += (
            f' to {desktop.OLDEST_NVIDIA_DRIVER} or newer, and run: pip install "onnxruntime-gpu[cuda,cudnn]"'
        )
    return Finding("Device", f"{fallbacks[0]}. {mend}", ok=False)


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
            f"none in {cache_folder()}; only searching pictures and some trained weights need one",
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
