"""Which candidates are worth the user's time, and which type fits a bare anchor."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from touchline.match.clock import SECOND, Clock
from touchline.match.event_types import CARDS
from touchline.match.events import Event
from touchline.match.review import first_spotted
from touchline.match.timeline import Timeline
from touchline.suggestions.candidates import SAME_MOMENT_MS, Candidate, family

LEAST_CONFIDENCE = 0.35
LEAST_IF_DECISIVE = 0.15
_DECISIVE = CARDS | {"goal", "penalty"}
"""Missing one of these costs more than a key press."""
_LOGGED_WITHIN_S = {"goal": 120, "substitution": 75, "penalty": 90, "kickoff": 60, **dict.fromkeys(CARDS, 90)}
_USUAL_WITHIN_S = 30
_EXPLAINED_MS = 5 * SECOND
"""A sound this near to any logged event, or to the start or end of a period, is that one's."""
_ANCHOR_SPREAD_MS, _UNEXPLAINED, _LEAST_SHARE = 8 * SECOND, 0.1, 0.3


def is_likely(candidate: Candidate) -> bool:
    return candidate.confidence >= (LEAST_IF_DECISIVE if candidate.kind in _DECISIVE else LEAST_CONFIDENCE)


def unanswered(candidates: Sequence[Candidate], log: Sequence[Event], timeline: Timeline) -> list[Candidate]:
    """Those that the log lacks, that the user has not answered, and that no other candidate stands for."""
    if not candidates:
        return []
    spans: dict[str, list[tuple[int, int]]] = {}
    for event in log:
        for kind, ms, reach in _claims(event, timeline):
            spans.setdefault(kind, []).append((ms - reach, ms + reach))
    for one in candidates:
        if one.kind:
            spans.setdefault("", []).append((one.ms - 2 * SAME_MOMENT_MS, one.ms + 2 * SAME_MOMENT_MS))
        if one.kind in ("goal", "penalty") and one.confidence >= 0.5:  # Its shot is the same event.
            spans.setdefault("shot", []).append((one.ms - SAME_MOMENT_MS, one.ms + SAME_MOMENT_MS))
    ends = {stretch.period: stretch.end_ms for stretch in timeline.cuts.stretches}
    known = [
        timeline.position(event) for event in log if event.status == "confirmed" and not first_spotted(event)
    ]
    known += [*timeline.kickoffs.values(), *ends.values()]
    return [
        one
        for one in candidates
        if one.kind not in timeline.match.complete_types
        and not (one.source == "scan" and any(abs(one.ms - ms) <= _EXPLAINED_MS for ms in known))
        and not _is_break(one, timeline)
        and not any(
            start <= ms <= end
            for start, end in spans.get(family(one.kind), ())
            for ms in (one.ms, *one.earlier_ms)
        )
    ]


def type_at(ms: int, candidates: Sequence[Candidate]) -> Candidate | None:
    """Given that something happened here, the likeliest type, with its share of the chance as confidence."""
    first, last = (
        bisect_left(candidates, ms + side * SAME_MOMENT_MS, key=lambda one: one.ms) for side in (-1, 1)
    )
    near = [one for one in candidates[first:last] if one.kind]
    weights = [
        one.confidence / (1.1 - one.confidence) * math.exp(-0.5 * ((one.ms - ms) / _ANCHOR_SPREAD_MS) ** 2)
        for one in near
    ]
    if not near or (share := max(weights) / (sum(weights) + _UNEXPLAINED)) < _LEAST_SHARE:
        return None
    best = near[weights.index(max(weights))]
    return replace(best, spot=replace(best.spot, confidence=share))


def _claims(event: Event, timeline: Timeline) -> Iterator[tuple[str, int, int]]:
    """The types that an event rules out, where, and how far to either side."""
    ms, spotted = timeline.position(event), first_spotted(event)
    if spotted:
        yield family(spotted[0]), timeline.position(Event(spotted[1])), SAME_MOMENT_MS
    if spotted and event.status != "confirmed":
        yield family(event.type), ms, SAME_MOMENT_MS
        return
    # Suggestions are timed alike, so accepting one must not withdraw its neighbour.
    usual = SAME_MOMENT_MS if spotted else _USUAL_WITHIN_S * SECOND
    minute_only = isinstance(event.at, Clock) and event.at.ms % 60_000 == 59_999
    reach = max(_LOGGED_WITHIN_S.get(family(event.type), 0) * SECOND, usual, 75 * SECOND * minute_only)
    yield family(event.type), ms, reach
    yield "", ms, 2 * SAME_MOMENT_MS
    if family(event.type) in ("goal", "save", "penalty"):
        yield "shot", ms, SAME_MOMENT_MS
    if event.values.get("set_piece") in ("penalty", "free_kick"):
        yield event.values["set_piece"], ms, reach
    if event.type == "second_yellow":
        yield "yellow_card", ms, reach


def _is_break(candidate: Candidate, timeline: Timeline) -> bool:
    """Before the match and at half-time, the talk and the pictures are of other moments."""
    if isinstance(candidate.spot.at, Clock) or timeline.clock_at(candidate.ms + 5 * SECOND):
        return False
    return any(
        start > candidate.ms and period - 1 in (0, *timeline.kickoffs)
        for period, start in timeline.kickoffs.items()
    )
