"""One pass over a video file's pictures, shared by the readers of cuts, views and the scoreboard."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from av.video.reformatter import VideoReformatter

from touchline.match.broadcast import VIEWS, Shot, View
from touchline.match.camera import PitchView, pitch_view
from touchline.match.clock import SECOND
from touchline.match.pitch import STANDARD, Size
from touchline.perception.cuts import CONTEXT_MS, Cut, Thumb, Wipe, find_cuts, find_wipes
from touchline.perception.replays import Glance, build_shots
from touchline.perception.scoreboard import BoardReader
from touchline.perception.views import SIZE, view_chances
from touchline.perception.vision.registration import find_pitch
from touchline.video.frames import Still
from touchline.video.prefetch import prefetched
from touchline.video.reader import upright_pixels
from touchline.video.skimmer import skim

_BATCH_MS = 60 * SECOND
_BOARD_EVERY_MS = 1900
_SECONDS_AHEAD = 30
"""Enough for decoding to go on through a search for the scoreboard."""
_FITTED_SIZE = (640, 360)
_SURELY_WIDE, _SAME_SHOT = 0.6, 0.4


class Picture:
    def __init__(self, scaler: VideoReformatter, skippable: bool, still: Still) -> None:
        self.still, self._skippable = still, skippable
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

    def pitch_view(self, pitch_m: Size) -> PitchView | None:
        """None unless the pitch can be fitted to the picture."""
        if self.view not in ("long", "medium"):
            return None
        to_pitch = find_pitch(self.still.pixels(*_FITTED_SIZE), pitch_m)
        if to_pitch is None:
            return None
        return pitch_view(self.still.ms, np.diag([*np.divide(STANDARD, pitch_m), 1]) @ to_pitch, 1, 1)

    def resembles(self, other: "Picture") -> bool:
        return self._skippable and self.thumb.distance(other.thumb) < _SAME_SHOT


@dataclass
class Notes:
    """What has been seen of a file. Watching can go on from `done_ms`."""

    done_ms: int = 0
    glances: list[Glance] = field(default_factory=list)
    cuts: list[Cut] = field(default_factory=list)
    wipes: list[Wipe] = field(default_factory=list)
    views: list[PitchView] = field(default_factory=list)

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> "Notes":
        kinds = {"glances": Glance, "cuts": Cut, "wipes": Wipe}
        lists = {name: [kind(**row) for row in plain[name]] for name, kind in kinds.items()}
        return cls(plain["done_ms"], views=[PitchView(*row) for row in plain.get("views", ())], **lists)

    def counted_from(self, zero: int) -> "Notes":
        """As if the video began there."""
        return Notes(
            self.done_ms - zero,
            [replace(glance, ms=glance.ms - zero) for glance in self.glances],
            [replace(cut, ms=cut.ms - zero) for cut in self.cuts],
            [
                replace(w, start_ms=w.start_ms - zero, ms=w.ms - zero, end_ms=w.end_ms - zero)
                for w in self.wipes
            ],
            [view._replace(ms=view.ms - zero) for view in self.views],
        )

    def plain(self) -> dict[str, Any]:
        return asdict(self)

    def shots(self, end_ms: int) -> list[Shot]:
        return build_shots(self.glances, self.cuts, self.wipes, end_ms)


def watch(
    path: Path,
    notes: Notes,
    board: BoardReader | None,
    thorough: bool = False,
    *,
    pitch_m: Size | None = None,
    until_ms: int | None = None,
) -> Generator[Picture]:
    """Add to `notes`, and yield each picture glanced at: the first of each second that is decoded.

    With `thorough` every second is decoded, and the scoreboard is read in each. With `pitch_m`, the
    view of the pitch is noted too.
    """
    notes.glances = [glance for glance in notes.glances if glance.ms < notes.done_ms]
    notes.views = [view for view in notes.views if view.ms < notes.done_ms]
    thumbs: list[Thumb] = []
    board_ms = notes.done_ms
    # To follow a pan takes a view every second, so a wide shot is then not passed over.
    see = partial(Picture, VideoReformatter(), not pitch_m)
    pictures = skim(path, see, max(notes.done_ms - CONTEXT_MS, 0), thorough)
    with prefetched(_by_second(pictures, notes.done_ms, until_ms), _SECONDS_AHEAD) as ahead:
        for passed, picture in ahead:
            thumbs += passed
            if picture is None:
                continue
            ms, shown = picture.still.ms, None
            if ms >= notes.done_ms + _BATCH_MS + CONTEXT_MS:
                _note_changes(notes, thumbs, ms - CONTEXT_MS)
                thumbs = [thumb for thumb in thumbs if thumb.ms >= notes.done_ms - CONTEXT_MS]
            if board and (thorough or ms >= board_ms):
                board_ms, shown = ms + _BOARD_EVERY_MS, board.feed(picture.still)
            notes.glances.append(Glance(ms, [round(float(c), 2) for c in picture.chances], shown))
            if pitch_m and (view := picture.pitch_view(pitch_m)):
                notes.views.append(view)
            yield picture
    if thumbs:
        _note_changes(notes, thumbs, thumbs[-1].ms + 1)


def _by_second(
    pictures: Generator[Picture], due_ms: int, until_ms: int | None
) -> Generator[tuple[list[Thumb], Picture | None]]:
    """Each second's first picture, with the thumbnails up to it. The other frames need not wait in memory."""
    thumbs: list[Thumb] = []
    with closing(pictures):
        for picture in pictures:
            if until_ms is not None and picture.still.ms >= until_ms:
                break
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
