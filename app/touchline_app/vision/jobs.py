"""What a worker does for the overlay and the radar."""

from dataclasses import replace
from pathlib import Path

from touchline.library import Library
from touchline.match.tracks import Tracks
from touchline.progress import Progress


def watch(progress: Progress, path: Path, match_id: int, start_ms: int, end_ms: int) -> Tracks:
    from touchline.analysis.places import team_colours
    from touchline.perception.vision.clips import track_clip

    with Library(path) as library:
        report = library.report(match_id)
        match = replace(report.match, colours=team_colours(library, report))
        return track_clip(library, match, start_ms, end_ms, progress)
