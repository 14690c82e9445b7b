"""A few frames from short stretches of a video, decoding only reference frames."""

from collections.abc import Iterator

import av

from touchline.video.reader import VideoReader


def glimpses(
    reader: VideoReader, start_ms: int, end_ms: int, step_ms: int
) -> Iterator[tuple[int, av.VideoFrame]]:
    """Frames at least `step_ms` apart. Stop reading as soon as you have enough: decoding is lazy."""
    reader.decode(None)
    reader.stream.codec_context.skip_frame = "NONREF"
    due = start_ms
    for frame in reader.frames_from(max(0, start_ms)):
        ms = reader.time_of(frame)
        if ms >= end_ms:
            return
        if ms >= due:
            due = ms + step_ms
            yield ms, frame
