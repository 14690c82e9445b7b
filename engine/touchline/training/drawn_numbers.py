"""Shirt numbers drawn in invented typefaces, so that the reader learns every digit and no one club's kit."""

import cv2
import numpy as np

# Strokes on a 10 by 10 grid, as digit pairs (x, y); each digit has several forms.
_STROKES = (
    ("09 00 90 99 09 00",), ("50 59", "12 60 69", "20 60 69", "11 50 59|19 99"),
    ("02 00 90 94 08 09 99", "02 00 90 94 05 09 99"),
    ("01 00 90 94 44|44 94 99 09 08", "00 90 44|44 94 99 09 08"),
    ("79 70|70 06|06 96", "40 06|06 96|73 79", "00 06 96|70 79"), ("90 00|00 04|04 94 99 09 07",),
    ("91 90 00 09 99 94 04", "70 05 09 99 94 14"), ("00 90|90 39", "02 00|00 90|90 55 49"),
    ("54 04 00 90 94 54|54 04 09 99 94 54",), ("08 09 99 90 00 05 95", "29 94 90 00 05 85"),
)  # fmt: skip
_SIDE = 64


def drawn_number(number: int | None, random: np.random.Generator) -> np.ndarray:
    """An RGB crop; for None, letters or shapes that are no number."""
    mask = np.zeros((_SIDE, _SIDE), np.uint8)
    if number is None:
        _clutter(mask, random)
    elif random.random() < 0.25:
        _typeset(mask, str(number), random)
    else:
        _stroke(mask, str(number), random)
    shirt, ink = random.uniform(0, 255, (2, 3))
    while abs(ink.mean() - shirt.mean()) < 35:
        shirt, ink = random.uniform(0, 255, (2, 3)) * 0.5 + random.uniform(0, 127, (2, 1))
    ground = np.tile(shirt, (_SIDE, _SIDE, 1))
    if random.random() < 0.25:
        ground[:, (np.arange(_SIDE) + random.integers(30)) // random.integers(10, 30) % 2 == 0] += (
            random.normal(0, 35, 3)
        )
    if random.random() < 0.3:
        ground[:, : random.integers(8)] = (70, 120, 50)
    if random.random() < 0.15:
        mask[:] = cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    cover = mask[..., None] / 255
    size = round(12 * 3.5 ** random.random())
    picture = cv2.resize(ground * (1 - cover) + ink * cover, (size, size), interpolation=cv2.INTER_AREA)
    picture = cv2.GaussianBlur(picture + random.normal(0, 6, picture.shape), (0, 0), random.uniform(0.3, 0.9))
    return picture.clip(0, 255).astype(np.uint8)


def _stroke(mask: np.ndarray, digits: str, random: np.random.Generator) -> None:
    thickness, rounding, passes = int(random.integers(2, 10)), random.uniform(0.1, 0.3), random.integers(3)
    height = random.uniform(36, 48)
    width = random.uniform(20, 36) if len(digits) == 1 else random.uniform(20, 25) - 0.7 * thickness
    widths = [width * (0.6 if digit == "1" else 1) for digit in digits]
    gap = thickness + random.uniform(1.5, 5)
    left = (_SIDE - sum(widths) - gap * (len(digits) - 1)) / 2
    for digit, across in zip(digits, widths, strict=True):
        for stroke in str(random.choice(_STROKES[int(digit)])).split("|"):
            points = np.array([[int(x), int(y)] for x, y in map(tuple, stroke.split())], float)
            for _ in range(passes):
                a, b = points[:-1], points[1:]
                cut = np.stack([a + rounding * (b - a), b - rounding * (b - a)], 1).reshape(-1, 2)
                points = np.concatenate([cut, cut[:1]] if digit == "0" else [points[:1], cut, points[-1:]])
            placed = points / 9 * (across, height) + (left, (_SIDE - height) / 2)
            cv2.polylines(mask, [placed.round().astype(np.int32)], False, 255, thickness, cv2.LINE_AA)
        left += across + gap


def _typeset(mask: np.ndarray, text: str, random: np.random.Generator) -> None:
    canvas = np.zeros((120, 320), np.uint8)
    cv2.putText(canvas, text, (15, 90), cv2.FONT_HERSHEY_SIMPLEX, 2.5, 255, int(random.integers(1, 8)))
    x, y, w, h = cv2.boundingRect(canvas)
    across = min(int(random.integers(44, 56)), round(w / h * 62))
    left = (_SIDE - across) // 2
    mask[7:57, left : left + across] = cv2.resize(canvas[y : y + h, x : x + w], (across, 50))


def _clutter(mask: np.ndarray, random: np.random.Generator) -> None:
    if random.random() < 0.5:
        _typeset(
            mask, "".join(random.choice(list("ACEFHKMNPRUVWXYaehkmnrtuwx"), random.integers(1, 4))), random
        )
        return
    for _ in range(random.integers(4)):
        centre, axes = random.integers(0, _SIDE, 2).tolist(), random.integers(3, 30, 2).tolist()
        cv2.ellipse(mask, centre, axes, random.uniform(0, 180), 0, 360, 255, -1)
