"""The exact frame at a position, its neighbours, and pictures of them in their true shape."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import av
import numpy as np

from touchline.errors import VideoError
from touchline.match.clock import SECOND
from touchline.match.match import Match
from touchline.video.reader import VideoReader, true_size, upright_pixels

_WORTH_A_SEEK_MS = 2 * SECOND


@dataclass(frozen=True, eq=False)
class Still:
    ms: int
    frame: av.VideoFrame
    pixel_aspect: float

    def pixels(self, width: int, height: int) -> np.ndarray:
        """RGB bytes, upright and with square pixels, that fit the given box. Never enlarged."""
        return upright_pixels(self.frame, *true_size(self.frame, self.pixel_aspect, width, height))


class FrameSource:
    """Keeps the frames just decoded, so that playing on and stepping back need no seek."""

    def __init__(self, path: Path, memory_bytes: int = 160 << 20) -> None:
        self._reader = VideoReader(path)
        codec = self._reader.stream.codec_context
        frame_bytes = max(1, codec.width * codec.height * 3 // 2)
        self._held: deque[Still] = deque(maxlen=min(max(memory_bytes // frame_bytes, 3), 250))
        self._frames: Iterator[av.VideoFrame] = iter(())

    def close(self) -> None:
        self._reader.close()

    def at(self, ms: int, hurry: Callable[[], bool] = lambda: False) -> Still:
        """The frame on screen at `ms`. Once `hurry()` is true, the nearest one decoded so far will do."""
        if not self._held or ms < self._held[0].ms or self._seek_is_quicker(ms):
            self._reader.decode(None)
            self._frames = self._reader.frames_from(ms)
            self._held.clear()
        while not self._held or (self._held[-1].ms <= ms and not hurry()):
            frame = next(self._frames, None)
            if frame is None:
                break
            self._held.append(Still(self._reader.time_of(frame), frame, self._reader.pixel_aspect))
        if not self._held:
            raise VideoError(f"{self._reader.path}: no frame of it can be decoded")
        return self._held[max(0, self._first_after(ms) - 1)]

    def after(self, ms: int) -> Still | None:
        """The frame that follows the one at `ms`; None at the end."""
        following = self._first_after(max(ms, self.at(ms).ms))
        if following == len(self._held):
            following = self._first_after(self.at(self._held[-1].ms).ms)
        return self._held[following] if following < len(self._held) else None

    def before(self, ms: int) -> Still | None:
        """The frame that precedes the one at `ms`; None at the start."""
        current = self.at(ms)
        earlier = self.at(current.ms - 1)
        return earlier if earlier.ms < current.ms else None

    def _first_after(self, ms: int) -> int:
        return bisect_right(self._held, ms, key=lambda still: still.ms)

    def _seek_is_quicker(self, ms: int) -> bool:
        last = self._held[-1]
        if ms - last.ms < _WORTH_A_SEEK_MS:
            return False
        index = self._reader.stream.index_entries
        ticks = (last.frame.pts or 0) + int((ms - last.ms) / SECOND / (self._reader.stream.time_base or 1))
        keyframe = index.search_timestamp(ticks)
        # Only an index that reaches past the target can vouch that no keyframe lies on the way.
        known = keyframe >= 0 and index[len(index) - 1].timestamp >= ticks
        return not known or self._reader.ms(index[keyframe].timestamp) > last.ms


class MatchFrames:
    """The parts of a match as one video. Positions and `Still.ms` count from the start of the first."""

    def __init__(self, match: Match, memory_bytes: int = 160 << 20) -> None:
        self.match = match
        self._memory_bytes = memory_bytes
        self._open: tuple[int, FrameSource] | None = None

    def close(self) -> None:
        if self._open:
            self._open[1].close()
        self._open = None

    def at(self, position: int, hurry: Callable[[], bool] = lambda: False) -> Still | None:
        """None outside the video."""
        place = self.match.locate(position)
        return place and self._placed(place[0], self._source(place[0]).at(place[1], hurry))

    def step(self, position: int, count: int) -> Still | None:
        """The frame `count` frames on, or back if negative, stopping at either end."""
        still = self.at(position)
        for _ in range(abs(count)):
            if still and (place := self.match.locate(still.ms)):
                still = self._neighbour(*place, forward=count > 0) or still
        return still

    def _neighbour(self, index: int, ms: int, forward: bool) -> Still | None:
        source = self._source(index)
        if found := source.after(ms) if forward else source.before(ms):
            return self._placed(index, found)
        if forward:
            return self.at(self.match.part_start(index + 1)) if index + 1 < len(self.match.videos) else None
        return self.at(self.match.part_start(index) - 1)

    def _placed(self, index: int, still: Still) -> Still:
        return replace(still, ms=self.match.part_start(index) + max(0, still.ms))

    def _source(self, index: int) -> FrameSource:
        if self._open is None or self._open[0] != index:
            self.close()
            self._open = index, FrameSource(self.match.videos[index].path, self._memory_bytes)
        return self._open[1]
