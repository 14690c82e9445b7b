"""Reads the number in a crop of a shirt: a small network, a head on the OCR model, and OCR itself vote."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from touchline.perception.ocr import RECOGNISER, bundled, shared_ocr, tensor
from touchline.runtime.sessions import VisionSession
from touchline_resources import PLAYERS

MODEL_FILE = "shirts.onnx"
SIDE, NO_NUMBER = 32, 100
_LINE = 64, 48
_OCR_TRUST = 10.0
"""How many times likelier a number becomes when OCR is sure of it."""
_WIDENING = 1.35  # Shirt digits are narrower than print, and OCR drops one of a close pair.


def squared(crops: Sequence[np.ndarray]) -> np.ndarray:
    """The network's input."""
    sized = [
        cv2.resize(crop, (SIDE, SIDE), interpolation=cv2.INTER_AREA if len(crop) > SIDE else cv2.INTER_CUBIC)
        for crop in crops
    ]
    return np.ascontiguousarray(np.stack(sized).transpose(0, 3, 1, 2), np.float32) / 255


def lettering(crops: Sequence[np.ndarray]) -> np.ndarray:
    """What the OCR model makes of each crop, before it picks characters."""
    lines = (tensor(cv2.resize(crop, _LINE, interpolation=cv2.INTER_CUBIC))[None] for crop in crops)
    return np.array([_headless_ocr().run(None, {"x": line})[0].ravel() for line in lines])


def read_numbers(crops: Sequence[np.ndarray], folder: Path = PLAYERS) -> list[tuple[int | None, float]]:
    """For each RGB crop, the number (None if it holds none) and its probability."""
    if not crops:
        return []
    odds = np.exp(_network(folder).run(None, {"crops": squared(crops), "lettering": lettering(crops)})[0])
    widened = [cv2.resize(crop, None, fx=_WIDENING, fy=1) for crop in crops]
    for row, text in zip(odds, shared_ocr().read(widened, "0123456789"), strict=True):
        number = int(text.text) if 0 < len(text.text) <= 2 else NO_NUMBER
        row[number] *= _OCR_TRUST ** (text.confidence**2 if text.text else 1)
    odds /= odds.sum(1, keepdims=True)
    best = odds.argmax(1).tolist()
    return [(None if n in (0, NO_NUMBER) else n, float(row[n])) for n, row in zip(best, odds, strict=True)]


@cache
def _network(folder: Path) -> VisionSession:
    return VisionSession(folder / MODEL_FILE, threads=1)


@cache
def _headless_ocr() -> VisionSession:
    import onnx

    model = onnx.load(bundled(RECOGNISER))
    last = max(index for index, node in enumerate(model.graph.node) if node.op_type == "MatMul")
    hidden = onnx.helper.make_empty_tensor_value_info(model.graph.node[last].input[0])
    del model.graph.node[last:], model.graph.output[:]
    model.graph.output.append(hidden)
    return VisionSession(model.SerializeToString())
