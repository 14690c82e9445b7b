"""SRT, WebVTT and ASS."""

import html
import re
from collections.abc import Iterable, Sequence
from itertools import count

from touchline.errors import OutputError
from touchline.formats.cues import TICK_MS, split
from touchline.formats.schedule import Cue, Line, Pace, Schedule, schedule
from touchline.languages.en.phrases import type_label
from touchline.match.clock import HOUR, format_time
from touchline.match.event_types import NEVER_DROPPED, ROLES, worth
from touchline.match.lines import Entry
from touchline.match.match import Match
from touchline.match.report import Report
from touchline.notices import Notice

# SRT and ASS have no portable escapes, so what a player would take for markup becomes a look-alike.
_NO_MARKUP = str.maketrans({"{": "｛", "}": "｝", "\\": "＼"})
_TAG = re.compile(r"<(?=[^<]*>|/?[A-Za-z])")
_TIMES = re.compile(r"(?<=\d):(?=\d{1,2}:\d{1,2}[.,]\d)")


def check_placed(report: Report) -> None:
    """With a video, every line needs a place in it, unless the scoreboard shows that play was cut out."""
    for entry in report.counted if report.match.videos and not report.timeline.cuts.stretches else ():
        if entry.event.narrated and entry.moment.video_ms is None and entry.moment.clock:
            period = entry.moment.clock.period
            raise OutputError(
                f"the start of period {period} in the video is not known; give --kickoff {period}=TIME"
            )


def additions(entry: Entry) -> str:
    """What follows the description, and gives way where there is no room."""
    return " ".join(filter(None, (entry.context, entry.passage("remarks"))))


def line_of(entry: Entry, match: Match, ms: int, context: bool, pace: Pace | None = None) -> Line:
    facts = entry.moment.facts
    names = [name for name in (match.home, match.away, *map(facts.get, ROLES)) if name]
    added = additions(entry) if context else ""
    names += [player.name for player in match.squad] if added else []
    return Line(
        ms,
        worth(facts),
        split(entry.description or "", names),
        split(added, names) if added else [],
        f"{type_label(entry.moment.type)} at {format_time(entry.moment.position)}",
        pace,
    )


def _with_passages(line: Line, entry: Entry, match: Match, free_from: int) -> list[Line]:
    """An opening or summary is a line of its own, which no lesser event crowds out."""
    names = [name for name in (match.home, match.away, *(player.name for player in match.squad)) if name]
    before, after = (split(entry.passage(part) or "", names) for part in ("preface", "summary"))
    preface = Line(0, NEVER_DROPPED, before, [], f"passage before the {line.name}", line.pace)
    preface.ms = min(line.ms, max(free_from, line.ms - preface.full_ms - TICK_MS))
    summary = Line(
        line.ms + line.full_ms, NEVER_DROPPED, after, [], f"passage after the {line.name}", line.pace
    )
    return [part for part in (preface, line, summary) if part.description]


def lines_by_part(
    report: Report, context: bool, pace: Pace | None = None
) -> tuple[list[list[Line]], list[Notice]]:
    """The lines of each video file in its own time (one list without a video), and what was left out."""
    match = report.match
    parts: list[list[Line]] = [[] for _ in match.videos] or [[]]
    outside: list[Line] = []
    for entry in report.counted:
        placed = entry.moment.video_ms is not None or not match.videos
        if entry.description and entry.event.narrated:
            found = match.locate(entry.moment.position) if match.videos else (0, entry.moment.position)
            found = found if placed else None
            line = line_of(entry, match, found[1] if found else 0, context, pace)
            if line.description:
                lines = parts[found[0]] if found else outside
                free_from = lines[-1].ms + lines[-1].full_ms if lines else 0
                passages = context and (entry.passage("preface") or entry.passage("summary"))
                lines += _with_passages(line, entry, match, free_from) if passages else [line]
    return parts, left_out("lines outside the video", outside)


def cues_by_part(report: Report, context: bool) -> tuple[list[list[Cue]], list[Notice]]:
    parts, notices = lines_by_part(report, context)
    ends: list[int | None] = [*(part.duration_ms for part in report.match.videos)] or [None]
    schedules = [schedule(lines, end) for lines, end in zip(parts, ends, strict=True)]
    return [s.cues for s in schedules], notices + crowded_out(schedules)


def crowded_out(schedules: Sequence[Schedule]) -> list[Notice]:
    return [
        *left_out("lines dropped for lack of room", [line for s in schedules for line in s.dropped]),
        *left_out("context dropped for lack of room", [line for s in schedules for line in s.shortened]),
    ]


def match_cues(report: Report, context: bool = True) -> list[Cue]:
    """The cues that an export writes, as plain text at positions in the whole video."""
    starts = (report.match.part_start(index) for index in count())
    parts = zip(starts, cues_by_part(report, context)[0], strict=False)
    return [Cue(start + cue.start, start + cue.end, cue.text) for start, cues in parts for cue in cues]


def left_out(what: str, lines: Sequence[Line]) -> list[Notice]:
    names = ", ".join(line.name for line in lines[:20]) + (", ..." if len(lines) > 20 else "")
    return [Notice(f"{what} ({len(lines)}): {names}", "warning")] if lines else []


def plain(text: str) -> str:
    """Text that SRT readers show as it stands."""
    return _TAG.sub("‹", text.translate(_NO_MARKUP).replace("-->", "––>"))


def write(cues: Iterable[Cue], kind: str) -> str:
    """`kind` is srt, vtt or ass."""
    import pysubs2

    file = pysubs2.SSAFile()
    file.info |= {"PlayResX": "1280", "PlayResY": "720", "WrapStyle": "2"}
    file.styles["Default"] = pysubs2.SSAStyle(fontsize=40, outline=2, shadow=0, marginv=36)
    for cue in cues:
        if kind == "ass" and cue.end >= 10 * HOUR:
            raise OutputError("ASS cannot hold times of 10 hours or more; write SRT or WebVTT")
        if kind == "vtt":
            text = html.escape(cue.text, quote=False).replace("\\", "＼")
        else:
            text = plain(cue.text) if kind == "srt" else cue.text.translate(_NO_MARKUP)
        if kind != "ass":
            text = _TIMES.sub("꞉", text)  # Lenient readers take a line with two times for a new cue.
        file.append(pysubs2.SSAEvent(cue.start, cue.end, text=text.replace("\n", r"\N")))
    return file.to_string(kind, keep_ssa_tags=True)
