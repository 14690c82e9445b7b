"""Ranks earlier events by the distance between g(F, 0) and g(F', Δt)."""

from collections.abc import Sequence

import numpy as np

from touchline.links.traits import Memory, retriever_inputs
from touchline.runtime.sessions import open_session
from touchline.runtime.weights import Weights

_REMEMBERED = 10_000
_LIKENESS_PULL = 0.15
"""Set, not learned, for weights on frames. The retriever learned what like camera work is worth."""


class LinkRanker:
    def __init__(self, weights: Weights) -> None:
        self._session = open_session(weights.folder / "retriever.onnx", threads=1)
        self.columns = tuple(weights.retriever_columns)
        self._pull = 0.0 if weights.reads_camera else _LIKENESS_PULL
        self._ranked: dict[int, list[int]] = {}

    def rank(self, query: Memory, earlier: Sequence[Memory]) -> list[int]:
        """Indexes into `earlier`, the most related first. Remembered, as an edit changes few queries."""
        key = hash(tuple(memory.key for memory in (query, *earlier)))
        if key not in self._ranked:
            if len(self._ranked) > _REMEMBERED:
                self._ranked.clear()
            self._ranked[key] = self._rank(query, earlier)
        return self._ranked[key]

    def _rank(self, query: Memory, earlier: Sequence[Memory]) -> list[int]:
        embedded = self._session.run(None, retriever_inputs(query, earlier, self.columns))[0]
        distances = np.linalg.norm(embedded[1:] - embedded[0], axis=-1).mean(axis=-1)
        distances -= self._pull * np.array([query.likeness(other) for other in earlier])
        return np.argsort(distances, kind="stable").tolist()
