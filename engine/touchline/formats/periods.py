"""Which period each row of a table belongs to, and how long the halves are, by its whistles and its order."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from touchline.errors import InputError
from touchline.formats.log_words import known_type
from touchline.match.clock import MINUTE, SHOOT_OUT, Periods
from touchline.match.names import plain

Whistle = Literal["half", "match", "period"]
_HALF = re.compile(r"half ?time|\bht\b|(first|1st) half|halbzeit|descanso|mi ?temps|interval|break|pause")
_MATCH = re.compile(r"full|\bft\b|final|match|game|(second|2nd) half|spielende|abpfiff|partido|partita|jogo")
_SHORTEST_HALF, _ADDED_MS = 10, 8 * MINUTE


def whistle_of(code: str) -> Whistle | None:
    facts = known_type(code)
    if facts.get("type") != "period_end" or facts.get("outcome") == "abandoned":
        return None
    return "half" if _HALF.search(plain(code)) else "match" if _MATCH.search(plain(code)) else "period"


def kind_of(code: str) -> str:
    opens = re.search(r"(second|2nd) half|kick ?off", plain(code))
    return known_type(code).get("type", "kickoff" if opens else "")


@dataclass
class Entry:
    ms: int
    """As written. Minute 23 is its last instant."""
    base: int | None
    """The 45 of `45+2`."""
    kind: str
    whistle: Whistle | None
    team: str
    period: int = 0

    @property
    def minute(self) -> int:
        return self.base or (self.ms + 1) // MINUTE


def newest_first(times: list[int]) -> bool:
    steps = [second - first for first, second in pairwise(times) if first != second]
    return len(steps) > 1 and 3 * sum(step < 0 for step in steps) > 2 * len(steps)


def check_one_match(entries: list[Entry], periods: Periods) -> None:
    finals = [i for i, e in enumerate(entries) if e.whistle == "match" and e.ms > periods.half_ms * 3 // 2]
    if any(
        entry.ms < periods.half_ms for first, second in pairwise(finals) for entry in entries[first:second]
    ):
        raise InputError("it reaches full time more than once; tell its matches apart with a `date` column")


def length_of_halves(entries: list[Entry], periods: Periods) -> Periods:
    """The standard length, unless the rows show shorter halves."""
    if periods != Periods():
        return periods
    ends = [entry for entry in entries if entry.whistle]
    bases = {entry.base for entry in entries if entry.base}
    half = 45
    if bases:
        first = min(bases)
        half = 45 if bases & {45, 90, 105, 120} else first if first < 45 else first // 2
    elif ends and ends[0].whistle != "match" and (ends[0].whistle == "half" or ends[0] is not entries[-1]):
        first, last = ends[0].minute, ends[1].minute if len(ends) > 1 else 0
        shortest = min(first, last // 2 if last > 1.5 * first else first)
        half = 45 if shortest >= 43 or first > shortest + 6 else (shortest + 1) // 5 * 5
    elif ends and 50 <= ends[0].minute <= 84 and ends[0].ms == max(entry.ms for entry in entries):
        second = [entry.minute for entry in entries if entry.period == 2]
        restarted = second and min(second) < ends[0].minute // 10 * 5
        half = 45 if restarted or len(entries) == 1 else ends[0].minute // 10 * 5
    else:
        half = _by_period_column(entries)
    return replace(periods, half_ms=half * MINUTE) if _SHORTEST_HALF <= half < 45 else periods


def _by_period_column(entries: list[Entry]) -> int:
    first, second = ([entry.minute for entry in entries if entry.period == period] for period in (1, 2))
    if not second or min(second) >= 44 or max(second) <= 55:
        return 45
    fitting = [
        half
        for half in range(_SHORTEST_HALF, 45, 5)
        if max(first, default=0) - 5 <= half <= min(second) and max(second) <= 2 * half + 5
    ]
    if len(fitting) > 1:
        raise InputError(
            f"the second half has minutes {min(second)} and {max(second)}, so the halves are shorter than 45 "
            "minutes; give their length with --period-length"
        )
    return fitting[0] if fitting else 45


def restarts(entries: list[Entry], periods: Periods, by_order: bool) -> bool:
    """Whether the clock starts again after half-time. If so, the rows get their periods.

    `by_order` lets a single fall in the times show it, where no row marks half-time.
    """
    half = periods.half_ms
    ends = [index for index, entry in enumerate(entries) if entry.whistle]
    marked = bool(ends) and entries[ends[0]].whistle != "match"
    falls = [i for i, (a, b) in enumerate(pairwise(entries)) if b.ms < a.ms - half // 3]
    if marked and entries[ends[0]].ms >= half // 2:
        cuts = ends
    elif (
        by_order
        and len(falls) == 1
        and (ends or _two_halves(entries[: falls[0] + 1], entries[falls[0] + 1 :]))
    ):
        cuts = [*falls, *(end for end in ends if end > falls[0])]
    else:
        return False
    second = entries[cuts[0] + 1 : cuts[1] + 1 if len(cuts) > 1 else None]
    longest = half + (2 if len(cuts) > 1 else 1) * _ADDED_MS
    if not second or max(e.ms for e in entries[: cuts[0]] + second) > longest:
        return False
    if len(cuts) == 1 and (second[0].ms >= half - MINUTE or any(e.whistle for e in second)):
        return False
    period = 1
    for index, entry in enumerate(entries):
        entry.period = period
        following = entries[index + 1].ms if index + 1 < len(entries) else 0
        if index in cuts and (period == 1 or following < periods.extra_ms + _ADDED_MS):
            period = min(period + 1, 4)
    return True


def _two_halves(first: list[Entry], second: list[Entry]) -> bool:
    """Not two lists of one half, such as one for each team, or the goals and then the cards."""
    if second[0].kind == "kickoff" and second[0].ms < MINUTE:
        return True
    teams, kinds = (
        [{getattr(e, name) for e in part} for part in (first, second)] for name in ("team", "kind")
    )
    return min(len(first), len(second)) >= 3 and teams[0] == teams[1] and bool(kinds[0] & kinds[1])


def assign_periods(entries: list[Entry], periods: Periods) -> None:
    """For a clock that runs on. Just past a period's length, a row is in its added time or in the next."""
    ninety = periods.start(3)
    ends = {period: _whistle(entries, periods, period) for period in (1, 2, 3)}
    extra_time = _has_extra_time(entries, periods, ends[2])
    for entry in entries:
        regular = entry.base * MINUTE - 1 if entry.base else entry.ms
        entry.period = min(periods.period_at(regular), 4 if extra_time or regular > periods.start(4) else 2)
    for period, index in ends.items():
        if index is None:
            continue
        whistle, due = entries[index], periods.start(period + 1)
        whistle.period, before, after = period, entries[:index], entries[index + 1 :]
        # A whistle is often typed as 45 or 90, whenever it was blown.
        in_turn = period > 1 or any(not entry.whistle for entry in after)
        latest = max(whistle.ms, due + _ADDED_MS if in_turn else 0)
        if all(entry.ms <= latest + _ADDED_MS for entry in before):
            for entry in (entry for entry in before if due <= entry.ms <= latest):
                entry.period = period
        for entry in after if period == 1 else ():
            if entry.kind in ("kickoff", "substitution") and entry.ms == due - 1:
                entry.period = 2
    if ends[2] is None:  # A 92 that comes before a 90+3 is in added time.
        last = max((i for i, e in enumerate(entries) if e.base == ninety // MINUTE), default=0)
        for entry in (entry for entry in entries[:last] if ninety <= entry.ms <= entries[last].ms):
            entry.period = 2


def _whistle(entries: list[Entry], periods: Periods, period: int) -> int | None:
    due, wrong = periods.start(period + 1), "half" if period == 2 else "match"
    reach = 20 * MINUTE if period == 1 else periods.extra_ms - 2 * MINUTE
    near = (
        i
        for i, e in enumerate(entries)
        if e.whistle not in (None, wrong) and -3 * MINUTE <= e.ms - due <= reach
    )
    return next(near, None)


def _has_extra_time(entries: list[Entry], periods: Periods, full_time: int | None) -> bool:
    ninety, halfway = periods.start(3), periods.start(4)
    if any((entry.base * MINUTE >= halfway if entry.base else entry.ms >= halfway) for entry in entries):
        return True
    late = [entry for entry in entries[(full_time or -1) + 1 :] if not entry.base and entry.ms >= ninety]
    if full_time is not None:
        whistle = entries[full_time]
        return any(
            e.whistle or whistle.base or whistle.ms > ninety or e.ms > ninety + _ADDED_MS for e in late
        )
    bases = {entry.base for entry in entries if entry.base}
    return ninety // MINUTE in bases or bool(bases and any(entry.ms > ninety + _ADDED_MS for entry in late))


def close_periods(entries: list[Entry]) -> None:
    """Put each period's whistle after the rest of it. `ms` must count from the period's start by now."""
    for period in range(1, SHOOT_OUT + 1):
        rows = [entry for entry in entries if entry.period == period]
        ends = [index for index, entry in enumerate(rows) if entry.whistle]
        if len(ends) == 1:
            whistle = rows[ends[0]]
            later = [entry for entry in rows[ends[0] + 1 :] if entry.ms >= whistle.ms]
            kicks = sum(entry.kind in ("goal", "penalty", "shot") for entry in later) > 1
            last = [entry.ms for entry in rows[: ends[0]]] + ([] if kicks else [e.ms + 1 for e in later])
            whistle.ms = max([whistle.ms, *last])
