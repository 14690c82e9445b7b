"""Soccer commentary that says only what it knows."""

import os
from importlib import import_module
from typing import Any

# ONNX Runtime reads this as it loads, and has no later switch. Child processes inherit both.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
if os.environ.get("TOUCHLINE_DEVICE") == "cpu":
    os.environ["CUDA_VISIBLE_DEVICES"] = "-1"  # For torch, and all that is built on it.

# Loaded on first use, so that the window and `--help` start without the models' libraries.
_HOMES = {
    "Analyser": "analysis",
    "Library": "library",
    "Notice": "notices",
    "Request": "importing.loading",
    "TouchlineError": "errors",
    "ask": "statistics.ask",
    "export": "exporting",
    "export_playlist": "exporting",
    "load": "importing.loading",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
