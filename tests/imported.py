"""Shortcuts for tests that import files and run the command line."""

import subprocess
import sys
from pathlib import Path

from touchline.importing.loading import Request, load

SAMPLES = Path(__file__).parent / "formats" / "samples"
TOUCHLINE = [sys.executable, "-c", "from touchline.cli import main; main()"]


def written(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def report_of(library, *events, **request):
    return library.report(load(library, Request(events=events, **request)).match.id)


def told(report):
    """Each event's place and facts, in match order."""
    return [(entry.event.at, entry.moment.facts) for entry in report.counted]


def goal_scores(report):
    return [entry.moment.score for entry in report.counted if entry.moment.scores]


def touchline(*arguments):
    return subprocess.run([*TOUCHLINE, *map(str, arguments)], capture_output=True, encoding="utf-8")
