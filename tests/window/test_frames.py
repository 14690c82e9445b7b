import random
from fractions import Fraction

import av
import pytest

from generated import drawn_ms, timed_video
from touchline.match.match import Match
from touchline.video.frames import FrameSource, MatchFrames
from touchline.video.probe import probe

UNEVEN = [Fraction(ms, 1000) for ms in range(0, 10_000, 20) if ms % 140 in (0, 20, 80)]
VIDEOS = {
    "plain.mp4": {},
    "late start.ts": {"start_s": 10},
    "late start.mkv": {"start_s": 10},
    "one group.mp4": {"keyframe_every": 1000},
    "uneven.mp4": {"times": UNEVEN},
}


def read(still):
    return drawn_ms(still.pixels(96, 96))


@pytest.mark.parametrize("name", VIDEOS)
def test_any_position_gives_the_frame_on_screen_then_and_its_neighbours(tmp_path, name):
    source = FrameSource(timed_video(tmp_path / name, **VIDEOS[name]), memory_bytes=0)
    times = [round(time * 1000) for time in UNEVEN] if "uneven" in name else list(range(0, 10_000, 40))
    for ms in [0, 1999, 2000, 9999, *random.Random(1).choices(range(10_000), k=25)]:
        index = max(index for index, time in enumerate(times) if time <= ms)
        still, before, after = source.at(ms), source.before(ms), source.after(ms)
        assert still.ms == read(still) == times[index]
        assert (before and read(before)) == (times[index - 1] if index else None)
        assert (after and read(after)) == (times[index + 1] if index + 1 < len(times) else None)
    source.close()


def test_a_hurried_answer_is_early_and_the_next_is_exact(tmp_path):
    source = FrameSource(timed_video(tmp_path / "a.mp4", keyframe_every=1000))
    assert source.at(8000, hurry=lambda: True).ms == 0
    assert read(source.at(8000)) == 8000


def test_steps_cross_from_one_file_to_the_next_and_stop_at_the_ends(tmp_path):
    files = [timed_video(tmp_path / f"{n}.mp4", seconds=2, first_drawn_ms=2000 * n) for n in range(2)]
    frames = MatchFrames(Match(videos=tuple(probe(file).part for file in files)))
    for position, count, expected in ((1920, 3, 2040), (2040, -3, 1920), (40, -5, 0), (3900, 9, 3960)):
        still = frames.step(position, count)
        assert still.ms == read(still) == expected
    assert frames.at(4001) is None


def test_a_turned_camera_is_shown_upright(tmp_path):
    still = FrameSource(timed_video(tmp_path / "a.mp4", seconds=2, rotation=90)).at(1000)
    assert read(still) == 1000
    assert still.pixels(500, 500).shape[:2] == (still.frame.width, still.frame.height)


def test_wide_pixels_are_shown_in_their_true_shape(tmp_path):
    with av.open(str(tmp_path / "a.mp4"), "w") as container:
        stream = container.add_stream("libx264", 25, width=144, height=108)
        stream.codec_context.sample_aspect_ratio = Fraction(4, 3)
        container.mux([*stream.encode(av.VideoFrame(144, 108, "yuv420p")), *stream.encode()])
    assert FrameSource(tmp_path / "a.mp4").at(0).pixels(160, 160).shape == (90, 160, 3)
