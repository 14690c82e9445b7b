"""Times as they are typed into the window, and shown for typing over."""

from touchline.errors import InputError
from touchline.match.clock import (
    MINUTE,
    SECOND,
    Clock,
    Periods,
    end_of_minute,
    format_time,
    parse_minute,
    parse_time,
)
from touchline.match.events import Event
from touchline_app.snapshot import PERIOD_NAMES, Snapshot


def exact_time(ms: int) -> str:
    return f"{'-' if ms < 0 else ''}{format_time(abs(ms))}.{abs(ms) % SECOND:03}"


def find_position(snapshot: Snapshot, text: str, by_clock: bool) -> int:
    """The position for a video time, or for a match clock such as `67:12`, `67` or `45+2`."""
    if by_clock or "+" in text:
        timeline, clock = snapshot.report.timeline, find_clock(snapshot, text)
        position = timeline.starts[clock.period] + clock.ms
        if timeline.cuts.stretches:
            if (shown := timeline.video_ms(Event(clock))) is None:
                raise InputError(f"By the scoreboard, the video does not hold {text.strip()}")
            position = shown
    else:
        position = parse_time(text)
    if snapshot.match.videos and position > snapshot.span:
        raise InputError(f"{text.strip()} is past the end of the video ({format_time(snapshot.span)})")
    return position


def read_clock(periods: Periods, text: str) -> Clock:
    reported = parse_minute(f"{text}'" if text.strip().isdecimal() else text)
    shown, added = (reported[0] * MINUTE, reported[1]) if reported else (parse_time(text), None)
    # 45:00 opens the second half, and 45+0:30 closes the first.
    period = periods.period_at(shown if added is None else end_of_minute(shown // MINUTE))
    return Clock(period, shown - periods.start(period) + (added or 0))


def find_clock(snapshot: Snapshot, text: str) -> Clock:
    clock = read_clock(snapshot.match.periods, text)
    if clock.period not in snapshot.periods:
        name = PERIOD_NAMES[clock.period].lower()
        raise InputError(f"{text.strip()} is in a period with no kick-off ({name}); give one in Match set-up")
    return clock
