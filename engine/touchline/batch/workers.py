"""The slow part of an analysis, away from the library: a job goes out and comes back as plain data."""

import tempfile
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from touchline.errors import TouchlineError
from touchline.library import Library
from touchline.library.transfer import Rows, readings_of, take_readings
from touchline.match.events import Event
from touchline.match.lines import Commentary
from touchline.match.match import Match
from touchline.notices import Notice
from touchline.players.close_ups import PHOTOS_SETTING
from touchline.progress import Progress, silent
from touchline.video.fingerprint import why_unreadable

if TYPE_CHECKING:
    from touchline.analysis import Analyser


@dataclass(frozen=True)
class MatchJob:
    match: Match
    events: list[Event]
    lines: dict[int, Commentary]
    readings: Rows
    photos: str | None
    weights: Path | None
    options: dict[str, Any]
    """For `Analyser.analyse`."""


@dataclass(frozen=True)
class Result:
    lines: dict[int, Commentary]
    """Drafts. The library's own analysis keeps their wording, and adds what only the whole library knows."""
    readings: Rows
    notices: list[Notice]


def job_for(library: Library, match: Match, weights: Path | None, options: dict[str, Any]) -> MatchJob:
    with library.reading():
        stored = library.events(match.id), library.lines(match.id), readings_of(library, match)
    return MatchJob(match, *stored, library.setting(PHOTOS_SETTING), weights and weights.resolve(), options)


def store(library: Library, match_id: int, result: Result) -> None:
    with library.writing():
        take_readings(library, result.readings)
        library.save_lines(match_id, as_drafts(result.lines) | library.lines(match_id))


def as_drafts(lines: dict[int, Commentary]) -> dict[int, Commentary]:
    """With their remarks and passages open again, for a library that knows more of the season."""
    return {
        id_: replace(
            line, remarks=(), preface=(), summary=(), article=(), stamp=replace(line.stamp, style="")
        )
        for id_, line in lines.items()
    }


def work(job: MatchJob, progress: Progress = silent) -> Result | str:
    """Runs in a worker. A failure comes back as its message, so that it costs this match only."""
    try:
        for part in job.match.videos if job.options["pictures"] or job.options["transcribe"] else ():
            if trouble := why_unreadable(part):
                return f"{trouble} for the worker; workers need the same files at the same paths"
        with tempfile.TemporaryDirectory() as folder, Library(Path(folder, "scratch.db")) as scratch:
            with scratch.writing():
                scratch.save_match(job.match)
                scratch.save_events(job.match.id, job.events)
                scratch.save_lines(job.match.id, job.lines)
                scratch.save_setting(PHOTOS_SETTING, job.photos)
                take_readings(scratch, job.readings)
            analysis = analyser_for(job.weights).analyse(
                scratch, job.match.id, **job.options, progress=progress
            )
            device = [Notice(f"Frame encoder: {analysis.device}")] if analysis.frames_encoded else []
            lines, readings = scratch.lines(job.match.id), readings_of(scratch, job.match)
        if not job.options["transcribe"]:
            readings |= {"transcripts": [], "utterances": []}
        known = {event.id: lines[event.id] for event in job.events if event.id in lines}
        return Result(known, readings, analysis.notices + device)
    except Exception as error:
        return explain(error)


def explain(error: BaseException) -> str:
    return str(error) if isinstance(error, TouchlineError) else f"unexpected {type(error).__name__}: {error}"


@lru_cache(maxsize=1)
def analyser_for(weights: Path | None) -> "Analyser":
    from touchline.analysis import Analyser

    return Analyser(weights)
