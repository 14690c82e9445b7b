"""Shortcuts for tests that import files and run the command line."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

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


def assert_nothing_lost(original, exported):
    """Every Sportscode instance keeps its id, clip, code, labels and note, and the file its other parts."""
    before, after = (ElementTree.parse(path).getroot() for path in (original, exported))
    copies = {instance.findtext("ID"): instance for instance in after.iter("instance")}
    for instance in before.iter("instance"):
        copy = copies.pop(instance.findtext("ID"))
        assert all(copy.findtext(tag) == instance.findtext(tag) for tag in ("start", "end", "code"))
        labels = _labels(instance)
        assert _labels(copy)[: len(labels)] == labels
        assert copy.findtext("free_text", "").startswith(instance.findtext("free_text", ""))
    assert not copies and _other_parts(after) == _other_parts(before)


def _labels(instance):
    return [(label.findtext("group"), label.findtext("text")) for label in instance.iter("label")]


def _other_parts(root):
    parts = (part for part in root if part.tag != "ALL_INSTANCES")
    return [(node.tag, (node.text or "").strip()) for part in parts for node in part.iter()]
