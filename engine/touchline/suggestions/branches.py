"""Runs the spotter's learned branches, unless the library holds their result for the same inputs."""

from pathlib import Path

from touchline.library import Library
from touchline.match.events import digest
from touchline.match.match import Match
from touchline.match.spots import Spot
from touchline.match.timeline import Timeline
from touchline.notices import Notice
from touchline.perception.spotter import PICTURE_BRANCH, SPEECH_TABLES, speech_weights
from touchline.progress import Progress


def heard_spots(library: Library, timeline: Timeline, weights: Path | None, progress: Progress) -> list[Spot]:
    match = timeline.match
    with library.reading():
        sources = library.transcripts(match.id)
        if not sources:
            return []
        folder = speech_weights(weights)
        by_video = not all(source.period for source in sources)
        clock = by_video and (sorted(timeline.kickoffs.items()), timeline.cuts.stretches)
        inputs = digest(sources, match.periods, clock, _stamp(folder / SPEECH_TABLES))
        if (spots := library.spots(match.id, "speech", inputs)) is not None:
            return spots
        utterances = library.transcript(match.id)
    from touchline.perception.speech.spotter import SpeechBranch

    progress("Spotting events in the speech", 0, 0)
    spots = SpeechBranch(folder).spots(utterances, timeline)
    library.save_spots(match.id, "speech", inputs, spots)
    return spots


def seen_spots(
    library: Library, match: Match, weights: Path | None, pictures: bool, progress: Progress
) -> tuple[list[Spot], list[Notice]]:
    """With notices. No branch is shipped, so there are spots only where the weights folder holds one."""
    if not (weights and match.videos and (weights / PICTURE_BRANCH).is_file()):
        return [], []
    inputs = digest([part.fingerprint for part in match.videos], _stamp(weights / PICTURE_BRANCH))
    if (spots := library.spots(match.id, "pictures", inputs)) is not None:
        return spots, []
    from touchline.perception.clips import stored_clips
    from touchline.perception.soccernet import ClipSource
    from touchline.perception.spotter.pictures import Frames, PictureBranch, feature_file_clips, match_tiles

    branch, anchors = PictureBranch.load(weights / PICTURE_BRANCH), match_tiles(match)
    source = ClipSource(branch.encoder, library, progress)
    if not source.reads_video:
        clips = feature_file_clips(match, anchors, branch.encoder)
    elif pictures:
        clips = source.of_match(match, anchors)
    else:
        clips = stored_clips(library, match, anchors, branch.encoder)
    if not clips:
        lacking = (
            []
            if source.reads_video
            else [Notice(f"The picture branch needs {branch.encoder} files beside the video", "warning")]
        )
        return [], lacking
    spots = branch.spots(Frames.of(clips))
    if len(clips) == len(anchors):
        library.save_spots(match.id, "pictures", inputs, spots)
    return spots, []


def _stamp(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_size, path.stat().st_mtime_ns) if path.is_file() else None
