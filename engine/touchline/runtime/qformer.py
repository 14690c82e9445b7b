"""Runs the Q-Former, which turns a window's frame features into a fixed set of visual tokens."""

from collections.abc import Sequence

import numpy as np

from touchline.match.clock import SECOND
from touchline.perception.clips import Clip
from touchline.runtime.sessions import open_session
from touchline.runtime.weights import Weights


def stack_clips(clips: Sequence[Clip]) -> dict[str, np.ndarray]:
    """The Q-Former's inputs, padded to the longest clip."""
    shape = len(clips), max(len(clip.features) for clip in clips)
    features = np.zeros((*shape, clips[0].features.shape[1]), np.float32)
    offsets, real = np.zeros(shape, np.float32), np.zeros(shape, bool)
    for row, clip in enumerate(clips):
        count = len(clip.features)
        features[row, :count], offsets[row, :count], real[row, :count] = (
            clip.features,
            clip.offsets_ms / SECOND,
            True,
        )
    return {"features": features, "offsets_s": offsets, "real": real}


class QFormer:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._session = open_session(weights.folder / "qformer.onnx", threads=1)

    def tokens(self, clip: Clip | None) -> np.ndarray | None:
        if clip is None:
            return None
        self._weights.check(clip)
        return self._session.run(None, stack_clips([clip]))[0][0]
