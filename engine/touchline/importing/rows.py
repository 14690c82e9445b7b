"""A file's rows before they are stored: their order, and what only the file can tell the checker."""

from dataclasses import replace

from touchline.formats.log import Label, Row
from touchline.formats.periods import newest_first, whistle_of
from touchline.formats.times import BARE_MINUTES
from touchline.importing.previews import Preview
from touchline.match.checks.goals import RULED_OUT
from touchline.match.clock import HOUR, MINUTE, SECOND, Periods
from touchline.match.event_types import EVENT_TYPES
from touchline.match.findings import CHECKED, RULING, WHISTLE
from touchline.match.match import Match
from touchline.match.names import squash
from touchline.notices import Notice

_CLIP_MS = 20 * MINUTE


def in_match_order(file: Preview, match: Match, notices: list[Notice]) -> Preview:
    """The oldest row first, since rows of one minute keep their order. Bare numbers get their unit."""
    log = file.log
    if log.settings.get(BARE_MINUTES) and match.videos and match.duration_ms < _CLIP_MS:
        settings = dict(log.settings)
        periods = settings.pop("periods", match.periods)
        log = replace(log, rows=[_as_seconds(row, periods) for row in log.rows], settings=settings)
    elif log.settings.get(BARE_MINUTES):
        text = "its bare numbers were read as minutes; if they are seconds, name the column `seconds`"
        notices.append(Notice(text, file=file.path))
    if newest_first([row.period * 3 * HOUR + row.ms for row in log.rows]):
        log = replace(log, rows=log.rows[::-1])
    return file if log is file.log else replace(file, log=log)


def _as_seconds(row: Row, periods: Periods) -> Row:
    return replace(row, at=(periods.start(row.period) + row.ms + 1) // MINUTE * SECOND)


def marks_of(row: Row, file: Preview) -> list[Label]:
    marks = []
    if row.type == "period_end" and (whistle := whistle_of(row.code)) in ("half", "match"):
        marks.append((WHISTLE, str(whistle)))
    elif row.type and row.type not in EVENT_TYPES and row.code not in file.unmapped and not row.saved:
        marks.append((CHECKED, "unmapped"))  # The user's mapping, or a feed, has said what it is.
    if row.values.get("outcome") == "disallowed" and (
        RULED_OUT.search(row.code) or squash(row.code) == "var"
    ):
        marks.append(RULING)
    return [mark for mark in marks if mark not in row.labels]
