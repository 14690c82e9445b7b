"""Puts each goal where it happened, which is before the graphic changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from touchline.match.broadcast import Scan
from touchline.match.clock import MINUTE, SECOND, Periods
from touchline.match.scoreboard.screen import Level
from touchline.match.scoreboard.video_cuts import VideoCuts
from touchline.syncing.sightings import Sighting

_GRAPHIC_DELAY_MS = 5 * SECOND
"""From a goal until the board changes, or leaves for the replays. Set, not learned, as are the next."""
_CUT_DELAY_MS = 2500
"""From a goal until the director leaves the main camera."""
_LOOK_BACK_MS = 100 * SECOND
_HALF_WEIGHT_MS = 30 * SECOND
_HIDDEN_MS = 6 * SECOND
_LONGEST_HIDDEN_MS, _LONGEST_TRIM_MS = 4 * MINUTE, 90 * SECOND


@dataclass(frozen=True)
class Rise:
    """The score went up by one, for the team on the left (0) or the right (1) of the board."""

    column: int
    number: int
    """The team's goals, with this one."""
    ms: int
    seen_ms: int
    """When the board first showed it."""
    witnessed: bool


def find_rises(
    sightings: Sequence[Sighting], edits: VideoCuts, periods: Periods, scan: Callable[[], Scan | None]
) -> tuple[list[Level], list[Rise]]:
    """Both are in the board's order of teams."""
    levels = [Level(first.score, first.first_ms, first.last_ms) for first in sightings[:1]]
    rises: list[Rise] = []
    for old, new in pairwise(sightings):
        level = Level(new.score, new.first_ms, new.last_ms)
        if sum(new.score) == sum(old.score) + 1:
            column, unbroken = int(new.score[1] > old.score[1]), _unbroken(old, new, edits, periods)
            stretch_starts = [s.start_ms for s in edits.stretches if s.start_ms < old.last_ms - _HIDDEN_MS]
            earliest = max(old.first_ms, old.last_ms - _LOOK_BACK_MS, *stretch_starts)
            latest = new.first_ms if unbroken else old.last_ms
            shown = _shown_ms(scan() or Scan(), earliest, old.last_ms, latest)
            ms = _likely_ms(earliest, old.last_ms, latest) if shown is None else shown
            witnessed = unbroken or _replayed(scan() or Scan(), ms, new.first_ms)
            rises.append(Rise(column, new.score[column], ms, new.first_ms, witnessed))
            level = Level(new.score, ms, new.last_ms, True) if witnessed else level
        levels.append(level)
    return levels, rises


def _unbroken(old: Sighting, new: Sighting, edits: VideoCuts, periods: Periods) -> bool:
    """Whether so little play passed unseen that the goal must be at the old score's last sighting."""
    if not edits.stretches:
        return new.first_ms - old.last_ms <= _LONGEST_HIDDEN_MS
    before, after = edits.nearest_clock(old.last_ms), edits.nearest_clock(new.first_ms)
    if before.period != after.period:
        left = periods.length(before.period) - before.ms
        return after.period == before.period + 1 and left <= _LONGEST_TRIM_MS and after.ms <= 20 * SECOND
    played = after.ms - before.ms
    return played <= _LONGEST_HIDDEN_MS and played - (new.first_ms - old.last_ms) <= _LONGEST_TRIM_MS


def _likely_ms(earliest: int, last_old: int, latest: int) -> int:
    change = (last_old + min(latest, last_old + _HIDDEN_MS // 2)) // 2
    return max(change - _GRAPHIC_DELAY_MS, earliest)


def _shown_ms(scan: Scan, earliest: int, last_old: int, latest: int) -> int | None:
    """The crowd rises at a goal, and the main camera's shot ends soon after it."""
    latest = min(latest, last_old + _HIDDEN_MS)
    ends = [
        shot.end_ms
        for shot, following in pairwise(scan.shots)
        if shot.view == "long" and not shot.replay and (following.view != "long" or following.replay)
        if earliest < shot.end_ms <= latest + _HIDDEN_MS and shot.start_ms < last_old
    ]
    swells = [
        sound
        for sound in scan.sounds
        if sound.kind == "swell"
        and earliest <= sound.start_ms <= latest
        and not scan.in_replay(sound.start_ms)
    ]

    def weight(ms: int, strength: float) -> float:
        celebrated = any(-SECOND <= end - ms <= 4 * _CUT_DELAY_MS for end in ends)
        return float(strength * (2 if celebrated else 1) * 0.5 ** (max(last_old - ms, 0) / _HALF_WEIGHT_MS))

    candidates = [(weight(sound.start_ms, 0.3 + sound.strength), sound.start_ms) for sound in swells]
    if ends:  # Play stops at a goal, so the last live shot from the main camera is the one that holds it.
        ms = max(min(ends[-1] - _CUT_DELAY_MS, latest), earliest)
        candidates.append((weight(ms, 0.25), ms))
    return max(candidates)[1] if candidates else None


def _replayed(scan: Scan, goal_ms: int, seen_ms: int) -> bool:
    """Highlights often cut away before the board changes; a roar and then a replay still show the goal."""
    roared = any(sound.kind == "swell" and sound.start_ms == goal_ms for sound in scan.sounds)
    return roared and any(goal_ms < start < min(goal_ms + MINUTE, seen_ms) for start, _ in scan.replays)
