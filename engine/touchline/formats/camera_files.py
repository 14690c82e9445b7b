"""SoccerNet's `Labels-cameras.json` and `N_field_calib_ccbv.json`, which stand in for a video."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from touchline.errors import InputError
from touchline.formats.log import expecting, located
from touchline.formats.source import LARGEST_FILE, decode, parse_json, read_bytes
from touchline.match.broadcast import Shot, View
from touchline.match.camera import CameraWork, PitchView, pitch_view
from touchline.match.clock import HOUR, MINUTE

_ENTRY_MS, _LONGEST_MS = 500, 3 * HOUR
_TRUSTED = 0.75
_FROM_CORNER = np.array([[1, 0, 52.5], [0, 1, 34], [0, 0, 1]])
_VIEWS: dict[str, View] = {
    "main": "long", "spider": "long", "public": "off_field", "close-up side staff": "off_field",
    "other": "off_field", "inside": "medium", "goal line": "medium",
}  # fmt: skip
_FEWEST_LIVE_CUTS = 0.15
"""Of a file's entries. Over half of SoccerNet's files mark only the replays."""
_LAST_SHOT_MS = 1500


def read_camera_files(paths: Sequence[Path]) -> list[CameraWork]:
    """One for each period that the files cover. They may be gzipped, and in any order."""
    shots: dict[int, list[Shot]] = {}
    fits: dict[int, list[PitchView | None]] = {}
    for path in dict.fromkeys(paths):
        with located(path):
            document = read_document(path)
            if isinstance(document, dict) and "predictions" in document:
                if not (named := re.search(r"(?<!\d)([1-4])[_ -]field", path.name, re.I)):
                    raise InputError("its name must give its half, as in 1_field_calib_ccbv.json")
                if int(named[1]) in fits:
                    raise InputError(f"another file already gives the views of half {named[1]}")
                fits[int(named[1])] = list(_fits(document))
            elif shots:
                raise InputError("another file already gives the shots; give the files of one match")
            else:
                shots = _shots(document)
    return [_work(period, shots.get(period, []), fits.get(period, [])) for period in sorted({*shots, *fits})]


def read_document(path: Path) -> Any:
    return parse_json(decode(unzipped(path))[0])


def unzipped(path: Path) -> bytes:
    data = read_bytes(path)
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_FILE + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"a damaged gzip file: {error}") from error
    if not data or len(data) > LARGEST_FILE:
        raise InputError(f"larger than {LARGEST_FILE >> 20} MB once unpacked" if data else "it is empty")
    return data


def _fits(document: dict[str, Any]) -> Iterator[PitchView | None]:
    with expecting("its `size` and `predictions`"):
        height, width = map(float, document["size"][1:3])
        if len(document["predictions"]) * _ENTRY_MS > _LONGEST_MS:
            raise InputError(f"a half is at most {_LONGEST_MS // HOUR} hours long")
        for index, entry in enumerate(document["predictions"]):
            view = None
            if entry and entry[0]["homography"] and float(entry[0]["confidence"] or 0) > _TRUSTED:
                to_pixels = np.array(entry[0]["homography"], float).reshape(3, 3)
                if np.isfinite(to_pixels).all() and np.linalg.det(to_pixels):
                    view = pitch_view(
                        index * _ENTRY_MS, _FROM_CORNER @ np.linalg.inv(to_pixels), width, height
                    )
            yield view


def _shots(document: Any) -> dict[int, list[Shot]]:
    """An entry describes the shot that ends at it. Its `link` names the event, and is never read."""
    entries = document.get("annotations") if isinstance(document, dict) else None
    if not (isinstance(entries, list) and any(isinstance(e, dict) and "replay" in e for e in entries)):
        raise InputError("not a camera file; give SoccerNet's Labels-cameras.json or N_field_calib_ccbv.json")
    ends: list[tuple[int, int, View, bool]] = []
    for number, entry in enumerate(entries, 1):
        with expecting(f"annotation {number}"):
            label = entry["label"].lower()
            view: View = next((view for start, view in _VIEWS.items() if label.startswith(start)), "close")
            period, ms = int(entry["gameTime"].partition("-")[0]), int(float(entry["position"]))
            if not (1 <= period <= 4 and 0 <= ms <= _LONGEST_MS):
                raise InputError("its time is not within a match")
            ends.append((period, ms, view, entry.get("replay", "real-time") != "real-time"))
    complete = sum(e.get("change_type") == "abrupt" for e in entries) >= _FEWEST_LIVE_CUTS * len(entries)
    found: dict[int, list[Shot]] = {}
    for period, own in groupby(sorted(ends), key=lambda end: end[0]):
        start = 0
        for _, end, view, replay in own:
            if not (complete or replay):
                start = max(start, end - _LAST_SHOT_MS)
            if end > start:
                found.setdefault(period, []).append(Shot(start, end, view, replay))
            start = end
    return found


def _work(period: int, shots: list[Shot], fits: list[PitchView | None]) -> CameraWork:
    end = max(len(fits) * _ENTRY_MS, shots[-1].end_ms if shots else 0)
    if not fits:  # The last shot of a half has no entry.
        return CameraWork(max(end + MINUTE // 2, 46 * MINUTE if period <= 2 else 0), tuple(shots), (), period)
    filled = sorted([*shots, *_shots_between(shots, fits)], key=lambda shot: shot.start_ms)
    return CameraWork(end, tuple(filled), tuple(view for view in fits if view), period)


def _shots_between(shots: list[Shot], fits: list[PitchView | None]) -> Iterator[Shot]:
    """Where no shot is marked, the picture is wide while the pitch can be fitted to it."""
    fitted = np.pad([view is not None for view in fits], 2, "edge")
    wide = sliding_window_view(fitted, 5).sum(axis=1) >= 3
    changes = (np.flatnonzero(np.diff(wide)) + 1) * _ENTRY_MS
    starts, ends = [0, *(s.end_ms for s in shots)], [*(s.start_ms for s in shots), len(fits) * _ENTRY_MS]
    for start, end in zip(starts, ends, strict=True):
        edges = [start, *changes[(changes > start + _ENTRY_MS) & (changes < end - _ENTRY_MS)].tolist(), end]
        for first, last in pairwise(edges):
            if first < last and (middle := (first + last) // 2 // _ENTRY_MS) < len(wide):
                yield Shot(first, last, "long" if wide[middle] else "close")
