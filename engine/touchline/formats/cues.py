"""Splits a line of commentary into cues that broadcast rules allow."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

LINE_LENGTH = 42
CHARACTERS_PER_SECOND = 17
SHORTEST_MS, LONGEST_MS = 840, 7000
TICK_MS = 10
"""ASS counts hundredths of a second, so every duration is a whole number of these."""

_GLUE = "\0"
_STARTS_CLAUSE = frozenset({"and", "but", "as", "after", "before", "who", "which", "when", "while", "so"})
_STARTS_PHRASE = frozenset({"for", "from", "with", "into", "to", "in", "on", "at", "by", "past", "over"})
_LEANS_FORWARD = _STARTS_CLAUSE | _STARTS_PHRASE | {"a", "an", "the", "of", "his", "her", "their", "is"}


def reading_ms(cue: str) -> int:
    needed = math.ceil(len(cue) * 1000 / CHARACTERS_PER_SECOND / TICK_MS) * TICK_MS
    return max(SHORTEST_MS, needed)


def split(text: str, names: Iterable[str] = ()) -> list[str]:
    """Cues of one or two lines, broken at clauses where possible and never inside one of `names`."""
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
    for name in names:
        if " " in name and len(name) < LINE_LENGTH and name in text:
            text = text.replace(name, name.replace(" ", _GLUE))
    return [cue.replace(_GLUE, " ") for cue in _split(text)]


@lru_cache(maxsize=4096)
def _split(text: str) -> tuple[str, ...]:
    words = list(_words(text))
    ends = [0]
    for word in words:
        ends.append(ends[-1] + len(word) + 1)
    breaks = [0, *(_break_cost(*pair) for pair in pairwise(words)), 0]

    def width(start: int, stop: int) -> int:
        return ends[stop] - ends[start] - 1

    def layout(start: int, stop: int) -> tuple[float, int] | None:
        """The cost and the line break of the best way to show these words as one cue."""
        if width(start, stop) <= LINE_LENGTH:
            return 0, stop
        options = (
            (breaks[cut] / 4 + abs(width(start, cut) - width(cut, stop)) / 15, cut)
            for cut in range(start + 1, stop)
            if width(start, cut) <= LINE_LENGTH >= width(cut, stop)
        )
        return min(options, default=None)

    best: list[tuple[float, int, int]] = [(0, 0, 0)]
    for stop in range(1, len(words) + 1):
        options = []
        for start in range(stop - 1, -1, -1):
            if (found := layout(start, stop)) is None:
                break
            scrap = 5 * (width(start, stop) < 15)
            options.append((best[start][0] + 8 + breaks[stop] + found[0] + scrap, start, found[1]))
        best.append(min(options))
    cues, stop = [], len(words)
    while stop:
        _, start, cut = best[stop]
        cues.append("\n".join(" ".join(line) for line in (words[start:cut], words[cut:stop]) if line))
        stop = start
    return tuple(reversed(cues))


def _words(text: str) -> Iterator[str]:
    for word in text.split():
        for part in [word] if len(word) <= LINE_LENGTH else word.replace(_GLUE, " ").split():
            yield from (part[start : start + LINE_LENGTH] for start in range(0, len(part), LINE_LENGTH))


def _break_cost(before: str, after: str) -> int:
    initial = len(before) == 2 and before[0].isupper() and before[1] == "."
    if before[-1] in ".!?" and not initial:
        return 0
    if before[-1] in ",;:–—":
        return 2
    if initial or before.lower() in _LEANS_FORWARD or (before[0].isupper() and after[0].isupper()):
        return 20
    return 4 if after in _STARTS_CLAUSE else 8 if after in _STARTS_PHRASE else 12
