"""One frame of an export. Graphics are blended in YUV, and only where they lie."""

from typing import Any

import av
import numpy as np
from PIL import Image

from touchline.video.look import Colour

_BLACK = 16, 128, 128
_SHRINKS = 1, 2, 2


class Sprite:
    """A picture with transparency, prepared once for blending into many frames."""

    def __init__(self, image: Image.Image, corner: tuple[int, int], colour: Colour) -> None:
        left, top, right, bottom = image.getchannel("A").getbbox() or (0, 0, 2, 2)
        left, top = left - (corner[0] + left) % 2, top - (corner[1] + top) % 2
        box = left, top, right + (right - left) % 2, bottom + (bottom - top) % 2
        self.left, self.top = corner[0] + left, corner[1] + top
        red, green, blue, alpha = np.moveaxis(np.asarray(image.crop(box), np.float32) / 255, 2, 0)
        kr, kb = colour.red_and_blue
        luma = kr * red + (1 - kr - kb) * green + kb * blue
        signals = 219 * luma, 112 * (blue - luma) / (1 - kb), 112 * (red - luma) / (1 - kr)
        self.layers = []
        for black, signal, shrink in zip(_BLACK, signals, _SHRINKS, strict=True):
            kept = np.rint(256 * _shrunk(1 - alpha, shrink)).astype(np.uint16)
            added = _shrunk((black + signal * colour.white) * alpha, shrink)
            self.layers.append((kept, (256 * added + 128).astype(np.uint16)))


def _shrunk(plane: np.ndarray, shrink: int) -> np.ndarray:
    return (
        plane
        if shrink == 1
        else (plane[::2, ::2] + plane[1::2, ::2] + plane[::2, 1::2] + plane[1::2, 1::2]) / 4
    )


def _planes(frame: Any) -> list[np.ndarray]:
    return [np.frombuffer(p, np.uint8).reshape(-1, p.line_size)[: p.height, : p.width] for p in frame.planes]


def _overlap(
    plane: np.ndarray, laid: np.ndarray, left: int, top: int
) -> tuple[np.ndarray, tuple[slice, slice]]:
    """The part of the plane that something laid at this corner covers, and the part of it that does so."""
    y, x = max(-top, 0), max(-left, 0)
    rows, columns = laid[y:, x:].shape
    region = plane[max(top, 0) :, max(left, 0) :][:rows, :columns]
    return region, np.s_[y : y + region.shape[0], x : x + region.shape[1]]


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.frame = av.VideoFrame(width, height, "yuv420p")
        self._planes = _planes(self.frame)
        for plane, black in zip(self._planes, _BLACK, strict=True):
            plane[:] = black

    def show(self, picture: av.VideoFrame, left: int, top: int) -> None:
        for plane, source, shrink in zip(self._planes, _planes(picture), _SHRINKS, strict=True):
            region, inside = _overlap(plane, source, left // shrink, top // shrink)
            region[:] = source[inside]

    def show_zoomed(self, picture: av.VideoFrame, zoom: float, left: float, top: float) -> None:
        """The corner may lie between pixels, so that a slow pan does not judder."""
        import cv2

        for plane, source, shrink in zip(self._planes, _planes(picture), _SHRINKS, strict=True):
            x, y = (edge / shrink + (zoom - 1) / 2 for edge in (left, top))
            matrix = np.array([[zoom, 0, x], [0, zoom, y]])
            plane[:] = cv2.warpAffine(source, matrix, plane.shape[::-1], borderMode=cv2.BORDER_REPLICATE)

    def blend(self, sprite: Sprite) -> None:
        for plane, (kept, added), shrink in zip(self._planes, sprite.layers, _SHRINKS, strict=True):
            region, inside = _overlap(plane, kept, sprite.left // shrink, sprite.top // shrink)
            region[:] = (region * kept[inside] + added[inside]) >> 8

    def fade(self, brightness: float) -> None:
        if brightness < 1:
            kept = np.uint16(256 * max(brightness, 0))
            for plane, black in zip(self._planes, _BLACK, strict=True):
                plane[:] = (plane * kept + (256 - kept) * black) >> 8
