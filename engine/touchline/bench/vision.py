"""Whether seeing the game keeps up with playback, and our detector beside DETR-ResNet-50."""

import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from touchline.evaluation.vision import by_time, people
from touchline.evaluation.vision_labels import Truth, stills, team_clips
from touchline.match.clock import SECOND
from touchline.match.pitch import STANDARD
from touchline.match.tracks import STEP_MS
from touchline.perception.vision.clips import see_still, sights_of
from touchline.perception.vision.detector import detect
from touchline.perception.vision.registration import find_pitch
from touchline.perception.vision.tracker import track
from touchline.video.frames import FrameSource
from touchline.video.probe import probe

_CLIP = "clips/attack/soccer.mp4"
_TIMED_FRAMES = 10


def measure(corpus: str, every: int = 1) -> dict[str, float]:
    """F1 is on each `every`th test frame. Both detectors get our pitch, to leave out the crowd."""
    from touchline.training.vision.detr import detect_with_detr

    folder, detectors = Path(corpus), {"ours": detect, "DETR": detect_with_detr}
    figures, source = playback(folder / _CLIP), FrameSource(folder / _CLIP)
    frames = [source.at(2 * n * SECOND).pixels(1280, 720) for n in range(_TIMED_FRAMES)]
    fitted = [(frame, find_pitch(frame)) for frame in frames]
    for name, detector in detectors.items():
        detector(*fitted[0], STANDARD)
        start = time.perf_counter()
        for frame, fit in fitted:
            detector(frame, fit, STANDARD)
        figures[f"{name}, ms per 720p frame on one thread"] = (
            1000 * (time.perf_counter() - start) / len(frames)
        )
        for test, found in (
            ("scouting", stills(folder, "scouting", "test")),
            ("teams", _team_frames(folder)),
        ):
            pairs = [(see_still(p, STANDARD, detector), truth) for p, truth in islice(found, 0, None, every)]
            figures[f"{name}, F1 on {test}"] = people(pairs)["F1"]
    return figures


def playback(video: Path) -> dict[str, float]:
    """As the overlay reads it: decoding, loading the models, shirt numbers and tracking are included."""
    duration_ms, start = probe(video).part.duration_ms, time.perf_counter()
    tracks = track(list(sights_of(video, range(0, duration_ms, STEP_MS), STANDARD, numbers=True)), STANDARD)
    seconds = time.perf_counter() - start
    return {
        "frames a second": len(tracks.sights) / seconds,
        "times real time": duration_ms / SECOND / seconds,
    }


def _team_frames(corpus: Path) -> Iterator[tuple[np.ndarray, Truth]]:
    for path, truths, _ in team_clips(corpus, "test"):
        source = FrameSource(path)
        yield from ((source.at(ms).pixels(1920, 1080), truth) for ms, truth in by_time(path, truths).items())
        source.close()
