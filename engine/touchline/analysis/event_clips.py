"""What the text weights are shown of each event: camera work, encoded frames or feature files."""

from functools import partial

from touchline.library import Library
from touchline.match.report import Report
from touchline.notices import Notice
from touchline.perception.camera.chances import locate
from touchline.perception.camera.match_readings import camera_readings
from touchline.perception.clips import stored_clips
from touchline.perception.spotter.pictures import feature_file_clips
from touchline.runtime.clip import Clip
from touchline.runtime.weights import Weights


def event_clips(library: Library, report: Report, weights: Weights) -> dict[int, Clip]:
    """By event id, from what is stored. No video is opened."""
    if weights.reads_camera:
        events = [entry.event for entry in report.entries]
        readings = (
            camera_readings(library, report.match, events, weights.folder) if weights.reported_kinds else []
        )
        places = {e.id: locate(readings, e, report.timeline) for e in events if e.narrated}
        return {event_id: place[0].clip(place[1]) for event_id, place in places.items() if place}
    anchors = anchors_of(report)
    read = partial(stored_clips, library) if weights.reads_video else feature_file_clips
    stored = read(report.match, set(anchors.values()), weights.encoder)
    return {event_id: stored[ms] for event_id, ms in anchors.items() if ms in stored}


def missing_clips(report: Report, clips: dict[int, Clip], weights: Weights) -> list[Notice]:
    if clips or weights.reads_video or weights.reads_camera or not report.match.videos:
        return []
    lack = f"These weights need {weights.encoder} files beside the video"
    return [Notice(f"{lack}; they ran on facts alone", "warning")]


def anchors_of(report: Report) -> dict[int, int]:
    """The video position of each event that gets a line."""
    return {
        entry.event.id: entry.moment.video_ms
        for entry in report.entries
        if entry.event.narrated and entry.moment.video_ms is not None
    }
