"""The memory bank of one match. FAISS shortlists on an embedding free of Δt, and the retriever ranks that."""

import zlib
from collections.abc import Collection

import faiss
import numpy as np

from touchline.links.retriever import LinkRanker
from touchline.links.traits import Memory

_RECENT, _ALIKE = 24, 24
_NAME_BUCKETS = 64


class MemoryBank:
    def __init__(self, ranker: LinkRanker, picture_size: int) -> None:
        self._ranker, self._picture_size = ranker, picture_size
        self._index = faiss.IndexFlatIP(len(ranker.columns) + _NAME_BUCKETS + picture_size)
        self._memories: list[Memory] = []
        self._ids: list[int] = []
        self._rows: dict[int, int] = {}

    def __contains__(self, event_id: int) -> bool:
        return event_id in self._rows

    def __getitem__(self, event_id: int) -> Memory:
        return self._memories[self._rows[event_id]]

    def add(self, event_id: int, memory: Memory) -> None:
        self._rows[event_id] = len(self._ids)
        self._ids.append(event_id)
        self._memories.append(memory)

    def related(self, query: Memory, also: Collection[int] = ()) -> list[int]:
        """Ids of stored events, the most related first. Those in `also` are ranked whatever the shortlist."""
        stored = len(self._ids)
        if not stored:
            return []
        rows = {*range(max(0, stored - _RECENT), stored), *(self._rows[event_id] for event_id in also)}
        if stored > _RECENT:
            if waiting := self._memories[self._index.ntotal :]:  # Most passes through a match ask nothing.
                self._index.add(np.concatenate([self._embed(memory) for memory in waiting]))
            rows.update(self._index.search(self._embed(query), _ALIKE)[1][0].tolist())
        shortlist = sorted(rows)
        return [
            self._ids[shortlist[index]]
            for index in self._ranker.rank(query, [self._memories[row] for row in shortlist])
        ]

    def _embed(self, memory: Memory) -> np.ndarray:
        names = np.zeros(_NAME_BUCKETS)
        for name in (*memory.people, memory.facts.get("team")):
            if name:
                names[zlib.crc32(name.encode()) % _NAME_BUCKETS] = 1
        picture = np.zeros(self._picture_size) if memory.picture is None else 2 * memory.picture
        return np.concatenate([memory.traits(self._ranker.columns), names, picture], dtype=np.float32)[None]
