"""Refuses garbled wordings: each run of a few words must have occurred in the generator's training text."""

import re
import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from safetensors.numpy import load, save

_FILE = "phrases.safetensors"
SHORT_RUN, LONG_RUN = 3, 5


def _runs(wording: str, length: int) -> set[int]:
    """Checksums, sentence by sentence."""
    found = set()
    for sentence in re.split(r"(?<=[.!]) ", wording.strip()):
        words = ["^", *re.findall(r"[^\s,.:!]+|[,.:!]", sentence), "$"]
        starts = range(max(1, len(words) - length + 1))
        found |= {zlib.crc32(" ".join(words[start : start + length]).encode()) for start in starts}
    return found


def save_phrases(wordings: Iterable[str], folder: Path) -> None:
    runs = {run for text in set(wordings) for length in (SHORT_RUN, LONG_RUN) for run in _runs(text, length)}
    (folder / _FILE).write_bytes(save({"runs": np.array(sorted(runs), np.uint32)}))


class Fluency:
    def __init__(self, folder: Path) -> None:
        self._known = set(load((folder / _FILE).read_bytes())["runs"].tolist())

    def passes(self, wording: str, length: int = LONG_RUN) -> bool:
        return _runs(wording, length) <= self._known
