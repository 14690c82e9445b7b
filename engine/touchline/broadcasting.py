"""Reads a match's broadcast, and acts on the readings: kick-offs, goals, snapped times and suggestions."""

from dataclasses import dataclass
from pathlib import Path

from touchline.library import Library
from touchline.match.clock import format_time
from touchline.match.report import Report
from touchline.match.review import awaits_review, first_spotted
from touchline.match.timeline import Timeline
from touchline.perception.scanning import scan_match
from touchline.progress import Progress
from touchline.snapping import snap_events
from touchline.suggesting import suggest_events
from touchline.syncing import sync_match
from touchline.syncing.goals import ORIGIN
from touchline.transcribing import transcribe_match
from touchline.video.fingerprint import why_unreadable


@dataclass(frozen=True)
class Wanted:
    """The fields are options of `Analyser.analyse`."""

    pictures: bool
    scan: bool | None
    transcribe: str | None
    snap: bool


def follow_broadcast(
    library: Library, match_id: int, wanted: Wanted, weights: Path, progress: Progress
) -> tuple[bool, list[str]]:
    """Whether the video could be read, if that was wanted, and notices."""
    match, notices = library.match(match_id), []
    if wanted.pictures or wanted.scan:
        notices = [f"{why}, so no new pictures were read" for why in map(why_unreadable, match.videos) if why]
    readable = bool(match.videos) and not notices
    scanning = wanted.scan
    if scanning is None:
        scanning = wanted.pictures and (wanted.snap or not _has_own_events(library, match_id))
    scan = scan_match(library, match, progress) if readable and scanning else None
    if wanted.transcribe:
        notices += transcribe_match(library, match, progress, wanted.transcribe)
    notices += sync_match(
        library, match_id, scan, progress, pictures=readable and bool(wanted.pictures or scanning)
    )
    if wanted.snap:
        notices.append(_snap(library, match_id))
    suggested = suggest_events(
        library, match_id, scan, progress, weights=weights, pictures=readable and wanted.pictures
    )
    return readable, notices + suggested.notices


def placing_notices(timeline: Timeline) -> list[str]:
    """What is doubtful about where events lie in the video, once the scoreboard has had its say."""
    notices = [
        f"period {period} is taken to start at {format_time(ms)} of the video (see --kickoff)"
        for period, ms in sorted(timeline.assumed_kickoffs.items())
    ]
    match = timeline.match
    if match.videos:
        places = [timeline.video_ms(event) for event in timeline.events]
        if outside := sum(ms is not None and match.locate(ms) is None for ms in places):
            notices.append(
                f"{outside} events fall outside the video, which is {format_time(match.duration_ms)} long"
            )
        if (unplaced := places.count(None)) and timeline.edits.stretches:
            notices.append(f"{unplaced} events lie in parts of the match that the video does not show")
        elif unplaced:
            notices.append(
                f"{unplaced} events lie in a period whose start in the video is not known (see --kickoff)"
            )
    return notices


def review_notices(report: Report) -> list[str]:
    if not report.entries:
        return ["No events were found. Give them with --events, or mark them in the window"]
    waiting = sum(awaits_review(entry.event) for entry in report.entries)
    hint = "" if report.include_suggested else "; --include-suggested exports them unreviewed"
    count = "1 suggestion awaits" if waiting == 1 else f"{waiting} suggestions await"
    return [f"{count} review in the window{hint}"] if waiting else []


def _has_own_events(library: Library, match_id: int) -> bool:
    return any(
        event.origins.keys() != {ORIGIN} and not first_spotted(event) for event in library.events(match_id)
    )


def _snap(library: Library, match_id: int) -> str:
    with library.writing():
        match = library.match(match_id)
        if not (scan := library.scan(match)):
            return "No event was snapped, as no video's sound has been read"
        moved = library.save_events(match_id, snap_events(match, library.events(match_id), scan))
    return f"{len(moved)} events were snapped to a whistle or to the crowd"
