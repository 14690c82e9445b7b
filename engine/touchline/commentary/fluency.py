"""Refuses garbled wordings: every run of four words must have occurred in the generator's training text."""

import re
import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from safetensors.numpy import load, save

_FILE = "phrases.safetensors"
_RUN = 4


def _runs(wording: str) -> set[int]:
    """Checksums, sentence by sentence. What follows a sentence does not depend on how it ended."""
    found = set()
    for sentence in re.split(r"(?<=[.!]) ", wording.strip()):
        words = ["^", *re.findall(r"[^\s,.:!]+|[,.:!]", sentence), "$"]
        found |= {
            zlib.crc32(" ".join(words[start : start + _RUN]).encode())
            for start in range(max(1, len(words) - _RUN + 1))
        }
    return found


def save_phrases(wordings: Iterable[str], folder: Path) -> None:
    runs = sorted(set().union(*map(_runs, set(wordings))))
    (folder / _FILE).write_bytes(save({"runs": np.array(runs, np.uint32)}))


class Fluency:
    def __init__(self, folder: Path) -> None:
        self._known = set(load((folder / _FILE).read_bytes())["runs"].tolist())

    def passes(self, wording: str) -> bool:
        return _runs(wording) <= self._known
