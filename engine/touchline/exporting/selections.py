"""Clips for a playlist: of chosen events, of the rows of an answer, or of a player's best moments."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from touchline.formats.listings import title
from touchline.formats.log_words import known_type
from touchline.formats.subtitles import line_of
from touchline.library import Library
from touchline.match.facts import SIDES
from touchline.match.lines import Entry
from touchline.match.names import team_likeness
from touchline.match.playlists import Clip, credit, event_clip, involves
from touchline.match.report import Report


def clips_of(report: Report, entries: Iterable[Entry]) -> list[Clip]:
    """Each runs on until its line has been read."""
    return [
        event_clip(entry, report, title(entry, report), line_of(entry, report.match, 0, False).full_ms)
        for entry in entries
    ]


def matching(
    report: Report, wanted: Iterable[str] = (), team: str | None = None, player: str | None = None
) -> list[Entry]:
    """`wanted` holds types in any spelling, or event ids, perhaps with commas between."""
    typed = {word.strip() for text in wanted for word in text.split(",")}
    words = {known_type(word).get("type", word) for word in typed}
    sides = [side for side in SIDES if team and team_likeness(team, report.match.team(side) or side)]
    return [
        entry
        for entry in report.counted
        if (not words or words & {entry.moment.type, str(entry.event.id)})
        and (not team or entry.moment.side in sides)
        and (not player or involves(entry, player))
    ]


def in_video(entry: Entry, report: Report) -> bool:
    return entry.moment.video_ms is not None and report.match.locate(entry.moment.video_ms) is not None


def clips_of_rows(library: Library, rows: Iterable[Mapping[str, Any]]) -> list[Clip]:
    """Rows name their event by `match_id` and `event_id`. The others come from tables, and have no video."""
    clips = []
    for match_id, group in groupby((row for row in rows if row.get("event_id")), lambda row: row["match_id"]):
        report = library.report(match_id)
        clips += clips_of(report, filter(None, (report.by_id.get(row["event_id"]) for row in group)))
    return clips


def filmed_reports(library: Library) -> list[Report]:
    """The matches that have a video, the earliest first."""
    matches = sorted((m for m in library.matches() if m.videos), key=lambda m: (str(m.date or ""), m.id))
    return [library.report(match.id) for match in matches]


def best_moments(reports: Iterable[Report], player: str, most: int = 12) -> list[Clip]:
    """Goals, assists, saves and the like, in the order of play. One passage of play is shown once."""
    found = [(e, report) for report in reports for e in report.counted if in_video(e, report)]
    credits = [credit(entry, player) for entry, _ in found]
    chosen: dict[int, Clip] = {}
    for index in sorted(range(len(found)), key=lambda index: -credits[index]):
        entry, report = found[index]
        if len(chosen) == most or not credits[index]:
            break
        shown = (clip for clip in chosen.values() if clip.match_id == report.match.id)
        if not any(clip.start_ms <= entry.moment.position <= clip.end_ms for clip in shown):
            [chosen[index]] = clips_of(report, [entry])
    return [chosen[index] for index in sorted(chosen)]
