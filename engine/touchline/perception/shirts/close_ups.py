"""Reads the close-ups around events whose player is unknown, and stores what they show."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

import av

from touchline.library import Library
from touchline.match.broadcast import Scan, Shot
from touchline.match.match import Match, VideoPart
from touchline.match.players import CloseUp
from touchline.perception.shirts.reader import read_shirts
from touchline.perception.shirts.windows import timeliness, window_ms
from touchline.perception.views import SIZE, view_of
from touchline.progress import Progress
from touchline.video.reader import VideoReader
from touchline.video.steps import stepped

if TYPE_CHECKING:
    from touchline.perception.faces import Gallery

Window = tuple[int, bool]
"""An anchor's position in its file, and whether it is a set piece."""
_MOST_FRAMES, _FRAMES_A_TAKE = 4, 3
_STEP_MS, _SETTLING_MS = 700, 150
_CLOSE = ("close", "medium")
_LARGEST = 1920, 1080


def read_close_ups(
    library: Library,
    match: Match,
    wanted: dict[int, set[Window]],
    gallery: "Gallery | None",
    progress: Progress,
) -> int:
    """`wanted` is by video part. Each window is stored as it is finished. Returns the frames read."""
    scan, total, done, count = library.scan(match), sum(map(len, wanted.values())), 0, 0
    for index, windows in wanted.items():
        part = match.videos[index]
        shots = _shots_of(scan, match.part_start(index), part) if scan else None
        board = library.board(part.fingerprint)
        with VideoReader(part.path) as reader:
            for window in sorted(windows):
                progress("Reading shirts", done, total)
                frames = []
                for place, (ms, take_ms, frame) in enumerate(_chosen(reader, window, shots)):
                    picture = reader.full_pixels(frame, *_LARGEST)
                    seen = read_shirts(picture, board.regions if board else (), place)
                    frames.append(
                        CloseUp(ms, take_ms, (*seen, *(gallery.sightings(picture) if gallery else ())))
                    )
                library.save_close_ups(part.fingerprint, *window, frames, gallery.digest if gallery else "")
                done, count = done + 1, count + len(frames)
    return count


def _shots_of(scan: Scan, start: int, part: VideoPart) -> list[Shot]:
    return [
        Shot(shot.start_ms - start, shot.end_ms - start, shot.view)
        for shot in scan.shots
        if shot.view in _CLOSE and not shot.replay and start <= shot.start_ms < start + part.duration_ms
    ]


Glimpse = tuple[int, int, av.VideoFrame]
"""A frame, after its time and that of its take."""


def _chosen(reader: VideoReader, window: Window, shots: Collection[Shot] | None) -> Iterator[Glimpse]:
    anchor, set_piece = window
    start, end = (anchor + offset for offset in window_ms(set_piece))
    if shots is None:
        return _found(reader, anchor, start, end, set_piece)

    def fit(shot: Shot) -> float:
        nearest = min(max(anchor + (-1000 if set_piece else 0), shot.start_ms), shot.end_ms)
        return timeliness(set_piece, nearest - anchor) * (1 if shot.view == "close" else 0.7)

    def frames(shot: Shot) -> Iterator[Glimpse]:
        first, last = max(shot.start_ms + _SETTLING_MS, start), min(shot.end_ms, end)
        # Of a shot that is under way at the event, the part beside the event matters.
        lead = _FRAMES_A_TAKE * _STEP_MS
        first = max(first, min(anchor, last) - (lead if set_piece or last < anchor + lead else 0))
        for still in islice(stepped(reader, first, last, _STEP_MS), _FRAMES_A_TAKE):
            yield still.ms, shot.start_ms, still.frame

    near = sorted(
        (shot for shot in shots if shot.start_ms < end and shot.end_ms > start), key=fit, reverse=True
    )
    return islice((glimpse for shot in near for glimpse in frames(shot)), _MOST_FRAMES)


def _found(reader: VideoReader, anchor: int, start: int, end: int, set_piece: bool) -> Iterator[Glimpse]:
    """With no scan to say where the close-ups are, look at the view of a frame every so often."""
    if set_piece:
        before = list(_close_frames(reader, (start + anchor) // 2, anchor))
        return iter(_last_take(before) or islice(_close_frames(reader, anchor, end), _FRAMES_A_TAKE))
    return islice(_close_frames(reader, anchor - _STEP_MS, end), _MOST_FRAMES)


def _last_take(frames: Sequence[Glimpse]) -> list[Glimpse]:
    return [glimpse for glimpse in frames if glimpse[1] == frames[-1][1]][-_MOST_FRAMES:]


def _close_frames(reader: VideoReader, start: int, end: int) -> Iterator[Glimpse]:
    take_ms = None
    for still in stepped(reader, start, end, _STEP_MS):
        if view_of(still.pixels(*SIZE)) in _CLOSE:
            take_ms = still.ms if take_ms is None else take_ms
            yield still.ms, take_ms, still.frame
        else:
            take_ms = None
