"""Holds a log's running score to what the scoreboard showed."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from touchline.match.clock import MINUTE, SECOND
from touchline.match.facts import SIDES
from touchline.match.match import Score
from touchline.match.scoreboard.screen import Level, reaches
from touchline.match.scores import Tally, running_scores

SLACK_MS = 2 * MINUTE
"""How far a logged goal may lie from the scoreboard's: reports give only the minute, and VAR takes time."""
GRAPHIC_LAG_MS = 30 * SECOND
_BEFORE_ALL = Level((0, 0), -(1 << 40), -(1 << 40))


def screened_scores(
    tallies: Sequence[Tally], positions: Sequence[int], result: Score | None, levels: Sequence[Level]
) -> list[Score | None]:
    """Like `running_scores`, but None wherever the screen contradicts the log.

    Goals that neither the log nor the video holds, such as those before a clip begins, still count.
    """

    def allowed(scores: list[Score | None]) -> list[Score | None]:
        return [
            score if score and _allows(levels, ms, score, tally) else None
            for score, ms, tally in zip(scores, positions, tallies, strict=True)
        ]

    logged = allowed(running_scores(tallies, result))
    return logged if all(logged) else allowed(_with_unseen_goals(tallies, positions, result, levels))


def final_score(result: Score | None, last: Score | None, levels: Sequence[Level]) -> Score | None:
    """From the stated result, or else the score after the last event."""
    score = result or last
    if not levels or score is None or reaches(score, levels[-1].score):
        return score
    return levels[-1].score if result is None and not levels[-1].witnessed else None


def _with_unseen_goals(
    tallies: Sequence[Tally], positions: Sequence[int], result: Score | None, levels: Sequence[Level]
) -> list[Score | None]:
    rows: list[tuple[Tally, int | None]] = [(tally, index) for index, tally in enumerate(tallies)]
    unsure: set[int] = set()
    for previous, level in pairwise([_BEFORE_ALL, *levels]):
        if level.witnessed:
            continue
        before = bisect_right(positions, level.since_ms)
        end = before + len(rows) - len(tallies)
        credited = [tally.credited for tally, _ in rows[:end]]
        unseen = [
            Tally(True, side)
            for side, goals, earlier in zip(SIDES, level.score, previous.score, strict=True)
            for _ in range(min(goals - credited.count(side), goals - earlier))
        ]
        if unseen:
            rows[end:end] = [(tally, None) for tally in unseen]
            unsure.update(range(bisect_right(positions, previous.until_ms), before))
    scores = running_scores([tally for tally, _ in rows], result)
    return [
        None if index in unsure else score
        for (_, index), score in zip(rows, scores, strict=True)
        if index is not None
    ]


def _allows(levels: Sequence[Level], ms: int, score: Score, tally: Tally) -> bool:
    if ms >= levels[-1].until_ms - GRAPHIC_LAG_MS and reaches(score, levels[-1].score):
        return not tally.goal or score != levels[-1].score or _is_rise(levels, ms, score)
    if tally.goal:
        return _is_rise(levels, ms, score)
    ends = [*(level.since_ms for level in levels[1:]), levels[-1].until_ms]
    return _in_unseen_rise(levels, ms, score) or any(
        score == level.score and level.since_ms - SLACK_MS <= ms <= end + SLACK_MS
        for level, end in zip(levels, ends, strict=True)
    )


def _is_rise(levels: Sequence[Level], ms: int, score: Score) -> bool:
    """Whether a goal here can have made this score."""
    rises = [level for level in levels if level.witnessed and abs(level.since_ms - ms) <= SLACK_MS]
    nearest = min(rises, key=lambda level: abs(level.since_ms - ms), default=None)
    return bool(nearest and nearest.score == score) or _in_unseen_rise(levels, ms, score)


def _in_unseen_rise(levels: Sequence[Level], ms: int, score: Score) -> bool:
    """Whether it lies where the score rose off screen, and between the scores on either side."""
    return any(
        not level.witnessed
        and previous.until_ms - SLACK_MS <= ms <= level.since_ms
        and reaches(score, previous.score)
        and reaches(level.score, score)
        for previous, level in pairwise([_BEFORE_ALL, *levels])
    )
