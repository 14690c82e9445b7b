import sys
from pathlib import Path

import pytest

from generated import drawn_ms, timed_video
from touchline.bench import footage
from touchline.bench.processes import run_function, run_python
from touchline.errors import TouchlineError
from touchline.video.probe import probe
from touchline.video.reader import VideoReader


def test_the_long_video_is_whole_and_has_the_asked_keyframes(tmp_path, monkeypatch):
    monkeypatch.setenv("TOUCHLINE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setitem(footage.STANDARDS, "720p", footage.Standard(96, 64, 25, 3_000_000))
    (tmp_path / "clips").mkdir()
    timed_video(tmp_path / "clips" / "a.mp4", 25, 30)
    timed_video(tmp_path / "clips" / "b.mkv", 20, 10, first_drawn_ms=25_000)
    video = Path(footage.long_video(str(tmp_path / "clips"), 1.5, 10))
    assert probe(video).part.duration_ms == pytest.approx(90_000, abs=160)
    with VideoReader(video) as reader:
        frames = [
            (reader.time_of(f), f.key_frame, drawn_ms(f.to_ndarray(format="rgb24")))
            for f in reader.frames_from(0)
        ]
    assert len(frames) == 90 * 25
    assert [ms for ms, key, _ in frames if key] == list(range(0, 90_000, 10_000))
    assert all(abs(drawn % 20_000 - ms % 20_000) % 19_800 < 200 for ms, _, drawn in frames)


@pytest.mark.skipif(sys.platform == "win32", reason="no peak memory there")
def test_a_steps_peak_memory_is_its_own():
    small = run_python("-c", "pass").peak_mb
    assert run_python("-c", f"b'x' * {small + 200} * 10**6").peak_mb >= small + 200
    assert run_python("-c", "pass").peak_mb < small + 100


def test_a_failed_step_gives_its_message_and_no_figure(tmp_path):
    with pytest.raises(TouchlineError, match="no video files"):
        run_function("touchline.bench.footage", "long_video", clips=tmp_path, minutes=1, keyframe_s=2)
