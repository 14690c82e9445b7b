"""Pictures in SoccerNet's folders: for each half a video, or a `.npy` with a row per sampled frame."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from touchline.errors import InputError
from touchline.library import Library
from touchline.match.clock import SECOND
from touchline.match.match import Match
from touchline.perception.clips import encode_clips, stored_clips
from touchline.progress import Progress
from touchline.runtime.clip import Clip
from touchline.runtime.weights import CAMERA, FEATURE_FILES, encodes_frames

if TYPE_CHECKING:
    from touchline.perception.encoder import FrameEncoder

_HALF_WINDOW_S = 15
_VIDEO_SUFFIXES = (".mkv", ".mp4", ".mov", ".ts", ".avi")


def encoder_name(name: str, rate: float | None) -> str:
    """Names a kind of feature file in a manifest. Baidu's have a row a second, and the others two."""
    return f"{FEATURE_FILES}{name}@{rate or (1 if 'baidu' in name.lower() else 2):g}"


class ClipSource:
    """Clips for one encoder, from feature files or from video. `store` keeps what it encodes."""

    def __init__(self, encoder: str, store: Library, progress: Progress) -> None:
        self.name, self._store, self._progress = encoder, store, progress
        self.reads_video = encodes_frames(encoder)
        self.encoder = cache(self._load)

    def of_half(self, folder: Path, half: int, times: set[int]) -> dict[int, Clip]:
        if self.name == CAMERA:
            return {}
        if not self.reads_video:
            return {ms: clip for ms in times if (clip := feature_clip(folder, half, ms, self.name))}
        from touchline.video.probe import probe

        videos = sorted(
            path for path in folder.glob(f"{half}[._]*") if path.suffix.lower() in _VIDEO_SUFFIXES
        )
        return self.of_match(Match(videos=(probe(videos[-1]).part,)), times) if videos else {}

    def of_match(self, match: Match, anchors: set[int], library: Library | None = None) -> dict[int, Clip]:
        library = library or self._store
        if self.reads_video and all(part.path.is_file() for part in match.videos):
            encode_clips(library, match, anchors, self.name, self.encoder, self._progress)
        return stored_clips(library, match, anchors, self.name)

    def _load(self) -> "FrameEncoder":
        from touchline.perception.encoder import FrameEncoder

        return FrameEncoder(self.name, self._progress)


def feature_clip(folder: Path, half: int, ms: int, encoder: str) -> Clip | None:
    """The 30 s around a time in `<half>_<name>.npy`, if that file exists and reaches so far."""
    name, _, rate = encoder.removeprefix(FEATURE_FILES).rpartition("@")
    path = folder / f"{half}_{name}.npy"
    if not path.is_file():
        return None
    try:
        rows = np.load(path, mmap_mode="r")
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"{path}: not a feature file: {error}") from error
    if rows.ndim < 2:
        raise InputError(f"{path}: not a feature file: it needs a row for each frame")
    first, last = (round((ms / SECOND + side * _HALF_WINDOW_S) * float(rate)) for side in (-1, 1))
    chosen = np.arange(max(first, 0), min(last, len(rows)))
    if not len(chosen):
        return None
    features = rows[chosen].reshape(len(chosen), -1).astype(np.float32)
    lengths = np.linalg.norm(features, axis=1, keepdims=True).clip(min=1e-6)
    return Clip(np.round(chosen * SECOND / float(rate) - ms), features / lengths)
