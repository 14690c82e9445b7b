"""An event's in and out points."""

from touchline.match.clock import MINUTE, SECOND
from touchline.match.event_types import family, kind_of
from touchline.match.events import Event
from touchline.match.lines import Entry
from touchline.match.report import Report

Span = tuple[int, int]
SHORTEST_CLIP_MS = SECOND // 2

_LEAD_AND_LAG_S = {
    "goal": (10, 8), "own_goal": (10, 8), "shot": (8, 4), "save": (8, 4), "penalty": (10, 8),
    "corner": (4, 10), "free_kick": (4, 8), "throw_in": (3, 6), "goal_kick": (3, 8), "kickoff": (2, 10),
    "substitution": (3, 8), "period_end": (5, 5), "added_time": (2, 4),
    **dict.fromkeys(family("card"), (12, 5)),
    **dict.fromkeys(("anchor", "custom", "possession"), (10, 5)),
}  # fmt: skip
_USUAL_S = 6, 4
_WARM_UP_MS = 5 * MINUTE
_RUN_UP_MS, _LONGEST_MOVE_MS = 3 * SECOND, 40 * SECOND


def stated_clip(event: Event) -> Span | None:
    """The imported or trimmed in and out points, in milliseconds from the event."""
    try:
        start, end = (round(float(part)) for part in event.values.get("clip", "").split(","))
    except (ValueError, OverflowError):
        return None
    return (start, end) if start < end else None


def clip_of(entry: Entry, report: Report, least_lag_ms: int = 0) -> Span:
    """In and out as positions: those stated, else its move or its type's lead and lag."""
    moment, match = entry.moment, report.match
    lead_s, lag_s = _LEAD_AND_LAG_S.get(kind_of(moment.type), _USUAL_S)
    start, end = stated_clip(entry.event) or (
        -(_move_ms(entry, report) or lead_s * SECOND),
        max(lag_s * SECOND, least_lag_ms),
    )
    start, end = max(0, moment.position + start), moment.position + end
    for join in () if stated_clip(entry.event) else _joins_between_periods(report):
        start, end = (max(start, join), end) if join <= moment.position else (start, min(end, join))
    if moment.video_ms is not None and match.locate(moment.video_ms) and start < match.duration_ms:
        end = min(end, match.duration_ms)
    return start, max(start, end)


def _joins_between_periods(report: Report) -> list[int]:
    """Where one half's file ends and the next begins. Play runs on across a camera's other files."""
    joins = map(report.match.part_start, range(1, len(report.match.videos)))
    kickoffs = report.timeline.kickoffs.values()
    return [join for join in joins if any(0 <= kickoff - join <= _WARM_UP_MS for kickoff in kickoffs)]


def _move_ms(entry: Entry, report: Report) -> int | None:
    """From just before the move's first touch. A card long after its foul is shown alone."""
    span = report.moves.span(entry.event.id)
    if not span or (span[0].video_ms is None) != (entry.moment.video_ms is None):
        return None
    since = entry.moment.position - span[0].position
    return max(since + _RUN_UP_MS, _USUAL_S[0] * SECOND) if since <= _LONGEST_MOVE_MS else None


def with_clip(event: Event, position: int, span: Span) -> Event:
    """Trim as the user. `position` is the event's, and `span` is on the same axis."""
    start = max(0, span[0])
    return event.with_facts(clip=f"{start - position},{max(span[1], start + SHORTEST_CLIP_MS) - position}")
