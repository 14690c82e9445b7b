"""Puts events placed by video and by match clock in one order, and converts between the two."""

from collections.abc import Iterable

from touchline.match.clock import MINUTE, SECOND, SHOOT_OUT, Clock
from touchline.match.events import Event
from touchline.match.match import Match
from touchline.match.scoreboard.video_cuts import VideoCuts

_BREAK_MS = 10 * SECOND
_INTERVAL_MS = 15 * MINUTE
_SAME_KICKOFF_MS = 5 * SECOND


class Timeline:
    def __init__(self, match: Match, events: Iterable[Event]) -> None:
        self.match = match
        live = [event for event in events if event.status != "rejected"]
        last_ms: dict[int, int] = {}
        for event in live:
            if isinstance(event.at, Clock):
                last_ms[event.at.period] = max(last_ms.get(event.at.period, 0), event.at.ms)
        given = {**_unless_contradicted(_tagged_kickoffs(live, match), match), **match.kickoffs}
        self.cuts = VideoCuts(match.screen.stretches if match.screen else (), given)
        self.kickoffs = self.cuts.kickoffs | given
        self.assumed_kickoffs = _assumed_kickoffs(match, set(last_ms), self.kickoffs)
        self.kickoffs |= self.assumed_kickoffs
        self.starts = self._lay_out(last_ms)
        """Where each period starts on the axis of `position`."""
        self.events = sorted(live, key=self._order)
        comparable = self.cuts.stretches or given or not last_ms
        self.levels = match.screen.levels if match.screen and comparable else ()
        """The scores on screen, provided that the events have their true places in the video."""

    def position(self, event: Event) -> int:
        """The video position; for a period with no kick-off, where it would be in play without breaks."""
        if isinstance(event.at, int):
            return event.at
        if event.at.period in self.cuts.periods:
            return self.cuts.place(event.at)[0]
        start = self.starts[event.at.period]
        following = self.starts.get(event.at.period + 1, start)
        # A recording may stop before added time does; those events must not slip into the next period.
        return min(start + event.at.ms, following - 1) if following > start else start + event.at.ms

    def elapsed(self, event: Event) -> int:
        """Like `position`, but as if nothing were cut out. Use it for the time between two events."""
        if not self.cuts.stretches:
            return self.position(event)
        clock = self.clock(event) or self.cuts.nearest_clock(self.position(event))
        return self.match.periods.start(clock.period) + (clock.period - 1) * _INTERVAL_MS + clock.ms

    def video_ms(self, event: Event) -> int | None:
        """None if the event's period has no kick-off, or if the scoreboard shows that it was cut out."""
        if isinstance(event.at, Clock) and event.at.period in self.cuts.periods:
            position, shown = self.cuts.place(event.at)
            return position if shown else None
        unplaced = isinstance(event.at, Clock) and event.at.period not in self.kickoffs
        return None if unplaced else self.position(event)

    def clock(self, event: Event) -> Clock | None:
        return event.at if isinstance(event.at, Clock) else self.clock_at(event.at)

    def clock_at(self, video_ms: int) -> Clock | None:
        period = 0
        for number, start in self.kickoffs.items():  # A plain loop, as this runs for every event.
            if start <= video_ms and number > period:
                period = number
        if not period:
            return None
        if period in self.cuts.periods:
            return self.cuts.clock_at(video_ms)
        ms = video_ms - self.kickoffs[period]
        # Long past its length, this is the break or a later period whose kick-off nobody gave.
        overrun = period < SHOOT_OUT and ms > self.match.periods.length(period) * 4 // 3
        return None if overrun else Clock(period, ms)

    def _order(self, event: Event) -> tuple[int, int, int]:
        if self.cuts.stretches:
            return self.position(event), self.elapsed(event), event.id
        return self.position(event), event.at.ms if isinstance(event.at, Clock) else 0, event.id

    def _lay_out(self, last_ms: dict[int, int]) -> dict[int, int]:
        starts, spans, end = {}, {}, 0
        for period in range(1, SHOOT_OUT + 1):
            starts[period] = self.kickoffs.get(period, end)
            played = last_ms[period] + _BREAK_MS if period in last_ms else 0
            spans[period] = max(self.match.periods.length(period), played)
            end = starts[period] + spans[period]
            if period in self.cuts.periods:
                end = max(end, self.match.duration_ms + 1, self.position(Event(Clock(period, played))))
        for period in range(max(self.cuts.periods, default=0) - 1, 0, -1):
            if period < min(self.kickoffs):  # It was over before the recording began.
                starts[period] = min(starts[period + 1], 0) - spans[period]
            elif period not in self.kickoffs:
                starts[period] = starts[period + 1] - 1
        return starts


def _unless_contradicted(tagged: dict[int, int], match: Match) -> dict[int, int]:
    """Which period a tag opens is inferred, and a clock on screen knows better."""
    if not (match.screen and match.screen.stretches):
        return tagged
    origins = {stretch.period: stretch.origin_ms for stretch in reversed(match.screen.stretches)}
    return {p: ms for p, ms in tagged.items() if p in origins and abs(ms - origins[p]) <= _SAME_KICKOFF_MS}


def _tagged_kickoffs(events: list[Event], match: Match) -> dict[int, int]:
    """Kick-offs marked in the video: one that opens the log, then the first after each period's end."""
    if not any(event.type == "kickoff" for event in events):
        return {}
    marks = sorted(
        (event.at, event.type or "")
        for event in events
        if isinstance(event.at, int) and event.status == "confirmed" and event.type
    )
    found: dict[int, int] = {}
    period, waiting = 1, True
    for video_ms, kind in marks:
        if kind == "kickoff" and waiting and period <= SHOOT_OUT:
            found[period], waiting = video_ms, False
        elif kind == "period_end" and not waiting:
            period, waiting = period + 1, True
        elif period == 1 and kind != "kickoff":
            waiting = False  # Play is under way, so the next kick-off follows a goal.
    # A video of the second half alone has a kick-off too; the user's setting says which period it is.
    return {} if match.kickoffs and 1 not in match.kickoffs and len(found) < 2 else found


def _assumed_kickoffs(match: Match, periods: set[int], known: dict[int, int]) -> dict[int, int]:
    """With no kick-off given, a file per period, or the first period's file, starts at its kick-off."""
    if not periods or not match.videos:
        return {}
    file_per_period = len(match.videos) == max(2, *periods) and all(
        part.duration_ms >= match.periods.length(index + 1) for index, part in enumerate(match.videos)
    )
    if file_per_period:
        assumed = {index + 1: match.part_start(index) for index in range(len(match.videos))}
    else:
        assumed = {} if known else {min(periods): 0}
    return {period: start for period, start in assumed.items() if period not in known}
