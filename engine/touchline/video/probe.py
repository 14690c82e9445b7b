"""How long a video really is."""

from dataclasses import dataclass
from pathlib import Path

import av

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
