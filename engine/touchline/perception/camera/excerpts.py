"""Reads the camera work around bare marks, in a video that has not been scanned."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from touchline.library import Library, cameras
from touchline.match.camera import CameraWork
from touchline.match.clock import SECOND
from touchline.match.match import Match, VideoPart
from touchline.progress import Progress

STAGE = "Reading the play around marks"
BEFORE_MS, AFTER_MS = 10 * SECOND, 22 * SECOND
"""What follows a moment says more of it than what led up to it."""
_SLACK_MS, _LONGEST_MS = 4 * SECOND, 110 * SECOND


def read_around(library: Library, match: Match, positions: Iterable[int], progress: Progress) -> None:
    """Each excerpt is stored as it is read."""
    known = cameras.stretches(library, match)
    if any(stretch.period for stretch in known):
        return
    places = sorted(filter(None, map(match.locate, positions)))
    wanted = [
        (part, span)
        for index, part in enumerate(match.videos)
        for span in _spans(part, [ms for own, ms in places if own == index], known)
        if part.path.is_file()
    ]
    if not wanted:
        return
    from touchline.runtime.sessions import cores

    progress(STAGE, 0, len(wanted))
    pool = ThreadPoolExecutor(min(cores(), 4), "excerpt")
    try:
        works = pool.map(lambda one: read_excerpt(one[0], one[1][0], one[1][1], match), wanted)
        for done, ((part, (start, _)), work) in enumerate(zip(wanted, works, strict=True), 1):
            cameras.save_stretch(library, part.fingerprint, start, work)
            progress(STAGE, done, len(wanted))
    finally:
        pool.shutdown(cancel_futures=True)


def _spans(part: VideoPart, marks: list[int], known: list[cameras.Stretch]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for ms in marks:
        start, end = max(ms - BEFORE_MS, 0) // SECOND * SECOND, min(ms + AFTER_MS, part.duration_ms)
        if not any(
            old.source == part.fingerprint
            and old.start_ms <= min(start + _SLACK_MS, ms)
            and old.end_ms >= max(end - _SLACK_MS, ms)
            for old in known
        ):
            joins = spans and start <= spans[-1][1] and end - spans[-1][0] <= _LONGEST_MS
            spans.append((spans.pop()[0] if joins else start, end))
    return spans


def read_excerpt(part: VideoPart, start: int, end: int, match: Match) -> CameraWork:
    from touchline.perception.video_pass import Notes, watch

    notes = Notes(start)
    with closing(watch(part.path, notes, None, pitch_m=match.pitch_m, until_ms=end)) as pictures:
        for _ in pictures:
            pass
    own = notes.counted_from(start)
    return CameraWork(end - start, tuple(own.shots(end - start)), tuple(own.views))
