"""From pixels: single pictures, the reader that a scan feeds, and seeking through a video."""

from dataclasses import replace
from pathlib import Path

import av
import numpy as np
import pytest

from touchline.demo.broadcasts import broadcast
from touchline.demo.camera import Camera
from touchline.demo.film import write_film
from touchline.demo.scoreboard import STYLES, Display, displayed, draw_scoreboard
from touchline.demo.script import Coverage
from touchline.demo.stadium import backdrop
from touchline.evaluation.broadcasts import sync_generated
from touchline.evaluation.scoreboards import measure_frames
from touchline.match.match import Match
from touchline.match.scoreboard.readings import Reading
from touchline.perception.ocr import Box, Text, shared_ocr
from touchline.perception.scoreboard import BoardReader, read_board
from touchline.perception.scoreboard.words import split_line
from touchline.syncing import sync_match
from touchline.video.frames import Still
from touchline.video.probe import probe

SIZE = (640, 360)
STADIUM = backdrop(Camera((0, -88, 27), (20, 10, 0), 40, SIZE))
SCRIPT = broadcast(0)


def picture(display, style="bar", script=SCRIPT):
    frame = STADIUM.copy()
    if display:
        draw_scoreboard(frame, replace(script, coverage=replace(script.coverage, style=style)), display)
    return frame


def still(second, display, style="bar"):
    return Still(second * 1000, av.VideoFrame.from_ndarray(picture(display, style), "rgb24"), 1)


def film(script, path, keyframe_s=2):
    times = [ms for ms in range(0, script.duration_ms, 1000) if script.edited_ms(ms) is not None]
    frames = (picture(displayed(script, ms), script.coverage.style, script) for ms in times)
    write_film(path, [frames], SIZE, 1, keyframe_s=keyframe_s)
    return path


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("CAG O-O ROM 05:34", "N:CAG S:0-0 N:ROM C:05:34"),
        ("S04 4-I BVB (2-1)", "N:S04 S:4-1 N:BVB"),
        ("AAA 1:0 OAK 45+1:30 +3", "N:AAA S:1:0 N:OAK C:45+1:30"),
        ("SUN 090:08", "N:SUN d:0 C:90:08"),
        ("104:12 1-1", "C:104:12 S:1-1"),
        ("14:32:05 2017", ""),
    ],
)
def test_a_line_is_split_into_its_words(line, words):
    text = Text(line, (1.0,) * len(line), tuple(10.0 * index for index in range(len(line))))
    assert " ".join(f"{word.kind}:{word.text}" for word in split_line(text, Box(0, 0, 300, 20))) == words


@pytest.mark.parametrize("style", STYLES)
def test_each_style_is_read_from_one_picture(style):
    reading = read_board(picture(Display("67:12", (2, 1)), style))
    assert (reading.clock_s, reading.score) == (4032, (2, 1))
    assert [code[:3] for code in reading.codes] == ["KES", "OAK"]


@pytest.mark.parametrize(
    ("style", "display"),
    [("bar", Display("45+1:30", (0, 0))), ("names", Display("45:00", (0, 0), "1:30", "+2"))],
)
def test_added_time_is_added(style, display):
    reading = read_board(picture(display, style))
    assert (reading.clock_s, reading.added) == (2790, True)


def test_a_picture_without_a_board_has_no_reading():
    assert read_board(STADIUM) == read_board(np.zeros((2, 2, 3), np.uint8)) == Reading()


def test_a_steady_board_is_hardly_read_and_its_absence_is_noticed():
    reader, ocr = BoardReader(), shared_ocr()
    assert reader.feed(still(0, Display("10:00", (0, 0))))
    crops, searched = ocr.crops_read, ocr.pixels_searched
    for second in range(2, 60, 2):
        shown = not 30 <= second < 40
        assert reader.feed(still(second, shown and Display(f"10:{second:02}", (0, 0)))) is shown
        assert reader.last.clock_s == (600 + second if shown else None)
    assert ocr.crops_read - crops <= 9 and ocr.pixels_searched == searched


def test_a_change_of_style_is_followed():
    reader = BoardReader()
    for second in range(0, 40, 4):
        reader.feed(still(second, Display(f"10:{second:02}", (1, 0)), "rows" if second else "bar"))
    assert (reader.last.clock_s, reader.last.score, len(reader.finish().regions)) == (636, (1, 0), 2)


@pytest.mark.parametrize(("seed", "style", "keyframe_s"), [(2, "names", 2), (3, "boxes", 10)])
def test_a_broadcast_syncs_from_its_pictures_once(library, tmp_path, seed, style, keyframe_s):
    script = broadcast(seed, style)
    video = film(script, tmp_path / "match.mp4", keyframe_s)
    outcome = sync_generated(library, script, video, scanned=False)
    assert max(outcome.kickoff_errors_ms) <= 1000
    assert len(outcome.goal_errors_ms) == outcome.goals == outcome.events == 3
    events, crops = library.events(1), shared_ocr().crops_read
    assert sync_match(library, 1) == [] and library.events(1) == events and shared_ocr().crops_read == crops


def test_a_feed_lands_on_the_frames_of_an_edited_video(library, tmp_path):
    cuts = (0, 15_000), (35_000, 60_000), (170_000, 200_000)
    script = replace(SCRIPT, coverage=replace(SCRIPT.coverage, cuts=cuts))
    video = probe(film(script, tmp_path / "edited.mp4")).part
    match = library.save_match(replace(script.match, kickoffs={}, videos=(video,)))
    library.save_events(match.id, script.events)
    assert sync_match(library, match.id) == []
    found = [entry.moment for entry in library.report(match.id).entries]
    wanted = [script.edited_ms(moment.position) for moment in script.moments]
    assert None in wanted and [moment.video_ms for moment in found] == pytest.approx(wanted, abs=1000)
    assert [moment.score for moment in found] == [moment.score for moment in script.moments]


def test_footage_without_a_board_works_as_before(library, tmp_path):
    script = replace(SCRIPT, coverage=Coverage(None), duration_ms=12_000)
    match = library.save_match(Match(videos=(probe(film(script, tmp_path / "plain.mp4")).part,)))
    library.save_events(match.id, script.events)
    before = library.report(match.id).entries
    assert sync_match(library, match.id) == [] and library.report(match.id).entries == before
    assert library.board(match.videos[0].fingerprint).settled
    missing = library.save_match(
        Match(videos=(replace(match.videos[0], path=Path("gone"), fingerprint="x"),))
    )
    assert sync_match(library, missing.id) == [] and library.board("x") is None


def test_real_frames_are_read(corpus):
    for name, row in measure_frames(corpus).items():
        assert "file name" in name or (row["right %"] >= 95 and row["wrong %"] <= 2), name
