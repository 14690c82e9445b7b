"""Finding and reading text, with the PP-OCR models that the RapidOCR package holds. Nothing is downloaded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np

from touchline.errors import ModelError
from touchline.runtime.sessions import VisionSession

_DETECTOR, RECOGNISER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
_LINE_HEIGHT, _STEP, _WIDEST_LINE = 48, 8, 1600
_GRID = 32
_TEXT_PIXEL, _TEXT_BOX, _UNCLIP = 0.3, 0.5, 1.6
LATIN = "latin"
"""As an alphabet: Latin letters with their accents, digits and punctuation."""
FIGURES = "0123456789:.+- "
"""As an alphabet: clocks and scores. Whatever looks like a zero is one."""
_ZEROS = "OoØøО〇"


@dataclass(frozen=True, slots=True)
class Box:
    """Pixels; `right` and `bottom` lie just outside."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def crop(self, picture: np.ndarray) -> np.ndarray:
        return picture[max(self.top, 0) : max(self.bottom, 0), max(self.left, 0) : max(self.right, 0)]

    def grown(self, across: int, down: int) -> "Box":
        return Box(
            max(self.left - across, 0), max(self.top - down, 0), self.right + across, self.bottom + down
        )

    def moved(self, across: int, down: int) -> "Box":
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def joined(self, other: "Box") -> "Box":
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Box(left, top, max(self.right, other.right), max(self.bottom, other.bottom))


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    confidences: tuple[float, ...] = ()
    """For each character."""
    centres: tuple[float, ...] = ()
    """For each character, in pixels from the crop's left edge."""

    @property
    def confidence(self) -> float:
        """That of the weakest character, spaces aside; 0 for no text."""
        return min((p for c, p in zip(self.text, self.confidences, strict=True) if c != " "), default=0.0)


class Ocr:
    """Pictures are RGB bytes. Each model is loaded when it is first needed."""

    def __init__(self) -> None:
        self.pixels_searched = 0
        self.crops_read = 0

    def find(self, picture: np.ndarray, scale: float = 1.0) -> list[Box]:
        """Upright boxes around lines of text. The cost follows the area after scaling."""
        height, width = picture.shape[:2]
        size = [max(_GRID, round(side * scale / _GRID) * _GRID) for side in (width, height)]
        self.pixels_searched += size[0] * size[1]
        likely = self._detector.run(None, {"x": tensor(_resized(picture, *size))[None]})[0][0, 0]
        marked = cv2.dilate((likely > _TEXT_PIXEL).astype(np.uint8), np.ones((2, 2), np.uint8))
        across, down = width / size[0], height / size[1]
        boxes = []
        for x, y, w, h in _cores(marked, likely):
            margin = _UNCLIP * w * h / (2 * (w + h))  # The model marks a shrunken core of each line.
            left, top = max(0, round((x - margin) * across)), max(0, round((y - margin) * down))
            right, bottom = round((x + w + margin) * across), round((y + h + margin) * down)
            boxes.append(Box(left, top, min(width, right), min(height, bottom)))
        return boxes

    def read(self, crops: Sequence[np.ndarray], alphabet: str = LATIN) -> list[Text]:
        """One line of text from each crop, using only the characters given. The cost follows width ÷ height.

        Confidences are not rescaled to the alphabet, so a letter forced to be a digit scores low.
        """
        columns, characters = self._columns(alphabet)
        texts = []
        for crop in crops:
            if not crop.size:
                texts.append(Text(""))
                continue
            self.crops_read += 1
            width = min(max(round(_LINE_HEIGHT * crop.shape[1] / crop.shape[0]), _STEP), _WIDEST_LINE)
            line = np.zeros((1, 3, _LINE_HEIGHT, max(-(-width // _STEP) * _STEP, _LINE_HEIGHT)), np.float32)
            line[0, :, :, :width] = tensor(_resized(crop, width, _LINE_HEIGHT))
            steps = self._recogniser.run(None, {"x": line})[0][0]
            if alphabet == FIGURES:
                steps[:, columns[characters.index("0")]] += steps[:, self._columns(_ZEROS)[0][1:]].sum(axis=1)
            steps = steps[:, columns]
            texts.append(_collapse(steps, characters, crop.shape[1] / width * line.shape[3] / len(steps)))
        return texts

    @cached_property
    def _detector(self) -> VisionSession:
        return VisionSession(bundled(_DETECTOR))

    @cached_property
    def _recogniser(self) -> VisionSession:
        return VisionSession(bundled(RECOGNISER))

    @cached_property
    def _alphabets(self) -> dict[str, tuple[list[int], list[str]]]:
        return {}

    def _columns(self, alphabet: str) -> tuple[list[int], list[str]]:
        """The model's outputs for the blank and for each allowed character."""
        if alphabet not in self._alphabets:
            known = ["", *self._recogniser.get_modelmeta().custom_metadata_map["character"].split("\n")]
            known = [*(known if known[-1] else known[:-1]), " "]
            columns = [
                column
                for column, character in enumerate(known)
                if (character < "\u0250" or character in "–’" if alphabet == LATIN else character in alphabet)
            ]
            self._alphabets[alphabet] = columns, [known[column] for column in columns]
        return self._alphabets[alphabet]


@cache
def shared_ocr() -> Ocr:
    """The process's one reader, so that its models are in memory once."""
    return Ocr()


def bundled(name: str) -> Path:
    package = find_spec("rapidocr")  # Importing it would take a second, and only its files are needed.
    if package is None or package.origin is None:
        raise ModelError("rapidocr is not installed, so text in pictures cannot be read")
    return Path(package.origin).parent / "models" / name


def _cores(marked: np.ndarray, likely: np.ndarray) -> Iterator[tuple[int, int, int, int]]:
    """Left, top, width and height. Where a level line runs into a slanting one, it is also given alone."""
    _, labels, blobs, _ = cv2.connectedComponentsWithStats(marked)
    for label, (x, y, w, h, area) in enumerate(blobs.tolist()[1:], 1):
        blob = labels[y : y + h, x : x + w] == label
        if min(w, h) < 3 or likely[y : y + h, x : x + w][blob].mean() < _TEXT_BOX:
            continue
        yield x, y, w, h
        thickness = area // w
        if 2 * thickness < h and w > 12 * thickness:
            bar = np.ones((max(thickness * 2 // 3, 3), 12 * max(thickness, 3)), np.uint8)
            level = cv2.morphologyEx(blob.astype(np.uint8), cv2.MORPH_OPEN, bar, borderValue=0)
            for left, top, wide, high, _ in cv2.connectedComponentsWithStats(level)[2].tolist()[1:]:
                yield x + left, y + top, wide, high


def _resized(picture: np.ndarray, width: int, height: int) -> np.ndarray:
    shrinks = height < picture.shape[0]
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_CUBIC)


def tensor(picture: np.ndarray) -> np.ndarray:
    """The models take BGR planes from -1 to 1."""
    return picture[:, :, ::-1].transpose(2, 0, 1).astype(np.float32) / 127.5 - 1


def _collapse(steps: np.ndarray, characters: list[str], pixels_per_step: float) -> Text:
    """Greedy CTC decoding: repeats merge, and blanks part them."""
    best = steps.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1)).tolist()
    runs = [(a, b) for a, b in zip(starts, [*starts[1:], len(best)], strict=True) if best[a]]
    return Text(
        "".join(characters[best[start]] for start, _ in runs),
        tuple(float(steps[start:end, best[start]].max()) for start, end in runs),
        tuple((start + end) / 2 * pixels_per_step for start, end in runs),
    )
