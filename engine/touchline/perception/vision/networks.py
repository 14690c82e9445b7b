"""The two networks, each of which turns a picture into maps a quarter of its size."""

import os
from functools import cache
from pathlib import Path

import cv2
import numpy as np

import touchline_resources
from touchline.runtime.sessions import VisionSession

STRIDE = 4


def maps_of(name: str, pixels: np.ndarray) -> np.ndarray:
    return _session(name).run(None, {"pixels": pixels[None]})[0][0]


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.maximum(logits, -30)))


def resized(picture: np.ndarray, width: int, height: int) -> np.ndarray:
    """Halving first is as smooth as averaging areas, and several times quicker."""
    while picture.shape[1] >= 2 * width and picture.shape[0] >= 2 * height:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, (width, height))


@cache
def _session(name: str) -> VisionSession:
    """One thread each, since frames are read side by side."""
    folder = Path(os.environ.get("TOUCHLINE_VISION_WEIGHTS") or touchline_resources.FOLDER / "vision")
    return VisionSession(folder / f"{name}.onnx", threads=1)
