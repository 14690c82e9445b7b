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
        yield from (block[0] for block in sound_blocks(reader, rate, 1, (0, end_ms)))


def sound_blocks(
    reader: VideoReader, rate: int, channels: int, span: tuple[int, int], track: int | None = None
) -> Iterator[np.ndarray]:
    """Channels by samples, of the default track unless a stream's index is given. They end with the track."""
    if span[0] > SECOND:
        reader.packets_from(span[0] - SECOND)  # Seeks every stream.
    first = count = span[0] * rate // SECOND
    most = span[1] * rate // SECOND
    for ms, samples in _resampled(reader, rate, "mono" if channels == 1 else "stereo", track):
        late = 0 if ms is None else ms * rate // SECOND - count
        if count == first or abs(late) > _DRIFT_MS * rate // SECOND:
            for gap in range(min(late, most - count), 0, -rate):
                count += min(gap, rate)
                yield np.zeros((channels, min(gap, rate)), np.float32)
            samples = samples[:, max(-late, 0) :]
        if count >= most:
            break
        if (samples := samples[:, : most - count]).size:
            count += samples.shape[1]
            yield samples


def _resampled(
    reader: VideoReader, rate: int, layout: str, track: int | None
) -> Iterator[tuple[int | None, np.ndarray]]:
    stream = reader.container.streams.best("audio") if track is None else reader.container.streams[track]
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
                        resamplers[kind] = av.AudioResampler("fltp", layout, rate)
                    frame.pts = None
                    for block in resamplers[kind].resample(frame):
                        yield ms, block.to_ndarray()
