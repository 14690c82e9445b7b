"""Splits lines of text on screen into clocks, scores, numbers and names, and lays them out in rows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from touchline.perception.ocr import Box, Text, shared_ocr

CLOCK, SCORE, DIGIT, DIGITS, NAME = "CSdDN"
_LETTER = r"[^\W\d_]"
_TOKENS = re.compile(
    r"\d+:\d\d:\d\d|\(\s?\d+\s?[-–:]\s?\d+\s?\)?|(?i:\bagg\b)"  # A time of day, or an aggregate.
    r"|(?P<C>(?:\d{1,3}['’]?\+|\+\s?)?\d{1,3}\s?[:.'’]\s?[0-5]\d(?!\d))"
    r"|(?P<S>(?<!\d)\d{1,2}\s?[-–:|·]\s?\d{1,2}(?![\d:]))"
    r"|\+\s?\d+|\d+['’º°]|\d{3,}"  # Added minutes, or the period.
    rf"|(?P<N>\b[A-Z]\d\d\b|{_LETTER}(?:['’.]?{_LETTER})+)|(?P<D>\d\d)|(?P<d>\d)"
)
_LONE_O = re.compile(rf"(?<!{_LETTER})[OoØø]{{1,2}}(?!{_LETTER})")
_LONE_I = re.compile(rf"(?<=[\dIl]-)[Il](?!{_LETTER})|(?<!{_LETTER})[Il](?=-[\dIl])")
_BEFORE_MINUTES = re.compile(r"\d(?=\d\d:\d\d)")
_ONE_DIGIT_MINUTE = re.compile(r"\d\D+\d\d")
_LEGIBLE_NAME = 0.6
_WIDEST_GAP, _SPACE, _APART = 5, 0.45, 0.58
"""In heights of the text: between neighbours in a row, the words of one name, and two numbers' centres."""


@dataclass(frozen=True, slots=True)
class Word:
    kind: str
    text: str
    box: Box


def read_words(picture: np.ndarray, lines: Iterable[Box]) -> list[Word]:
    boxes = list(lines)
    texts = shared_ocr().read([box.crop(picture) for box in boxes])
    return [word for box, text in zip(boxes, texts, strict=True) for word in split_line(text, box)]


def split_line(line: Text, box: Box) -> Iterator[Word]:
    text = _LONE_I.sub("1", _LONE_O.sub(lambda found: "0" * len(found[0]), line.text))
    centres, confidences = list(line.centres), list(line.confidences)
    for found in reversed(list(_BEFORE_MINUTES.finditer(text))):
        at = found.start()
        apart = centres[at + 1] - centres[at] > 1.5 * (centres[at + 2] - centres[at + 1])
        if found[0] != "1" or apart or line.confidences[at] < 0.9:  # A dividing line, or the score.
            text = f"{text[: at + 1]} {text[at + 1 :]}"
            centres.insert(at + 1, centres[at])
            confidences.insert(at + 1, 1)
    for found in _TOKENS.finditer(text):
        kind, own = found.lastgroup, centres[found.start() : found.end()]
        if kind == NAME and np.mean(confidences[found.start() : found.end()]) < _LEGIBLE_NAME:
            continue  # Another script, read as Latin letters that differ from frame to frame.
        if kind == DIGITS and own[1] - own[0] > _APART * box.height:  # A score whose dash was not read.
            yield from (_word(DIGIT, digit, [x], box) for digit, x in zip(found[0], own, strict=True))
        elif kind and not (kind == DIGITS and text[found.end() :][:1].isalpha()):  # Misread letters.
            yield _word(kind, found[0], own, box)


def _word(kind: str, text: str, centres: list[float], line: Box) -> Word:
    pitch = (centres[-1] - centres[0]) / (len(text) - 1) if len(text) > 1 else line.height / 2
    margin = min(max(pitch, 0.35 * line.height), 0.5 * line.height)
    left, right = line.left + centres[0] - margin, line.left + centres[-1] + margin
    if kind == CLOCK and _ONE_DIGIT_MINUTE.fullmatch(text):
        left -= pitch  # Room for a digit that was overlooked, or that is still to come.
    return Word(kind, text, Box(max(round(left), 0), line.top, round(right), line.bottom))


def rows(words: Iterable[Word]) -> list[list[Word]]:
    """Words of one size that follow each other on one line. The words of a name become one."""
    found: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.box.left):
        row = next((row for row in found if _follows(row[-1].box, word.box)), None)
        if row is None:
            found.append([word])
        elif row[-1].kind == word.kind == NAME and gap(row[-1].box, word.box) < _SPACE:
            row[-1] = Word(NAME, f"{row[-1].text} {word.text}", row[-1].box.joined(word.box))
        else:
            row.append(word)
    return found


def gap(first: Box, second: Box) -> float:
    """The distance between two boxes, in heights of the smaller. Rows apart count three times over."""
    across = max(first.left - second.right, second.left - first.right, 0)
    down = max(first.top - second.bottom, second.top - first.bottom, 0)
    return (across + 3 * down) / min(first.height, second.height)


def _follows(first: Box, second: Box) -> bool:
    small, large = sorted((first.height, second.height))
    level = abs(first.top + first.bottom - second.top - second.bottom) / 2 < 0.4 * large
    return level and large < 1.8 * small and gap(first, second) <= _WIDEST_GAP
