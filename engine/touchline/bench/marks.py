"""Typing bare marks in a video that has not been scanned."""

import tempfile
import time
from pathlib import Path
from typing import Any

from touchline.bench.processes import run_function

_MARKS = 70


def measure(video: str) -> dict[str, Any]:
    run = run_function(__name__, "time_marks", video=video)
    return {**run.result, "peak_mb": run.peak_mb}


def time_marks(video: str) -> dict[str, float]:
    """The marks are evenly spread, so that no two share what is read."""
    from touchline.library import Library
    from touchline.match.events import Event
    from touchline.match.match import Match
    from touchline.suggestions import suggest_events
    from touchline.video.probe import probe

    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch, "marks.db")) as library:
        match = library.save_match(Match(videos=(probe(Path(video)).part,)))
        gap = match.duration_ms // _MARKS
        library.save_events(match.id, [Event(gap // 2 + n * gap) for n in range(_MARKS)])
        started = time.perf_counter()
        suggest_events(library, match.id)
        return {"marks": _MARKS, "seconds": time.perf_counter() - started}
