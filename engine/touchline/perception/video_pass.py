"""One pass over a video file's pictures, shared by the readers of cuts, views and the scoreboard."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import asdict, dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from av.video.reformatter import VideoReformatter

from touchline.match.broadcast import VIEWS, Shot, View
from touchline.match.clock import SECOND
from touchline.perception.cuts import CONTEXT_MS, Cut, Thumb, Wipe, find_cuts, find_wipes
from touchline.perception.replays import Glance, build_shots
from touchline.perception.scoreboard import BoardReader
from touchline.perception.views import SIZE, view_chances
from touchline.video.frames import Still
from touchline.video.prefetch import prefetched
from touchline.video.reader import upright_pixels
from touchline.video.skimmer import skim

_BATCH_MS = 60 * SECOND
_BOARD_EVERY_MS = 1900
_SECONDS_AHEAD = 30
"""Enough for decoding to go on through a search for the scoreboard."""
_SURELY_WIDE, _SAME_SHOT = 0.6, 0.4


class Picture:
    def __init__(self, scaler: VideoReformatter, still: Still) -> None:
        self.still = still
        small = scaler.reformat(still.frame, 128, 72, "rgb24", interpolation="FAST_BILINEAR", threads=1)
        self.thumb = Thumb.of(still.ms, small.to_ndarray())

    @cached_property
    def chances(self) -> np.ndarray:
        return view_chances(upright_pixels(self.still.frame, *SIZE))

    @property
    def view(self) -> View:
        return VIEWS[int(self.chances.argmax())]

    @property
    def wide(self) -> bool:
        return bool(self.chances[VIEWS.index("long")] >= _SURELY_WIDE)

    def resembles(self, other: "Picture") -> bool:
        return self.thumb.distance(other.thumb) < _SAME_SHOT


@dataclass
class Notes:
    """What has been seen of a file. Watching can go on from `done_ms`."""

    done_ms: int = 0
    glances: list[Glance] = field(default_factory=list)
    cuts: list[Cut] = field(default_factory=list)
    wipes: list[Wipe] = field(default_factory=list)

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> "Notes":
        kinds = {"glances": Glance, "cuts": Cut, "wipes": Wipe}
        return cls(
            plain["done_ms"], **{name: [kind(**row) for row in plain[name]] for name, kind in kinds.items()}
        )

    def plain(self) -> dict[str, Any]:
        return asdict(self)

    def shots(self, end_ms: int) -> list[Shot]:
        return build_shots(self.glances, self.cuts, self.wipes, end_ms)


def watch(path: Path, notes: Notes, board: BoardReader, thorough: bool = False) -> Generator[Picture]:
    """Add to `notes`, and yield each picture glanced at: the first of each second that is decoded.

    With `thorough` every second is decoded, and the scoreboard is read in each.
    """
    notes.glances = [glance for glance in notes.glances if glance.ms < notes.done_ms]
    thumbs: list[Thumb] = []
    board_ms = notes.done_ms
    pictures = skim(path, partial(Picture, VideoReformatter()), max(notes.done_ms - CONTEXT_MS, 0), thorough)
    with prefetched(_by_second(pictures, notes.done_ms), _SECONDS_AHEAD) as ahead:
        for passed, picture in ahead:
            thumbs += passed
            if picture is None:
                continue
            ms, shown = picture.still.ms, None
            if ms >= notes.done_ms + _BATCH_MS + CONTEXT_MS:
                _note_changes(notes, thumbs, ms - CONTEXT_MS)
                thumbs = [thumb for thumb in thumbs if thumb.ms >= notes.done_ms - CONTEXT_MS]
            if thorough or ms >= board_ms:
                board_ms, shown = ms + _BOARD_EVERY_MS, board.feed(picture.still)
            notes.glances.append(Glance(ms, [round(float(c), 2) for c in picture.chances], shown))
            yield picture
    if thumbs:
        _note_changes(notes, thumbs, thumbs[-1].ms + 1)


def _by_second(pictures: Generator[Picture], due_ms: int) -> Generator[tuple[list[Thumb], Picture | None]]:
    """Each second's first picture, with the thumbnails up to it. The other frames need not wait in memory."""
    thumbs: list[Thumb] = []
    with closing(pictures):
        for picture in pictures:
            thumbs.append(picture.thumb)
            if picture.still.ms >= due_ms:
                due_ms = (picture.still.ms // SECOND + 1) * SECOND
                yield thumbs, picture
                thumbs = []
    yield thumbs, None


def _note_changes(notes: Notes, thumbs: list[Thumb], until_ms: int) -> None:
    notes.cuts += [cut for cut in find_cuts(thumbs) if notes.done_ms <= cut.ms < until_ms]
    notes.wipes += [wipe for wipe in find_wipes(thumbs) if notes.done_ms <= wipe.ms < until_ms]
    notes.done_ms = until_ms
