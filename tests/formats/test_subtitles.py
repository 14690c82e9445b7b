import html
import re
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from touchline.errors import OutputError
from touchline.exporting import ExportOptions, export
from touchline.formats import subtitles
from touchline.formats.cues import split
from touchline.match.clock import Clock
from touchline.match.events import Event
from touchline.match.lines import Commentary, Sentence
from touchline.match.match import Match, VideoPart
from touchline.match.report import build_report

AWKWARD = [
    "Brighton & Hove <3 {x} -->",
    "=SUM(A1)",
    r"<b>a</b> {\an8} \N",
    "00:00:01,000 --> 00:00:02,000",
    "&amp;",
    "12",
]
TEXTS = st.lists(
    st.sampled_from([*AWKWARD, "and,", "Word.", "x" * 50]) | st.text(max_size=9), max_size=10
).map(" ".join)
EVENTS = st.lists(
    st.tuples(st.integers(0, 90_000), st.sampled_from(["goal", "red_card", "shot", "pass"]), TEXTS, TEXTS),
    max_size=12,
)
LONG = "A long line about the play, which needs several seconds to be read in full."


def report(items, match=None):
    events = [Event(at, id=n).with_facts(type=kind) for n, (at, kind, *_) in enumerate(items, 1)]
    lines = {
        n: Commentary(Sentence(text), Sentence(more) if more else None)
        for n, (_, _, text, more) in enumerate(items, 1)
    }
    return build_report(match or Match(), events, lines)


def parsed(text, kind):
    """Cues as a strict reader finds them in the file."""

    def ms(stamp):
        hours, minutes, seconds = stamp.replace(",", ".").split(":")
        return round((int(hours) * 3600 + int(minutes) * 60 + float(seconds)) * 1000)

    if kind == "ass":
        rows = (line.split(",", 9) for line in text.split("\n") if line.startswith("Dialogue:"))
        return [(ms(row[1]), ms(row[2]), row[9].replace(r"\N", "\n")) for row in rows]
    blocks = [block.split("\n", 2) for block in text.strip("\n").split("\n\n") if block not in ("WEBVTT", "")]
    assert not any("-->" in body or re.search("<[a-z/]", body) for _, _, body in blocks)
    return [
        (*map(ms, times.split(" --> ")), html.unescape(body) if kind == "vtt" else body)
        for _, times, body in blocks
    ]


@given(EVENTS, st.sampled_from(["srt", "vtt", "ass"]))
def test_the_limits_hold_in_the_written_file(items, kind):
    items = [(at, type_, f"E{n}E {text}", more) for n, (at, type_, text, more) in enumerate(items)]
    made = report(items)
    (planned,), notices = subtitles.cues_by_part(made, True)
    counted = {
        entry.event.id - 1 for entry in made.counted if entry.event.narrated
    }  # Not a goal tagged twice.
    cues = parsed(subtitles.write(planned, kind), kind)
    assert len(cues) == len(planned)
    for start, end, text in cues:
        assert text.count("\n") <= 1 and all(0 < len(line) <= 42 for line in text.split("\n"))
        assert 1000 * 5 / 6 <= end - start <= 7000 and len(text) <= 17 * (end - start) / 1000
    assert all(later[0] - earlier[1] >= 83 for earlier, later in pairwise(cues))
    for n in counted:
        at, type_, *_ = items[n]
        starts = [start for start, _, text in cues if f"E{n}E" in text]
        assert starts[0] >= at if starts else type_ in ("shot", "pass") and "lines dropped" in notices[0].text


@given(TEXTS)
def test_splitting_loses_no_character(text):
    assert re.sub(r"\s", "", "".join(split(text))) == re.sub(r"[\s\x00-\x1f\x7f-\x9f]", "", text)


def test_cues_break_at_clauses_and_never_inside_a_name():
    text = "The corner is swung towards the far post by Jan van der Meer, but the keeper claims it."
    cues = split(text, ["Jan van der Meer"])
    assert cues[0].endswith("Jan van der Meer,") and cues[1].startswith("but")


def test_context_goes_first_then_minor_lines():
    def shown(items):
        (cues,), notices = subtitles.cues_by_part(report(items), True)
        return " ".join(cue.text for cue in cues), " ".join(map(str, notices))

    text, notices = shown([(0, "shot", "First.", LONG), (3000, "pass", "Second.", "Room for this.")])
    assert (text, notices) == (
        "First. Second. Room for this.",
        "context dropped for lack of room (1): shot at 0:00",
    )
    text, notices = shown(
        [(0, "pass", f"Pass. {LONG}", ""), (100, "shot", "Shot.", ""), (200, "goal", "Goal.", "")]
    )
    assert (text, notices) == ("Shot. Goal.", "lines dropped for lack of room (1): pass at 0:00")


def test_a_file_per_video_part_in_its_own_time(tmp_path):
    match = Match(videos=(VideoPart(Path("a.mp4"), 60_003, "a"), VideoPart(Path("b.mp4"), 60_000, "b")))
    items = [(5000, "shot", "One.", "More."), (65_003, "goal", "Two.", "More.")]
    paths = export(report(items, match), tmp_path / "out.srt", ExportOptions(context=False)).paths
    assert [path.name for path in paths] == ["out-1.srt", "out-2.srt"]
    assert [parsed(path.read_text("utf-8"), "srt")[0][::2] for path in paths] == [
        (5000, "One."),
        (5000, "Two."),
    ]


def test_a_period_without_a_kick_off_names_the_option(tmp_path):
    match = Match(videos=(VideoPart(Path("a.mp4"), 60_000, "a"),), kickoffs={1: 0})
    with pytest.raises(OutputError, match="--kickoff 2="):
        export(report([(Clock(2, 0), "goal", "Goal.", "")], match), tmp_path / "out.vtt")


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")
@pytest.mark.parametrize("kind", ["srt", "vtt", "ass"])
def test_ffmpeg_reads_every_cue_and_every_word(tmp_path, kind):
    items = [(n * 10_000, "shot", text, "") for n, text in enumerate(AWKWARD)]
    (path,) = export(report(items), tmp_path / f"out.{kind}").paths
    command = ["ffmpeg", "-v", "warning", "-i", path, "-c:s", "text", "-f", "srt", "-"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    bodies = [block.split("\n", 2)[2] for block in done.stdout.strip().split("\n\n")]
    assert not done.stderr
    assert [re.findall(r"[A-Za-z0-9&=]+", body) for body in bodies] == [
        re.findall(r"[A-Za-z0-9&=]+", t) for t in AWKWARD
    ]
