"""Finding the match for some video files, and the files for a match. Run these in the background."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from touchline.errors import VideoError
from touchline.library import Library
from touchline.match.match import Match, VideoPart
from touchline_app.notices import worded


def probe_parts(paths: Sequence[Path]) -> tuple[tuple[VideoPart, ...], list[str]]:
    """The parts, and notices about files that are cut short."""
    from touchline.video.probe import probe

    probes = [probe(path) for path in paths]
    return tuple(each.part for each in probes), worded(each.notice for each in probes if each.notice)


def match_for_videos(library: Library, paths: Sequence[Path]) -> tuple[int, list[str]]:
    """The match that holds these files, wherever they lay before, or a new one."""
    parts, notices = probe_parts(paths)
    with library.writing():
        known = next(iter(library.matches_of_video(parts)), Match())
        return library.save_match(replace(known, videos=parts)).id, notices


def relinked(videos: Sequence[VideoPart], chosen: Path) -> tuple[VideoPart, ...]:
    """Put the chosen file in its place, with any other missing part that lies beside it."""
    beside = (chosen.with_name(part.path.name) for part in videos if not part.path.is_file())
    parts, _ = probe_parts([chosen, *(path for path in beside if path.is_file())])
    if all(part.fingerprint != parts[0].fingerprint for part in videos):
        raise VideoError(f"{chosen}: this is another video. To use it all the same, add it in Match set-up")
    found = {part.fingerprint: part for part in reversed(parts)}
    return tuple(found.get(part.fingerprint, part) for part in videos)
