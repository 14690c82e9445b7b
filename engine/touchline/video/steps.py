"""Frames from anywhere in a video, for as little decoding as possible."""

from collections.abc import Iterator

from touchline.video.frames import Still
from touchline.video.reader import VideoReader


def stepped(reader: VideoReader, start_ms: int, end_ms: int, step_ms: int) -> Iterator[Still]:
    """A frame about every `step_ms`, skipping those that no other depends on. Decoding is lazy."""
    reader.decode(None)
    reader.stream.codec_context.skip_frame = "NONREF"
    due = start_ms
    for frame in reader.frames_from(max(0, start_ms)):
        ms = reader.time_of(frame)
        if ms >= end_ms:
            return
        if ms >= due:
            due = max(due + step_ms, ms + step_ms // 2)
            yield Still(ms, frame, reader.pixel_aspect)


def keyframe_between(reader: VideoReader, low: int, high: int) -> Still | None:
    """One near the middle. It decodes alone."""
    for packet in reader.packets_from(max((low + high) // 2, 0)):
        if packet.is_keyframe and low < reader.time_of(packet) < high:
            reader.decode(None)
            frames = [*reader.decode(packet), *reader.decode(None)]
            return next((Still(reader.time_of(f), f, reader.pixel_aspect) for f in frames), None)
        if reader.time_of(packet) >= high:
            break
    return None
