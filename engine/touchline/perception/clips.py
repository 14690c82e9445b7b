"""The frame features of each anchor's window, from the library or freshly encoded."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import TYPE_CHECKING

import numpy as np

from touchline.library import Library
from touchline.match.match import Match, VideoPart
from touchline.progress import Progress
from touchline.runtime.clip import SAMPLING, Clip

if TYPE_CHECKING:
    from touchline.perception.encoder import FrameEncoder


def stored_clips(library: Library, match: Match, anchors: Iterable[int], encoder: str) -> dict[int, Clip]:
    """The clips that the library holds, by video position."""
    clips = {}
    for index, times in _by_part(match, anchors).items():
        key = match.videos[index].fingerprint, _stored_name(encoder)
        windows, features = library.windows(*key), library.features(*key)
        for ms in times:
            if frames := windows.get(ms):
                vectors = np.stack([np.frombuffer(features[frame], np.float16) for frame in frames])
                clips[match.part_start(index) + ms] = Clip(np.array(frames) - ms, vectors.astype(np.float32))
    return clips


def encode_clips(
    library: Library,
    match: Match,
    anchors: Iterable[int],
    encoder: str,
    load: Callable[[], "FrameEncoder"],
    progress: Progress,
) -> int:
    """Encode and store the windows that the library lacks, one at a time. Returns the frames encoded."""
    missing = {
        match.videos[index]: times
        - library.windows(match.videos[index].fingerprint, _stored_name(encoder)).keys()
        for index, times in _by_part(match, anchors).items()
    }
    total, done, encoded = sum(map(len, missing.values())), 0, 0
    for part, times in missing.items():
        if times:
            model = load()
            progress(f"Reading pictures on {model.device}", done, total)
            with closing(_encode_part(library, part, times, model)) as counts:
                for count in counts:
                    done, encoded = done + 1, encoded + count
                    progress(f"Reading pictures on {model.device}", done, total)
    return encoded


def _encode_part(
    library: Library, part: VideoPart, anchors: set[int], model: "FrameEncoder"
) -> Generator[int]:
    from touchline.video.prefetch import prefetched
    from touchline.video.windows import sample_windows

    key = part.fingerprint, _stored_name(model.name)
    known = set(library.features(*key))
    with prefetched(sample_windows(part.path, anchors, model.size, model.video_hardware)) as windows:
        for window in windows:
            new = [frame for frame in window.frames if frame.ms not in known]
            vectors = model.encode([frame.pixels for frame in new]).astype(np.float16) if new else ()
            encoded = {frame.ms: vector.tobytes() for frame, vector in zip(new, vectors, strict=True)}
            library.save_window(*key, window.anchor_ms, [frame.ms for frame in window.frames], encoded)
            known |= encoded.keys()
            yield len(new)


def _by_part(match: Match, anchors: Iterable[int]) -> dict[int, set[int]]:
    times = defaultdict(set)
    for anchor in anchors:
        if place := match.locate(anchor):
            times[place[0]].add(place[1])
    return times


def _stored_name(encoder: str) -> str:
    return f"{encoder} {SAMPLING}"
