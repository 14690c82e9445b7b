"""Fetches the pictures' part of the evidence: stored close-ups, and new ones where an event lacks them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from touchline.library import Library
from touchline.match.match import Match
from touchline.match.players import CloseUp
from touchline.match.state import Moment
from touchline.perception.shirts.windows import is_set_piece
from touchline.players.photos import Photos, squad_photos
from touchline.progress import Progress

if TYPE_CHECKING:
    from touchline.runtime.clip import Clip
    from touchline.runtime.weights import Weights

PHOTOS_SETTING = "squad_photos"


def current_photos(library: Library) -> Photos:
    """Also erases whatever was learned from photos that are no longer there."""
    folder = library.setting(PHOTOS_SETTING)
    photos = squad_photos(Path(folder) if folder else None)
    library.forget_faces(photos.digest)
    return photos


def read_missing(
    library: Library, match: Match, asked: Sequence[Moment], photos: Photos, progress: Progress
) -> int:
    """Returns the number of frames read."""
    stored = [library.close_up_windows(part.fingerprint) for part in match.videos]
    wanted = defaultdict(set)
    for moment in asked:
        if moment.video_ms is not None and (place := match.locate(moment.video_ms)):
            index, window = place[0], (place[1], is_set_piece(moment))
            done = window in stored[index] and photos.digest in ("", stored[index][window])
            if not done and match.videos[index].path.is_file():
                wanted[index].add(window)
    if not wanted:
        return 0
    from touchline.perception.faces import Gallery
    from touchline.perception.shirts.close_ups import read_close_ups

    gallery = Gallery(photos.files, photos.digest) if photos.files else None
    return read_close_ups(library, match, wanted, gallery, progress)


def stored_close_ups(library: Library, match: Match) -> list[CloseUp]:
    return [
        replace(frame, ms=frame.ms + match.part_start(index), take_ms=frame.take_ms + match.part_start(index))
        for index, part in enumerate(match.videos)
        for frame in library.close_ups(part.fingerprint)
    ]


def frame_weights(
    asked: Sequence[Moment], clips: Mapping[int, "Clip"], weights: "Weights"
) -> dict[int, list[tuple[int, float]]]:
    """By event id, each encoded frame's video position and share of the Q-Former's attention."""
    from touchline.runtime.qformer import QFormer

    qformer, found = QFormer(weights), {}
    for moment in asked:
        if moment.video_ms is not None and (clip := clips.get(moment.event.id)):
            shares = qformer.frame_weights(clip).round(3).tolist()
            found[moment.event.id] = list(
                zip((moment.video_ms + clip.offsets_ms).tolist(), shares, strict=True)
            )
    return found
