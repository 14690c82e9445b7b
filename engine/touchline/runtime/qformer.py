"""Runs the Q-Former, which turns a window's frame features into a fixed set of visual tokens."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import onnxruntime
from safetensors.numpy import load_file

from touchline.match.clock import SECOND
from touchline.runtime.clip import Clip
from touchline.runtime.sessions import open_session
from touchline.runtime.weights import Weights

NAMING_FILE = "naming.safetensors"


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

    def names(self, clip: Clip) -> np.ndarray:
        """Log odds for each of the weights' `reported_kinds`, and last that a reporter would write of it."""
        tokens = self.tokens(clip)
        assert tokens is not None
        return self._naming["weight"] @ tokens.ravel() + self._naming["bias"]

    @cached_property
    def _naming(self) -> dict[str, np.ndarray]:
        return load_file(self._weights.folder / NAMING_FILE)

    def frame_weights(self, clip: Clip) -> np.ndarray:
        """Each frame's share of the cross-attention, as in GameSight's appendix C-C.

        It is averaged over layers and heads, and each query counts by the length of its output.
        """
        self._weights.check(clip)
        tokens, *layers = self._attending.run(None, stack_clips([clip]))
        queries, frames = tokens.shape[1], len(clip.features)
        attention = np.mean([layer.reshape(-1, queries, frames).mean(axis=0) for layer in layers], axis=0)
        importance = np.linalg.norm(tokens[0], axis=1)
        return importance @ attention / importance.sum()

    @cached_property
    def _attending(self) -> onnxruntime.InferenceSession:
        """The graph with its cross-attention as further outputs. Each layer attends to the queries first."""
        import onnx

        model = onnx.load(self._weights.folder / "qformer.onnx")
        attention = [node.output[0] for node in model.graph.node if node.op_type == "Softmax"]
        model.graph.output.extend(map(onnx.helper.make_empty_tensor_value_info, attention[1::2]))
        return open_session(model.SerializeToString(), threads=1)
