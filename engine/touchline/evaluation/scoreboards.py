"""How well the scoreboard is read: in real frames, in real clips, and through generated matches."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from touchline.evaluation.broadcasts import measure_generated
from touchline.evaluation.scoreboard_labels import HELD_OUT, TUNING
from touchline.match.clock import SECOND, parse_time
from touchline.match.scoreboard.readings import Reading
from touchline.match.scores import parse_score
from touchline.perception.scoreboard import BoardReader, read_board
from touchline.syncing.runs import running
from touchline.video.frames import Still
from touchline.video.reader import VideoReader

_NAME = re.compile(r"(\d{4}-\d\d-\d\d).*_H(\d)_(\d+)s_")
_TOLERANCE_S, _HALF_S = 3, 45 * 60
_CLIP_STEP_MS = SECOND // 2
Rows = dict[str, dict[str, float]]


def measure(corpus: Path) -> Rows:
    return {**measure_frames(corpus), **measure_clips(corpus), **measure_generated()}


def measure_frames(corpus: Path) -> Rows:
    """Each frame alone. The clock is compared with the labels, and with the time in the file's name."""
    read: dict[str, tuple[Reading, int]] = {}
    for path in sorted((corpus / "frames" / "scoreboards").glob("*.jpg")):
        if name := _NAME.match(path.name):
            with Image.open(path) as image:
                reading = read_board(np.asarray(image.convert("RGB")))
            read[f"{name[1]}/{int(name[3])}"] = reading, (int(name[2]) - 1) * _HALF_S + int(name[3])
    rows = {"all frames, clock against the file name": _shares([_near(r, s) for r, s in read.values()])}
    for half, labels in (("tuning", TUNING), ("held-out", HELD_OUT)):
        labelled = [label.split() for label in labels.split(",") if label.strip()]
        found = [(read[key][0], clock, score) for key, clock, score in labelled if key in read]
        rows[f"{half} frames, clock"] = _shares([_near(r, parse_time(c) // SECOND) for r, c, _ in found])
        rows[f"{half} frames, score"] = _shares([r.score and r.score == parse_score(s) for r, _, s in found])
    return rows


def measure_clips(corpus: Path) -> Rows:
    """The corpus's second and later views of a foul are replays played at another speed."""
    rows: Rows = {}
    for path in sorted((corpus / "clips").rglob("*.mp4")):
        retimed = path.parent.name.startswith("action_") and path.stem != "clip_0"
        row = rows.setdefault("replayed clips" if retimed else "live clips", {})
        clocked = [reading for reading in _clip_readings(path) if reading.clock_s is not None]
        in_step = [
            r for run in running(clocked)[:1] for r in clocked if _near(r, (r.ms - run.zero_ms) // SECOND, 1)
        ]
        counts = {
            "clips": 1,
            "clock read": bool(clocked),
            "at the video's rate": bool(clocked) and len(in_step) >= 0.9 * len(clocked),
        }
        row.update({name: row.get(name, 0) + count for name, count in counts.items()})
    return rows


def _clip_readings(path: Path) -> Iterator[Reading]:
    reader, due = BoardReader(every=True), 0
    with VideoReader(path) as video:
        for frame in video.frames_from(0):
            if (ms := video.time_of(frame)) >= due:
                due = ms + _CLIP_STEP_MS
                reader.feed(Still(ms, frame, video.pixel_aspect))
                yield reader.last


def _near(reading: Reading, seconds: int, tolerance_s: int = _TOLERANCE_S) -> bool | None:
    return None if reading.clock_s is None else abs(reading.clock_s - seconds) <= tolerance_s


def _shares(verdicts: list[bool | None]) -> dict[str, float]:
    names = {"right %": True, "wrong %": False, "unread %": None}
    shares = {name: 100 * verdicts.count(verdict) / max(len(verdicts), 1) for name, verdict in names.items()}
    return {"frames": len(verdicts), **shares}
