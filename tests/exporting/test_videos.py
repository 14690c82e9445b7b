import errno
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import av
import numpy as np
import pytest

from generated import coloured_video, drawn_ms, loudness, timed_video
from matches import report_of
from touchline.errors import ModelError, OutputError, VideoError
from touchline.exporting import ExportOptions, export, export_playlist, running_order
from touchline.exporting.crop import Aim, Pan
from touchline.exporting.exporter import subtitle_names
from touchline.exporting.film import score_at
from touchline.exporting.speaker import as_spoken, save_pronunciations
from touchline.library.drawings import save_drawing
from touchline.match.drawings import Drawing, Shape
from touchline.match.events import Event
from touchline.match.match import Match
from touchline.match.playlists import Card, Clip, Playlist
from touchline.match.tracks import Ball, Sight, Tracks
from touchline.video.probe import probe

PLAIN = ExportOptions(fades=False)


def stored(library, *videos, lines=((1000, "Goal."),), **settings):
    parts = tuple(probe(video).part for video in videos)
    match = library.save_match(Match(home="Oak", away="Elm", videos=parts, kickoffs={1: 0}, **settings))
    events = [
        Event(ms, edited_line=text).with_facts(type="goal", team=side)
        for (ms, text), side in zip(lines, ("home", "away"), strict=False)
    ]
    library.save_events(match.id, events)
    return library.report(match.id)


def pictures(path):
    with av.open(str(path)) as container:
        return [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)]


def test_a_playlist_shows_the_right_frames_across_files_rates_and_matches(library, tmp_path):
    halves = [timed_video(tmp_path / f"{n}.mp4", 2, 10, first_drawn_ms=2000 * n) for n in range(2)]
    first = stored(library, *halves).match
    second = stored(library, timed_video(tmp_path / "b.mp4", 2, 20, size=(192, 128), rotation=180)).match
    clips = Clip(first.id, 1800, 2200), Clip(second.id, 1700, 9000), Clip(second.id, 5000, 6000, "Late")
    result = export_playlist(library, Playlist("p", clips), tmp_path / "out.mp4", PLAIN)
    doubled = [ms for ms in range(1800, 2200, 100) for _ in range(2)]
    assert list(map(drawn_ms, pictures(tmp_path / "out.mp4"))) == [*doubled, *range(1700, 2000, 50)]
    told = "\n".join(notice.text for notice in result.notices)
    assert "was cut short" in told and "clip 3 (Late) was left out" in told and "videos differ" in told


def test_a_drawing_holds_its_frame_and_the_card_and_captions_are_in_the_picture(library, tmp_path):
    match = stored(library, timed_video(tmp_path / "a.mp4", 3, 5), lines=[(1400, "Şahin scores.")]).match
    zone = Shape("zone", ((0.4, 0.4), (0.6, 0.6)), "#ff0000")
    save_drawing(library, match.id, Drawing(1000, (zone,), 600))
    playlist = Playlist("p", (Card("Goals", length_ms=400), Clip(match.id, 600, 2400)))
    assert running_order(library, playlist).startswith("1 clip, running time 0:03")
    export_playlist(library, playlist, tmp_path / "out.mp4", replace(PLAIN, burn=True, score_graphic=False))
    frames = pictures(tmp_path / "out.mp4")
    assert frames[0].max() > 200 and np.median(frames[0]) < 30
    assert [drawn_ms(frame) % 4096 for frame in frames[2:9]] == [600, 800, 1000, 1000, 1000, 1000, 1200]
    red = [int(frame[200, 290, 0]) - int(frame[200, 290, 2]) > 40 for frame in frames[2:9]]
    assert red == [False, False, True, True, True, False, False]
    assert [frame[310:].max() > 200 for frame in frames[8:10]] == [False, True]


@pytest.mark.parametrize("tags", [(1, 1, 1), (6, 6, 6), (9, 9, 18)])
def test_a_reel_keeps_its_colour_and_takes_the_default_sound(library, tmp_path, tags):
    video = coloured_video(tmp_path / "a.mkv", tags, tones=(0, 0.5), default=1)
    export(stored(library, video), tmp_path / "out.reel.mp4", PLAIN)
    with av.open(str(tmp_path / "out.reel.mp4")) as reel:
        frame = next(reel.decode(video=0))
    assert (frame.colorspace, frame.color_primaries, frame.color_trc) == tags
    assert (
        np.abs(frame.to_ndarray().astype(int) - next(av.open(str(video)).decode(video=0)).to_ndarray()).max()
        < 3
    )
    assert loudness(tmp_path / "out.reel.mp4", 500) > 0.2


def test_clips_of_different_colour_are_converted(library, tmp_path):
    videos = [
        coloured_video(tmp_path / f"{tags[0]}.mkv", tags) for tags in ((1, 1, 1), (6, 6, 6), (9, 9, 18))
    ]
    clips = tuple(Clip(stored(library, video).match.id, 0, 200) for video in videos)
    export_playlist(library, Playlist("p", clips), tmp_path / "out.mp4", PLAIN)
    ours = [frame[8, 8].astype(int) for frame in pictures(tmp_path / "out.mp4")]
    for mine, video in zip(ours[:2], videos, strict=False):
        assert np.abs(mine - pictures(video)[0][8, 8]).max() < 5
    assert np.abs(ours[2] - pictures(videos[2])[0][8, 8]).max() > 10 and ours[2].argmax() == 1


def test_a_copy_keeps_tags_and_languages(library, tmp_path):
    video = coloured_video(tmp_path / "a.mp4", codec="libx265", tones=(0, 0.5), default=1)
    export(stored(library, video, language="de"), tmp_path / "out.mp4")
    with av.open(str(tmp_path / "out.mp4")) as copy:
        assert copy.streams.video[0].codec_context.codec_tag == "hvc1"
        assert [stream.language for stream in copy.streams][1:] == ["fra", "spa", "deu"]
        assert copy.streams.best("audio").language == "spa"


@pytest.mark.parametrize("suffix", ["mp4", "mkv"])
def test_sound_that_the_file_cannot_hold_is_encoded(library, tmp_path, suffix):
    video = coloured_video(tmp_path / "a.m2ts", tones=(0.5,), sound="pcm_bluray")
    export(stored(library, video), tmp_path / f"out.{suffix}")
    assert loudness(tmp_path / f"out.{suffix}", 1000) > 0.2


@pytest.mark.parametrize("seconds", [(60, 30), (5, 90), (90, 4)])
def test_joined_recordings_are_refused(tmp_path, seconds):
    parts = [timed_video(tmp_path / f"{n}.ts", length, 5) for n, length in enumerate(seconds)]
    assert probe(parts[0]).part.duration_ms == pytest.approx(seconds[0] * 1000, abs=500)
    (tmp_path / "joined.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    with pytest.raises(VideoError, match="starts again"):
        probe(tmp_path / "joined.ts")


def test_another_matchs_video_is_never_replaced_even_after_a_move(library, tmp_path):
    report = stored(library, timed_video(tmp_path / "a.mp4", 2, 5))
    stored(library, timed_video(tmp_path / "b.mp4", 3, 5), imports={str(tmp_path / "b.csv"): "x"})
    (tmp_path / "b.csv").write_text("time")
    for path in (tmp_path / "b.csv", (tmp_path / "b.mp4").rename(tmp_path / "c.mp4")):
        with pytest.raises(OutputError, match="inputs of Oak v Elm"):
            export(report, path, library=library)


def test_a_missing_video_and_a_full_disk_leave_no_file(library, tmp_path, monkeypatch):
    report = stored(library, timed_video(tmp_path / "a.mp4", 2, 5))
    (out := tmp_path / "out").mkdir()

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("touchline.video.writer._SoundTrack.write_until", full)
    with pytest.raises(OutputError, match=r"No space left on device$"):
        export(report, out / "x.reel.mp4")
    (tmp_path / "a.mp4").unlink()
    with pytest.raises(OutputError, match="the video is not there"):
        export(report, out / "x.reel.mp4")
    assert not list(out.iterdir())


def test_the_next_export_removes_what_a_killed_one_left_but_not_a_running_ones(tmp_path):
    script = (
        "import sys, pathlib, touchline.files as f\n"
        "with f.replacing(pathlib.Path(sys.argv[1])) as p: p.touch(); print(flush=True); input()"
    )
    report = report_of("1 5:00 goal home")
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "x.mp4"], stdin=-1, stdout=-1) as child:
        child.stdout.readline()
        export(report, tmp_path / "a.txt")
        assert len(list(tmp_path.glob(".*.part.mp4"))) == 1
        child.kill()
    export(report, tmp_path / "a.txt")
    assert not list(tmp_path.glob(".*.part.mp4"))
    assert [line[:4] for line in (tmp_path / "a.txt").read_text("utf-8").splitlines()] == [
        "0:00",
        "4:50",
        "5:20",
    ]


def test_subtitles_take_their_videos_names(library, tmp_path):
    videos = [timed_video(tmp_path / name, 2, 5) for name in ("first half.mp4", "second half.mp4")]
    report = stored(library, *videos, lines=[(100, "One."), (2100, "Two.")])
    assert export(report, tmp_path / "first half.srt").paths == [v.with_suffix(".srt") for v in videos]
    names = subtitle_names({"a": [Path("x/1.mkv")], "b": [Path("y/1.mkv")], "c": [Path("cup.mp4")], "d": []})
    assert names == {"a": "a", "b": "b", "c": "cup", "d": "d"}


def test_the_score_graphic_changes_at_the_goal_and_is_silent_in_doubt():
    report = report_of("v 10 goal home\nv 20 goal away")
    assert [score_at(report, s * 1000) for s in (5, 10, 30)] == [(0, 0), (1, 0), (1, 1)]
    report = report_of("v 10 goal home score=1-0\nv 40 goal away score=1-3")
    assert [score_at(report, s * 1000) for s in (30, 45)] == [None, (1, 3)]


def test_the_crop_follows_the_ball_smoothly_and_ignores_a_false_one():
    times = np.arange(0, 10_000, 200)
    ball = np.interp(times, (0, 3000, 4500, 10_000), (0.25, 0.3, 0.8, 0.6))
    aims = [Aim(ms, 0.5, 0.05 if ms == 7000 else x, 0.8) for ms, x in zip(times, ball, strict=True)]
    aims[40:45] = [replace(aim, ball=0.1, score=0.3) for aim in aims[40:45]]
    pan = Pan(aims, 0.316)
    assert max(abs(pan.at(ms) - x) for ms, x in zip(times, ball, strict=True)) < 0.316 / 2
    assert np.abs(np.diff([pan.at(ms) for ms in range(0, 9800, 40)], 2)).max() < 0.002
    assert Pan([], 0.316).at(500) == 0.5


def test_a_vertical_reel_shows_where_the_ball_is(library, tmp_path, monkeypatch):
    report = stored(library, timed_video(tmp_path / "a.mp4", 2, 5, size=(192, 108), first_drawn_ms=1))
    sights = tuple(Sight(ms, balls=(Ball((0.05, 0.5)),)) for ms in range(0, 2000, 200))
    monkeypatch.setattr("touchline.perception.vision.clips.track_clip", lambda *_: Tracks(sights))
    export(report, tmp_path / "out.reel.mp4", replace(PLAIN, vertical=True))
    frame = pictures(tmp_path / "out.reel.mp4")[0]
    assert Fraction(frame.shape[1], frame.shape[0]) == Fraction(9, 16)
    assert frame[10, 20, 1] > 200 > frame[10, -20, 1]


class Hum:
    """A voice that takes a tenth of a second over each letter."""

    rate, said = 8000, []

    def __init__(self, *_):
        pass

    def say(self, text):
        self.said.append(text)
        return (np.sin(np.arange(800 * len(text))) * 20_000).astype(np.int16)


@pytest.mark.parametrize("name", ["out.reel.mp4", "out.mkv"])
def test_the_voice_waits_for_its_event_and_itself_and_lowers_the_match(library, tmp_path, monkeypatch, name):
    monkeypatch.setattr("touchline.exporting.speaker.Voice", Hum)
    save_pronunciations(library, {"siobhan": "Shivawn"})
    video = coloured_video(tmp_path / "a.mp4", tones=(0.4,), seconds=7)
    report = stored(library, video, lines=[(1000, "Siobhan, 1-0."), (1500, "And again.")])
    export(report, tmp_path / name, replace(PLAIN, voice=True), library=library)
    assert Hum.said[-2:] == ["Shivawn, 1 nil.", "And again."]
    voice = [loudness(tmp_path / name, ms, 8000 / 2 / np.pi) for ms in (880, 1020, 2380, 2560, 2800, 4000)]
    assert [level > 0.3 for level in voice] == [False, True, True, False, True, False] and max(voice) < 0.7
    before, beneath, after = (loudness(tmp_path / name, ms) for ms in (300, 2000, 6000))
    assert beneath < before / 3 and after == pytest.approx(before, rel=0.1)
    with av.open(str(tmp_path / name)) as container:
        cues = [(p.pts, p.pts + p.duration) for p in container.demux(subtitles=0) if p.size > 2]
    assert len(cues) == 2 and all(end <= start for (_, end), (start, _) in pairwise(cues))


def test_a_language_without_a_voice_is_told_so(library, tmp_path):
    report = stored(library, timed_video(tmp_path / "a.mp4", 2, 5), language="es")
    with pytest.raises(ModelError, match="no Spanish voice"):
        export(report, tmp_path / "out.reel.mp4", ExportOptions(voice=True))


def test_text_becomes_phonemes_sentence_by_sentence():
    from touchline.runtime.phonemes import sentences_of

    assert as_spoken("#9 makes it 2-2", "en", {}) == "number 9 makes it 2 all"
    assert as_spoken("Lee 38', Ray 90+2'.", "en", {}) == "Lee in minute 38, Ray in added time."
    first, second = sentences_of("Goal! A. Lee scores, [[at]] last.", "en")
    assert first == "ɡˈəʊl!" and second.count(",") == 1 and second.endswith("st.")


@pytest.mark.parametrize("rotation", [90, 270])
def test_a_reel_stands_upright(library, tmp_path, rotation):
    report = stored(library, timed_video(tmp_path / "a.mp4", 2, 5, rotation=rotation))
    export(report, tmp_path / "out.reel.mp4", PLAIN)
    assert drawn_ms(pictures(tmp_path / "out.reel.mp4")[3]) == 600
