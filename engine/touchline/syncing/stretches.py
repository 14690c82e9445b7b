"""Widens the runs in which the clock was seen to the play that the video holds around them."""

from dataclasses import replace

from touchline.match.clock import MINUTE, Periods
from touchline.match.scoreboard.screen import Stretch
from touchline.syncing.runs import JITTER_MS, OPENING_MS, ClockRun

_UNSEEN_EDGE_MS = MINUTE
"""A recording may begin or end during a replay."""


def stretches_of(runs: list[ClockRun], periods: Periods, duration_ms: int) -> tuple[Stretch, ...]:
    stretches: list[Stretch] = []
    for index, run in enumerate(runs):
        before, after = runs[index - 1] if index else None, runs[index + 1] if index + 1 < len(runs) else None
        start = max(run.start_ms - _lead_ms(before, run), run.origin_ms, before.end_ms + 1 if before else 0)
        end = min(run.end_ms + _tail_ms(run, after, periods, duration_ms), duration_ms)
        if stretches:
            stretches[-1] = replace(stretches[-1], end_ms=min(stretches[-1].end_ms, start - 1))
        stretches.append(Stretch(run.period, start, end, run.origin_ms))
    return tuple(stretches)


def _lead_ms(before: ClockRun | None, run: ClockRun) -> int:
    if before and before.period == run.period:
        return _share_ms(before, run)
    if run.first_ms <= OPENING_MS:
        return run.first_ms
    if before is None and run.start_ms <= _UNSEEN_EDGE_MS:
        return run.start_ms
    return min(JITTER_MS, (run.start_ms - before.end_ms) // 2) if before else JITTER_MS


def _tail_ms(run: ClockRun, after: ClockRun | None, periods: Periods, duration_ms: int) -> int:
    if after and after.period == run.period:
        return _share_ms(run, after)
    length = periods.length(run.period)
    if run.last_ms >= length - min(OPENING_MS, length // 10):  # Many boards stop or leave in added time.
        return max(length * 4 // 3 - run.last_ms, JITTER_MS)
    left = duration_ms - run.end_ms
    return left if after is None and left <= _UNSEEN_EDGE_MS else JITTER_MS


def _share_ms(before: ClockRun, after: ClockRun) -> int:
    """What each of two runs takes of the video between them. If the clock only paused, no play is missing."""
    video, clock = after.start_ms - before.end_ms, after.first_ms - before.last_ms
    if clock <= min(video + 2 * JITTER_MS, OPENING_MS):
        return max(min(clock, video) + 1, 0) // 2
    return min(video // 2, JITTER_MS)
