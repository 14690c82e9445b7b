"""New video from old: a copy with a subtitle track, a reel of clips, and thumbnails."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np

from touchline.errors import OutputError
from touchline.match.clock import SECOND
from touchline.match.match import VideoPart
from touchline.progress import Progress
from touchline.video.reader import VideoReader, true_size, upright_pixels

Subtitle = tuple[int, int, str]
"""Start, end and text."""

_MS = Fraction(1, SECOND)
_SAMPLE_RATE = 48_000
_TALLEST_REEL = 1080


@dataclass(frozen=True)
class Stretch:
    path: Path
    start_ms: int
    end_ms: int


class _SubtitleTrack:
    def __init__(self, output: Any, lines: Sequence[Subtitle], matroska: bool) -> None:
        self.output, self.waiting, self.matroska = output, deque(lines), matroska
        if matroska:
            self.stream = output.add_mux_stream("subrip")
        else:
            import pysubs2

            # The encoder turns this style into the sample description that MP4 players need.
            header = pysubs2.SSAFile()
            header.styles["Default"].fontsize = 16
            self.stream = output.add_stream("mov_text")
            self.stream.codec_context.subtitle_header = header.to_string("ass").encode()
            self.stream.codec_context.time_base = _MS
        self.stream.time_base = _MS
        self.stream.metadata["language"] = "eng"

    def write_until(self, ms: float) -> None:
        while self.waiting and self.waiting[0][0] <= ms:
            start, end, text = self.waiting.popleft()
            data = text.encode(errors="replace")
            packet = av.Packet(data if self.matroska else len(data).to_bytes(2, "big") + data)
            packet.stream, packet.time_base = self.stream, _MS
            packet.pts, packet.dts, packet.duration = start, start, end - start
            self.output.mux(packet)


@contextmanager
def _writing(path: Path) -> Iterator[Any]:
    try:
        with av.open(
            str(path.resolve()), "w", format="mp4" if path.suffix.lower() == ".m4v" else None
        ) as output:
            yield output
    except (av.FFmpegError, ValueError) as error:
        advice = "" if _is_matroska(path) else "; .mkv holds more kinds of video and sound"
        raise OutputError(f"cannot be written: {getattr(error, 'strerror', error)}{advice}") from error


def _is_matroska(path: Path) -> bool:
    return path.suffix.lower() == ".mkv"


def _packets(reader: VideoReader, streams: Sequence[Any]) -> Iterator[av.Packet]:
    with suppress(av.FFmpegError):  # A recording that was cut short is copied as far as it goes.
        yield from (packet for packet in reader.container.demux(*streams) if packet.size)


def copy_with_subtitles(part: VideoPart, lines: Sequence[Subtitle], path: Path, progress: Progress) -> None:
    """Copy the picture and sound as they are, and add a subtitle track."""
    with VideoReader(part.path) as reader, _writing(path) as output:
        sources = [reader.stream, *reader.container.streams.audio]
        copies = {source.index: output.add_stream_from_template(source, opaque=True) for source in sources}
        track = _SubtitleTrack(output, lines, _is_matroska(path))
        zero_s = Fraction(-reader.ms(0), SECOND)
        for packet in _packets(reader, sources):
            if packet.stream is reader.stream:
                ms = reader.time_of(packet)
                track.write_until(ms)
                if packet.is_keyframe:
                    progress("Copying the video", max(0, ms) // SECOND, part.duration_ms // SECOND)
            shift = round(zero_s / packet.time_base)
            packet.pts = packet.dts if packet.pts is None else packet.pts
            packet.pts, packet.dts = (None if t is None else t - shift for t in (packet.pts, packet.dts))
            packet.stream = copies[packet.stream_index]
            output.mux(packet)
        track.write_until(float("inf"))


def _shown_size(reader: VideoReader, frame: av.VideoFrame, tallest: int) -> tuple[int, int]:
    """Even sides, with square pixels, the right way up."""
    width, height = true_size(frame, reader.pixel_aspect, 1 << 16, tallest)
    return width // 2 * 2, height // 2 * 2


def _upright(frame: av.VideoFrame, width: int, height: int, pixel_format: str) -> av.VideoFrame:
    pixels = av.VideoFrame.from_ndarray(upright_pixels(frame, width, height), format="rgb24")
    return pixels.reformat(format=pixel_format)


def write_reel(
    stretches: Sequence[Stretch], lines: Sequence[Subtitle], path: Path, progress: Progress
) -> None:
    """Join the stretches. They are encoded afresh, because a clip seldom starts on a keyframe."""
    with _writing(path) as output:
        with VideoReader(stretches[0].path) as reader:
            width, height = _shown_size(reader, next(reader.frames_from(0)), _TALLEST_REEL)
            rate = reader.stream.guessed_rate or 25
        video = output.add_stream("libx264", rate, {"preset": "veryfast", "crf": "21"})
        codec = video.codec_context
        codec.width, codec.height, codec.pix_fmt, codec.time_base = width, height, "yuv420p", _MS
        audio = output.add_stream("aac", _SAMPLE_RATE, layout="stereo")
        track = _SubtitleTrack(output, lines, _is_matroska(path))
        offset, last, total = 0, -1, sum(stretch.end_ms - stretch.start_ms for stretch in stretches)
        for stretch in stretches:
            with VideoReader(stretch.path) as reader:
                output.mux(audio.encode(_sound(reader, stretch, offset)))
                for frame in reader.frames_from(stretch.start_ms):
                    if (ms := reader.time_of(frame)) >= stretch.end_ms:
                        break
                    if ms >= stretch.start_ms and (pts := offset + ms - stretch.start_ms) > last:
                        picture = _upright(frame, width, height, "yuv420p")
                        picture.pts, picture.time_base, last = pts, _MS, pts
                        output.mux(video.encode(picture))
                        track.write_until(pts)
                        progress("Cutting the reel", pts // SECOND, total // SECOND)
            offset += stretch.end_ms - stretch.start_ms
        track.write_until(float("inf"))
        output.mux([*video.encode(None), *audio.encode(None)])


def _sound(reader: VideoReader, stretch: Stretch, offset_ms: int) -> av.AudioFrame:
    """Exactly the stretch's length of sound, silent where the file has none, so that clips never drift."""
    per_ms = _SAMPLE_RATE // SECOND
    samples = np.zeros((2, (stretch.end_ms - stretch.start_ms) * per_ms), np.float32)
    resampler, cursor = av.AudioResampler("fltp", "stereo", _SAMPLE_RATE), None
    reader.packets_from(stretch.start_ms - SECOND)  # Seeks every stream.
    with suppress(av.FFmpegError, ValueError):
        for decoded in reader.container.decode(audio=0) if reader.container.streams.audio else ():
            if cursor is None:
                cursor = round(((decoded.time or 0) * SECOND + reader.ms(0) - stretch.start_ms) * per_ms)
            for frame in resampler.resample(decoded):
                first, stop = max(cursor, 0), min(cursor + frame.samples, samples.shape[1])
                if first < stop:
                    samples[:, first:stop] = frame.to_ndarray()[:, first - cursor : stop - cursor]
                cursor += frame.samples
            if cursor >= samples.shape[1]:
                break
    sound = av.AudioFrame.from_ndarray(samples, "fltp", "stereo")
    sound.sample_rate, sound.pts, sound.time_base = (
        _SAMPLE_RATE,
        offset_ms * per_ms,
        Fraction(1, _SAMPLE_RATE),
    )
    return sound


def thumbnail(reader: VideoReader, ms: int, height: int) -> bytes | None:
    """The frame at a position, as a JPEG."""
    frame = None
    for frame in reader.frames_from(ms):
        if reader.time_of(frame) >= ms:
            break
    if frame is None:
        return None
    encoder: Any = av.CodecContext.create("mjpeg", "w")
    encoder.width, encoder.height = _shown_size(reader, frame, height)
    encoder.pix_fmt, encoder.time_base, encoder.qmin, encoder.qmax = "yuvj420p", _MS, 5, 5
    picture = _upright(frame, encoder.width, encoder.height, "yuvj420p")
    return b"".join(bytes(packet) for packet in (*encoder.encode(picture), *encoder.encode(None)))
