"""One open video file. Zero is defined here and nowhere else."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, product
from pathlib import Path
from typing import Self

import av
import numpy as np
from av.codec.hwaccel import HWAccel, hwdevices_available
from av.video.reformatter import Interpolation

from touchline.errors import VideoError
from touchline.match.clock import SECOND

_SKIPPING_THREADS = 8
_COLOUR_TAGS = "colorspace", "color_range", "color_primaries", "color_trc"
# Playlists would make FFmpeg open whatever they name, the network included.
_LOCAL_ONLY = {"protocol_whitelist": "file"}
_LARGEST_MODEL_INPUT = 400 * 400
_TEXT_ART = ("ansi", "bintext", "xbin", "idf")  # FFmpeg renders some text files as video.
_DECODING_LEAD_MS = 2 * SECOND  # TS seeks by decoding time, which for the first frame is before zero.


class VideoReader:
    def __init__(self, path: Path, hardware: str | None = None) -> None:
        """`hardware` names a decoder to try first, such as `cuda`."""
        self.path = path
        if not path.is_file():
            raise VideoError(f"{path}: {'a folder, not a video' if path.is_dir() else 'no such file'}")
        try:
            self._size = path.stat().st_size
            self._tags = _plain_tags(path) if hardware in hwdevices_available() else {}
            self.container = _opened(path, hardware if self._tags else None)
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
        self.stream.codec_context.thread_type = "AUTO"
        self.pixel_aspect = float(stream.sample_aspect_ratio or 1)
        codec = stream.codec_context
        self.untimed = self.container.format.name == "avi" and codec.name == "h264" and codec.has_b_frames
        """AVI stores only the order of decoding, so these frames are timed by counting them as they come."""
        self.packets_decoded = 0
        self._counted: deque[int] = deque()
        self._ms_per_tick = (stream.time_base or 1) * SECOND
        self._zero_ms = (self.container.start_time or 0) * SECOND / av.time_base

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.container.close()

    def expect_skipping(self) -> None:
        """Each skipped frame idles a thread, so take more than the cores. Each also holds a frame back."""
        third_of_a_second = max(int(float(self.stream.guessed_rate or 25) / 3), 1)
        self.stream.codec_context.thread_count = min(_SKIPPING_THREADS, third_of_a_second)

    def ms(self, ticks: int) -> int:
        """A timestamp of the video stream as a position."""
        return round(ticks * self._ms_per_tick - self._zero_ms)

    def time_of(self, item: av.Packet | av.VideoFrame) -> int:
        if self.untimed and isinstance(item, av.Packet):
            return self.ms(item.dts or 0)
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
        codec, frames = self.stream.codec_context, []
        self.packets_decoded += packet is not None
        if self.untimed and packet:
            codec.skip_frame, packet.pts = "DEFAULT", packet.dts
            self._counted.append(packet.dts or 0)
        with suppress(av.FFmpegError):
            frames = codec.decode(packet)
        for frame, (name, value) in product(frames, self._tags.items()):
            setattr(frame, name, value)
        for frame in frames if self.untimed else ():
            while frame.key_frame and len(self._counted) > 1 and self._counted[0] < (frame.pts or 0):
                self._counted.popleft()  # Frames were lost to damage.
            frame.pts = self._counted.popleft() if self._counted else frame.pts
        if packet is None:
            codec.flush_buffers()
            self._counted.clear()
        return frames

    def frames_from(self, ms: int) -> Iterator[av.VideoFrame]:
        """Every frame from the keyframe that `packets_from` finds."""
        for packet in chain(self.packets_from(ms), [None]):
            yield from self.decode(packet)

    def full_pixels(self, frame: av.VideoFrame, width: int = 1 << 16, height: int = 1 << 16) -> np.ndarray:
        """A frame of this video in its true shape, made smaller only to fit the given box."""
        return upright_pixels(frame, *true_size(frame, self.pixel_aspect, width, height))

    def _packets_after_seek(self, ms: int) -> Iterator[av.Packet]:
        # AVI refuses a time before its start.
        for ticks in (int((ms + self._zero_ms) / self._ms_per_tick), self.stream.start_time or 0):
            with suppress(av.FFmpegError):
                self.container.seek(ticks, stream=self.stream)
                break
        # Reading ends where the file stops making sense: what decodes is what it holds.
        with suppress(av.FFmpegError):
            yield from (packet for packet in self.container.demux(self.stream) if packet.size)
        self._check_still_there()

    def _check_still_there(self) -> None:
        """To FFmpeg a lost drive is the end of the file, and that must not be stored as a reading."""
        with suppress(OSError), self.path.open("rb") as file:
            file.seek(self._size - 1)
            if file.read(1):
                return
        raise VideoError(f"{self.path}: it went away while being read. Is its drive still connected?")


def _plain_tags(path: Path) -> dict[str, int]:
    """A frame may leave the GPU with only its time. Colour can be put back; the rest needs the CPU."""
    with VideoReader(path) as reader:
        frame = next(reader.frames_from(0), None)
        if frame is None or frame.rotation or frame.interlaced_frame or reader.untimed:
            return {}
        return {name: getattr(frame, name) for name in _COLOUR_TAGS}


def _opened(path: Path, hardware: str | None) -> av.container.InputContainer:
    if hardware:
        with suppress(av.FFmpegError, RuntimeError):
            return av.open(str(path.resolve()), "r", options=_LOCAL_ONLY, hwaccel=HWAccel(hardware))
    return av.open(str(path.resolve()), "r", options=_LOCAL_ONLY)


def true_size(frame: av.VideoFrame, pixel_aspect: float, width: int, height: int) -> tuple[int, int]:
    """Upright, with square pixels, and within the given box. Never enlarged to fill it."""
    across, down = frame.width * pixel_aspect, float(frame.height)
    if round(frame.rotation / 90) % 2:
        across, down = down, across
    scale = min(width / across, height / down, 1)
    return max(2, round(across * scale)), max(2, round(down * scale))


def upright_pixels(frame: av.VideoFrame, width: int, height: int) -> np.ndarray:
    """RGB bytes of the given size, turned as the camera was held."""
    turns = round(frame.rotation / 90) % 4
    if turns % 2:
        width, height = height, width
    if frame.interlaced_frame and 2 * height > frame.height:  # One field, or moving things would be combed.
        field = np.ascontiguousarray(frame.to_ndarray(format="rgb24")[::2], np.uint8)
        frame = av.VideoFrame.from_ndarray(field, "rgb24")
    scaling = Interpolation.AREA
    if width * height <= _LARGEST_MODEL_INPUT:  # Image models notice coarse colour.
        scaling |= Interpolation.FULL_CHR_H_INT | Interpolation.ACCURATE_RND
    pixels = frame.to_ndarray(width=width, height=height, format="rgb24", interpolation=scaling, threads=1)
    return np.ascontiguousarray(np.rot90(pixels, turns))
