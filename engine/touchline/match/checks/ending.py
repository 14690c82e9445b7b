"""Whether and how the match ended."""

import re

from touchline.match.checks.gaps import DENSE_LOG, just_begun, only_side
from touchline.match.checks.inquiry import Inquiry, remarks
from touchline.match.clock import SHOOT_OUT, Clock
from touchline.match.event_types import EVENT_TYPES
from touchline.match.findings import WHISTLE
from touchline.match.moment import Moment

_ABANDONED = re.compile(
    r"abandon|called off|(match|game|play) suspended|abgebrochen|abbruch|suspendido|sospesa", re.IGNORECASE
)
_AFTER_THE_WHISTLE = frozenset({"period_end", "yellow_card", "second_yellow", "red_card", "added_time", None})


def mark_ending(log: Inquiry) -> bool:
    """Mark the whistle after which no more is played. Returns whether the match was abandoned."""
    closing: list[Moment] = []
    for moment in reversed(log.counted):
        if moment.type in EVENT_TYPES and moment.type not in _AFTER_THE_WHISTLE:
            break
        closing.append(moment)
    for moment in closing:
        words = f"{moment.type} {moment.facts.get('outcome')} {remarks(moment)}".replace("_", " ")
        if (moment.type == "period_end" or moment.type not in EVENT_TYPES) and _ABANDONED.search(words):
            moment.facts |= {"type": "period_end", "outcome": "abandoned"}
            moment.ends = "abandoned"
            return True
    whistles = log.by_type.get("period_end", [])
    for moment in (moment for moment in closing if moment.type == "period_end"):
        called = dict(moment.event.labels).get(WHISTLE)
        if moment.clock:
            last = moment.clock.period in (2, 4, SHOOT_OUT) and called != "half"
        else:
            last = called == "match" or (not called and len(whistles) in (2, 4) and moment is whistles[-1])
        if last and moment is whistles[-1]:
            moment.ends = "match"
    return False


def spans_the_match(log: Inquiry) -> bool:
    """False for a clip, a log that stops short, and a log of one half."""
    match, moments = log.match, log.counted
    short = match.videos and match.duration_ms < 1.8 * match.periods.half_ms
    if not moments or (short and not any(isinstance(m.event.at, Clock) and m.event.origins for m in moments)):
        return False
    last, dense = moments[-1], len(moments) >= DENSE_LOG
    periods = {moment.clock and moment.clock.period for moment in moments}
    if (dense and periods == {2}) or (just_begun(log) and only_side(log)):
        return False
    if last.in_shoot_out or any(moment.ends for moment in log.by_type.get("period_end", ())):
        return True
    if match.videos and not match.imports and last.position < 0.75 * match.duration_ms:
        return False
    at_the_break = (WHISTLE, "half") in last.event.labels or (periods == {1} and "period_end" in log.by_type)
    played = match.periods.start(last.clock.period) + last.clock.ms if last.clock else last.position
    return not at_the_break and not (dense and played < 1.5 * match.periods.half_ms)
