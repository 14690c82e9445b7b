"""Analysis away from the library: a job goes out and comes back as plain data."""

import tempfile
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from touchline.errors import TouchlineError
from touchline.library import Library
from touchline.match.events import Event
from touchline.match.facts import RANK, Fact
from touchline.match.match import Match
from touchline.match.report import Commentary
from touchline.progress import Progress, silent

if TYPE_CHECKING:
    from touchline.analysis import Analyser

Features = dict[str, list[tuple[Any, ...]]]
"""The rows of the library's feature tables for one match's videos."""


@dataclass(frozen=True)
class Job:
    match: Match
    events: list[Event]
    lines: dict[int, Commentary]
    features: Features
    weights: Path | None
    pictures: bool


@dataclass(frozen=True)
class Result:
    readings: dict[int, tuple[Fact, ...]]
    """Each event's facts after the analysis."""
    lines: dict[int, Commentary]
    features: Features
    notices: list[str]


def job_for(library: Library, match: Match, weights: Path | None, pictures: bool) -> Job:
    with library.reading():
        stored = library.events(match.id), library.lines(match.id), _features(library, match)
    return Job(match, *stored, weights and weights.resolve(), pictures)


def store(library: Library, match_id: int, result: Result) -> None:
    with library.writing():
        _save_features(library, result.features)
        for source in (source for source, rank in RANK.items() if rank < RANK["feed"]):
            readings = {
                id_: [f for f in facts if f.source == source] for id_, facts in result.readings.items()
            }
            library.save_readings(source, readings)
        library.save_lines(match_id, result.lines)


def work(job: Job, progress: Progress = silent) -> Result | str:
    """Runs in a worker. A failure comes back as its message, so that it costs this match only."""
    try:
        for part in job.match.videos if job.pictures else ():
            if not part.path.is_file():
                return f"{part.path}: the worker cannot see this file; workers need the same paths"
        with tempfile.TemporaryDirectory() as folder, Library(Path(folder, "scratch.db")) as scratch:
            with scratch.writing():
                scratch.save_match(job.match)
                scratch.save_events(job.match.id, job.events)
                scratch.save_lines(job.match.id, job.lines)
                _save_features(scratch, job.features)
            analysis = _analyser(job.weights).analyse(
                scratch, job.match.id, pictures=job.pictures, progress=progress
            )
            readings = {event.id: event.facts for event in scratch.events(job.match.id)}
            device = [f"Frame encoder: {analysis.device}"] if analysis.frames_encoded else []
            return Result(
                readings,
                scratch.lines(job.match.id),
                _features(scratch, job.match),
                analysis.notices + device,
            )
    except Exception as error:
        return explain(error)


def explain(error: BaseException) -> str:
    return str(error) if isinstance(error, TouchlineError) else f"unexpected {type(error).__name__}: {error}"


@lru_cache(maxsize=1)
def _analyser(weights: Path | None) -> "Analyser":
    from touchline.analysis import Analyser

    return Analyser(weights)


def _features(library: Library, match: Match) -> Features:
    videos = [part.fingerprint for part in match.videos]
    among = ", ".join("?" * len(videos))
    return {
        table: library.db.execute(f"SELECT * FROM {table} WHERE video IN ({among})", videos).fetchall()
        for table in ("features", "windows")
    }


def _save_features(library: Library, features: Features) -> None:
    for table in ("features", "windows"):
        library.db.conn.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?, ?)", features[table])
