"""Which readings differ from their neighbours, and where another look would tell more."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import pairwise

from touchline.match.clock import MINUTE, SECOND
from touchline.match.scoreboard.readings import Reading

_FINE_MS, _HIDDEN_MS, _HIDDEN_PARTS = 2500, 6 * SECOND, 10
_REVIEW_MS, _REVIEW_STEP_MS = 3 * MINUTE, 24 * SECOND
_KEPT_EVERY_MS = 30 * SECOND
Gap = tuple[int, int]
Same = Callable[[Reading, Reading], bool]


def same_score(first: Reading, second: Reading) -> bool:
    return first.score == second.score


def same_clock(first: Reading, second: Reading) -> bool:
    """It has either run with the video, up or down, or stood still."""
    ran_ms = abs((second.clock_s or 0) - (first.clock_s or 0)) * SECOND
    return ran_ms == 0 or abs(second.ms - first.ms - ran_ms) <= 1.5 * SECOND


def gaps_at_changes(
    series: list[Reading], same: Same, asked: list[int], duration_ms: int, hidden: bool
) -> Iterator[Gap]:
    """Between readings that differ: finely next to each and, if wanted, coarsely where no board was seen."""
    if not series:
        return
    changes = [(first.ms, second.ms) for first, second in pairwise(series) if not same(first, second)]
    for start, end in [*changes, (series[-1].ms, duration_ms), (-1, series[0].ms)]:
        between = asked[bisect_right(asked, start) : bisect_left(asked, end)]
        widest = max(_HIDDEN_MS, (end - start) // _HIDDEN_PARTS)
        for low, high in pairwise([start, *between, end]):
            beside = low == start >= 0 or high == end < duration_ms
            if high - low > _FINE_MS if beside else hidden and high - low > widest:
                yield low, high


def after_goals(readings: list[Reading]) -> Iterator[Gap]:
    """The change that bisection found may be a goal that was taken back just before the real one."""
    scored = [reading for reading in readings if reading.score]
    changes = [second.ms for first, second in pairwise(scored) if not same_score(first, second)]
    for low, high in pairwise(reading.ms for reading in readings):
        if high - low > _REVIEW_STEP_MS and any(0 <= low - ms < _REVIEW_MS for ms in changes):
            yield low, high


def jumbled(readings: list[Reading]) -> bool:
    """In one match the clock is set back only a few times, at the breaks and in recaps."""
    clocks = [reading.clock_s for reading in readings if reading.clock_s is not None]
    steps = [later > earlier for earlier, later in pairwise(clocks) if later != earlier]
    return min(steps.count(True), steps.count(False)) > max(8, len(clocks) // 5)


def thinned(readings: list[Reading]) -> Iterator[Reading]:
    """Without what its neighbours imply, so that a re-run has little to go through."""

    def clock_runs(first: Reading, second: Reading) -> bool:
        return first.clock_s != second.clock_s and same_clock(first, second)

    clocked, scored = [r for r in readings if r.clock_s is not None], [r for r in readings if r.score]
    kept = {reading.ms // _KEPT_EVERY_MS: reading for reading in clocked}.values()
    edges = {*_near_changes(clocked, clock_runs), *_near_changes(scored, same_score), *kept}
    return (reading for reading in readings if reading in edges)


def _near_changes(series: list[Reading], same: Same) -> Iterator[Reading]:
    changes = [index for index, pair in enumerate(pairwise(series), 1) if not same(*pair)]
    for index in (0, *changes, len(series)):
        yield from series[max(index - 3, 0) : index + 3]
