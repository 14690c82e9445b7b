"""Video files: a copy with subtitles and a voice, a film encoded afresh, and thumbnails."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.stream import Disposition

from touchline.errors import OutputError
from touchline.match.clock import SECOND
from touchline.match.match import VideoPart
from touchline.progress import Progress
from touchline.video.look import MS, Look
from touchline.video.reader import VideoReader, true_size, upright_pixels
from touchline.video.soundtrack import PER_MS, RATE, Speech, sound_of, voiced

X264 = {"preset": "veryfast", "crf": "21"}
_ISO_639 = {"en": "eng", "es": "spa", "de": "deu"}


@dataclass(frozen=True)
class Subtitles:
    lines: Sequence[tuple[int, int, str]]
    """Start, end and text."""
    language: str


class _SubtitleTrack:
    def __init__(self, output: Any, subtitles: Subtitles, matroska: bool) -> None:
        self.output, self.waiting, self.matroska = output, deque(subtitles.lines), matroska
        if not self.waiting:
            return
        if matroska:
            self.stream = output.add_mux_stream("subrip")
        else:
            import pysubs2

            # The encoder turns this style into the sample description that MP4 players need.
            header = pysubs2.SSAFile()
            header.styles["Default"].fontsize = 16
            self.stream = output.add_stream("mov_text")
            self.stream.codec_context.subtitle_header = header.to_string("ass").encode()
            self.stream.codec_context.time_base = MS
        self.stream.time_base = MS
        self.stream.metadata["language"] = _ISO_639[subtitles.language]

    def write_until(self, ms: float) -> None:
        while self.waiting and self.waiting[0][0] <= ms:
            start, end, text = self.waiting.popleft()
            data = text.encode(errors="replace")
            packet = av.Packet(data if self.matroska else len(data).to_bytes(2, "big") + data)
            packet.stream, packet.time_base = self.stream, MS
            packet.pts, packet.dts, packet.duration = start, start, end - start
            self.output.mux(packet)


class _SoundTrack:
    def __init__(self, output: Any, blocks: Iterator[np.ndarray]) -> None:
        self.output, self.blocks, self.written = output, blocks, 0
        self.stream = output.add_stream("aac", RATE, layout="stereo")
        self.stream.disposition = Disposition.default

    def write_until(self, ms: float) -> None:
        while self.written <= ms * PER_MS and (block := next(self.blocks, None)) is not None:
            frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(block), "fltp", "stereo")
            frame.sample_rate, frame.pts, frame.time_base = RATE, self.written, Fraction(1, RATE)
            self.written += block.shape[1]
            self.output.mux(self.stream.encode(frame))
        if ms == float("inf"):
            self.output.mux(self.stream.encode(None))


@contextmanager
def _writing(path: Path, **options: str) -> Iterator[Any]:
    kind = "mp4" if path.suffix.lower() == ".m4v" else None
    try:
        with av.open(str(path.resolve()), "w", kind, container_options=options) as output:
            yield output
    except OSError as error:
        raise OutputError(f"cannot be written: {error.strerror}") from error
    except (av.FFmpegError, ValueError) as error:
        advice = "" if _is_matroska(path) else "; .mkv holds more kinds of video and sound"
        raise OutputError(f"cannot be written: {getattr(error, 'strerror', error)}{advice}") from error


def _is_matroska(path: Path) -> bool:
    return path.suffix.lower() == ".mkv"


def _packets(reader: VideoReader, streams: Sequence[Any]) -> Iterator[av.Packet]:
    with suppress(av.FFmpegError):  # A recording that was cut short is copied as far as it goes.
        yield from (packet for packet in reader.container.demux(*streams) if packet.size)


def _holds_sound(output: Any, path: Path, codec: str) -> bool:
    if codec in ("pcm_bluray", "pcm_dvd", "s302m"):
        return False
    if path.suffix.lower() in (".mp4", ".m4v") and codec.startswith(("pcm_", "adpcm_")):
        return False  # FFmpeg would write it, and few players read it.
    return codec in output.supported_codecs


def copy_video(
    part: VideoPart, subtitles: Subtitles, speeches: Sequence[Speech], path: Path, progress: Progress
) -> None:
    """The picture is copied, and so is all sound that the file can hold. A voice makes a new first track."""
    whole = 0, part.duration_ms
    with VideoReader(part.path) as reader, _writing(path) as output:
        picture = output.add_stream_from_template(reader.stream, opaque=True)
        codec = reader.stream.codec_context
        if codec.name == "hevc" and codec.codec_tag != "hev1" and not _is_matroska(path):
            picture.codec_context.codec_tag = "hvc1"  # QuickTime refuses FFmpeg's choice, hev1.
        copies: dict[Any, Any] = {reader.stream: picture}
        tracks: list[_SoundTrack | _SubtitleTrack] = []
        if speeches:
            until_said = 0, max(part.duration_ms, speeches[-1].end_ms)
            tracks.append(_SoundTrack(output, voiced(sound_of(part.path, until_said), speeches)))
            tracks[0].stream.metadata.update(title="Commentary", language=_ISO_639[subtitles.language])
        for source in (stream for stream in reader.container.streams.audio if stream.codec_context):
            if _holds_sound(output, path, source.codec_context.codec.canonical_name):
                copy = copies[source] = output.add_stream_from_template(source, opaque=True)
            else:
                tracks.append(_SoundTrack(output, sound_of(part.path, whole, source.index)))
                copy = tracks[-1].stream
            copy.metadata.update(_labels(source))
            copy.disposition = source.disposition & ~Disposition.default if speeches else source.disposition
        picture.metadata.update(_labels(reader.stream))
        tracks.append(_SubtitleTrack(output, subtitles, _is_matroska(path)))
        zero_s = Fraction(-reader.ms(0), SECOND)
        for packet in _packets(reader, list(copies)):
            if packet.stream is reader.stream:
                ms = reader.time_of(packet)
                for track in tracks:
                    track.write_until(ms)
                if packet.is_keyframe:
                    progress("Copying the video", max(0, ms) // SECOND, part.duration_ms // SECOND)
            shift = round(zero_s / packet.time_base)
            packet.pts = packet.dts if packet.pts is None else packet.pts
            packet.pts, packet.dts = (None if t is None else t - shift for t in (packet.pts, packet.dts))
            packet.stream = copies[packet.stream]
            output.mux(packet)
        for track in tracks:
            track.write_until(float("inf"))


def _labels(stream: Any) -> dict[str, str]:
    return {name: text for name, text in stream.metadata.items() if name.lower() in ("language", "title")}


def encode_video(
    look: Look, frames: Iterable[av.VideoFrame], sound: Iterator[np.ndarray], subtitles: Subtitles, path: Path
) -> None:
    """H.264 and AAC at a constant rate, with the index first, so that it plays while it downloads."""
    with _writing(path, **({} if _is_matroska(path) else {"movflags": "+faststart"})) as output:
        video = output.add_stream("libx264", look.rate, dict(X264))
        codec, tick = video.codec_context, 1 / look.rate
        codec.width, codec.height, codec.pix_fmt, codec.time_base = look.width, look.height, "yuv420p", tick
        codec.thread_type, codec.color_range = "AUTO", 1
        look.colour.tag(codec)
        tracks = _SoundTrack(output, sound), _SubtitleTrack(output, subtitles, _is_matroska(path))
        frame_ms = SECOND / float(look.rate)
        for count, frame in enumerate(frames):
            frame.pts, frame.time_base = count, tick
            output.mux(video.encode(frame))
            for track in tracks:
                track.write_until(count * frame_ms)
        output.mux(video.encode(None))
        for track in tracks:
            track.write_until(float("inf"))


def thumbnail(reader: VideoReader, ms: int, height: int) -> bytes | None:
    """The frame at a position, as a JPEG."""
    frame = None
    for frame in reader.frames_from(ms):
        if reader.time_of(frame) >= ms:
            break
    if frame is None:
        return None
    encoder: Any = av.CodecContext.create("mjpeg", "w")
    encoder.width, encoder.height = (
        n // 2 * 2 for n in true_size(frame, reader.pixel_aspect, 1 << 16, height)
    )
    encoder.pix_fmt, encoder.time_base, encoder.qmin, encoder.qmax = "yuvj420p", MS, 5, 5
    pixels = av.VideoFrame.from_ndarray(upright_pixels(frame, encoder.width, encoder.height), format="rgb24")
    packets = *encoder.encode(pixels.reformat(format="yuvj420p")), *encoder.encode(None)
    return b"".join(map(bytes, packets))
