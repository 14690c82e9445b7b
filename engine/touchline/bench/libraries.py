"""Everyday jobs on a library of one match and of many, through Python, the command line and the window."""

import datetime
import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from touchline.analysis import Analyser
from touchline.bench.feeds import write_feed
from touchline.bench.processes import run_python, run_touchline
from touchline.exporting import export
from touchline.importing.loading import Request, load
from touchline.library import Library
from touchline.links.similar import similar_moments
from touchline.match.report import Report
from touchline.statistics.ask import ask
from touchline.statistics.ledger import refresh

_EVENTS, _TEAMS = 70, 20
_TODAY = datetime.date(2026, 5, 1)
_QUESTION, _WORDS = "How many shots has Northfield had?", "saved shot Northby"


def measure(matches: int = 2000) -> dict[str, dict[str, float]]:
    """Milliseconds. Python calls have their models loaded; a command's time includes its start."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    analyser = Analyser()
    return {f"{count} matches": _jobs(analyser, count) for count in (1, matches)}


def _jobs(analyser: Analyser, matches: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as name, Library(Path(name, "library.db")) as library:
        feed, written = Path(name, "feed.csv"), Path(name, "match.srt")
        write_feed(feed, _EVENTS, narrated_only=True)
        match = load(library, Request(events=[feed], date=_TODAY)).match
        report = analyser.analyse(library, match.id).report
        _copy(library, report, matches - 1)
        edited = report.entries[_EVENTS // 2].event.with_facts(player="Corin Latecome")
        library.save_events(match.id, [edited])
        calls: dict[str, Callable[[], object]] = {
            "analysis after an edit": lambda: analyser.analyse(library, match.id),
            "subtitles": lambda: export(library.report(match.id), written),
            "similar": lambda: similar_moments(library, analyser.weights, words=_WORDS),
            "ask": lambda: ask(library, _QUESTION),
            "list the matches": library.matches,
        }
        commands = {
            "run again": ("run", "--events", feed, "-o", written, "--library", library.path),
            "similar": ("similar", _WORDS, "--library", library.path),
            "ask": ("ask", _QUESTION, "--library", library.path),
            "--help": ("--help",),
        }
        seconds = {f"python: {job}": _seconds(call) for job, call in calls.items()}
        seconds |= {f"command: {job}": run_touchline(*words).seconds for job, words in commands.items()}
        seconds["window: up, with the list"] = run_python(
            "-m", "touchline_app.bench", "start", library.path
        ).seconds
    return {job: round(1000 * value) for job, value in seconds.items()}


def _copy(library: Library, report: Report, copies: int) -> None:
    """The same play by other teams on earlier days, ten matches a week."""
    with library.writing():
        for index in range(copies):
            home, away = (
                f"Club {chr(65 + n % _TEAMS) * 3}" for n in (index, index + 1 + index // _TEAMS % 19)
            )
            date = _TODAY - datetime.timedelta(1 + index * 7 // 10)
            match = library.save_match(
                replace(report.match, id=0, home=home, away=away, date=date, imports={})
            )
            events = library.save_events(match.id, [replace(e.event, id=0) for e in report.entries])
            lines = zip(events, (entry.generated for entry in report.entries), strict=True)
            library.save_lines(match.id, {event.id: line for event, line in lines if line})
    refresh(library)


def _seconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started
