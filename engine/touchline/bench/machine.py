"""What a benchmark ran on."""

import os
import platform
import re
from contextlib import suppress
from importlib import metadata
from pathlib import Path

_PACKAGES = ("touchline", "av", "onnxruntime", "onnxruntime-gpu", "torch", "opencv-python-headless")


def describe_machine() -> dict[str, object]:
    processor = platform.processor() or platform.machine()
    with suppress(OSError):
        named = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text("utf-8"))
        processor = named[1] if named else processor
    return {
        "processor": processor,
        "cores": len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count(),
        "system": platform.system(),
        "python": platform.python_version(),
        "versions": {
            name: found.version for name in _PACKAGES for found in metadata.distributions(name=name)
        },
    }
