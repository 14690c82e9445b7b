"""One open video file. Zero is defined here and nowhere else."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Self

import av
import numpy as np

from touchline.errors import VideoError
from touchline.match.clock import SECOND

# Playlists would make FFmpeg open whatever they name, the network included.
_LOCAL_ONLY = {"protocol_whitelist": "file"}
_TEXT_ART = ("ansi", "bintext", "xbin", "idf")  # FFmpeg renders some text files as video.
_DECODING_LEAD_MS = 2 * SECOND  # TS seeks by decoding time, which for the first frame is before zero.


class VideoReader:
    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_file():
            raise VideoError(f"{path}: {'a folder, not a video' if path.is_dir() else 'no such file'}")
        try:
            self.container = av.open(str(path.resolve()), options=_LOCAL_ONLY, metadata_errors="ignore")
        except PermissionError as error:
            raise VideoError(f"{path}: cannot be read: {error.strerror}") from error
        except av.FFmpegError as error:
            raise VideoError(f"{path}: not a video, or cut short ({error.strerror})") from error
        stream = self.container.streams.best("video")
        if (
            not isinstance(stream, av.VideoStream)
            or stream.codec_context is None
            or stream.codec_context.name in _TEXT_ART
            or stream.disposition & av.stream.Disposition.attached_pic
        ):
            self.close()
            raise VideoError(f"{path}: not a video; it holds no moving picture")
        self.stream = stream
        self.stream.thread_type = "AUTO"
        self._ms_per_tick = (stream.time_base or 1) * SECOND
        self._zero_ms = (self.container.start_time or 0) * SECOND / av.time_base

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.container.close()

    def ms(self, ticks: int) -> int:
        """A timestamp of the video stream as a position."""
        return round(ticks * self._ms_per_tick - self._zero_ms)

    def time_of(self, item: av.Packet | av.VideoFrame) -> int:
        return self.ms(item.pts if item.pts is not None else item.dts or 0)

    def packets_from(self, ms: int) -> Iterator[av.Packet]:
        """Packets from the last keyframe at or before `ms`, or from the first one there is."""
        back_off = 0
        while True:
            packets = self._packets_after_seek(ms - back_off)
            first = next((packet for packet in packets if packet.is_keyframe), None)
            # Some containers land after the target, and a file that was cut short lands on nothing.
            if (first and self.time_of(first) <= ms) or back_off >= ms + _DECODING_LEAD_MS:
                return chain([first] if first else [], packets)
            back_off = max(2 * back_off, SECOND)

    def decode(self, packet: av.Packet | None) -> list[av.VideoFrame]:
        """None drains the decoder and resets it. A damaged packet costs only its own frames."""
        frames = []
        with suppress(av.FFmpegError):
            frames = self.stream.codec_context.decode(packet)
        if packet is None:
            self.stream.codec_context.flush_buffers()
        return frames

    def frames_from(self, ms: int) -> Iterator[av.VideoFrame]:
        """Every frame from the keyframe that `packets_from` finds."""
        for packet in chain(self.packets_from(ms), [None]):
            yield from self.decode(packet)

    def _packets_after_seek(self, ms: int) -> Iterator[av.Packet]:
        # AVI refuses a time before its start.
        for ticks in (int((ms + self._zero_ms) / self._ms_per_tick), self.stream.start_time or 0):
            with suppress(av.FFmpegError):
                self.container.seek(ticks, stream=self.stream)
                break
        # Reading ends where the file stops making sense: what decodes is what it holds.
        with suppress(av.FFmpegError):
            yield from (packet for packet in self.container.demux(self.stream) if packet.size)


def upright_pixels(frame: av.VideoFrame, width: int, height: int) -> np.ndarray:
    """RGB bytes of the given size, turned as the camera was held."""
    turns = round(frame.rotation / 90) % 4
    if turns % 2:
        width, height = height, width
    pixels = frame.to_ndarray(width=width, height=height, format="rgb24", interpolation="AREA")
    return np.ascontiguousarray(np.rot90(pixels, turns))
