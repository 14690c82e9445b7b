"""A video's size, rate and colour, and its frames converted to another's without leaving YUV."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from pathlib import Path

import av
from av.filter import Graph

from touchline.errors import VideoError
from touchline.match.clock import SECOND
from touchline.video.reader import VideoReader, true_size

MS = Fraction(1, SECOND)
# The numbers of ITU-T H.273, which FFmpeg uses.
_RGB, _BT709, _UNSPECIFIED, _BT601, _BT2020, _PQ, _HLG = 0, 1, 2, 6, 9, 16, 18
_LIMITED = 1
_FASTEST = 60
_TURNS: dict[int, list[tuple[str, str | None]]] = {
    1: [("transpose", "cclock")],
    2: [("hflip", None), ("vflip", None)],
    3: [("transpose", "clock")],
}


@dataclass(frozen=True)
class Colour:
    matrix: int = _BT709
    primaries: int = _BT709
    transfer: int = _BT709

    @property
    def wide(self) -> bool:
        return self.primaries == _BT2020 or self.transfer in (_PQ, _HLG)

    @property
    def fits_eight_bits(self) -> bool:
        return self.transfer != _PQ

    @property
    def white(self) -> float:
        """The signal level of white graphics."""
        return 0.75 if self.transfer == _HLG else 1.0

    @property
    def red_and_blue(self) -> tuple[float, float]:
        """Their shares of brightness."""
        return {_BT709: (0.2126, 0.0722), _BT2020: (0.2627, 0.0593)}.get(self.matrix, (0.299, 0.114))

    def tag(self, target: av.VideoFrame | av.VideoCodecContext) -> None:
        target.colorspace, target.color_primaries, target.color_trc = (
            self.matrix,
            self.primaries,
            self.transfer,
        )


@dataclass(frozen=True)
class Look:
    width: int
    height: int
    """Upright, with square pixels."""
    rate: Fraction
    colour: Colour


def look_of(path: Path) -> Look:
    with VideoReader(path) as reader:
        frame = next(reader.frames_from(0), None)
        if frame is None:
            raise VideoError(f"{path}: no frame of it can be decoded")
        guessed = reader.stream.guessed_rate
        rate = Fraction(guessed.numerator, guessed.denominator) if guessed else Fraction(25)
        while rate > _FASTEST + 1:
            rate /= 2
        return Look(*true_size(frame, reader.pixel_aspect, 1 << 16, 1 << 16), rate, _colour_of(frame))


def _colour_of(frame: av.VideoFrame) -> Colour:
    """Players take untagged high definition for BT.709, and anything smaller for BT.601."""
    usual = _BT709 if frame.width >= 1280 or frame.height > 576 else _BT601
    tags = frame.colorspace, frame.color_primaries, frame.color_trc
    return Colour(*(usual if tag in (_RGB, _UNSPECIFIED) else int(tag) for tag in tags))


def converted(
    reader: VideoReader, from_ms: int, size: tuple[int, int], colour: Colour
) -> Generator[tuple[int, av.VideoFrame]]:
    """Timed frames, from the one on screen at `from_ms`: progressive, upright, and in limited-range 4:2:0."""

    def kind(frame: av.VideoFrame) -> tuple[object, ...]:
        return frame.width, frame.height, frame.format.name, frame.interlaced_frame

    for _, frames in groupby(_from_screen(reader, from_ms), kind):
        graph = None
        for frame in frames:
            frame.pts, frame.time_base = reader.time_of(frame), MS
            if not frame.format.is_rgb:
                _colour_of(frame).tag(frame)
            graph = graph or _graph(frame, size, colour)
            graph.push(frame)
            yield from _pulled(graph)
        if graph:
            graph.push(None)
            yield from _pulled(graph)


def _from_screen(reader: VideoReader, ms: int) -> Iterator[av.VideoFrame]:
    frames, earlier = reader.frames_from(ms), []
    for frame in frames:
        if reader.time_of(frame) > ms:
            earlier.append(frame)
            break
        earlier = [frame]
    yield from earlier
    yield from frames


def _graph(frame: av.VideoFrame, size: tuple[int, int], colour: Colour) -> Graph:
    source = (
        f"video_size={frame.width}x{frame.height}:pix_fmt={frame.format.name}:time_base=1/{SECOND}"
        f":colorspace={int(frame.colorspace)}:range={int(frame.color_range)}"
    )
    scale = f"{size[0]}:{size[1]}:flags=bicubic:out_range={_LIMITED}:out_color_matrix={colour.matrix}"
    if (own := _colour_of(frame)) != colour and (own.wide or colour.wide):
        scale += (
            f":out_primaries={colour.primaries}:out_transfer={colour.transfer}:intent=relative_colorimetric"
        )
    steps = [
        ("buffer", source),
        *([("yadif", None)] if frame.interlaced_frame else []),
        *_TURNS.get(round(frame.rotation / 90) % 4, []),
        ("scale", scale),
        ("format", "yuv420p"),
        ("buffersink", None),
    ]
    graph = Graph()
    graph.link_nodes(*(graph.add(name, options) for name, options in steps)).configure()
    return graph


def _pulled(graph: Graph) -> Iterator[tuple[int, av.VideoFrame]]:
    with suppress(BlockingIOError, EOFError):
        while True:
            frame = graph.vpull()
            yield round((frame.time or 0) * SECOND), frame
