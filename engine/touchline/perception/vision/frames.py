"""The frames at given times, decoding no more of those between than they depend on."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

import av

from touchline.match.clock import SECOND
from touchline.video.reader import VideoReader

_WORTH_A_SEEK_MS = 2 * SECOND


def frames_at(reader: VideoReader, times: Iterable[int]) -> Iterator[tuple[int, av.VideoFrame]]:
    """Each time in order, with the frame nearest to it."""
    half = SECOND / float(reader.stream.guessed_rate or 25) / 2 + 1
    run: list[int] = []
    for ms in sorted(times):
        if run and ms - run[-1] > _WORTH_A_SEEK_MS:
            yield from _run(reader, run, half)
            run = []
        run.append(ms)
    if run:
        yield from _run(reader, run, half)


def _run(reader: VideoReader, times: list[int], half: float) -> Iterator[tuple[int, av.VideoFrame]]:
    waiting, last = deque(times), None
    reader.decode(None)
    for packet in chain(reader.packets_from(times[0]), [None]):
        if packet is not None:
            shown = reader.time_of(packet)
            near = next((ms for ms in waiting if ms >= shown - half), None)
            reader.stream.codec_context.skip_frame = (
                "DEFAULT" if near is not None and near <= shown + half else "NONREF"
            )
        for last in reader.decode(packet):
            while reader.time_of(last) >= waiting[0] - half:
                yield waiting.popleft(), last
                if not waiting:
                    return
    if last is not None:
        yield from ((ms, last) for ms in waiting)
