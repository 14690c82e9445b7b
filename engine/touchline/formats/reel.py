"""A highlight reel: which stretches of the video it shows, and its subtitles."""

from dataclasses import replace
from pathlib import Path

from touchline.errors import OutputError
from touchline.formats.schedule import schedule
from touchline.formats.subtitles import left_out, line_of, plain
from touchline.match.clock import SECOND
from touchline.match.event_types import worth
from touchline.match.report import Report
from touchline.notices import Notice
from touchline.progress import Progress
from touchline.video.writer import Stretch, write_reel

_BEFORE_MS, _AFTER_MS = 10 * SECOND, 5 * SECOND


def write(
    report: Report, path: Path, ids: frozenset[int] | None, context: bool, progress: Progress
) -> list[Notice]:
    """Returns notices of what was left out."""
    match = report.match
    stretches: list[Stretch] = []
    lines, outside, offset = [], [], 0
    for entry in report.counted:
        wanted = (
            worth(entry.moment.facts) >= worth({"type": "penalty"}) if ids is None else entry.event.id in ids
        )
        found = None if entry.moment.video_ms is None else match.locate(entry.moment.video_ms)
        if not wanted:
            continue
        line = line_of(entry, match, 0, context)
        if not found:
            outside.append(line)
            continue
        part, ms = match.videos[found[0]], found[1]
        end = min(part.duration_ms, ms + max(_AFTER_MS, line.full_ms + SECOND))
        stretch = Stretch(part.path, max(0, ms - _BEFORE_MS), end)
        if stretches and stretches[-1].path == part.path and stretches[-1].end_ms >= stretch.start_ms:
            stretches[-1] = replace(stretches[-1], end_ms=max(end, stretches[-1].end_ms))
        else:
            offset += stretches[-1].end_ms - stretches[-1].start_ms if stretches else 0
            stretches.append(stretch)
        line.ms = offset + ms - stretches[-1].start_ms
        lines += [line] if line.description else []
    if not stretches:
        what = "goal, penalty or red card; choose events with --highlight" if ids is None else "such event"
        raise OutputError(f"the video holds no {what}")
    planned = schedule(lines, offset + stretches[-1].end_ms - stretches[-1].start_ms)
    write_reel(stretches, [(cue.start, cue.end, plain(cue.text)) for cue in planned.cues], path, progress)
    return left_out("events outside the video", outside) + left_out(
        "lines dropped for lack of room", planned.dropped
    )
