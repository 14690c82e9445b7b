"""Finds events by what their pictures show. The frame encoder runs here, on frames it has not seen yet."""

from collections.abc import Iterator

import numpy as np

from touchline.errors import InputError
from touchline.library import Library
from touchline.links.similar import Similar, listed
from touchline.links.traits import gist
from touchline.match.clock import SECOND
from touchline.perception.soccernet import ClipSource
from touchline.progress import Progress, silent
from touchline.runtime.cache import DEFAULT_ENCODER
from touchline.runtime.children import child_results, module_command
from touchline.runtime.clip import Clip

_NEAR_MS = 8 * SECOND
_LONGEST_WORDS = 500


def search_pictures(
    library: Library,
    *,
    event: tuple[int, int] | None = None,
    words: str | None = None,
    most: int = 10,
    progress: Progress = silent,
) -> list[Similar]:
    """Best first. A score is a cosine, so it ranks and is no chance."""
    clips = dict(_clips(library, progress))
    if event:
        if (example := gist(clips.pop(event, None))) is None:
            raise InputError(f"event {event[1]} is not a confirmed event with a line and a picture")
        scores = {key: float(gist(clip) @ example) for key, clip in clips.items()}
    elif clips:
        command = module_command("touchline.torch_jobs.text_encoder", (words or "")[:_LONGEST_WORDS])
        (vector,) = child_results(command, progress, "Reading the words")
        scores = {key: _best_frame(clip, np.array(vector)) for key, clip in clips.items()}
    else:
        return []
    return listed(library, [(score, *key) for key, score in scores.items()], most)


def _clips(library: Library, progress: Progress) -> Iterator[tuple[tuple[int, int], Clip]]:
    source = ClipSource(DEFAULT_ENCODER, library, progress)
    for match in library.matches():
        entries = library.report(match.id).counted if match.videos else ()
        anchors = {
            e.event.id: ms for e in entries if e.event.narrated and (ms := e.moment.video_ms) is not None
        }
        clips = source.of_match(match, set(anchors.values()))
        yield from (((match.id, event_id), clips[ms]) for event_id, ms in anchors.items() if ms in clips)


def _best_frame(clip: Clip, vector: np.ndarray) -> float:
    away = np.abs(clip.offsets_ms)
    return float((clip.features[away <= max(away.min(), _NEAR_MS)] @ vector).max())
