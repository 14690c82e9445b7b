"""Finds a scoreboard in any style, by what its text says and how that is arranged."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise, permutations, product

import numpy as np

from touchline.match.match import Score
from touchline.match.scoreboard.readings import Reading
from touchline.perception.ocr import Box, shared_ocr
from touchline.perception.scoreboard.layout import (
    LEAST_CONFIDENCE,
    Layout,
    Time,
    parse_clock,
    read_clock,
    read_score,
    shown_at,
)
from touchline.perception.scoreboard.words import CLOCK, NAME, Word, gap, read_words, rows

_BAND = 0.26
"""The share of the picture's height, at the top and at the bottom, in which boards lie."""
_QUICK_WIDTH, _FINE_WIDTH = 960, 1600
"""Of the picture as it is searched."""
_SMALLEST_SIDE = 160
_TALLEST_TEXT = 0.11
_ZOOMED_TEXT, _TINY_TEXT = 44, 14
_REACH = 7
"""From the teams to the clock, in heights of the text."""
_ARRANGEMENTS = tuple(map(re.compile, ("NSN", "N[dD]C?[dD]N", "NDN", "N[dD]N[dD]", "N?SN?", "dC?d")))
"""The kinds of word that make up a score, the surest first."""
_NAMED = 4
"""How many of those need no clock beside them."""


@dataclass(frozen=True)
class Found:
    layout: Layout
    reading: Reading

    @property
    def worth(self) -> tuple[bool, bool, bool]:
        return self.layout.complete, bool(self.layout.codes), bool(self.layout.clock)


def read_board(picture: np.ndarray) -> Reading:
    """What the scoreboard in one RGB picture shows."""
    found = find_board(picture, thorough=True)
    return found.reading if found else Reading()


def find_board(picture: np.ndarray, thorough: bool = False) -> Found | None:
    height, width = picture.shape[:2]
    if min(width, height) < _SMALLEST_SIDE:
        return None
    wide = width >= 1.2 * height  # An upright picture may hold the broadcast anywhere.
    band = round(height * (_BAND if wide else 0.55))
    top, bottom = Box(0, 0, width, band), Box(0, height - band, width, height)
    passes = [
        (top, _QUICK_WIDTH),
        (bottom, _QUICK_WIDTH),
        *([(top, _FINE_WIDTH)] if thorough and wide else []),
    ]
    best = None
    for area, across in passes:
        found = _interpret(picture, _lines_in(picture, area, across / max(width, height * 3 // 4)))
        if found and found.worth[:2] != (True, True):
            found = _better(found, find_near(picture, found.layout))
        best = _better(best, found)
        if best and best.layout.complete:
            break
    return best


def find_near(picture: np.ndarray, layout: Layout) -> Found | None:
    """A closer look around where a board, or a part of one, is known to be."""
    text = (layout.clock or layout.goals[0]).height
    area = layout.box.grown(text * (3 if layout.complete and layout.codes else 14), round(text * 1.6))
    return _interpret(picture, _lines_in(picture, area, _ZOOMED_TEXT / text))


def _better(first: Found | None, second: Found | None) -> Found | None:
    return max(filter(None, (first, second)), key=lambda found: found.worth, default=None)


def _lines_in(picture: np.ndarray, area: Box, scale: float) -> list[Box]:
    lines = shared_ocr().find(area.crop(picture), scale)
    tallest = _TALLEST_TEXT * min(picture.shape[:2])
    return [box.moved(area.left, area.top) for box in lines if box.height <= tallest]


def _interpret(picture: np.ndarray, boxes: list[Box]) -> Found | None:
    """Each figure is read twice: in its line, and alone."""
    words = read_words(picture, boxes)
    clocks = {
        word.box: time
        for word in words
        if word.kind == CLOCK
        and (time := read_clock(picture, word.box, _least(word.box)))
        and time == parse_clock(word.text)
    }
    lines = rows(words)
    teams = _teams(picture, lines, clocks)
    for strips in _strips(picture, lines, clocks):
        if teams and teams.layout.codes:
            break
        found = _teams(picture, rows(read_words(picture, strips)), clocks)
        teams = found if found and found.layout.codes else teams  # A strip of crowd can read as figures.
    layout, reading = (teams.layout, teams.reading) if teams else (Layout(), Reading())
    fitting = [box for box in clocks if not teams or _belongs(box, layout)]
    for main, counter in product(fitting, clocks):
        if clocks[main].seconds % 60 == 0 and clocks[counter] < clocks[main] and gap(main, counter) < 4:
            time = clocks[main].plus(clocks[counter])
            return Found(replace(layout, clock=main, counter=counter), shown_at(reading, time))
    if not fitting:
        return teams
    main = min(fitting, key=lambda box: gap(box, layout.box) if teams else box.top)
    return Found(replace(layout, clock=main), shown_at(reading, clocks[main]))


def _belongs(clock: Box, teams: Layout) -> bool:
    """It is level with the teams, or right above or below them. Any other is in the stadium."""
    box = teams.box
    aligned = 2 * box.top < clock.top + clock.bottom < 2 * box.bottom
    stacked = 2 * box.left < clock.left + clock.right < 2 * box.right
    return _beside(box, clock) and (aligned or stacked) and clock.height < 1.5 * teams.goals[0].height


def _strips(picture: np.ndarray, lines: list[list[Word]], clocks: dict[Box, Time]) -> Iterator[list[Box]]:
    """The detector overlooks digits that stand alone, which show up when a whole row is read."""
    near = [row for row in lines if any(_beside(_span(row), clock) for clock in clocks)]
    spans = [_span(row) for row in near]
    yield [replace(span, right=span.right + 2 * span.height) for span in spans]
    for row in near:
        for first, second in pairwise(word.box for word in row if word.kind == NAME):
            if gap(first, second) > 1.5:
                between = replace(first, left=first.right, right=second.left).grown(0, first.height // 2)
                yield [first, second, *_lines_in(picture, between, 1.5 * _ZOOMED_TEXT / first.height)]
    for clock in list(clocks)[:2]:
        yield [replace(clock, left=max(clock.left - 10 * clock.height, 0), right=clock.left)]
        yield [replace(clock, left=clock.right, right=clock.right + 10 * clock.height)]


def _teams(picture: np.ndarray, lines: list[list[Word]], clocks: dict[Box, Time]) -> Found | None:
    """The best arrangement of a score and names. A board for another match has no running clock."""
    ranked = []
    for rank, words in _arrangements(lines):
        distance = min((gap(_span(words), clock) for clock in clocks), default=_REACH + 1)
        if distance <= _REACH or (not clocks and rank == 0):
            ranked.append((rank >= _NAMED, round(distance / 2), rank, words))
    for *_, words in sorted(ranked, key=lambda candidate: candidate[:3]):
        names = [word for word in words if word.kind == NAME]
        figures = [word for word in words if word.kind not in (NAME, CLOCK)]
        together = _span(figures).height < 1.3 * figures[0].box.height and len(figures) + len(names) == len(
            words
        )
        adjacent = together and words.index(figures[-1]) - words.index(figures[0]) < 2
        apart = tuple(word.box for word in figures)
        score = _score_of(figures)
        crops = dict.fromkeys([(_span(figures),), apart] if adjacent else [apart])
        if goals := next(
            (boxes for boxes in crops if score and read_score(picture, boxes, _least(boxes[0])) == score),
            None,
        ):
            codes = (names[0].text.upper(), names[1].text.upper()) if len(names) == 2 else None
            layout = Layout(goals=goals, names=tuple(name.box for name in names), codes=codes)
            return Found(layout, Reading(score=score, codes=codes))
    return None


def _arrangements(lines: list[list[Word]]) -> Iterator[tuple[int, list[Word]]]:
    tallies = []
    for row in lines:
        kinds = "".join(word.kind for word in row)
        for rank, pattern in enumerate(_ARRANGEMENTS):
            yield from ((rank, row[found.start() : found.end()]) for found in pattern.finditer(kinds))
        tallies += [row[found.start() : found.end()] for found in re.finditer("N[dD]", kinds)]
    for upper, lower in permutations(tallies, 2):  # A row for each team.
        above, below = upper[1].box, lower[1].box
        if abs(above.left - below.left) < above.height / 2 < below.top - above.top < 2 * above.height:
            yield _NAMED - 1, [*upper, *lower]


def _score_of(figures: list[Word]) -> Score | None:
    numbers = re.findall(r"\d+", " ".join(word.text for word in figures))
    numbers = list(numbers[0]) if len(numbers) == 1 else numbers
    return (int(numbers[0]), int(numbers[1])) if len(numbers) == 2 else None


def _least(box: Box) -> float:
    """A single picture has no neighbours to outvote a misreading, and tiny text is often misread."""
    return 0.85 if box.height < _TINY_TEXT else LEAST_CONFIDENCE


def _span(words: list[Word]) -> Box:
    return reduce(Box.joined, (word.box for word in words))


def _beside(teams: Box, clock: Box) -> bool:
    return gap(teams, clock) <= _REACH
