"""The best stock libraries on the frames that Touchline chooses, and what each of its shortcuts costs."""

import time
from pathlib import Path

import cv2
import numpy as np
import torch

from touchline.match.clock import SECOND
from touchline.perception.encoder import FrameEncoder
from touchline.perception.scenes import scene_facts
from touchline.runtime.cache import DEFAULT_ENCODER
from touchline.runtime.clip import Clip
from touchline.torch_jobs.backbones import ImageBackbone
from touchline.video.frames import FrameSource
from touchline.video.reader import upright_pixels
from touchline.video.windows import WINDOW_MS, sample_windows

_BATCH = 8


@torch.inference_mode()
def time_decord_and_torch(video: str, times: list[int], vectors: str) -> dict[str, float]:
    """Opening the file and loading the model are left out. Writes each frame's vector to `vectors`."""
    import decord

    encoder = ImageBackbone(DEFAULT_ENCODER)
    reader, side = decord.VideoReader(video), (encoder.size, encoder.size)
    indices = [round(ms * reader.get_avg_fps() / SECOND) for ms in times]
    started = time.perf_counter()
    pictures = [cv2.resize(reader[index].asnumpy(), side, interpolation=cv2.INTER_AREA) for index in indices]
    decoded = time.perf_counter()
    del reader  # Its threads read ahead, which would slow torch unfairly.
    resumed = time.perf_counter()
    found = [encoder(batch) for batch in torch.from_numpy(np.stack(pictures)).split(_BATCH)]
    spent = {"decoding": decoded - started, "encoding": time.perf_counter() - resumed}
    np.save(vectors, torch.cat(found).numpy())
    return spent


@torch.inference_mode()
def shortcut_costs(video: str, anchors: list[int]) -> dict[str, dict[str, float]]:
    """Each way of reading a window, against fp32 torch on all of its frames at 2 a second."""
    ours, reference = FrameEncoder(), ImageBackbone(DEFAULT_ENCODER)

    def exact(pictures: list[np.ndarray]) -> np.ndarray:
        return torch.nn.functional.normalize(reference(torch.from_numpy(np.stack(pictures)))).numpy()

    rows: dict[str, list[tuple[float, float, bool]]] = {}
    source = FrameSource(Path(video))
    for window in sample_windows(Path(video), anchors, ours.size):
        offsets = np.arange(-WINDOW_MS // 2, WINDOW_MS // 2, SECOND // 2)
        frames = (source.at(window.anchor_ms + offset).frame for offset in offsets.tolist())
        dense = [upright_pixels(frame, ours.size, ours.size) for frame in frames]
        chosen = [frame.pixels for frame in window.frames]
        chosen_offsets = np.array([frame.ms - window.anchor_ms for frame in window.frames])
        truth = Clip(offsets, exact(dense))
        ways = {
            "int8 alone": Clip(offsets, ours.encode(dense)),
            "frame choice alone": Clip(chosen_offsets, exact(chosen)),
            "both, as shipped": Clip(chosen_offsets, ours.encode(chosen)),
        }
        for name, clip in ways.items():
            rows.setdefault(name, []).append(_closeness(clip, truth))
    source.close()
    figures = (
        "cosine of the window's mean",
        "cosine of each frame to its nearest",
        "share with the same scene facts",
    )
    return {
        name: dict(zip(figures, np.mean(found, axis=0).round(3).tolist(), strict=True))
        for name, found in rows.items()
    }


def _closeness(clip: Clip, truth: Clip) -> tuple[float, float, bool]:
    found, expected = clip.features.mean(axis=0), truth.features.mean(axis=0)
    return (
        float(found @ expected / np.linalg.norm(found) / np.linalg.norm(expected)),
        float((truth.features @ clip.features.T).max(axis=1).mean()),
        scene_facts(clip, DEFAULT_ENCODER) == scene_facts(truth, DEFAULT_ENCODER),
    )
