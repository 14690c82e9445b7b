import shutil
import wave

import cv2
import pytest

from generated import drawn_ms, time_picture, timed_video
from touchline.errors import VideoError
from touchline.video import reader
from touchline.video.probe import probe
from touchline.video.windows import sample_windows


def cut_in_half(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    return path


def refused(path, cause):
    with pytest.raises(VideoError, match=cause) as caught:
        probe(path)
    assert path.name in str(caught.value)


def test_a_missing_file_or_a_folder(tmp_path):
    refused(tmp_path / "nothing.mp4", "no such file")
    refused(tmp_path, "folder")


@pytest.mark.parametrize("name", ["notes.mp4", "notes.txt", "events.csv", "notes.ts"])
@pytest.mark.parametrize("content", [b"", b"type,time\ngoal,12:00\n" * 500], ids=["empty", "text"])
def test_text_is_not_a_video(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    refused(tmp_path / name, "not a video")


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".bmp", ".webp"])
def test_a_still_image_is_not_a_video(tmp_path, suffix):
    path = tmp_path / f"still{suffix}"
    cv2.imwrite(str(path), time_picture(0))
    refused(path, "still image")


def test_sound_alone_is_not_a_video(tmp_path):
    with wave.open(str(tmp_path / "radio.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16000))
    refused(tmp_path / "radio.wav", "not a video")


def test_a_stream_without_timestamps_is_refused(tmp_path):
    refused(timed_video(tmp_path / "bare.h264", 2), "no times")


def test_an_mp4_that_lost_its_index_is_refused(tmp_path):
    refused(cut_in_half(timed_video(tmp_path / "cut.mp4")), "cut short")


@pytest.mark.parametrize(
    ("name", "kind", "claims_more"),
    [
        ("cut.mp4", {"container_options": {"movflags": "faststart"}}, True),
        ("cut.mkv", {}, True),
        ("cut.avi", {"codec": "mpeg4"}, False),
        ("cut.ts", {}, False),
    ],
)
def test_a_file_cut_short_is_as_long_as_what_it_holds(tmp_path, name, kind, claims_more):
    found = probe(cut_in_half(timed_video(tmp_path / name, 60, **kind)))
    end = found.part.duration_ms
    assert 10_000 < end < 45_000
    assert ("cut short" in str(found.notice)) == claims_more
    (window,) = sample_windows(found.part.path, [end - 400], 48)
    assert any(abs(drawn_ms(frame.pixels) - window.anchor_ms) <= 40 for frame in window.frames)


def test_the_fingerprint_follows_the_content(tmp_path):
    first = timed_video(tmp_path / "first.mp4", 2)
    moved = shutil.copy(first, tmp_path / "renamed 100%d.mp4")
    other = timed_video(tmp_path / "other.mp4", 2, first_drawn_ms=1)
    assert probe(first).part.fingerprint == probe(moved).part.fingerprint != probe(other).part.fingerprint


def test_a_real_clip_whose_header_overstates_it(corpus):
    assert probe(corpus / "clips/attack/soccer.mp4").part.duration_ms == pytest.approx(21_040, abs=100)


@pytest.mark.parametrize("rotation", [0, 90])
def test_hardware_decodes_only_what_it_can_hand_back_whole(tmp_path, monkeypatch, rotation):
    asked, opened = [], reader._opened
    monkeypatch.setattr(reader, "hwdevices_available", lambda: ["cuda"])
    monkeypatch.setattr(
        reader, "_opened", lambda path, hardware: asked.append(hardware) or opened(path, None)
    )
    with reader.VideoReader(timed_video(tmp_path / "a.mp4", 1, rotation=rotation), "cuda") as video:
        assert next(video.frames_from(0)).rotation == rotation
    assert ("cuda" in asked) == (not rotation)
