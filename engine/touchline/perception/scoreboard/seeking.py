"""Frames from anywhere in a video, for as little decoding as possible. Both ends of a span are left out."""

from collections.abc import Iterator
from itertools import chain

from touchline.video.frames import Still
from touchline.video.reader import VideoReader


class Seeker:
    def __init__(self, video: VideoReader) -> None:
        self.packets_decoded = 0
        self._video = video

    def keyframe(self, low: int, high: int) -> Still | None:
        """One near the middle. It decodes alone."""
        for packet in self._video.packets_from(max((low + high) // 2, 0)):
            if packet.is_keyframe and low < self._video.time_of(packet) < high:
                self._video.decode(None)
                frames = [*self._video.decode(packet), *self._video.decode(None)]
                return next(
                    (Still(self._video.time_of(f), f, self._video.pixel_aspect) for f in frames), None
                )
            if self._video.time_of(packet) >= high:
                break
        return None

    def every(self, step_ms: int, low: int, high: int) -> Iterator[Still]:
        """In one pass, which skips the frames that no other depends on."""
        self._video.decode(None)
        self._video.stream.codec_context.skip_frame = "NONREF"
        due = max(low, 0) + step_ms // 2
        for packet in chain(self._video.packets_from(due), [None]):
            self.packets_decoded += 1
            for frame in self._video.decode(packet):
                ms = self._video.time_of(frame)
                if ms >= high:
                    return
                if ms >= due:
                    due += step_ms
                    yield Still(ms, frame, self._video.pixel_aspect)
