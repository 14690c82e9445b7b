"""The score after each event of a log that may be missing goals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from touchline.match.facts import Side
from touchline.match.match import Score


@dataclass(frozen=True, slots=True)
class Tally:
    """What one event says about the score."""

    goal: bool = False
    credited: Side | None = None
    stated: Score | None = None
    doubt: bool = False
    """The count may be wrong from here on, unless a later score bears it out."""


def parse_score(text: str | None) -> Score | None:
    found = re.fullmatch(r"\s*(\d{1,2})\s*[-:–]\s*(\d{1,2})\s*", text or "")
    return (int(found[1]), int(found[2])) if found else None


def running_scores(tallies: Sequence[Tally], result: Score | None = None) -> list[Score | None]:
    """The score after each event, or None where the log and the stated scores do not agree on it."""
    counted = _count((0, 0), tallies, result)
    if result is not None and counted and counted[-1] == result:
        return counted  # Live text misprints scores; goals that add up to the result outrank it.

    scores: list[Score | None] = []
    pinned: Score = (0, 0)
    start = 0
    for index, tally in enumerate(tallies):
        if tally.stated and _plausible(tally, pinned, result):
            stretch = _reconcile(pinned, tallies[start : index + 1], tally.stated)
            scores += [*stretch[:-1], tally.stated]
            pinned, start = tally.stated, index + 1
        elif tally.stated and tally.goal and not tally.credited:
            break  # This source misprints, and no team is given to check its later scores by.
    return scores + _reconcile(pinned, tallies[start:], result)


def _plausible(tally: Tally, pinned: Score, result: Score | None) -> bool:
    """Whether a stated score can follow the last accepted one and lead to the result."""
    assert tally.stated
    least = _add(pinned, tally.credited)
    most = result or tally.stated
    in_range = all(low <= goals <= high for low, goals, high in zip(least, tally.stated, most, strict=True))
    return in_range and not (tally.goal and tally.stated == pinned)


def _reconcile(start: Score, tallies: Sequence[Tally], end: Score | None) -> list[Score | None]:
    scores = _count(start, tallies, end)
    return scores if end is None or not scores or scores[-1] == end else [None] * len(scores)


def _count(start: Score, tallies: Sequence[Tally], end: Score | None) -> list[Score | None]:
    only = _only_side_short(start, tallies, end)
    scores: list[Score | None] = []
    score: Score | None = start
    for tally in tallies:
        if tally.doubt and end is None:
            score = None
        if tally.goal and score is not None:
            side = tally.credited or only
            score = _add(score, side) if side else None
        scores.append(score)
    return scores


def _only_side_short(start: Score, tallies: Sequence[Tally], end: Score | None) -> Side | None:
    """Goals without a team belong to the one side that is short of the known score."""
    if end is None:
        return None
    for tally in tallies:
        start = _add(start, tally.credited)
    if (start[0] < end[0]) == (start[1] < end[1]):
        return None
    return "home" if start[0] < end[0] else "away"


def _add(score: Score, side: Side | None) -> Score:
    return score[0] + (side == "home"), score[1] + (side == "away")
