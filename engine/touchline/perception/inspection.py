"""What Touchline reads in an image, or at each step through a video. Nothing is stored."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from touchline.errors import VideoError
from touchline.match.broadcast import NEAR_VIEWS, Scan, View
from touchline.match.clock import SECOND
from touchline.match.match import Score
from touchline.match.pitch import STANDARD, Point, Size
from touchline.match.tracks import STEP_MS, Sight
from touchline.perception.scoreboard import BoardReader, read_board
from touchline.perception.shirts.reader import shirt_numbers
from touchline.perception.video_pass import Notes, watch
from touchline.perception.views import view_of
from touchline.perception.vision.clips import LARGEST, see_still, sights_of
from touchline.perception.vision.tracker import live, track
from touchline.progress import Progress, silent
from touchline.video.frames import Still
from touchline.video.probe import probe
from touchline.video.reader import VideoReader, true_size

_LONGEST_SIDE = 1920
_LONGEST_TRACKED_STEP_MS = 2 * SECOND


@dataclass(frozen=True)
class Inspection:
    """What is not known is None. Boxes and points are in pixels of the upright picture at its own size."""

    file: str
    video_s: float | None
    view: View
    replay: bool | None
    """None for an image, which cannot show it."""
    clock_s: int | None
    score: Score | None
    shirt_numbers: list[int]
    people: list[dict[str, Any]] = field(default_factory=list)
    ball: dict[str, Any] | None = None
    homography: list[list[float]] | None = None


def inspect_files(
    names: Sequence[str], progress: Progress = silent, every_ms: int = SECOND, size: Size = STANDARD
) -> list[Inspection]:
    for name in names:
        VideoReader(Path(name)).close()  # A wrong name should not wait for the files before it.
    found: list[Inspection] = []
    for done, name in enumerate(names):
        still = _only_picture(Path(name))
        if still is None:
            found += _steps(name, progress, every_ms, size)
        else:
            progress("Inspecting images", done, len(names))
            picture = still.pixels(_LONGEST_SIDE, _LONGEST_SIDE)
            reading, numbers = read_board(picture), shirt_numbers(picture)
            read = Inspection(name, None, view_of(picture), None, reading.clock_s, reading.score, numbers)
            found.append(_with_game(read, see_still(still.pixels(*LARGEST), size), _own_size(still)))
    return found


def _only_picture(path: Path) -> Still | None:
    """None for a video."""
    with VideoReader(path) as reader:
        kind = reader.container.format.name
        if kind != "image2" and not kind.endswith("_pipe"):
            return None
        for packet in (*reader.container.demux(reader.stream), None):
            for frame in reader.decode(packet):
                return Still(0, frame, reader.pixel_aspect)
    raise VideoError(f"{path}: the image cannot be decoded")


def _own_size(still: Still) -> tuple[int, int]:
    return true_size(still.frame, still.pixel_aspect, 1 << 16, 1 << 16)


def _steps(name: str, progress: Progress, every_ms: int, size: Size) -> Iterator[Inspection]:
    part, notes, board = probe(Path(name)).part, Notes(), BoardReader(every=True)
    seconds: dict[int, Inspection] = {}
    times, stage = range(0, part.duration_ms, every_ms), f"Inspecting {part.path.name}"
    wanted, pixels = {ms // SECOND for ms in times}, (1, 1)
    with closing(watch(part.path, notes, board, thorough=True)) as pictures:
        for picture in pictures:
            second, view, reading = picture.still.ms // SECOND, picture.view, board.last
            progress(f"{stage} (seconds)", second, part.duration_ms // SECOND)
            near = view in NEAR_VIEWS and second in wanted  # In a wide view a number is a few pixels high.
            numbers = shirt_numbers(picture.still.pixels(_LONGEST_SIDE, _LONGEST_SIDE)) if near else []
            seconds[second] = Inspection(name, None, view, None, reading.clock_s, reading.score, numbers)
            pixels = _own_size(picture.still)
    scan, step, sights = Scan(tuple(notes.shots(part.duration_ms))), _tracking_step(every_ms), []
    read = range(0, part.duration_ms, step) if every_ms <= _LONGEST_TRACKED_STEP_MS else times
    for sight in sights_of(part.path, read, size, step_ms=step):
        sights.append(sight)
        progress(f"{stage} (pitch, players and ball)", len(sights), len(read))
    tracks = track(live(sights, scan), size, step_ms=step)
    for ms in times:
        if found := seconds.get(ms // SECOND):
            shot = scan.shot_at(ms)
            view = shot.view if shot and ms % SECOND else found.view
            found = replace(found, video_s=ms / SECOND, view=view, replay=scan.in_replay(ms))
            yield _with_game(found, tracks.at(ms) or Sight(), pixels)


def _tracking_step(every_ms: int) -> int:
    """Tracks need several frames a second. Where it can, the step lands on the frames asked for."""
    fitting = (step for step in range(STEP_MS, STEP_MS // 2 - 1, -1) if every_ms % step == 0)
    return min(every_ms, next(fitting, STEP_MS))


def _with_game(read: Inspection, sight: Sight, pixels: tuple[int, int]) -> Inspection:
    def scaled(shares: Sequence[float]) -> list[float]:
        return [round(share * pixels[n % 2], 1) for n, share in enumerate(shares)]

    def place(point: Point) -> list[float] | None:
        found = sight.place(point)
        return [round(metres, 2) for metres in found] if found else None

    people = [
        {"box": scaled(p.box), "role": p.role, "kit": p.kit, "track": p.track, "pitch": place(p.feet)}
        for p in sight.people
    ]
    ball = {"point": scaled(sight.ball.point), "pitch": place(sight.ball.point)} if sight.ball else None
    fit = None if sight.homography is None else (sight.homography / np.array([*pixels, 1])).tolist()
    return replace(read, people=people, ball=ball, homography=fit)
