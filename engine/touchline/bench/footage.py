"""A match-length test video, made from a folder of short clips.

The clips are encoded once into a reel, whose pieces are then copied out in shuffled order. Analysis keeps
features by file and time, never by what a frame shows, so it gains nothing from the repeats.
"""

import random
from collections.abc import Iterator
from fractions import Fraction
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import av

from touchline.errors import InputError
from touchline.files import cache_folder, replacing
from touchline.match.clock import SECOND
from touchline.match.events import digest
from touchline.video.reader import VideoReader
from touchline.video.windows import sample_windows


class Standard(NamedTuple):
    width: int
    height: int
    fps: int
    bit_rate: int


STANDARDS = {
    "224p": Standard(398, 224, 25, 400_000),
    "720p": Standard(1280, 720, 25, 3_000_000),
    "1080p50": Standard(1920, 1080, 50, 8_000_000),
}
_SUFFIXES = (".mp4", ".mkv", ".mov", ".avi", ".ts", ".webm")
_PIECE_S = 20


def long_video(clips: str, minutes: float, keyframe_s: int, standard: str = "720p") -> str:
    """The path of the video, which is built once and kept in the cache folder."""
    files = sorted(path for path in Path(clips).rglob("*") if path.suffix.lower() in _SUFFIXES)
    if not files:
        raise InputError(f"{clips}: no video files in this folder")
    form = STANDARDS[standard]
    folder = cache_folder() / "bench" / digest([(file.name, file.stat().st_size) for file in files], form)
    folder.mkdir(parents=True, exist_ok=True)
    reel, video = folder / f"reel-{keyframe_s}s.mp4", folder / f"{minutes:g}min-{keyframe_s}s.mp4"
    if not reel.exists():
        _encode_reel(files, reel, keyframe_s * form.fps, form)
    if not video.exists():
        piece = max(_PIECE_S // keyframe_s, 1) * keyframe_s * form.fps
        _shuffle_out(reel, video, round(minutes * 60 * form.fps), piece, form.fps)
    return str(video)


def decode_only(video: str, anchors: list[int], size: int) -> int:
    """The floor of an analysis: choosing the frames, with no model. Returns how many were chosen."""
    windows = sample_windows(Path(video), anchors, size)
    return len({frame.ms for window in windows for frame in window.frames})


def _encode_reel(files: list[Path], reel: Path, group: int, form: Standard) -> None:
    # No extra keyframes at cuts: they would hand the sampler cheap frames that a fixed-interval stream lacks.
    options = {"preset": "veryfast", "x264-params": f"keyint={group}:scenecut=0:bframes=3:ref=3"}
    with replacing(reel) as scratch, av.open(str(scratch), "w") as container:
        stream = container.add_stream("libx264", form.fps, options)
        codec = stream.codec_context
        codec.width, codec.height, codec.bit_rate, codec.thread_type = (
            form.width,
            form.height,
            form.bit_rate,
            "FRAME",
        )
        frames = (frame for file in files for frame in _resampled(file, form))
        for index, frame in enumerate(frames):
            frame.pts, frame.time_base = index, Fraction(1, form.fps)
            frame.pict_type = av.video.frame.PictureType.NONE
            container.mux(stream.encode(frame))
        container.mux(stream.encode())


def _resampled(file: Path, form: Standard) -> Iterator[av.VideoFrame]:
    with VideoReader(file) as reader:
        due = 0
        for frame in reader.frames_from(0):
            ms = reader.time_of(frame)
            while due <= ms:
                yield frame.reformat(form.width, form.height, "yuv420p")
                due += SECOND // form.fps


def _shuffle_out(reel: Path, video: Path, frames: int, piece: int, fps: int) -> None:
    with av.open(str(reel)) as source, replacing(video) as scratch, av.open(str(scratch), "w") as target:
        stream = target.add_stream_from_template(source.streams.video[0])
        packets = [packet for packet in source.demux(video=0) if packet.size]
        tick = Fraction(1, fps) / packets[0].time_base
        starts = range(0, max(len(packets) - piece + 1, 1), piece)
        order = cycle(random.Random(0).choices(starts, k=1000))
        indices = (i for start in order for i in range(start, min(start + piece, len(packets))))
        for place, index in enumerate(islice(indices, frames)):
            original, shift = packets[index], int((place - index) * tick)
            assert original.pts is not None and original.dts is not None
            copy = av.Packet(bytes(original))
            copy.pts, copy.dts, copy.duration = original.pts + shift, original.dts + shift, original.duration
            copy.time_base, copy.is_keyframe, copy.stream = original.time_base, original.is_keyframe, stream
            target.mux(copy)
