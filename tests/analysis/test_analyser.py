"""The main job, with the real encoder and the shipped weights."""

import datetime
import json
import re
import subprocess
import sys
from dataclasses import replace

import pysubs2
import pytest

from frame_weights import analyser_of_frames
from generated import timed_video
from matches import FIXTURE, events_of
from touchline.cli import command_first
from touchline.errors import Cancelled
from touchline.match.events import Event
from touchline.match.match import Match
from touchline.video.probe import probe

ANCHORS = """time,type,team,player
0:02,shot,Northfield,Ada Okafor
0:08,,,
0:14,goal,Northfield,Ada Okafor
"""


@pytest.fixture
def match(library, tmp_path):
    video = timed_video(tmp_path / "match.mp4", seconds=100, rate=5, keyframe_every=10)
    stored = library.save_match(replace(FIXTURE, videos=(probe(video).part,)))
    events = events_of("v 5 corner home\nv 50 foul away Marsh\nv 95 goal home Okafor")
    library.save_events(stored.id, [replace(event, id=0) for event in events])
    return stored


@pytest.fixture
def picture_analyser():
    """As with weights that were trained on the frame encoder's vectors."""
    return analyser_of_frames()


def test_the_default_analysis_loads_no_frame_encoder(library, analyser, match):
    analysis = analyser.analyse(library, match.id)
    assert (analysis.frames_encoded, library.db.table("features").count) == (0, 0)


def test_analysing_again_encodes_nothing_and_changes_nothing(library, picture_analyser, match):
    analyser = picture_analyser
    first = analyser.analyse(library, match.id)
    rows = {table.name: table.count for table in library.db.tables}
    second = analyser.analyse(library, match.id)
    assert (first.frames_encoded > 0, second.frames_encoded) == (True, 0)
    assert re.fullmatch(r"(CPU|CUDA) \(\w+\)", first.device)
    assert second.report.entries == first.report.entries
    assert {table.name: table.count for table in library.db.tables} == rows


def test_a_cancelled_analysis_keeps_its_frames(library, picture_analyser, match):
    analyser = picture_analyser

    def stop_after_one(stage, done, total):
        if stage.startswith("Reading pictures") and done:
            raise Cancelled

    with pytest.raises(Cancelled):
        analyser.analyse(library, match.id, progress=stop_after_one)
    kept = library.db.table("features").count
    encoded = analyser.analyse(library, match.id).frames_encoded
    assert 0 < kept == library.db.table("features").count - encoded


def test_a_vanished_video_still_gives_lines_and_says_so(library, analyser, match):
    match.videos[0].path.unlink()
    analysis = analyser.analyse(library, match.id)
    assert "match.mp4" in analysis.notices[0].text
    assert all(entry.commentary for entry in analysis.report.entries)


def test_a_real_clip_becomes_subtitles_and_json(corpus, tmp_path):
    (tmp_path / "anchors.csv").write_text(ANCHORS)
    arguments = [
        corpus.resolve() / "clips/attack/soccer.mp4",
        "--events",
        "anchors.csv",
        "--away",
        "Eastbrook",
    ]
    command = [sys.executable, "-m", "touchline", "run", *arguments, "-o", "a.srt", "-o", "a.json"]
    subprocess.run(command, cwd=tmp_path, check=True)
    shot, bare, goal = json.loads((tmp_path / "a.json").read_text("utf-8"))["events"]
    assert "Ada Okafor" in shot["commentary"]
    assert (goal["score"], "1-0" in goal["commentary"]) == ([1, 0], True)
    assert {link["event"] for link in goal["links"]} == {shot["id"], bare["id"]}
    assert "Okafor" in " ".join(cue.plaintext for cue in pysubs2.load(str(tmp_path / "a.srt")))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", "open"),
        ("a.mp4", "open a.mp4"),
        ("--library x.db run -o y", "run --library x.db -o y"),
        ("--library=x.db a.mp4", "open --library=x.db a.mp4"),
        ("--help", "--help"),
    ],
)
def test_the_window_is_the_default_command(typed, meant):
    assert command_first(typed.split()) == meant.split()


def test_writing_does_not_enrol_a_match_in_the_statistics(library, analyser):
    match = library.save_match(Match(home="Northfield", away="Eastbrook", date=datetime.date(2025, 3, 1)))
    library.save_events(match.id, [Event(1000).with_facts(type="goal", team="home")])
    assert "1-0" in analyser.write(library, match.id).report.entries[0].commentary
    assert library.db["stat_sheets"].count == 0
    analyser.analyse(library, match.id)
    assert library.db["stat_sheets"].count == 1
