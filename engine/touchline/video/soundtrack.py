"""The sound of an export: stereo blocks of the match, faded, and lowered beneath a voice."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np

from touchline.match.clock import SECOND
from touchline.video.audio import sound_blocks
from touchline.video.reader import VideoReader

RATE = 48_000
PER_MS = RATE // SECOND
_BENEATH_SPEECH = 0.18
_DUCK_MS, _RECOVER_MS = 250, 600


@dataclass(frozen=True, eq=False)
class Speech:
    start_ms: int
    samples: np.ndarray
    """Mono, 16 bits."""
    rate: int

    @property
    def end_ms(self) -> int:
        return self.start_ms + len(self.samples) * SECOND // self.rate


def silence(samples: int) -> Iterator[np.ndarray]:
    return (np.zeros((2, min(left, RATE)), np.float32) for left in range(samples, 0, -RATE))


def sound_of(path: Path, span: tuple[int, int], track: int | None = None) -> Iterator[np.ndarray]:
    """Exactly the span's length, silent where the file has none, so that clips never drift."""
    left = (span[1] - span[0]) * PER_MS
    with VideoReader(path) as reader:
        held: list[np.ndarray] = []
        for block in sound_blocks(reader, RATE, 2, span, track):
            left -= block.shape[1]
            held.append(block)
            if len(held) == 25:
                yield np.hstack(held)
                held.clear()
        yield from held
    yield from silence(left)


def faded(blocks: Iterable[np.ndarray], length_ms: int, fade_ms: int) -> Iterator[np.ndarray]:
    at, end, fade = 0, length_ms * PER_MS, fade_ms * PER_MS
    for block in blocks:
        if at < fade or at + block.shape[1] > end - fade:
            index = at + np.arange(block.shape[1])
            block = block * np.minimum(np.minimum(index, end - index) / fade, 1).astype(np.float32)
        at += block.shape[1]
        yield block


def voiced(blocks: Iterable[np.ndarray], speeches: Sequence[Speech]) -> Iterator[np.ndarray]:
    """`speeches` are in order. The match's sound is down before the first word, and returns slowly."""
    at, resampled = 0, dict[Speech, np.ndarray]()
    for block in blocks:
        ms = (at + np.arange(block.shape[1])) / PER_MS
        first = bisect_right(speeches, ms[0], key=lambda speech: speech.end_ms + _RECOVER_MS)
        last = bisect_right(speeches, ms[-1], key=lambda speech: speech.start_ms - _DUCK_MS)
        resampled = {s: resampled[s] if s in resampled else _resampled(s) for s in speeches[first:last]}
        gain, voice = np.ones(len(ms)), np.zeros(len(ms))
        for speech, samples in resampled.items():
            corners = speech.start_ms - _DUCK_MS, speech.start_ms, speech.end_ms, speech.end_ms + _RECOVER_MS
            gain = np.minimum(gain, np.interp(ms, corners, (1, _BENEATH_SPEECH, _BENEATH_SPEECH, 1)))
            shift = speech.start_ms * PER_MS - at
            heard = samples[max(-shift, 0) : max(len(ms) - shift, 0)]
            voice[max(shift, 0) :][: len(heard)] += heard
        at += len(ms)
        yield (block * gain + voice).astype(np.float32)


def _resampled(speech: Speech) -> np.ndarray:
    frame = av.AudioFrame.from_ndarray(speech.samples[None], "s16", "mono")
    frame.sample_rate = speech.rate
    resampler = av.AudioResampler("flt", "mono", RATE)
    return np.hstack(
        [part.to_ndarray()[0] for part in (*resampler.resample(frame), *resampler.resample(None))]
    )
