"""A video's sound as one unbroken run of samples, on the clock of its pictures."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path

import av
import numpy as np

from touchline.match.clock import SECOND
from touchline.video.reader import VideoReader

_DRIFT_MS = 100


def mono_blocks(path: Path, rate: int, end_ms: int) -> Generator[np.ndarray]:
    """Samples from position zero, with silence where the track has gaps. Nothing if there is no sound."""
    with VideoReader(path) as reader:
        count, most = 0, end_ms * rate // SECOND
        for ms, samples in _resampled(reader, rate):
            late = 0 if ms is None else ms * rate // SECOND - count
            if abs(late) > _DRIFT_MS * rate // SECOND:
                for gap in range(min(late, most - count), 0, -rate):
                    count += min(gap, rate)
                    yield np.zeros(min(gap, rate), np.float32)
                samples = samples[max(-late, 0) :]
            if count >= most:
                break
            count += len(samples)
            yield samples


def _resampled(reader: VideoReader, rate: int) -> Iterator[tuple[int | None, np.ndarray]]:
    stream = reader.container.streams.best("audio")
    if not isinstance(stream, av.AudioStream) or stream.codec_context is None:
        return
    resamplers: dict[tuple[str, str, int], av.AudioResampler] = {}  # Broadcasts change layout for adverts.
    with suppress(av.FFmpegError):
        for packet in reader.container.demux(stream):
            with suppress(av.FFmpegError):  # A damaged packet costs only its own samples.
                for frame in stream.codec_context.decode(packet):
                    ms = None if frame.time is None else round(frame.time * SECOND) + reader.ms(0)
                    kind = frame.format.name, frame.layout.name, frame.sample_rate
                    if kind not in resamplers:
                        resamplers[kind] = av.AudioResampler("flt", "mono", rate)
                    frame.pts = None
                    for block in resamplers[kind].resample(frame):
                        yield ms, block.to_ndarray()[0]
