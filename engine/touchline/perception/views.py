"""The kind of camera shot that a picture is, from a network small enough for every second of a match."""

from functools import cache

import cv2
import numpy as np

import touchline_resources
from touchline.match.broadcast import VIEWS, View
from touchline.runtime.sessions import VisionSession

SIZE = (256, 144)
MODEL_FILE = "views.onnx"
_BLANK_SPREAD = 3.0


def view_of(picture: np.ndarray) -> View:
    """For upright RGB bytes of any size."""
    return VIEWS[int(view_chances(picture).argmax())]


def view_chances(picture: np.ndarray) -> np.ndarray:
    """One for each of `VIEWS`."""
    pixels = cv2.resize(picture, SIZE, interpolation=cv2.INTER_AREA)
    if cv2.meanStdDev(pixels)[1].max() < _BLANK_SPREAD:
        return np.array([view == "off_field" for view in VIEWS], np.float32)
    return _session().run(None, {"pixels": pixels[None]})[0][0]


@cache
def _session() -> VisionSession:
    return VisionSession(touchline_resources.FOLDER / "views" / MODEL_FILE, threads=1)
