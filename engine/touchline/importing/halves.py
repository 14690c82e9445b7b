"""One file per half, each with times that start again from zero."""

from collections.abc import Sequence

from touchline.formats.log import Row
from touchline.formats.log_words import half_in
from touchline.importing.previews import Preview
from touchline.importing.teams import opposed
from touchline.importing.time_pairs import Sighting, pair_nearest
from touchline.match.clock import SECOND, SHOOT_OUT, Clock
from touchline.match.event_types import GOALS
from touchline.match.match import Match
from touchline.match.names import same_person


def halves_of(match: Match, previews: Sequence[Preview], earlier: dict[str, int]) -> dict[str, int]:
    """The period of each file whose times count from that period's start. `earlier` was decided before."""
    timed = [p for p in previews if p.rows and not p.log.kickoffs and not any(row.period for row in p.rows)]
    named = {p.origin: half_in(p.path.stem)[0] or 0 for p in timed}
    if len(timed) == 1:
        (only,) = timed
        # A lone half beside one video is that video's own.
        by_name = named[only.origin] if len(match.videos) != 1 and _restarts(match, only, 2) else 0
        half = earlier.get(only.origin) or (by_name if by_name == 2 or match.videos else 0)
        return {only.origin: half} if half else {}
    if not 1 < len(timed) < SHOOT_OUT:
        return {}
    by_names = sorted(named.values()) == [1, 2]
    halves = named if by_names else {p.origin: number for number, p in enumerate(timed, 1)}
    if not all(_restarts(match, p, halves[p.origin]) for p in timed):
        return {}
    if len(match.videos) == 1:
        room = match.duration_ms >= sum(max(row.ms for row in p.rows) for p in timed)
        if not (2 in match.kickoffs or (room and (by_names or match.duration_ms > match.periods.start(3)))):
            return {}
    one_tool = len({p.format for p in timed}) == 1
    return halves if by_names or (one_tool and not _same_events(timed[0].rows, timed[1].rows)) else {}


def place(match: Match, half: int, at: Clock | int, files: int) -> Clock | int:
    if not half or isinstance(at, Clock):
        return at
    if len(match.videos) == max(2, files):
        return match.part_start(half - 1) + at
    return Clock(half, at)


def _restarts(match: Match, file: Preview, half: int) -> bool:
    times = [row.ms for row in file.rows]
    if len(match.videos) > 1 and half <= len(match.videos) <= 2:
        fits = max(times) <= match.videos[half - 1].duration_ms
        return fits and (half == 1 or min(times) < match.part_start(half - 1))
    length = match.periods.half_ms
    return max(times) <= length * 3 // 2 and (half == 1 or min(times) < length)


def _same_events(first: list[Row], second: list[Row]) -> bool:
    """Whether two files are two accounts of the same play."""

    def fits(ours: Row, theirs: Row, gap_ms: int) -> bool:
        one_team = not opposed(ours.values.get("team"), theirs.values.get("team"))
        return one_team and same_person(ours.values.get("player"), theirs.values.get("player"))

    def sightings(rows: list[Row]) -> list[Sighting[Row]]:
        dense = len(rows) >= 100  # In a feed, something of every kind is always near.
        return [
            Sighting(row.type, row.ms, (1 if dense and row.type not in GOALS else 25) * SECOND, row)
            for row in rows
            if row.type not in ("kickoff", "period_end")
        ]

    ours, theirs = sightings(first), sightings(second)
    pairs = pair_nearest(ours, theirs, fits)
    same_scorer = any(ours[index].kind in GOALS and "player" in ours[index].subject.values for index in pairs)
    return same_scorer or 2 * len(pairs) > min(len(ours), len(theirs))
