"""How long a video really is."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import av
import numpy as np

from touchline.errors import VideoError
from touchline.match.clock import SECOND, format_time
from touchline.match.match import VideoPart
from touchline.notices import Notice
from touchline.video.fingerprint import fingerprint
from touchline.video.reader import VideoReader

_SLACK_MS = 2 * SECOND


@dataclass(frozen=True)
class Probe:
    part: VideoPart
    notice: Notice | None
    """Set when the file holds less than its header promises."""


def probe(path: Path) -> Probe:
    with VideoReader(path) as reader:
        stream, kind = reader.stream, reader.container.format
        if kind.name == "image2" or kind.name.endswith("_pipe"):
            raise VideoError(f"{path}: a still image, not a video")
        if av.format.Flags.no_timestamps in av.format.Flags(kind.flags):
            raise VideoError(f"{path}: its frames carry no times; put the stream in an MP4 or MKV file")
        if next(reader.frames_from(0), None) is None:
            raise VideoError(f"{path}: no frame of it can be decoded")
        if av.format.Flags.ts_discont in av.format.Flags(kind.flags) and _clock_restarts(reader):
            raise VideoError(
                f"{path}: its clock starts again part-way, as when recordings are joined end to end. Give "
                "the recordings as separate files, or mend it with: ffmpeg -i FILE -c copy match.mkv"
            )
        if stream.duration:
            claimed = reader.ms((stream.start_time or 0) + stream.duration)
        else:
            claimed = (reader.container.duration or 0) * SECOND // av.time_base
            if "matroska" in kind.name:  # Its duration is the last timestamp, wherever the first lies.
                claimed += reader.ms(0)
        held = max(
            (
                reader.ms((packet.pts or packet.dts or 0) + (packet.duration or 0))
                for packet in reader.packets_from(claimed)
            ),
            default=0,
        )
    if held <= 0:
        raise VideoError(f"{path}: not a video; it has no length")
    cut_short = f"{path}: cut short; its picture ends at {format_time(held)} of {format_time(claimed)}"
    part = VideoPart(path.resolve(), held, fingerprint(path))
    return Probe(part, Notice(cut_short, "warning") if claimed - held > _SLACK_MS else None)


def _clock_restarts(reader: VideoReader) -> bool:
    """Seeking such a file lands anywhere. Looks are closest at its ends, where a short piece may be."""
    size, times = reader.path.stat().st_size, []
    edges = np.geomspace(1e-4, 0.1, 24)
    for share in sorted([0, *edges, *np.linspace(0.1, 0.9, 80), *(1 - edges)]):
        with suppress(av.FFmpegError, StopIteration):
            reader.container.seek(int(share * size), unsupported_byte_offset=True)
            packets = reader.container.demux(reader.stream)
            times.append(next(reader.time_of(packet) for packet in packets if packet.pts is not None))
    return any(later < earlier - _SLACK_MS for earlier, later in pairwise(times))
