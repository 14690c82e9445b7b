"""Smooth shapes and text on RGB pictures, at fractional pixel positions."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

Colour = tuple[int, ...]
WHITE: Colour = (245, 245, 242)
INK: Colour = (20, 24, 34)
_SHIFT, _UNIT = 4, 16
_FONT = cv2.FONT_HERSHEY_DUPLEX


def rgb(code: str) -> Colour:
    return tuple(bytes.fromhex(code.removeprefix("#")))


def contrasting(colour: Colour) -> Colour:
    return INK if np.dot(colour, (0.3, 0.59, 0.11)) > 150 else WHITE


def _fixed(points: ArrayLike) -> np.ndarray:
    return (np.asarray(points) * _UNIT).astype(np.int32)


def strokes(picture: np.ndarray, lines: ArrayLike, colour: Colour, width: float) -> None:
    """Several lines, each through the same number of points."""
    cv2.polylines(picture, list(_fixed(lines)), False, colour, max(round(width), 1), cv2.LINE_AA, _SHIFT)


def patch(picture: np.ndarray, corners: ArrayLike, colour: Colour) -> None:
    cv2.fillConvexPoly(picture, _fixed(corners), colour, cv2.LINE_AA, _SHIFT)


def disc(picture: np.ndarray, x: float, y: float, radius: float, colour: Colour, squash: float = 1) -> None:
    centre, axes = (int(x * _UNIT), int(y * _UNIT)), (int(radius * _UNIT), int(radius * squash * _UNIT))
    cv2.ellipse(picture, centre, axes, 0, 0, 360, colour, -1, cv2.LINE_AA, _SHIFT)


def label(picture: np.ndarray, text: str, x: float, y: float, height: float, colour: Colour) -> None:
    """Text centred on a point, with capitals about `height` pixels tall."""
    weight = max(round(height / 7), 1)
    scale = height / 21
    width = cv2.getTextSize(text, _FONT, scale, weight)[0][0]
    corner = round(x - width / 2), round(y + height / 2)
    cv2.putText(picture, text, corner, _FONT, scale, colour, weight, cv2.LINE_AA)
