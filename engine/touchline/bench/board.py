"""How long the scoreboard of a whole match takes to read by seeking."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from touchline.demo.broadcasts import broadcast
from touchline.demo.camera import Camera
from touchline.demo.film import write_film
from touchline.demo.scoreboard import displayed, draw_scoreboard
from touchline.demo.stadium import backdrop
from touchline.files import cache_folder
from touchline.library import Library
from touchline.match.clock import MINUTE, SECOND
from touchline.match.events import digest
from touchline.match.match import Match
from touchline.syncing import sync_match
from touchline.video.probe import probe

_SIZE = (1280, 720)


def board_video(minutes: float = 90, style: str | None = "stack") -> str:
    """A generated broadcast with a break, replays and goals on its board. It is built once.

    Seeking decodes only keyframes, which come every 2 s, so the stadium is still and has 1 frame a second.
    """
    script = broadcast(0, style, max(round(minutes / 2), 2))
    path = cache_folder() / "bench" / f"board-{digest(script)}.mp4"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        stadium = backdrop(Camera((0, -88, 27), (20, 10, 0), 40, _SIZE))

        def picture(ms: int) -> np.ndarray:
            frame = stadium.copy()
            if display := displayed(script, ms):
                draw_scoreboard(frame, script, display)
            return frame

        write_film(path, [map(picture, range(0, script.duration_ms, SECOND))], _SIZE, 1)
    return str(path)


def measure(video: str) -> dict[str, float]:
    """The first time, which includes loading the models, and again with nothing changed."""
    frames = 0

    def count(stage: str, done: int, total: int) -> None:
        nonlocal frames
        frames += 1

    with TemporaryDirectory() as folder, Library(Path(folder, "bench.db")) as library:
        match = library.save_match(Match(videos=(probe(Path(video)).part,)))
        seconds = []
        for _ in range(2):
            start = time.perf_counter()
            sync_match(library, match.id, progress=count)
            seconds.append(time.perf_counter() - start)
        report = library.report(match.id)
    return {
        "minutes": match.duration_ms / MINUTE,
        "first_s": seconds[0],
        "again_s": seconds[1],
        "frames": frames,
        "kickoffs": len(report.timeline.kickoffs),
        "goals": len(report.entries),
    }
