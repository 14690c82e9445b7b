"""Goes through a whole video, decoding only where the picture may change.

Most of a broadcast is one wide shot. Where two keyframes in a row show it, and no packet between them is
large enough to hold a cut, the frames between are never decoded. Elsewhere only reference frames are.
"""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain, pairwise
from pathlib import Path
from typing import Generic, Protocol, Self, TypeVar

import av
import numpy as np

from touchline.match.clock import SECOND
from touchline.video.frames import Still
from touchline.video.reader import VideoReader

_LEAST_STEP_MS = 70
_SHORTEST_MS, _LONGEST_MS = 1500, 20 * SECOND
_SETTLING_MS = SECOND
_SPIKE_OF_USUAL, _SPIKE_OF_KEYFRAME = 2.0, 0.25


class Seen(Protocol):
    @property
    def wide(self) -> bool: ...

    def resembles(self, other: Self) -> bool: ...


Picture = TypeVar("Picture", bound=Seen)


@dataclass
class _Stretch:
    """From one keyframe to a later one, unless they lie too far apart to hold in memory."""

    start_ms: int
    packets: list[av.Packet] = field(default_factory=list)


def skim(
    path: Path, see: Callable[[Still], Picture], start_ms: int = 0, thorough: bool = False
) -> Generator[Picture]:
    """What `see` makes of each frame decoded, in time order. With `thorough`, no stretch is passed over."""
    with VideoReader(path) as reader, VideoReader(path) as scout:
        yield from _Skimmer(reader, scout, see, thorough).pictures(start_ms)


class _Skimmer(Generic[Picture]):
    def __init__(
        self, reader: VideoReader, scout: VideoReader, see: Callable[[Still], Picture], thorough: bool
    ) -> None:
        self._reader, self._scout, self._see, self._thorough = reader, scout, see, thorough
        self._due_ms = 0
        scout.stream.codec_context.thread_count = 1
        reader.expect_skipping()
        if not thorough:
            reader.stream.codec_context.skip_frame = "NONREF"
            reader.stream.codec_context.options = {"skip_loop_filter": "nokey"}

    def pictures(self, start_ms: int) -> Iterator[Picture]:
        opening: Picture | None = None
        """Set when this stretch's keyframe is known to carry on the wide shot before it."""
        for stretch, following in pairwise(chain(self._stretches(start_ms), [None])):
            assert stretch
            ahead = cache(partial(self._keyframe, following))
            spike_ms = self._last_spike(stretch)
            if stretch.start_ms < self._due_ms:
                opening = None
            if opening:  # An open group's first frames lack the pictures that they refer to.
                self._due_ms = stretch.start_ms
            if opening and spike_ms is None and (closing := _carried_on(opening, ahead)):
                yield opening
                opening = closing
                continue
            opening, check_ms = None, max(spike_ms or 0, stretch.start_ms) + _SETTLING_MS
            for ms, picture in self._decoded(stretch, following):
                yield picture
                if ms >= check_ms and not self._thorough:
                    check_ms = (ms // SECOND + 1) * SECOND  # The frames that get a closer look anyway.
                    if opening := _carried_on(picture, ahead):
                        self._reader.decode(None)
                        break

    def _stretches(self, start_ms: int) -> Iterator[_Stretch]:
        stretch = None
        for packet in self._reader.packets_from(start_ms):
            ms = self._reader.time_of(packet)
            enough = _SHORTEST_MS if packet.is_keyframe else _LONGEST_MS
            if stretch and abs(ms - stretch.start_ms) >= enough:  # Damaged streams jump back in time.
                yield stretch
                stretch = None
            stretch = stretch or _Stretch(ms)
            stretch.packets.append(packet)
        if stretch:
            yield stretch

    def _decoded(self, stretch: _Stretch, following: _Stretch | None) -> Iterator[tuple[int, Picture]]:
        for packet in chain(self._needed(stretch), [] if following else [None]):
            for frame in self._reader.decode(packet):
                ms = self._reader.time_of(frame)
                if ms >= self._due_ms:
                    self._due_ms = ms + _LEAST_STEP_MS
                    yield ms, self._see(Still(ms, frame, self._reader.pixel_aspect))

    def _needed(self, stretch: _Stretch) -> Iterator[av.Packet]:
        """Where every frame is a keyframe, most need no decoding."""
        if not all(packet.is_keyframe for packet in stretch.packets):
            yield from stretch.packets
            return
        due = stretch.start_ms
        for packet in stretch.packets:
            if (ms := self._reader.time_of(packet)) >= due:
                due = ms + 2 * _LEAST_STEP_MS
                yield packet

    def _keyframe(self, stretch: _Stretch | None) -> Picture | None:
        if not stretch or not stretch.packets[0].is_keyframe:
            return None
        frames = self._scout.decode(stretch.packets[0]) + self._scout.decode(None)
        return self._see(Still(stretch.start_ms, frames[0], self._reader.pixel_aspect)) if frames else None

    def _last_spike(self, stretch: _Stretch) -> int | None:
        """When the last packet is shown that is far larger than its like, as a new picture makes it."""
        key, *rest = stretch.packets
        sizes = [packet.size for packet in rest if not packet.is_keyframe]
        usual = np.percentile(sizes, 85, method="lower") if sizes else 0
        limit = max(_SPIKE_OF_USUAL * usual, _SPIKE_OF_KEYFRAME * key.size)
        spikes = [
            self._reader.time_of(packet)
            for packet in rest
            if (not 0.75 < packet.size / key.size < 1.33 if packet.is_keyframe else packet.size > limit)
        ]
        return max(spikes, default=None)


def _carried_on(picture: Picture, ahead: Callable[[], Picture | None]) -> Picture | None:
    """The next keyframe, if it shows the same wide shot."""
    later = ahead() if picture.wide else None
    return later if later and later.resembles(picture) and later.wide else None
