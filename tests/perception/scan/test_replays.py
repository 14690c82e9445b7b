import cv2
import numpy as np

from touchline.match.broadcast import VIEWS, Scan
from touchline.perception.cuts import Cut, Thumb, Wipe, find_cuts, find_wipes
from touchline.perception.replays import Glance, build_shots
from touchline.perception.views import view_of


def scene(seed):
    """A wide picture of coloured patches, for a camera to pan along."""
    random = np.random.default_rng(seed)
    patches = random.normal(random.uniform(50, 200, 3), 25, (6, 80, 3)).clip(0, 255).astype(np.uint8)
    return cv2.resize(patches, (1280, 72))


def thumbs(picture_at):
    return [Thumb.of(step * 125, picture_at(step)[:, 3 * step : 3 * step + 128]) for step in range(64)]


def test_a_pan_is_no_cut_and_a_dissolve_is_told_from_a_cut():
    first, second = scene(1), scene(2)
    assert find_cuts(thumbs(lambda step: first)) == []
    assert find_cuts(thumbs(lambda step: first if step < 32 else second)) == [Cut(4000)]

    def dissolving(step):
        share = float(np.clip((step - 29) / 6, 0, 1))
        return cv2.addWeighted(first, 1 - share, second, share, 0)

    [cut] = find_cuts(thumbs(dissolving))
    assert cut.dissolve and abs(cut.ms - 4000) <= 250
    assert find_wipes(thumbs(dissolving)) == []


def replays(wipes=(), cuts=(), near=(), hidden=None, seconds=600):
    """Times are in seconds. `near` and `hidden` hold those of a close view, and of no scoreboard."""
    glances = [
        Glance(
            s * 1000,
            [float(view == ("close" if s in near else "long")) for view in VIEWS],
            None if hidden is None else s not in hidden,
        )
        for s in range(seconds)
    ]
    shots = build_shots(glances, cuts, wipes, seconds * 1000)
    return [(start // 1000, end // 1000) for start, end in Scan(tuple(shots)).replays]


def wipe(second, colour=0):
    return Wipe(second * 1000 - 200, second * 1000, second * 1000 + 200, 1200 * np.eye(512)[colour], True)


def test_wipes_pair_up_though_one_was_missed_and_another_is_no_logo():
    wipes = [wipe(50), wipe(60), wipe(100), wipe(140), wipe(145, colour=9), wipe(152), wipe(300), wipe(315)]
    assert replays(wipes) == [(50, 60), (140, 152), (300, 315)]


def test_the_scoreboard_decides_which_side_of_a_wipe_is_the_replay():
    wipes = [wipe(50), wipe(55), wipe(70)]
    assert replays(wipes) == [(50, 55)]
    assert replays(wipes, hidden=range(55, 70)) == [(55, 70)]


def test_one_wipe_counts_in_a_clip_but_not_in_a_match():
    assert replays([wipe(10)], seconds=25) == [(10, 25)]
    assert replays([wipe(590)]) == []


def test_without_wipes_a_brief_loss_of_the_scoreboard_in_near_shots_is_a_replay():
    assert replays(near=range(50, 60), hidden=range(50, 60)) == [(50, 60)]
    assert replays(near=range(50, 60), hidden=()) == []
    assert replays(near=range(50, 200), hidden=range(50, 200)) == []
    assert replays(near=range(50, 60), hidden=range(20, 600)) == []
    assert replays(cuts=[Cut(50_000), Cut(60_000)], hidden=range(50, 60)) == []


def test_near_shots_that_dissolve_are_replays_and_wide_ones_are_not():
    cuts = [Cut(50_000), Cut(55_000, dissolve=True), Cut(60_000)]
    assert replays(cuts=cuts, near=range(50, 60)) == [(50, 60)]
    assert replays(cuts=cuts) == []


def test_a_blank_picture_shows_no_field():
    assert view_of(np.zeros((720, 1280, 3), np.uint8)) == "off_field"
