"""The shipped networks, on drawn pictures whose camera is known, and on real ones."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from touchline.analysis.places import observe_places, store_places
from touchline.demo.camera import Camera
from touchline.demo.film import write_film
from touchline.demo.render import render_match
from touchline.demo.sample import SAMPLE
from touchline.demo.script import scripted
from touchline.demo.stadium import backdrop
from touchline.evaluation.vision import measure_pitch
from touchline.match.pitch import STANDARD, landmarks, to_pitch
from touchline.perception.vision.clips import see_still, sights_of
from touchline.perception.vision.registration import find_pitch
from touchline.video.probe import probe

SIZE = (640, 360)


def points(camera, places):
    ground = np.c_[(np.array(places) - (52.5, 34)) * (1, -1), np.zeros(len(places))]
    return (camera.project(ground)[:, :2] + 0.5) / camera.size


def test_the_pitch_is_found_and_its_mirror_is_the_other_end():
    camera, places = Camera((0, -70, 22), (36, 0, 0), 26, SIZE), [(94, 34), (85, 20), (100, 45)]
    picture, seen = backdrop(camera), points(camera, places)
    assert to_pitch(find_pitch(picture), seen) == pytest.approx(np.array(places), abs=1)
    mirrored = to_pitch(find_pitch(cv2.flip(picture, 1)), seen * (-1, 1) + (1, 0))
    assert mirrored * (-1, 1) + (105, 0) == pytest.approx(np.array(places), abs=1)


@pytest.mark.parametrize("shape", [(360, 640), (640, 360), (2, 2), (8, 1900)])
def test_what_is_not_soccer_gives_nothing(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    for picture in (noise, noise * 0, noise * 0 + np.array([60, 130, 50], np.uint8)):
        sight = see_still(picture, STANDARD)
        assert (sight.homography, sight.people, sight.ball) == (None, (), None)


def test_clicked_landmarks_follow_a_camera_that_the_network_refuses(tmp_path):
    cameras = [Camera((75, -8, 16), (30, 4 * n - 8, 0), 26, SIZE) for n in range(5)]  # From behind a goal.
    frames = [backdrop(camera) for camera in cameras]
    write_film(tmp_path / "pan.mp4", [iter(frames)], SIZE, 5, np.zeros(48_000, np.float32), 2)
    assert find_pitch(frames[-1]) is None
    chosen = [17, 18, 19, 21, 14]
    clicks = dict(zip(chosen, map(tuple, points(cameras[0], landmarks()[chosen])), strict=True))
    (last,) = sights_of(tmp_path / "pan.mp4", [800], STANDARD, {0: clicks})
    assert last.place(points(cameras[-1], [(90, 28)])[0]) == pytest.approx((90, 28), abs=1)


def test_a_tag_of_just_shot_gets_its_team_and_place(library, tmp_path):
    kickoff = scripted(1, 0, "kickoff", team="home")
    shot = scripted(1, 12, "shot", team="away", zone="outside_box")
    render_match(replace(SAMPLE, events=(kickoff, shot), duration_ms=16_000), tmp_path / "shot.mp4", fps=5)
    match = library.save_match(replace(SAMPLE.match, videos=(probe(tmp_path / "shot.mp4").part,)))
    library.save_events(match.id, [kickoff, scripted(1, 12.4, "shot")])
    observe_places(library, library.report(match.id))
    store_places(library, library.report(match.id))
    _, event = library.events(match.id)
    assert (event.side, event.values["attack"], event.values["zone"]) == ("away", "left", "outside_box")
    assert event.location[0] == pytest.approx(82, abs=3)


def test_real_broadcast_frames_are_fitted(corpus):
    figures = measure_pitch(corpus, "world-cup", "validation")
    assert figures["median m"] < 0.5 and figures["within 2 m"] > 0.85
