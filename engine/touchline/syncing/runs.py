"""Groups clock readings into runs at the video's rate, and works out which period each run shows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from touchline.match.clock import MINUTE, SECOND, SHOOT_OUT, Periods
from touchline.match.scoreboard.readings import Reading
from touchline.syncing.chains import heaviest_chain

JITTER_MS = 1600
"""Readings of one running clock differ by the second that it hides, and by an uneven tick."""
OPENING_MS = 3 * MINUTE
"""A board may first appear this long after kick-off."""
_OVERLAP_MS = 3 * SECOND


@dataclass(frozen=True)
class ClockRun:
    start_ms: int
    end_ms: int
    zero_ms: int
    """The position at which this clock would have shown 00:00."""
    added: bool = False
    """Whether the board marks all of it as added time."""
    period: int = 0
    base_ms: int = 0
    """What the clock shows as that period begins."""

    @property
    def length_ms(self) -> int:
        return self.end_ms - self.start_ms

    @property
    def origin_ms(self) -> int:
        return self.zero_ms + self.base_ms

    @property
    def first_ms(self) -> int:
        """Like `last_ms`, time since the period began; until that is known, the time displayed."""
        return self.start_ms - self.origin_ms

    @property
    def last_ms(self) -> int:
        return self.end_ms - self.origin_ms


def running(readings: Iterable[Reading]) -> list[ClockRun]:
    """A lone reading is a misreading, and a clock that stands still places nothing."""
    groups: list[list[tuple[Reading, int]]] = []
    low = high = 0
    for reading in readings:
        if reading.clock_s is None:
            continue
        zero = reading.ms - reading.clock_s * SECOND
        low, high = min(low, zero), max(high, zero)
        if not groups or high - low > JITTER_MS:
            groups.append([])
            low = high = zero
        groups[-1].append((reading, zero))
    runs = []
    for group in groups:
        first, last = group[0][0], group[-1][0]
        if (last.clock_s or 0) - (first.clock_s or 0) >= 2:
            # The clock may have been standing at the time that a run starts or ends with.
            inner = [zero for reading, zero in group if reading.clock_s not in (first.clock_s, last.clock_s)]
            zeros = inner or [zero for _, zero in group]
            added = all(reading.added for reading, _ in group)
            runs.append(ClockRun(first.ms, last.ms, (min(zeros) + max(zeros) - SECOND) // 2, added))
    return _joined(runs)


def counting_up(readings: list[Reading]) -> list[Reading]:
    """A clock that counts down is turned into the time played in its period."""
    top_s = max((reading.clock_s or 0 for reading in readings), default=0)
    unit_s = 300 if top_s > 900 else 60
    length_s = -(-top_s // unit_s) * unit_s
    turned = [r if r.clock_s is None else replace(r, clock_s=length_s - r.clock_s) for r in readings]
    return turned if total_ms(running(turned)) > 2 * total_ms(running(readings)) else readings


def in_play(runs: list[ClockRun], periods: Periods) -> list[ClockRun]:
    """The runs that follow each other as a match does, with their periods. The rest are recaps."""
    counting_on, restarting = (_chain(runs, periods, restarts) for restarts in (False, True))
    return _joined(restarting if total_ms(restarting) > 1.2 * total_ms(counting_on) else counting_on)


def total_ms(runs: Iterable[ClockRun]) -> int:
    return sum(run.length_ms for run in runs)


def half_length(runs: list[ClockRun], periods: Periods) -> int:
    """The length of a half, where the clock is set back to another time than the match's settings say."""
    breaks = []
    for before, after in pairwise(runs):
        half = (after.first_ms + SECOND) // MINUTE * MINUTE
        set_back = after.first_ms < before.last_ms - _OVERLAP_MS
        stood = abs(before.last_ms - half) <= _OVERLAP_MS and after.zero_ms - before.zero_ms > half // 10
        plays_on = runs[-1].last_ms >= 1.5 * half
        if (set_back or stood) and half - _OVERLAP_MS <= before.last_ms <= 1.5 * half and plays_on:
            breaks.append(half)
        halves = {_rounded_down(before.last_ms), _rounded_down(runs[-1].last_ms)}
        if set_back and after.first_ms <= min(OPENING_MS, before.last_ms // 8) and len(halves) == 1:
            breaks += halves  # Each half counts from 00:00, and both end alike.
    latest = max((run.last_ms for run in runs), default=0)
    fitting = [half for half in breaks if 0 < half < periods.half_ms and latest <= 2.4 * half]
    expected = any(abs(run.first_ms - periods.half_ms) <= MINUTE for run in runs)
    sure = len(fitting) == 1 and not expected and total_ms(runs) >= fitting[0]  # Highlights show too little.
    return fitting[0] if sure else periods.half_ms


def _rounded_down(played_ms: int) -> int:
    """To a likely length of a half."""
    unit = 5 * MINUTE if played_ms > 15 * MINUTE else MINUTE
    return (played_ms + unit // 10) // unit * unit


def _joined(runs: list[ClockRun]) -> list[ClockRun]:
    joined: list[ClockRun] = []
    for run in runs:
        last = joined[-1] if joined else None
        if last and last.period == run.period and abs(last.origin_ms - run.origin_ms) <= SECOND:
            longer = max(joined.pop(), run, key=lambda one: one.length_ms)
            run = replace(longer, start_ms=last.start_ms, end_ms=run.end_ms, added=last.added and run.added)
        joined.append(run)
    return joined


def _chain(runs: list[ClockRun], periods: Periods, restarts: bool) -> list[ClockRun]:
    def weight(run: ClockRun) -> float:
        """46:00 is more often the second half than added time, but 91:00 is seldom extra time."""
        length = periods.length(run.period)
        late = run.first_ms >= length - SECOND and not run.added
        doubtful = late and (run.period != 2 or run.last_ms > length * 5 // 4)
        return run.length_ms * (0.9 if doubtful else 1 - run.period / 100)

    def may_follow(before: ClockRun, after: ClockRun) -> bool:
        if after.start_ms < before.end_ms:
            return False
        if before.period == after.period:
            return after.first_ms >= before.last_ms - _OVERLAP_MS
        starts_again = after.first_ms <= OPENING_MS and 2 * before.last_ms >= periods.length(before.period)
        return after.period > before.period and (starts_again or not restarts)

    pieces = runs if restarts else [piece for run in runs for piece in _split(run, periods)]
    options = [option for run in pieces for option in _options(run, periods, restarts)]
    return heaviest_chain(options, weight, may_follow)


def _split(run: ClockRun, periods: Periods) -> Iterator[ClockRun]:
    """Halves that were joined at exactly 45:00 show one unbroken clock."""
    half, join = periods.half_ms, run.zero_ms + periods.half_ms
    if run.first_ms < half and run.last_ms > 1.5 * half:
        yield from (replace(run, end_ms=join - 1), replace(run, start_ms=join))
    else:
        yield run


def _options(run: ClockRun, periods: Periods, restarts: bool) -> Iterator[ClockRun]:
    for period in range(1, SHOOT_OUT):
        length = periods.length(period)
        counts_added_time_alone = run.added and 2 * run.last_ms < length
        base = -length if counts_added_time_alone else 0 if restarts else periods.start(period)
        option = replace(run, period=period, base_ms=base)
        if option.first_ms >= (length if run.added else 0) - JITTER_MS and option.last_ms <= 1.5 * length:
            yield option
