from fractions import Fraction

import av
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from generated import drawn_ms, timed_video
from touchline.video.probe import probe
from touchline.video.reader import VideoReader
from touchline.video.windows import MOST_FRAMES, sample_windows

SIZE = 48
MINUTE_90 = 90 * 60
KINDS = {
    "h264.mp4": {},
    "h264.mov": {},
    "h264.mkv": {},
    "h264.ts": {},
    "h264.flv": {},
    "late.ts": {"start_s": 600},
    "late.mkv": {"start_s": 10},
    "wrapping.ts": {"start_s": 2**33 // 90000 - 20},
    "fragmented.mp4": {"container_options": {"movflags": "frag_keyframe+empty_moov+delay_moov"}},
    "unindexed.mkv": {"container_options": {"live": "1"}},
    "long-groups.mp4": {"keyframe_every": 250},
    "one-group.ts": {"keyframe_every": 5000},
    "open-groups.mp4": {"options": {"x264-params": "open-gop=1:scenecut=0:bframes=3:b-adapt=0"}},
    "interlaced.ts": {"options": {"x264-params": "interlaced=1:scenecut=0"}},
    "intra.avi": {"codec": "mjpeg", "pix_fmt": "yuvj420p"},
    "mpeg4.avi": {"codec": "mpeg4"},
    "mpeg2.mpg": {"codec": "mpeg2video", "options": {"bf": "2"}},
    "hevc.mp4": {"codec": "libx265"},
    "hevc-10-bit.mkv": {"codec": "libx265", "pix_fmt": "yuv420p10le"},
    "av1.mp4": {"codec": "libsvtav1"},
    "vp9.webm": {"codec": "libvpx-vp9"},
    "turned-left.mp4": {"rotation": 90},
    "turned-right.mov": {"rotation": -90},
    "upside-down.mp4": {"rotation": 180},
    "sound.mp4": {"sound": True},
}


def assert_true_windows(path, anchors, frame_ms=40, error_ms=1):
    windows = list(sample_windows(path, anchors, SIZE))
    assert [window.anchor_ms for window in windows] == sorted(anchors)
    for window in windows:
        times = [frame.ms for frame in window.frames]
        assert [drawn_ms(frame.pixels) for frame in window.frames] == pytest.approx(times, abs=error_ms)
        assert times == sorted(set(times))
        assert 3 <= len(times) <= MOST_FRAMES
        assert all(abs(ms - window.anchor_ms) <= 15_000 for ms in times)
        assert min(abs(ms - window.anchor_ms) for ms in times) <= frame_ms


@pytest.mark.parametrize("name", KINDS)
def test_frames_carry_the_time_that_they_show(tmp_path, name):
    path = timed_video(tmp_path / name, 44, **KINDS[name])
    found = probe(path)
    assert found.part.duration_ms == pytest.approx(44_000, abs=40)
    assert found.notice is None
    assert_true_windows(path, [0, 1950, 36_970])
    assert_true_windows(path, [27_330, 43_900])


@pytest.mark.parametrize(("codec", "frames"), [("mpeg4", 1), ("libx264", 0)])
def test_reordered_frames_in_avi_are_within_one_frame(tmp_path, codec, frames):
    """AVI stores the order of decoding, and no times of presentation."""
    path = timed_video(tmp_path / "reordered.avi", 44, codec=codec, options={"bf": "3"})
    assert_true_windows(path, [1950, 27_330, 27_410, 36_970], error_ms=40 * frames + 1)
    with VideoReader(path) as reader:
        times = [reader.time_of(frame) for frame in reader.frames_from(30_000)]
    assert set(np.diff(times)) == {40}


@pytest.mark.parametrize(
    "name", [*(name for name in KINDS if "hevc" in name), "av1.mp4", "h264.mov", "mpeg4.avi"]
)
def test_other_codecs_hold_at_minute_90(tmp_path, name):
    seconds = [*range(0, MINUTE_90 - 20, 60), *(MINUTE_90 + Fraction(i, 5) for i in range(-100, 100))]
    path = timed_video(tmp_path / name, rate=5, times=seconds, tick=Fraction(1, 5), **KINDS[name])
    assert_true_windows(path, [MINUTE_90 * 1000], frame_ms=0)


def test_an_interlaced_frame_shows_one_field(tmp_path):
    with av.open(str(tmp_path / "combed.ts"), "w") as container:
        stream = container.add_stream("libx264", 25, {"x264-params": "interlaced=1", "crf": "10"})
        stream.codec_context.width, stream.codec_context.height = 96, 64
        combed = np.zeros((64, 96, 3), np.uint8)
        combed[::2, :48] = combed[1::2, 48:] = 255
        container.mux([*stream.encode(av.VideoFrame.from_ndarray(combed, "rgb24")), *stream.encode()])
    with VideoReader(tmp_path / "combed.ts") as reader:
        pixels = reader.full_pixels(next(reader.frames_from(0)))
    assert pixels.shape == (64, 96, 3)
    assert pixels[:, :40].min() > 200 > 50 > pixels[:, 56:].max()


def test_a_hardware_decoder_that_is_absent_gives_the_same_frames(tmp_path):
    path = timed_video(tmp_path / "match.mp4", 8)
    (tried,), (plain,) = (sample_windows(path, [4000], SIZE, hardware) for hardware in ("cuda", None))
    assert [drawn_ms(frame.pixels) for frame in tried.frames] == [frame.ms for frame in plain.frames]


@pytest.mark.parametrize("suffix", [".mp4", ".mkv", ".ts"])
@pytest.mark.parametrize("variable", [False, True], ids=["23.976", "variable"])
def test_times_hold_at_minute_90(tmp_path, suffix, variable):
    """Only the first seconds and the last minute are at full rate, which keeps the file quick to make."""
    rate = Fraction(24000, 1001)
    last = int((MINUTE_90 + 20) * rate)
    indices = [*range(100), *range(100, last - 1440, 120), *range(last - 1440, last)]
    if variable:
        indices = [i for i in indices if i % 2 == 0 or i // 50 % 2]
    path = timed_video(tmp_path / f"long{suffix}", rate=rate, times=[i / rate for i in indices])
    assert probe(path).part.duration_ms == pytest.approx(float(last / rate) * 1000, abs=84)
    assert_true_windows(path, [MINUTE_90 * 1000], frame_ms=84 if variable else 42)


def test_4k_is_scaled_down(tmp_path):
    path = timed_video(tmp_path / "4k.mp4", 3, 1, size=(3840, 2160), options={"preset": "ultrafast"})
    (window,) = sample_windows(path, [2000], SIZE)
    assert window.frames[-1].pixels.shape == (SIZE, SIZE, 3)
    assert drawn_ms(window.frames[-1].pixels) == 2000


@pytest.fixture(scope="module", params=["short.mp4", "long.ts", "intra.avi"])
def video(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("videos") / "Beşiktaş – Atlético"
    folder.mkdir()
    kind = {"long.ts": {"keyframe_every": 100}, "intra.avi": KINDS["intra.avi"]}.get(request.param, {})
    return timed_video(folder / request.param, 80, 10, **kind)


@settings(max_examples=20)
@given(anchors=st.lists(st.integers(0, 80_000), min_size=2, max_size=4), gap=st.integers(1, 400))
def test_a_window_does_not_depend_on_its_neighbours(video, anchors, gap):
    for window in sample_windows(video, [*anchors, max(anchors[0] - gap, 0)], SIZE):
        (alone,) = sample_windows(video, [window.anchor_ms], SIZE)
        assert [frame.ms for frame in window.frames] == [frame.ms for frame in alone.frames]
        assert all(
            np.array_equal(a.pixels, b.pixels) for a, b in zip(window.frames, alone.frames, strict=True)
        )


@settings(max_examples=25)
@given(ms=st.integers(0, 79_900))
@example(ms=1900)
def test_seeking_never_lands_after_the_target(video, ms):
    with VideoReader(video) as reader:
        first = next(reader.frames_from(ms))
        assert ms - 10_000 < drawn_ms(first.to_ndarray(format="rgb24")) == reader.time_of(first) <= ms


def test_most_packets_are_never_decoded(tmp_path, monkeypatch):
    path = timed_video(tmp_path / "match.mp4", 60)
    decoded, decode = [], VideoReader.decode
    monkeypatch.setattr(VideoReader, "decode", lambda self, p: decoded.append(p) or decode(self, p))
    list(sample_windows(path, [21_000, 25_000], SIZE))
    times = [packet.pts for packet in decoded if packet]
    assert len(times) == len(set(times)) < 34 * 25 / 8


@pytest.mark.parametrize("suffix", [".mp4", ".ts", ".mkv"])
def test_damage_costs_only_the_frames_near_it(tmp_path, suffix):
    path = timed_video(tmp_path / f"damaged{suffix}", 100, 10, keyframe_every=20)
    content = bytearray(path.read_bytes())
    start, length = len(content) // 3, len(content) // 20
    content[start : start + length] = np.random.default_rng(0).bytes(length)
    path.write_bytes(content)
    assert probe(path).part.duration_ms == pytest.approx(100_000, abs=100)
    assert_true_windows(path, [5000, 80_000], frame_ms=100)
    (across,) = sample_windows(path, [37_000], SIZE)
    assert across.frames[0].ms < 37_000 < across.frames[-1].ms
