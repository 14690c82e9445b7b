from dataclasses import replace

import av
import numpy as np
import pytest

from touchline.demo.render import render_match
from touchline.demo.sample import SAMPLE
from touchline.demo.scoreboard import Display, displayed, draw_scoreboard
from touchline.demo.script import cut_ms, scripted
from touchline.demo.shots import ANCHOR_MS, OUTCOMES, render_shot
from touchline.demo.sound import RATE, WHISTLE_HZ
from touchline.errors import Cancelled
from touchline.match.event_types import DETAILS, EVENT_TYPES, ROLES
from touchline.video.probe import probe
from touchline.video.reader import VideoReader

SIZE = (480, 270)
SHORT = replace(
    SAMPLE,
    events=(
        scripted(1, 3, "foul", team="home", player="Teo Varrow"),
        scripted(1, 14, "own_goal", team="home", player="Bram Ostrey"),
    ),
    duration_ms=22_000,
)


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "short.mp4"
    render_match(SHORT, path, SIZE, fps=10)
    return path


def pictures(path):
    with VideoReader(path) as reader:
        return {reader.time_of(f): f.to_ndarray(format="rgb24").astype(int) for f in reader.frames_from(0)}


def test_the_sample_script_is_a_valid_match():
    names = {player.name for player in SAMPLE.match.squad}
    for event in SAMPLE.events:
        assert event.type in EVENT_TYPES
        assert all(value in DETAILS[name] for name, value in event.values.items() if name in DETAILS)
        assert {value for name, value in event.values.items() if name in ROLES} <= names
    assert [moment.score for moment in SAMPLE.moments if moment.scores] == [(1, 0), (1, 1), (2, 1)]
    assert np.diff([moment.position for moment in SAMPLE.moments]).min() >= 12_000


@pytest.mark.parametrize(
    ("video_ms", "shown"),
    [
        (0, ("00:00", (0, 0))),
        (89_500, ("01:27", (0, 0))),
        (90_000, ("01:28", (1, 0))),
        (130_000, ("02:00", (1, 1))),
        (139_000, ("02:05", (1, 1))),
        (263_000, ("04:00", (2, 1))),
    ],
)
def test_the_clock_runs_only_in_play_and_the_score_follows_the_goals(video_ms, shown):
    assert displayed(SAMPLE, video_ms) == Display(*shown)


def test_the_video_shows_the_scripts_scoreboard(video):
    assert probe(video).part.duration_ms == SHORT.duration_ms
    frames = pictures(video)
    choices = [("00:08", (0, 0)), ("00:18", (0, 0)), ("00:18", (0, 1)), ("00:18", (1, 0))]
    for ms, expected in ((10_500, 0), (20_500, 2)):
        redrawn = np.stack([frames[ms].astype(np.uint8)] * len(choices))
        for picture, choice in zip(redrawn, choices, strict=True):
            draw_scoreboard(picture, SHORT, Display(*choice))
        assert np.abs(redrawn - frames[ms]).mean(axis=(1, 2, 3)).argmin() == expected


def test_the_picture_cuts_to_a_close_up_after_each_event(video):
    frames = pictures(video)
    for moment in SHORT.moments:
        before, last, first = (frames[cut_ms(moment) + step] for step in (-200, -100, 0))
        assert np.abs(first - last).mean() > 3 * np.abs(last - before).mean()


def test_the_whistle_blows_for_the_foul_alone(video):
    with av.open(str(video)) as container:
        sound = np.concatenate([frame.to_ndarray()[0] for frame in container.decode(audio=0)])
    seconds = np.abs(np.fft.rfft(sound[: 22 * RATE].reshape(22, RATE)))
    power = (seconds[:, WHISTLE_HZ - 150 : WHISTLE_HZ + 150] ** 2).sum(axis=1)
    assert np.flatnonzero(power > power.max() / 4).tolist() == [5]


def test_every_type_of_event_can_be_filmed_even_without_facts(tmp_path):
    events = tuple(scripted(1, 4 * index, kind) for index, kind in enumerate(EVENT_TYPES))
    render_match(replace(SAMPLE, events=events, duration_ms=112_000), tmp_path / "all.mp4", (160, 90), fps=1)
    assert len(pictures(tmp_path / "all.mp4")) == 112


def test_a_cancelled_render_leaves_no_file(tmp_path):
    def cancel(stage, done, total):
        if done == 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        render_match(SHORT, tmp_path / "short.mp4", (160, 90), 5, cancel)
    assert list(tmp_path.iterdir()) == []


def test_shots_of_one_seed_differ_only_from_the_anchor_on(tmp_path):
    clips = []
    for outcome in OUTCOMES:
        render_shot(tmp_path / f"{outcome}.mp4", outcome, seed=7)
        clips.append(pictures(tmp_path / f"{outcome}.mp4"))
    for one, another in zip(clips, clips[1:] + clips[:1], strict=True):
        assert all((np.abs(one[ms] - another[ms]).mean() > 10) == (ms >= ANCHOR_MS) for ms in one)
