"""A log while it is being checked."""

from collections import defaultdict
from collections.abc import Iterable

from touchline.match.clock import MINUTE, Clock, format_time
from touchline.match.facts import Side
from touchline.match.findings import Finding, Fix
from touchline.match.moment import Moment
from touchline.match.timeline import Timeline
from touchline.notices import Remedy


class Inquiry:
    def __init__(self, timeline: Timeline, moments: list[Moment]) -> None:
        self.timeline, self.match, self.moments = timeline, timeline.match, moments
        self.result = self.match.result or self.match.listed_result
        self.findings: list[Finding] = []
        self.counted = [moment for moment in moments if moment.counted]
        """As the checks begin: some will turn out to be repeats."""
        self._index = {id(moment): index for index, moment in enumerate(self.counted)}
        self.by_type: dict[str | None, list[Moment]] = defaultdict(list)
        for moment in self.counted:
            self.by_type[moment.type].append(moment)

    def of(self, types: Iterable[str]) -> list[Moment]:
        """The moments that were logged as these types and still count, in order."""
        found = (moment for kind in types for moment in self.by_type.get(kind, ()) if moment.counted)
        return sorted(found, key=self.index)

    def index(self, moment: Moment) -> int:
        return self._index[id(moment)]

    def between(self, first: Moment, second: Moment, most: int = 200) -> list[Moment]:
        start = self.index(first) + 1
        return self.counted[start : min(self.index(second), start + most)]

    def note(self, kind: str, moment: Moment | None, text: str, *fixes: Fix) -> None:
        self._add(kind, moment, text, False, fixes, None)

    def ask(
        self, kind: str, moment: Moment | None, text: str, *fixes: Fix, remedy: Remedy | None = None
    ) -> None:
        self._add(kind, moment, text, True, fixes, remedy)

    def _add(
        self,
        kind: str,
        at: Moment | None,
        text: str,
        asks: bool,
        fixes: tuple[Fix, ...],
        remedy: Remedy | None,
    ) -> None:
        text = f"{self.when(at)}: {text}" if at else text
        self.findings.append(Finding(kind, text, asks, at.event.id if at else None, fixes, remedy))

    def when(self, moment: Moment) -> str:
        """On the match clock where that is known, and as it was logged."""
        at, periods = moment.event.at, self.match.periods
        if not isinstance(at, Clock) and moment.clock and not moment.in_shoot_out:
            return periods.display(moment.clock)
        if not isinstance(at, Clock):
            return format_time(at)
        if at.ms % MINUTE == MINUTE - 1:
            return f"{(periods.start(at.period) + at.ms + 1) // MINUTE}'"
        return periods.display(at)

    def team(self, side: Side | None) -> str:
        return self.match.team(side) or (f"the {side} team" if side else "one team")


def to_the_minute(moment: Moment) -> bool:
    """Whether it may have been timed by the minute alone."""
    at = moment.event.at
    return (at.ms if isinstance(at, Clock) else at) % MINUTE in (0, MINUTE - 1)


def gap(first: Moment, second: Moment) -> int:
    """The time between two events; beyond any window if a break lies between."""
    apart = first.clock and second.clock and first.clock.period != second.clock.period
    return 1 << 40 if apart else second.elapsed - first.elapsed


def drop(moment: Moment, original: Moment) -> None:
    moment.counted, moment.repeats = False, original.event.id


def remarks(moment: Moment) -> str:
    """All that was written beside the event, and not understood."""
    labels = (text for group, text in moment.event.labels if not group.startswith("@"))
    return " ".join((*labels, moment.facts.get("note", "")))
