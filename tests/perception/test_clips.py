import threading

import numpy as np
import pytest

from generated import time_picture, timed_video
from touchline.errors import Cancelled
from touchline.match.match import Match
from touchline.perception.clips import encode_clips, stored_clips
from touchline.progress import silent
from touchline.video.probe import probe


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    """Two files whose drawn time runs on across the join at 50 s."""
    folder = tmp_path_factory.mktemp("parts")
    first = timed_video(folder / "1.mp4", 50, 10, keyframe_every=20)
    second = timed_video(folder / "2.ts", 50, 10, keyframe_every=20, first_drawn_ms=50_000, start_s=10)
    return Match(videos=(probe(first).part, probe(second).part))


@pytest.fixture
def encode(library, match, encoder):
    return lambda anchors, progress=silent: encode_clips(
        library, match, anchors, encoder.name, lambda: encoder, progress
    )


def test_an_anchor_gets_its_own_frame_in_whichever_file_holds_it(library, match, encoder, encode):
    anchors = [12_300, 49_900, 50_000, 77_700]
    encode([*anchors, 200_000])
    clips = stored_clips(library, match, [*anchors, 200_000], encoder.name)
    assert sorted(clips) == anchors
    drawn = encoder.encode([time_picture(ms, (48, 48)) for ms in anchors])
    assert [int((drawn @ clips[ms].at_anchor).argmax()) for ms in anchors] == [0, 1, 2, 3]
    assert all(0 in clip.offsets_ms for clip in clips.values())


def test_overlapping_windows_share_frames_and_nothing_is_encoded_twice(library, match, encoder, encode):
    anchors = [20_000, 21_000, 22_000]
    count = encode(anchors[:2]) + encode(anchors)
    times = [ms + offset for ms, clip in stored_clips(library, match, anchors, encoder.name).items()
             for offset in clip.offsets_ms]  # fmt: skip
    assert count == len(set(times)) < len(times)
    assert encode_clips(library, match, anchors, encoder.name, pytest.fail, silent) == 0


def test_cancelling_ends_the_decoder_and_keeps_what_was_done(library, match, encoder, encode):
    def cancel_after_two(stage, done, total):
        if done == 2:
            raise Cancelled

    anchors = range(1000, 49_000, 2000)
    with pytest.raises(Cancelled):
        encode(anchors, cancel_after_two)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("decoder")]
    kept = stored_clips(library, match, anchors, encoder.name)
    assert sorted(kept) == [1000, 3000]
    encode(anchors)
    finished = stored_clips(library, match, anchors, encoder.name)
    assert sorted(finished) == list(anchors)
    assert np.array_equal(finished[1000].features, kept[1000].features)
