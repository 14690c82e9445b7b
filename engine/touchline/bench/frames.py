"""Decoding and encoding alone, beside decord and batched fp32 torch on the very same frames."""

import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from touchline.bench.match import anchor_times
from touchline.bench.processes import run_function
from touchline.errors import TouchlineError

_STOCK = "touchline.training.stock"


def measure(video: str, minutes: float, anchors: int = 24) -> dict[str, Any]:
    if not find_spec("decord"):
        raise TouchlineError(
            'this part needs the bench extra: pip install -e ".[bench]" in the Touchline folder'
        )
    with tempfile.TemporaryDirectory() as scratch:
        files = Path(scratch, "ours.npy"), Path(scratch, "stock.npy")
        ours = run_function(
            __name__, "time_ours", video=video, anchors=anchor_times(minutes, anchors), vectors=files[0]
        )
        seconds, times = ours.result
        stock = run_function(_STOCK, "time_decord_and_torch", video=video, times=times, vectors=files[1])
        found, expected = map(np.load, files)
    cosines = (found * expected).sum(axis=1) / np.linalg.norm(expected, axis=1)
    return {
        "frames": len(times),
        "touchline": {"seconds": seconds, "peak_mb": ours.peak_mb},
        "decord_and_torch": {**stock.result, "peak_mb": stock.peak_mb},
        "times_faster": sum(stock.result.values()) / seconds,
        "least_cosine": float(cosines.min()),
        "mean_cosine": float(cosines.mean()),
    }


def shortcuts(video: str, minutes: float, anchors: int = 10) -> Any:
    return run_function(_STOCK, "shortcut_costs", video=video, anchors=anchor_times(minutes, anchors)).result


def time_ours(video: str, anchors: list[int], vectors: str) -> tuple[float, list[int]]:
    """The path of an analysis, with its choice of frames and its storing. Loading the model is left out."""
    from touchline.library import Library
    from touchline.match.match import Match
    from touchline.perception.clips import encode_clips, stored_clips
    from touchline.perception.encoder import FrameEncoder
    from touchline.progress import silent
    from touchline.video.probe import probe

    encoder, match = FrameEncoder(), Match(videos=(probe(Path(video)).part,))
    with Library(Path(vectors).with_suffix(".db")) as library:
        started = time.perf_counter()
        encode_clips(library, match, anchors, encoder.name, lambda: encoder, silent)
        seconds = time.perf_counter() - started
        frames = {
            anchor + int(offset): vector
            for anchor, clip in stored_clips(library, match, anchors, encoder.name).items()
            for offset, vector in zip(clip.offsets_ms, clip.features, strict=True)
        }
    times = sorted(frames)
    np.save(vectors, np.stack([frames[ms] for ms in times]))
    return seconds, times
