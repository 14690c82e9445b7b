"""Converts between the match clock and a video that need not hold all of the play."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import replace

from touchline.match.clock import MINUTE, SECOND, Clock
from touchline.match.scoreboard.screen import Stretch

_CORRECTION_MS = 30 * SECOND
_PAUSE_MS = MINUTE


class VideoCuts:
    """The stretches that the scoreboard shows, as far as the kick-offs that were given allow them."""

    def __init__(self, stretches: Iterable[Stretch], given: Mapping[int, int]) -> None:
        seen: dict[int, list[Stretch]] = {}
        for stretch in stretches:
            seen.setdefault(stretch.period, []).append(stretch)
        self.periods = {period: kept for period, own in seen.items() if (kept := _allowed(own, given))}
        self.stretches = [stretch for own in self.periods.values() for stretch in own]

    @property
    def kickoffs(self) -> dict[int, int]:
        """Where each period begins, which is before zero if the recording starts late."""
        return {period: own[0].start_ms or min(own[0].origin_ms, 0) for period, own in self.periods.items()}

    def place(self, clock: Clock) -> tuple[int, bool]:
        """The position of a moment, and whether the video holds it. One that was cut out lies at the cut."""
        for stretch in self.periods[clock.period]:
            position = stretch.origin_ms + clock.ms
            if position < stretch.start_ms:
                return (stretch.start_ms - 1 if stretch.start_ms else position), False
            if position <= stretch.end_ms:
                return position, True
        return (position if stretch is self.stretches[-1] else stretch.end_ms), False

    def clock_at(self, video_ms: int) -> Clock | None:
        """Between two stretches the clock is known only if it hardly moved."""
        index = bisect_right(self.stretches, video_ms, key=lambda stretch: stretch.start_ms)
        if not index:
            return None
        before = self.stretches[index - 1]
        clock = before.clock_at(min(video_ms, before.end_ms))
        resumed = [after.clock_at(after.start_ms) for after in self.stretches[index : index + 1]]
        paused = any(later.period == clock.period and later.ms - clock.ms <= _PAUSE_MS for later in resumed)
        return clock if video_ms <= before.end_ms or paused else None

    def nearest_clock(self, video_ms: int) -> Clock:
        """The clock if the last stretch to start had run on. It orders moments, and is never shown."""
        index = bisect_right(self.stretches, video_ms, key=lambda stretch: stretch.start_ms)
        stretch = self.stretches[max(index - 1, 0)]
        return Clock(stretch.period, video_ms - stretch.origin_ms)


def _allowed(own: list[Stretch], given: Mapping[int, int]) -> list[Stretch]:
    """A given kick-off replaces the scoreboard's. If it only corrects it, the cuts still apply."""
    period, first = own[0].period, own[0]
    earlier = [ms for other, ms in given.items() if other < period]
    later = [ms for other, ms in given.items() if other > period]
    if any(ms > first.start_ms for ms in earlier) or any(
        ms < first.start_ms + _CORRECTION_MS for ms in later
    ):
        return []
    if period not in given:
        return own
    shift = given[period] - first.origin_ms
    if len(own) == 1 or abs(shift) > _CORRECTION_MS:
        return []
    moved = [replace(stretch, origin_ms=stretch.origin_ms + shift) for stretch in own]
    return [replace(moved[0], start_ms=min(given[period], first.end_ms)), *moved[1:]]
