"""Reads the frames that are wanted and not yet stored, several at once."""

from collections import deque
from collections.abc import Collection, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

import av
import numpy as np

from touchline.errors import VideoError
from touchline.library import Library
from touchline.library.sights import Clicks, clicked_landmarks, save_sights, times_read
from touchline.match.match import Match
from touchline.match.pitch import Homography, Size, fit_clicks, normalised, to_pitch
from touchline.match.tracks import STEP_MS, Sight, Tracks
from touchline.perception.vision.detector import detect
from touchline.perception.vision.frames import frames_at
from touchline.perception.vision.motion import FLOW_WIDTH, View, followed, from_clicked, motion_between
from touchline.perception.vision.networks import resized
from touchline.perception.vision.paint import brightness
from touchline.perception.vision.registration import find_pitch
from touchline.perception.vision.shirts import with_numbers
from touchline.perception.vision.sight import Detector, see
from touchline.perception.vision.tracker import stored_tracks, track
from touchline.progress import Progress, silent
from touchline.runtime.sessions import cores
from touchline.video.fingerprint import why_unreadable
from touchline.video.reader import VideoReader, true_size, upright_pixels

LARGEST = (3840, 1080)
"""Frames are made to fit this, which leaves a panorama its width."""
Fit = Homography | None
_FRAMES_PER_FIT = 3
"""Between them the fit is moved with the camera, which costs next to nothing."""
_SAVED_TOGETHER = 10
_FASTEST_PAN_M = 6.0
_MIDDLE = (0.5, 0.65)


def track_clip(
    library: Library, match: Match, start_ms: int, end_ms: int, progress: Progress = silent
) -> Tracks:
    """The pitch, people and ball through a stretch of the match's video."""
    read_sights(library, match, [(start_ms, end_ms)], progress, numbers=True)
    return stored_tracks(library, match, start_ms, end_ms)


def see_still(picture: np.ndarray, size: Size, detector: Detector = detect) -> Sight:
    """What can be said of one picture."""
    return track([see(picture, find_pitch(picture, size), size, detector)], size).sights[0]


def read_sights(
    library: Library,
    match: Match,
    spans: Collection[tuple[int, int]],
    progress: Progress = silent,
    numbers: bool = False,
) -> None:
    """Sights are stored as they come, so that it resumes."""
    for index, part in enumerate(match.videos):
        zero, size = match.part_start(index), match.pitch_m
        wanted = {
            ms
            for start, end in spans
            for ms in range(
                max(start - zero, 0) // STEP_MS * STEP_MS,
                min(end - zero + STEP_MS, part.duration_ms),
                STEP_MS,
            )
        }
        times = sorted(wanted - times_read(library, part.fingerprint, size))
        if not times:
            continue
        if why := why_unreadable(part):
            raise VideoError(why)
        clicks, done = clicked_landmarks(library, part.fingerprint), 0
        with closing(sights_of(part.path, times, size, clicks, numbers=numbers)) as sights:
            while batch := list(islice(sights, _SAVED_TOGETHER)):
                with library.writing():
                    if clicked_landmarks(library, part.fingerprint) != clicks:  # The user clicked meanwhile.
                        return
                    save_sights(library, part.fingerprint, size, batch)
                done += len(batch)
                progress("Finding the pitch, players and ball (frames)", done, len(times))


def sights_of(
    path: Path,
    times: Iterable[int],
    size: Size,
    clicks: Mapping[int, Clicks] = {},
    step_ms: int = STEP_MS,
    numbers: bool = False,
) -> Generator[Sight]:
    """Untracked and in time order. Each one's motion is from the frame `step_ms` before it."""
    wanted = set(times)
    with VideoReader(path) as reader, ThreadPoolExecutor(min(cores(), 8), "vision") as pool:

        def pixels(frame: av.VideoFrame) -> np.ndarray:
            return upright_pixels(frame, *true_size(frame, reader.pixel_aspect, *LARGEST))

        fits = {ms: fit for ms, points in clicks.items() if (fit := fit_clicks(points, size)) is not None}
        clicked = [(View.of(brightness(pixels(frame))), fits[ms]) for ms, frame in frames_at(reader, fits)]

        def fit_of(picture: np.ndarray, before: Future[Fit] | None, motion: np.ndarray | None) -> Fit:
            if before and motion is not None and (known := before.result()) is not None:
                return normalised(known @ np.linalg.inv(motion))
            fit = from_clicked(brightness(picture), clicked) if clicked else None
            return find_pitch(picture, size) if fit is None else fit

        def look(ms: int, picture: np.ndarray, fit: Future[Fit], motion: np.ndarray | None) -> Sight:
            sight = replace(see(picture, fit.result(), size), ms=ms, motion=motion)
            return with_numbers(sight, picture) if numbers else sight

        def looks() -> Iterator[tuple[Future[Sight], np.ndarray]]:
            """A task waits only for those handed to the pool before it."""
            last_ms, last, fit, carried = -step_ms - 1, np.zeros(0), None, 0
            for ms, frame in frames_at(reader, wanted | {ms - step_ms for ms in wanted if ms >= step_ms}):
                picture = pixels(frame)
                grey = brightness(picture)
                small = resized(grey, FLOW_WIDTH, max(16, FLOW_WIDTH * len(grey) // grey.shape[1]))
                if ms in wanted:
                    motion = motion_between(last, small) if ms - last_ms == step_ms else None
                    carried = (
                        (carried + 1) % _FRAMES_PER_FIT if last_ms in wanted and motion is not None else 0
                    )
                    fit = pool.submit(fit_of, picture, fit if carried else None, motion)
                    yield pool.submit(look, ms, picture, fit, motion), grey
                last_ms, last = ms, small

        coming, before = looks(), Sight()
        waiting = deque(islice(coming, min(cores(), 8) + 1))
        while waiting:
            future, grey = waiting.popleft()
            waiting.extend(islice(coming, 1))
            sight = future.result()
            if before.homography is not None and sight.ms - before.ms == step_ms:
                if sight.homography is not None:
                    sight = _with_pan(before.homography, sight)
                elif clicked and sight.motion is not None:
                    sight = replace(sight, homography=followed(before.homography, sight.motion, grey, size))
            yield (before := sight)


def _with_pan(before: np.ndarray, sight: Sight) -> Sight:
    """Bare grass in a quick pan gives nothing to follow, but two fits that are close show the same shot."""
    assert sight.homography is not None
    if (
        sight.motion is None
        and np.linalg.norm(to_pitch(before, _MIDDLE) - to_pitch(sight.homography, _MIDDLE)) < _FASTEST_PAN_M
    ):
        return replace(sight, motion=np.linalg.inv(sight.homography) @ before)
    return sight
