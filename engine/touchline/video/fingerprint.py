"""Knows a video by its content, wherever it lies."""

import hashlib
from pathlib import Path

from touchline.match.match import VideoPart

_SAMPLES, _SAMPLE_BYTES = 16, 1 << 16


def fingerprint(path: Path) -> str:
    size = path.stat().st_size
    digest = hashlib.blake2b(str(size).encode(), digest_size=16)
    with path.open("rb") as file:
        for sample in range(_SAMPLES + 1):
            file.seek(max(0, size - _SAMPLE_BYTES) * sample // _SAMPLES)
            digest.update(file.read(_SAMPLE_BYTES))
    return digest.hexdigest()


def why_unreadable(part: VideoPart) -> str | None:
    """Readings are kept by fingerprint, so another file at the same path must not be read in its place."""
    try:
        same = fingerprint(part.path) == part.fingerprint
    except OSError:
        return f"{part.path}: the video is not there"
    return None if same else f"{part.path}: this is no longer the video that the match was made with"
