"""Reads what is missing of each video's scoreboard, and brings the library into line with it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from touchline.importing.event_merge import merge
from touchline.importing.teams import swap_sides
from touchline.library import Library
from touchline.match.broadcast import Scan
from touchline.match.clock import MINUTE, SECOND, Periods, format_time
from touchline.match.events import Event
from touchline.match.facts import Fact, Side
from touchline.match.match import Match
from touchline.match.scoreboard.readings import Reading
from touchline.match.scoreboard.screen import Screen, reaches
from touchline.match.scoreboard.video_cuts import VideoCuts
from touchline.match.state import Moment
from touchline.notices import Notice
from touchline.progress import Progress, silent
from touchline.syncing.board_summary import Viewing, view
from touchline.syncing.goal_times import Rise, find_rises
from touchline.syncing.goals import ORIGIN, Comparison, agreement, compare, goal_moments
from touchline.syncing.sightings import fit
from touchline.video.fingerprint import why_unreadable

_KICKOFF_DOUBT_MS = 5 * SECOND


def sync_match(
    library: Library,
    match_id: int,
    scan: Scan | None = None,
    progress: Progress = silent,
    *,
    pictures: bool = True,
) -> list[Notice]:
    """Returns notices. With `pictures` off, and for any video that has been read before, none is opened."""
    if pictures:
        _read_boards(library, library.match(match_id), progress)
    match = library.match(match_id)
    readings = list(_readings(library, match))
    if not readings and not match.screen:
        return []
    stored_scan = cache(lambda: scan or library.scan(match))
    with library.writing():
        return _apply(library, library.match(match_id), readings, stored_scan)


def _read_boards(library: Library, match: Match, progress: Progress) -> None:
    for part in match.videos:
        board = library.board(part.fingerprint)
        if not (board and board.settled) and not why_unreadable(part):
            from touchline.perception.scoreboard.prober import settle_board

            library.save_board(part.fingerprint, settle_board(part, board, progress))


def _readings(library: Library, match: Match) -> Iterator[Reading]:
    for index, part in enumerate(match.videos):
        board, start = library.board(part.fingerprint), match.part_start(index)
        if board and board.settled:
            yield from (replace(reading, ms=start + reading.ms) for reading in board.readings)


def _apply(
    library: Library, match: Match, readings: list[Reading], scan: Callable[[], Scan | None]
) -> list[Notice]:
    unset = match.screen is None and match.periods == Periods()
    seen = view(readings, match.periods, match.duration_ms, may_shorten=unset)
    notices = list(seen.notices)
    if seen.periods != match.periods:
        match = library.save_match(replace(match, periods=seen.periods))
        notices.append(Notice(f"The scoreboard shows halves of {seen.periods.half_ms // MINUTE} minutes"))
    levels, rises = find_rises(seen.scores, VideoCuts(seen.stretches, {}), match.periods, scan)
    events = library.events(match.id)
    timed = replace(match, screen=Screen(seen.stretches))
    moments = goal_moments(timed, events)
    left = _first_named(match, seen, rises, moments)
    if left and match.home_guessed and levels:  # The board has the home team first.
        match = swap_sides(library, match) if left == "away" else match
        library.save_match(replace(match, home_guessed=False))
        return notices + _apply(library, library.match(match.id), readings, scan)[len(seen.notices) :]
    if left == "away":
        levels = [replace(level, score=(level.score[1], level.score[0])) for level in levels]
    screen = Screen(seen.stretches, tuple(levels))
    if screen != match.screen:
        library.save_screen(match, screen)
    found = compare(timed, rises, levels, moments, left) if levels else Comparison()
    _store(library, timed, events, found)
    return [*notices, *found.notices, *(Notice(text, "warning") for text in _contradictions(match, screen))]


def _first_named(
    match: Match, seen: Viewing, rises: Sequence[Rise], moments: Sequence[Moment]
) -> Side | None:
    """By the team codes; where they tell nothing, by the log; and otherwise home, if that is known."""

    def support(left: Side) -> tuple[int, int, bool]:
        turned = left == "away"
        last = seen.scores[-1].score if seen.scores else (0, 0)
        possible = reaches(match.result or last, (last[1], last[0]) if turned and match.result else last)
        return (
            sum(fit(seen.codes, (match.home, match.away), turned)),
            agreement(rises, moments, left),
            possible,
        )

    if match.home_guessed and support("away")[:2] == support("home")[:2]:
        return None
    return "away" if support("away") > support("home") else "home"


def _store(library: Library, match: Match, events: list[Event], found: Comparison) -> None:
    merged = merge(match, [event for event in events if ORIGIN in event.origins], found.drafts, ORIGIN)
    library.save_events(match.id, [*merged.changed, *merged.added.values()])
    library.delete_events(merged.removed)
    for event in events:
        wanted = [Fact("team", found.teams[event.id], "scoreboard")] if event.id in found.teams else []
        held = [fact for fact in event.facts if fact.source == "scoreboard" and not fact.origin]
        if wanted != held:
            library.save_readings("scoreboard", {event.id: wanted})


def _contradictions(match: Match, screen: Screen) -> Iterator[str]:
    origins = {stretch.period: stretch.origin_ms for stretch in reversed(screen.stretches)}
    for period, given in sorted(match.kickoffs.items()):
        origin = origins.get(period, given)
        if abs(origin - given) > _KICKOFF_DOUBT_MS:
            where = f"at {format_time(origin)}" if origin >= 0 else "before the video begins"
            yield f"By the scoreboard, period {period} kicks off {where}; {format_time(given)} was kept"
    if match.result and screen.levels and not reaches(match.result, screen.levels[-1].score):
        shown, result = ("{}-{}".format(*score) for score in (screen.levels[-1].score, match.result))
        yield f"The scoreboard reaches {shown}, but the result is given as {result}"
