from fractions import Fraction

import av
import numpy as np
import pytest

from touchline.perception.sounds import RATE, find_sounds
from touchline.video.audio import mono_blocks

TIME = np.arange(45 * RATE) / RATE


def crowd():
    return np.random.default_rng(0).normal(0, 0.02, len(TIME))


def tones(start, end, *pitches):
    return ((start <= TIME) & (end > TIME)) * sum(
        0.03 * np.sin(2 * np.pi * hertz * TIME) for hertz in pitches
    )


def heard(samples, blocks=1):
    sounds = find_sounds(np.array_split(samples.astype(np.float32), blocks))
    return [(sound.kind, pytest.approx(sound.start_ms / 1000, abs=0.2)) for sound in sounds]


@pytest.mark.parametrize(("blocks", "gain"), [(1, 1), (1999, 1), (7, 0.05)])
def test_whistles_and_swells_are_found_at_any_loudness_and_block_size(blocks, gain):
    samples = crowd() * np.where((TIME > 30) & (TIME < 35), 3, 1)
    samples += tones(5, 5.3, 3100) + tones(19.8, 20.6, 3700, 3900, 4300)
    assert heard(gain * samples, blocks) == [("whistle", 5), ("whistle", 19.8), ("swell", 30)]


def test_voices_a_hum_and_the_end_of_silence_are_neither():
    vowel = tones(10, 10.5, *range(300, 5800, 300))
    speech = sum(3 * tones(s, s + 0.35, *range(150, 2000, 150)) for s in np.arange(20, 26, 0.6))
    assert heard((crowd() + vowel + speech + tones(30, 40, 3500)) * (TIME > 5)) == []
    assert heard(np.zeros(RATE)) == heard(np.zeros(0)) == []


def test_sound_keeps_its_place_across_a_late_start_and_a_gap(tmp_path):
    path, samples = tmp_path / "gap.mkv", (crowd() + tones(8, 8.4, 3300)).astype(np.float32)
    with av.open(str(path), "w") as container:
        video, audio = container.add_stream("ffv1", 1), container.add_stream("pcm_f32le", RATE, layout="mono")
        video.codec_context.width = video.codec_context.height = 16
        for second in range(12):
            picture = av.VideoFrame.from_ndarray(np.zeros((16, 16, 3), np.uint8), "rgb24")
            picture.pts, picture.time_base = 10 + second, Fraction(1)
            container.mux(video.encode(picture))
            if second not in (0, 4, 5):
                frame = av.AudioFrame.from_ndarray(
                    samples[None, second * RATE : (second + 1) * RATE], "flt", "mono"
                )
                frame.sample_rate, frame.pts, frame.time_base = RATE, (10 + second) * RATE, Fraction(1, RATE)
                container.mux(audio.encode(frame))
        container.mux(video.encode())
    assert heard(np.concatenate(list(mono_blocks(path, RATE, 12_000)))) == [("whistle", 8)]
