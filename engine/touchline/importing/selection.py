"""Which events of a long feed get a line: each move once, by what it came to, and no routine."""

from bisect import bisect, insort
from collections import defaultdict
from collections.abc import Sequence

from touchline.formats.log import Row
from touchline.match.clock import MINUTE, SECOND, SHOOT_OUT
from touchline.match.event_types import ALWAYS, CARDS, GOALS, kind_of, worth
from touchline.match.moves import FEED_ROWS, Play, is_attempt, is_penalty, place

DEFAULT_DENSITY = 100
_NOTABLE, _FILLER, _TOLD_ELSEWHERE = 35, 24, 0
"""The worth from which an event gets a line, from which it may fill a lull, and of part of a told move."""
_APART_MS, _LULL_MS = 10 * SECOND, 2 * MINUTE
_FREE_KICK_RANGE_M, _DELIVERY_FROM_M, _BOX_M, _BOX_HALF_WIDTH_M = 32, 60, 88.5, 20.2
_MET = ("cleared", "intercepted", "blocked", "claimed")
_GOLDEN = 0.618033988749895


def choose(rows: Sequence[Row], density: int | None) -> list[bool]:
    """For each row, whether it gets a line. `density` is in lines per 90 minutes, and is filled if given."""
    if density is None and (len(rows) <= FEED_ROWS or rows[0].saved):
        return [row.narrated for row in rows]
    times = defaultdict(list)
    for row in rows:
        times[row.period].append(row.ms)
    span_ms = max(10 * MINUTE, sum(max(ms) - min(ms) for period, ms in times.items() if period != SHOOT_OUT))
    budget = (DEFAULT_DENSITY if density is None else density) * span_ms / (90 * MINUTE)
    crowded = budget * _APART_MS * 2 > span_ms  # The user asks for more lines than can be spaced out.
    worths, chosen, lined = _worths(rows), [False] * len(rows), list[tuple[int, int]]()
    # Among equals, multiples of the golden ratio spread the choice evenly over the match.
    for index in sorted(worths, key=lambda index: (-worths[index], index * _GOLDEN % 1)):
        row, value = rows[index], worths[index]
        slot = bisect(lined, (row.period, row.ms))
        near = (abs(ms - row.ms) for period, ms in lined[max(0, slot - 1) : slot + 1] if period == row.period)
        quiet = min(near, default=_LULL_MS)
        # What the user's own codes are worth is not known, so they are never routine.
        wanted = density is not None or value >= _NOTABLE or kind_of(row.type or None) in ("anchor", "custom")
        fits = (crowded or quiet >= _APART_MS) if wanted else value >= _FILLER and quiet >= _LULL_MS
        shot = is_attempt(row.values)
        if value >= ALWAYS or (shot and density is None) or (budget >= 1 and (fits or shot)):
            chosen[index] = True
            insort(lined, (row.period, row.ms))
            budget -= 1
    return chosen


def _worths(rows: Sequence[Row]) -> dict[int, int]:
    order = sorted(range(len(rows)), key=lambda index: (rows[index].period, rows[index].ms))
    play = Play([rows[index].values for index in order], [(rows[i].period, rows[i].ms) for i in order])
    worths = {step: _worth(play, step) for step, index in enumerate(order) if rows[index].narrated}
    kicked_off = set()
    for step in list(worths):
        facts, period = play.facts[step], rows[order[step]].period
        if facts.get("type") == "kickoff":
            worths[step] = _TOLD_ELSEWHERE if period in kicked_off else ALWAYS
            kicked_off.add(period)
        elif worths[step] >= _NOTABLE and facts.get("type") != "save":
            for part in _parts(play, step):
                if part in worths and worths[part] < ALWAYS:
                    worths[part] = _TOLD_ELSEWHERE
    for step in worths:
        if is_penalty(play.facts[step]) and (foul := play.offence(step)) in worths:
            # Minutes may pass before the kick, so the foul or its card must have a line.
            worths[foul] = ALWAYS if play.card_for(foul) is None else _TOLD_ELSEWHERE
    return {order[step]: value for step, value in worths.items()}


def _parts(play: Play, step: int) -> list[int]:
    """The events that this one's line tells of."""
    parts = [cause.index for cause in play.causes(step)]
    if play.kind(step) in CARDS or not (is_attempt(play.facts[step]) or play.kind(step) in GOALS):
        return parts
    saves = [near for near in play.around(step, _APART_MS // 2, 1) if play.kind(near) == "save"]
    last = [near for near in play.move(step).steps if play.apart(near, step) <= 2 * _APART_MS]
    return [*parts, *saves, *last]


def _worth(play: Play, step: int) -> int:
    facts, kind = play.facts[step], play.kind(step)
    start, end = place(facts), place(facts, "end_location")
    into_box = end and end[0] >= _BOX_M and abs(end[1] - 34) <= _BOX_HALF_WIDTH_M
    if facts.get("outcome") == "disallowed":
        return max(ALWAYS, worth(facts))
    if is_attempt(facts):
        return max(worth(facts), worth({"type": "shot"}))
    met = facts["outcome"] in _MET if "outcome" in facts else play.stopped_by(step) is not None
    if kind in ("cross", "free_kick", "corner") and not met and (start or "outcome" in facts):
        return _FILLER if kind == "corner" else 5
    if kind == "free_kick" and start:
        return _NOTABLE + 5 if into_box and start[0] >= _DELIVERY_FROM_M else 5
    if kind == "foul":
        dangerous = start and start[0] <= _FREE_KICK_RANGE_M and facts.get("outcome") != "advantage"
        return _NOTABLE if dangerous else 5 if start else _FILLER
    if kind == "cross":
        return worth(facts) + 2 * bool(into_box)
    if kind == "injury" and "player" not in facts:
        return 5
    return worth(facts)
