"""Which events of a long feed are worth a line."""

from collections import defaultdict
from collections.abc import Sequence

from touchline.formats.log import Row
from touchline.match.clock import MINUTE, SECOND, SHOOT_OUT
from touchline.match.event_types import ALWAYS, worth

FEED_ROWS = 300
"""A longer file is a feed; in a shorter one, somebody chose each row."""
DEFAULT_DENSITY = 100
_APART_MS = 10 * SECOND
_GOLDEN = 0.618033988749895


def choose(rows: Sequence[Row], density: int | None) -> list[bool]:
    """For each row, whether it gets a line. `density` is in lines per 90 minutes."""
    if density is None and (len(rows) <= FEED_ROWS or rows[0].saved):
        return [row.narrated for row in rows]
    times = defaultdict(list)
    for row in rows:
        times[row.period].append(row.ms)
    span_ms = max(10 * MINUTE, sum(max(ms) - min(ms) for period, ms in times.items() if period != SHOOT_OUT))
    budget = (DEFAULT_DENSITY if density is None else density) * span_ms / (90 * MINUTE)
    crowded = budget * _APART_MS * 2 > span_ms  # The user asks for more lines than can be spaced out.
    worths = {index: worth(row.values) for index, row in enumerate(rows) if row.narrated}
    chosen = [False] * len(rows)
    busy: dict[tuple[int, int], int] = {}
    # Among equals, multiples of the golden ratio spread the choice evenly over the match.
    for index in sorted(worths, key=lambda index: (-worths[index], index * _GOLDEN % 1)):
        row = rows[index]
        slot = row.ms // _APART_MS
        near = (busy.get((row.period, slot + step)) for step in (-1, 0, 1))
        clear = crowded or all(ms is None or abs(ms - row.ms) >= _APART_MS for ms in near)
        if worths[index] >= ALWAYS or (budget >= 1 and (clear or row.type == "shot")):
            chosen[index], busy[row.period, slot] = True, row.ms
            budget -= 1
    return chosen
