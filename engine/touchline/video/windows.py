"""Picks a few telling frames around each anchor, decoding as little as possible.

Video encoders start a new group of pictures at a cut, and its first frame decodes alone. So the candidates
are the keyframes, a frame every few seconds inside long groups, and the frame at the anchor itself.
"""

from bisect import bisect_right, insort
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np

from touchline.match.clock import SECOND
from touchline.video.reader import VideoReader, upright_pixels

WINDOW_MS = 30 * SECOND
MOST_FRAMES = 8
_LONGEST_GAP_MS = 3 * SECOND
_LEAST_CHANGE = 0.04
_DEEPEST_REORDERING = 32


@dataclass(frozen=True, eq=False)
class Frame:
    ms: int
    pixels: np.ndarray
    layout: np.ndarray
    """A tiny copy, for telling how much the picture has changed."""
    regular: bool
    """False if it was decoded only for an anchor; other windows then leave it out."""


@dataclass(frozen=True)
class Window:
    anchor_ms: int
    frames: list[Frame]
    """In time order. The choice depends on this anchor alone, never on its neighbours."""


def sample_windows(
    path: Path, anchors: Iterable[int], size: int, hardware: str | None = None
) -> Iterator[Window]:
    """One window per distinct anchor, in time order; windows that overlap are decoded once."""
    half = WINDOW_MS // 2
    with VideoReader(path, hardware) as reader:
        reader.expect_skipping()
        for run in _overlapping(sorted(set(anchors))):
            waiting = deque(run)
            held: deque[Frame] = deque()
            for ms, frame, regular in _candidates(reader, run, run[0] - half, run[-1] + half):
                while waiting and ms > waiting[0] + half:
                    yield _choose(waiting.popleft(), held)
                while waiting and held and held[0].ms < waiting[0] - half:
                    held.popleft()
                pixels = upright_pixels(frame, size, size)
                held.append(Frame(ms, pixels, _layout(pixels), regular))
            for anchor in waiting:
                yield _choose(anchor, held)


def _overlapping(anchors: list[int]) -> Iterator[list[int]]:
    run: list[int] = []
    for anchor in anchors:
        if run and anchor - run[-1] > WINDOW_MS:
            yield run
            run = []
        run.append(anchor)
    if run:
        yield run


def _candidates(
    reader: VideoReader, anchors: list[int], start: int, end: int
) -> Iterator[tuple[int, av.VideoFrame, bool]]:
    """Packets wait undecoded until one of them is wanted, and are dropped at the next keyframe."""
    codec = reader.stream.codec_context
    wanted: list[tuple[int, bool]] = []
    backlog: list[av.Packet] = []

    def decode(packet: av.Packet | None) -> Iterator[tuple[int, av.VideoFrame, bool]]:
        for frame in reader.decode(packet):
            ms = reader.time_of(frame)
            if wanted and ms >= wanted[0][0]:
                yield ms, frame, wanted.pop(0)[1]

    unserved, regular_ms = list(anchors), -_LONGEST_GAP_MS
    for packet, ms, later in _looking_ahead(reader, max(start - 1, 0)):
        # Frames are stored out of order, so an anchor's frame may come after one that is shown later.
        due = unserved[: bisect_right(unserved, ms)]
        awaited = [anchor for anchor in due if any(anchor <= other < ms for other in later)]
        unserved[: len(due)] = awaited
        if packet.is_keyframe:
            regular = ms // SECOND != regular_ms // SECOND  # Some codecs have only keyframes.
            if not awaited:  # An open group's first frames need the last.
                yield from decode(None)
                wanted.clear()
                backlog.clear()
        else:
            regular = ms - regular_ms >= _LONGEST_GAP_MS
        counting = reader.untimed and bool(
            wanted
        )  # A frame's time is sure only once it has come out in turn.
        if ms > end and not awaited and not counting:
            break
        if regular or due != awaited:
            codec.skip_frame = "NONREF"
            for earlier in backlog:
                yield from decode(earlier)
            backlog.clear()
            if ms >= start:
                insort(wanted, (ms, regular))
            codec.skip_frame = "DEFAULT"
            yield from decode(packet)
        elif counting:
            yield from decode(packet)
        else:
            backlog.append(packet)
        if regular or packet.is_keyframe:
            regular_ms = ms
    yield from decode(None)


def _looking_ahead(reader: VideoReader, start: int) -> Iterator[tuple[av.Packet, int, deque[int]]]:
    """Each packet with its time, and the times of the next few."""
    packets: deque[av.Packet] = deque()
    times: deque[int] = deque()
    for packet in reader.packets_from(start):
        packets.append(packet)
        times.append(reader.time_of(packet))
        if len(packets) > _DEEPEST_REORDERING:
            yield packets.popleft(), times.popleft(), times
    while packets:
        yield packets.popleft(), times.popleft(), times


def _layout(pixels: np.ndarray) -> np.ndarray:
    cells = 8
    step = pixels.shape[0] // cells
    grid = pixels[: cells * step, : cells * step].reshape(cells, step, cells, step, 3)
    return grid[:, ::2, :, ::2].mean(axis=(1, 3), dtype=np.float32).ravel() / 255


def _choose(anchor: int, held: Iterable[Frame]) -> Window:
    """The anchor's frame, then whichever differs most from all chosen, until nothing new is left."""
    near = [frame for frame in held if abs(frame.ms - anchor) <= WINDOW_MS // 2]
    regular = [frame for frame in near if frame.regular]
    at_anchor = next((frame for frame in near if frame.ms >= anchor), regular[-1] if regular else None)
    if at_anchor is None:
        return Window(anchor, [])
    frames = [at_anchor, *regular]
    layouts = np.stack([frame.layout for frame in frames])
    chosen, change = [0], np.full(len(frames), np.inf)
    while len(chosen) < MOST_FRAMES:
        change = np.minimum(change, np.abs(layouts - layouts[chosen[-1]]).mean(axis=1))
        if change.max() < _LEAST_CHANGE:
            break
        chosen.append(int(change.argmax()))
    return Window(anchor, sorted((frames[index] for index in chosen), key=lambda frame: frame.ms))
