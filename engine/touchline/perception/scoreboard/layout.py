"""Where a scoreboard keeps its clock and score, and reading just those places."""

import re
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from touchline.match.match import Score
from touchline.match.scoreboard.readings import Reading
from touchline.perception.ocr import FIGURES, Box, Text, shared_ocr

LEAST_CONFIDENCE = 0.6
_CLOCK = re.compile(r"(?:(\d{1,3})\+|\+)?(\d{1,3})[:.]?([0-5]\d)")
_LATEST_MINUTE = 140
_MOST_GOALS = 29


@dataclass(frozen=True)
class Layout:
    clock: Box | None = None
    goals: tuple[Box, ...] = ()
    """One box that holds the whole score, or one for each team."""
    names: tuple[Box, ...] = ()
    codes: tuple[str, str] | None = None
    counter: Box | None = None
    """The second clock that runs in added time."""

    @property
    def complete(self) -> bool:
        return bool(self.clock and self.goals)

    @property
    def box(self) -> Box:
        return reduce(Box.joined, filter(None, (self.clock, *self.goals, *self.names, self.counter)))


class Time(NamedTuple):
    seconds: int
    added: bool = False

    def plus(self, counter: "Time | None") -> "Time":
        return Time(self.seconds + counter.seconds, True) if counter else self


def shown_at(reading: Reading, time: Time | None) -> Reading:
    return replace(reading, clock_s=time.seconds, added=time.added) if time else reading


def read_clock(picture: np.ndarray, box: Box, least: float = LEAST_CONFIDENCE) -> Time | None:
    text = shared_ocr().read([box.crop(picture)], FIGURES)[0]
    return parse_clock(text.text) if _weakest_digit(text) >= least else None


def parse_clock(text: str) -> Time | None:
    """From `67:12` or `45+1:30`."""
    found = _CLOCK.fullmatch(re.sub(r"[ '’]", "", text).strip(".:-"))
    if not found:
        return None
    minutes = int(found[1] or 0) + int(found[2])
    return Time(minutes * 60 + int(found[3]), "+" in found[0]) if minutes < _LATEST_MINUTE else None


def read_score(picture: np.ndarray, boxes: tuple[Box, ...], least: float = LEAST_CONFIDENCE) -> Score | None:
    text = shared_ocr().read([score_crop(picture, boxes)], FIGURES)[0]
    digits = re.findall(r"\d", text.text)
    if _weakest_digit(text) < least:
        return None
    # Boards that part the numbers by a line or a gap are read as "21".
    numbers = digits if len(digits) == 2 else re.findall(r"\d+", text.text)
    if len(numbers) != 2 or any(int(n) > _MOST_GOALS or str(int(n)) != n for n in numbers):
        return None
    return int(numbers[0]), int(numbers[1])


def score_crop(picture: np.ndarray, boxes: tuple[Box, ...]) -> np.ndarray:
    """The score as one line of text."""
    crops = [box.crop(picture) for box in boxes]
    height = crops[0].shape[0]
    return np.hstack([cv2.resize(crop, (crop.shape[1] * height // crop.shape[0], height)) for crop in crops])


def _weakest_digit(text: Text) -> float:
    return min((p for c, p in zip(text.text, text.confidences, strict=True) if c.isdigit()), default=0)
