"""What Touchline reads in an image, or in each second of a video. Nothing is stored."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from touchline.errors import VideoError
from touchline.match.broadcast import NEAR_VIEWS, Scan, View
from touchline.match.clock import SECOND
from touchline.match.match import Score
from touchline.perception.scoreboard import BoardReader, read_board
from touchline.perception.shirts.reader import shirt_numbers
from touchline.perception.video_pass import Notes, watch
from touchline.perception.views import view_of
from touchline.progress import Progress, silent
from touchline.video.probe import probe
from touchline.video.reader import VideoReader

_LONGEST_SIDE = 1920


@dataclass(frozen=True)
class Inspection:
    """What is not known is None."""

    file: str
    video_s: float | None
    view: View
    replay: bool | None
    """None for an image, which cannot show it."""
    clock_s: int | None
    score: Score | None
    shirt_numbers: list[int]


def inspect_files(names: Sequence[str], progress: Progress = silent) -> list[Inspection]:
    for name in names:
        VideoReader(Path(name)).close()  # A wrong name should not wait for the files before it.
    found: list[Inspection] = []
    for done, name in enumerate(names):
        picture = _only_picture(Path(name))
        if picture is None:
            found += _seconds(name, progress)
        else:
            progress("Inspecting images", done, len(names))
            reading, numbers = read_board(picture), shirt_numbers(picture)
            found.append(
                Inspection(name, None, view_of(picture), None, reading.clock_s, reading.score, numbers)
            )
    return found


def _only_picture(path: Path) -> np.ndarray | None:
    """None for a video."""
    with VideoReader(path) as reader:
        kind = reader.container.format.name
        if kind != "image2" and not kind.endswith("_pipe"):
            return None
        for packet in (*reader.container.demux(reader.stream), None):
            for frame in reader.decode(packet):
                return reader.full_pixels(frame, _LONGEST_SIDE, _LONGEST_SIDE)
    raise VideoError(f"{path}: the image cannot be decoded")


def _seconds(name: str, progress: Progress) -> Iterator[Inspection]:
    part, notes, board, found = probe(Path(name)).part, Notes(), BoardReader(every=True), {}
    with closing(watch(part.path, notes, board, thorough=True)) as pictures:
        for picture in pictures:
            ms, view, reading = picture.still.ms, picture.view, board.last
            progress(f"Inspecting {part.path.name} (seconds)", ms // SECOND, part.duration_ms // SECOND)
            near = view in NEAR_VIEWS  # In a wide view a number is a few pixels high.
            numbers = shirt_numbers(picture.still.pixels(_LONGEST_SIDE, _LONGEST_SIDE)) if near else []
            found[ms] = Inspection(name, ms / SECOND, view, None, reading.clock_s, reading.score, numbers)
    scan = Scan(tuple(notes.shots(part.duration_ms)))
    return (replace(inspection, replay=scan.in_replay(ms)) for ms, inspection in found.items())
