from dataclasses import replace

import pytest

from generated import drawn_ms, timed_video
from touchline.demo.script import cut_ms
from touchline.errors import Cancelled, VideoError
from touchline.evaluation.views import against_script, measure_views
from touchline.library import Library
from touchline.match.match import Match
from touchline.perception.scanner import scan_match
from touchline.video.probe import probe
from touchline.video.reader import VideoReader
from touchline.video.skimmer import skim


def match_of(*paths):
    return Match(videos=tuple(probe(path).part for path in paths))


@pytest.fixture(scope="module")
def scanned(filmed, tmp_path_factory):
    with Library(tmp_path_factory.mktemp("scanned") / "library.db") as library:
        match = match_of(filmed[1])
        yield library, match, scan_match(library, match)


def test_shots_views_replays_and_sounds_follow_the_script(filmed, scanned):
    script, (library, match, scan) = filmed[0], scanned
    assert [shot.start_ms for shot in scan.shots] == [0, *(shot.end_ms for shot in scan.shots[:-1])]
    assert scan.shots[-1].end_ms == match.duration_ms
    for moment in script.moments:
        assert scan.shot_at(moment.position).view == "long"
        close = scan.shot_at(cut_ms(moment) + 1000)
        assert close.view == "close" and abs(close.start_ms - cut_ms(moment)) <= 250
    assert against_script(scan, script) == {
        "replay seconds": {"true": 16, "found": 16, "live": 72, "false": 0},
        "whistles": {"true": 3, "found": 3, "false": 0},
        "swells at goals": {"true": 1, "found": 1},
    }
    assert {(0, 0), (1, 0)} <= {
        reading.score for reading in library.board(match.videos[0].fingerprint).readings
    }


def test_a_scanned_video_is_not_opened_again_wherever_it_lies(scanned, tmp_path):
    library, match, scan = scanned
    moved = replace(match.videos[0], path=tmp_path / "gone.mp4")
    twice = scan_match(library, Match(videos=(moved, moved)))
    assert twice.shots[: len(scan.shots)] == scan.shots
    assert twice.sounds[-1].start_ms == scan.sounds[-1].start_ms + moved.duration_ms
    assert twice.replays[-1][0] == scan.replays[-1][0] + moved.duration_ms


def test_a_cancelled_scan_goes_on_to_the_same_result(scanned, library):
    _, match, whole = scanned

    def cancel(stage, done, total):
        if done > 70:
            raise Cancelled

    with pytest.raises(Cancelled):
        scan_match(library, match, cancel)
    assert library.scan(match) is None
    seconds = []
    assert scan_match(library, match, lambda stage, done, total: seconds.append(done)) == whole
    assert min(seconds) >= 60
    assert library.board(match.videos[0].fingerprint).readings[0].ms < 10_000


def test_another_video_at_the_same_path_is_refused(library, tmp_path):
    match = match_of(timed_video(tmp_path / "a.mp4", 1))
    timed_video(tmp_path / "a.mp4", 2)
    with pytest.raises(VideoError, match="no longer the video"):
        scan_match(library, match)


@pytest.mark.parametrize("sound", [False, True])
def test_a_frame_or_two_with_no_sound_or_a_silent_track(library, tmp_path, sound):
    scan = scan_match(library, match_of(timed_video(tmp_path / "a.mp4", 1 + sound, 1, sound=sound)))
    assert scan.shots[-1].end_ms == 1000 * (1 + sound) and not scan.sounds


class Timed:
    """Stands for a wide view, but for the times given."""

    def __init__(self, still, near=range(0)):
        self.ms, self.drawn = still.ms, drawn_ms(still.pixels(96, 96))
        self.wide = self.ms not in near

    def resembles(self, other):
        return True


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("b-frames.mp4", {}),
        ("late.ts", {"start_s": 10}),
        ("open.mkv", {"options": {"x264-params": "open-gop=1:scenecut=0:bframes=3:b-adapt=0"}}),
        ("one-group.mp4", {"keyframe_every": 5000, "seconds": 45}),
        ("intra.avi", {"codec": "mjpeg", "pix_fmt": "yuvj420p"}),
        ("turned.mp4", {"rotation": 90}),
    ],
)
def test_skimmed_frames_are_whole_in_order_and_dense_where_the_view_is_near(tmp_path, name, settings):
    path = timed_video(tmp_path / name, **{"seconds": 16, **settings})
    pictures = list(skim(path, lambda still: Timed(still, range(6000, 9000))))
    times = [picture.ms for picture in pictures]
    assert times == [picture.drawn for picture in pictures] == sorted(set(times))
    assert sum(6000 <= ms < 9000 for ms in times) >= 15


def test_a_steady_wide_shot_is_mostly_not_decoded(filmed, monkeypatch):
    decoded, decode = [], VideoReader.decode
    monkeypatch.setattr(
        VideoReader, "decode", lambda self, packet: decoded.append(packet) or decode(self, packet)
    )
    every = len(list(skim(filmed[1], Timed, thorough=True)))
    assert every == 88 * 4
    decoded.clear()
    list(skim(filmed[1], Timed))
    assert sum(packet is not None for packet in decoded) < 0.7 * every


def test_views_of_real_frames(corpus):
    figures = measure_views(corpus)["views"]
    assert figures["frames"] >= 200 and figures["accuracy"] >= 0.9
