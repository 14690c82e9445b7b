"""Makes sense of a whole video's readings, before anything is known of the log."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from touchline.match.clock import SECOND, Periods
from touchline.match.scoreboard.readings import Reading
from touchline.match.scoreboard.screen import Stretch
from touchline.notices import Notice
from touchline.syncing.runs import ClockRun, counting_up, half_length, in_play, running, total_ms
from touchline.syncing.sightings import Codes, Sighting, lasting_scores, of_one_match, usual_codes
from touchline.syncing.stretches import stretches_of

_LEAST_SHARE = 0.5
_BEHIND_MS = 2500
_FEW_TIMES = 8
"""A clock that nobody started, and its misreadings."""
_NOT_ONE_MATCH = "The scoreboard does not follow one match at its real speed, so it was not used"


@dataclass(frozen=True)
class Viewing:
    periods: Periods
    stretches: tuple[Stretch, ...] = ()
    scores: tuple[Sighting, ...] = ()
    codes: Codes | None = None
    notices: tuple[Notice, ...] = ()


def view(readings: list[Reading], periods: Periods, duration_ms: int, may_shorten: bool) -> Viewing:
    if not any(reading.score for reading in readings):
        return Viewing(periods)  # A timer with no score beside it may be the camera's.
    readings, codes = counting_up(readings), usual_codes(readings)
    ours = of_one_match(readings, codes)
    runs = running(ours)
    lengths = replace(periods, half_ms=half_length(runs, periods)) if may_shorten else periods
    played = in_play(runs, lengths)
    if not _one_match(readings, ours, played):
        return Viewing(periods, notices=(Notice(_NOT_ONE_MATCH, "warning"),))
    stretches = stretches_of(played, lengths, duration_ms)
    live = [reading for reading in ours if _is_live(reading, played, stretches, lengths)]
    return Viewing(lengths, stretches, tuple(lasting_scores(live)), codes)


def _one_match(readings: list[Reading], ours: list[Reading], played: list[ClockRun]) -> bool:
    """Not so in a compilation, or where the video's speed was changed."""
    scored, our_scored = (sum(bool(reading.score) for reading in some) for some in (readings, ours))
    times = {reading.clock_s for reading in ours}
    in_runs = {r.clock_s for r in ours if any(run.start_ms <= r.ms <= run.end_ms for run in played)}
    return (
        our_scored >= _LEAST_SHARE * scored
        and total_ms(played) >= _LEAST_SHARE * total_ms(running(readings))
        and (len(times) <= _FEW_TIMES or len(in_runs) >= _LEAST_SHARE / 2 * len(times))
    )


def _is_live(
    reading: Reading, played: list[ClockRun], stretches: Sequence[Stretch], periods: Periods
) -> bool:
    """Previews, replays, recaps and reviews show scores too."""
    if not stretches:
        return True
    first, last = stretches[0], stretches[-1]
    preview = first.period == 1 and reading.ms < first.origin_ms
    review = (
        last.period > 1
        and last.end_ms - last.origin_ms >= periods.length(last.period)
        and reading.ms > last.end_ms
    )
    run = next((run for run in reversed(played) if run.start_ms <= reading.ms), None)
    reached_ms = min(reading.ms, run.end_ms) - run.zero_ms if run else 0
    replayed = reading.clock_s is not None and reading.clock_s * SECOND < reached_ms - _BEHIND_MS
    return not (preview or review or replayed)
