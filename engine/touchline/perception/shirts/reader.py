"""Finds shirt numbers, shirt names and name graphics: detection on a small copy, reading at full size."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from touchline.match.players import Colour, Sighting
from touchline.match.scoreboard.readings import Region
from touchline.perception.ocr import Box, shared_ocr
from touchline.perception.shirts.numbers import read_numbers

_SEARCH_HEIGHTS = 288, 400, 192
"""The detector finds different numbers at each size, so the frames of a close-up take turns."""
LEAST_CONFIDENCE = 0.8
_LEAST_HEIGHT = 0.04
_MOST_NUMBERS, _MOST_GRAPHICS = 4, 2
_TOP_STRIP, _LOWER_THIRD = 0.13, 0.66
_SAME_CLOTH = 45
"""RGB distance within which two pixels pass for one shirt."""
_LEAST_CLOTH = 0.3
_CROP_HEIGHT = 112
_BARE_CROP = 100


def shirt_numbers(picture: np.ndarray) -> list[int]:
    """The numbers on shirts in an RGB picture, largest first. A tiny picture is taken for a number's crop."""
    if max(picture.shape[:2]) <= _BARE_CROP:
        return [number for number, _ in read_numbers([picture]) if number]
    boxes = [box for height in _SEARCH_HEIGHTS for box in _text_boxes(picture, (), height)]
    return list(dict.fromkeys(number for _, number, _, _ in _numbers(picture, boxes, 3 * _MOST_NUMBERS)))


def read_shirts(picture: np.ndarray, ignored: Sequence[Region] = (), turn: int = 0) -> list[Sighting]:
    """`ignored` holds the scoreboard. `turn` counts an event's frames; names are read in the first two."""
    boxes, words = _text_boxes(picture, ignored, _SEARCH_HEIGHTS[turn % len(_SEARCH_HEIGHTS)]), turn < 2
    height, width = picture.shape[:2]
    seen = []
    for box, number, confidence, colour in _numbers(picture, boxes, _MOST_NUMBERS):
        place = box.height / height, (box.left + box.right) / 2 / width
        crop = thumbnail(picture, box.grown(box.height, box.height))
        seen.append(Sighting("number", str(number), confidence, *place, colour, crop))
        if words and len(seen) <= 2:
            seen += [
                Sighting("shirt_name", *read, *place, colour, crop) for read in _shirt_name(picture, box)
            ]
    if words:
        lines = [box for box in boxes if _like_a_graphic(box, height)]
        lines = sorted(lines, key=lambda box: -box.height)[:_MOST_GRAPHICS]
        for box, text in zip(lines, shared_ocr().read([box.crop(picture) for box in lines]), strict=True):
            if text.confidence > 0.5:
                crop = thumbnail(picture, box.grown(4, 4))
                seen.append(
                    Sighting("graphic", text.text, text.confidence, box.height / height, 0.5, None, crop)
                )
    return seen


def thumbnail(picture: np.ndarray, box: Box) -> bytes:
    crop = box.crop(picture)
    scale = min(1, _CROP_HEIGHT / crop.shape[0], 3 * _CROP_HEIGHT / crop.shape[1])
    small = cv2.resize(crop, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


def _text_boxes(picture: np.ndarray, ignored: Sequence[Region], search_height: int) -> list[Box]:
    height, width = picture.shape[:2]

    def overlay(box: Box) -> bool:
        x, y = (box.left + box.right) / 2 / width, (box.top + box.bottom) / 2 / height
        on_board = any(left <= x <= right and top <= y <= bottom for left, top, right, bottom in ignored)
        return on_board or (y < _TOP_STRIP and box.height < 0.1 * height)

    scale = min(search_height / height, 2 * search_height / width, 2)
    return [box for box in shared_ocr().find(picture, scale) if not overlay(box)]


def _numbers(picture: np.ndarray, boxes: list[Box], most: int) -> Iterator[tuple[Box, int, float, Colour]]:
    """Largest first."""
    shaped = [
        box
        for box in sorted(boxes, key=lambda box: -box.height)
        if box.height >= _LEAST_HEIGHT * len(picture) and 0.3 < box.width / box.height < 1.7
        and not any(_beside(box, other) for other in boxes)
    ]  # fmt: skip
    worn = [(box, colour) for box in shaped if (colour := _shirt_colour(picture, box))][:most]
    readings = read_numbers([box.crop(picture) for box, _ in worn])
    for (box, colour), (number, confidence) in zip(worn, readings, strict=True):
        if number and confidence >= LEAST_CONFIDENCE:
            yield box, number, confidence, colour


def _beside(box: Box, other: Box) -> bool:
    """Whether it goes on a line of text, as the figures of an advert or a graphic do."""
    gap = max(other.left - box.right, box.left - other.right)
    level = abs(other.top + other.bottom - box.top - box.bottom) < 0.7 * box.height
    line = other.width > 1.5 * max(other.height, box.width) and 2 * other.height > box.height
    return level and line and gap < 1.2 * box.height


def _shirt_colour(picture: np.ndarray, box: Box) -> Colour | None:
    """None if no one colour surrounds it, it runs on like a hoarding's, or the frame cuts the number."""
    if box.left <= 0 or box.top <= 0 or box.right >= picture.shape[1]:
        return None
    around = cv2.resize(
        box.grown(box.height // 8, box.height // 5).crop(picture), (16, 16), interpolation=cv2.INTER_NEAREST
    )
    rim = np.ones((16, 16), bool)
    rim[3:-3, 3:-3] = False
    pixels = around[rim].astype(np.float32)
    near = np.linalg.norm(pixels[:, None] - pixels, axis=2) < _SAME_CLOTH
    cloth = near[near.sum(1).argmax()]
    if cloth.mean() < _LEAST_CLOTH:
        return None
    colour = pixels[cloth].mean(0)
    rows = picture[box.top : box.bottom : max(1, box.height // 8)]
    sides = (
        rows[:, max(0, box.left - 4 * box.height) : box.left : 2],
        rows[:, box.right : box.right + 4 * box.height : 2],
    )
    runs = [
        (np.linalg.norm(side - colour, axis=2) < _SAME_CLOTH).mean()
        for side in sides
        if side.shape[1] > box.height
    ]
    red, green, blue = colour.round().astype(int).tolist()
    return None if max(runs, default=0) > 0.8 else (red, green, blue)


def _shirt_name(picture: np.ndarray, number: Box) -> Iterator[tuple[str, float]]:
    """The line of letters just above a number."""
    centre, size = (number.left + number.right) // 2, number.height
    above = Box(centre - size, number.top - size * 3 // 4, centre + size, number.top + size // 4).crop(
        picture
    )
    if size < 24 or min(above.shape[:2]) < 8:
        return
    ocr = shared_ocr()
    lines = [box for box in ocr.find(above, 80 / size) if box.width > 1.5 * box.height]
    for text in ocr.read([box.crop(above) for box in lines[:1]]):
        if sum(character.isalpha() for character in text.text) > 2:
            yield text.text, float(np.mean(text.confidences))


def _like_a_graphic(box: Box, height: int) -> bool:
    return (
        box.top > _LOWER_THIRD * height
        and 0.025 < box.height / height < 0.11
        and 2 < box.width / box.height < 16
    )
