from dataclasses import replace

import numpy as np
import pytest
from kloppy import metrica

from seen import RED, VIEW, WHITE, YELLOW, ball, person, shot, sight
from touchline.formats.tracking_csv import write_tracks
from touchline.match.pitch import STANDARD
from touchline.match.tracks import Sight
from touchline.perception.vision.plays import read_play
from touchline.perception.vision.tracker import track


def test_people_keep_their_tracks_as_they_cross_and_the_camera_pans():
    pan, sights = np.array([[1, 0, -0.03], [0, 1, 0], [0, 0, 1]]), []
    for n in range(10):
        view = VIEW @ np.linalg.matrix_power(pan, -n)
        people = [person((85 + n, 30), RED, view), person((94 - n, 30.3), WHITE, view)]
        sights.append(Sight(200 * n, view, tuple(people[: 1 if n == 5 else 2]), (), pan))
    tracks = track(sights, STANDARD)
    assert {(p.track, p.kit) for s in tracks.sights for p in s.people} == {(1, 1), (2, 0)}
    between = tracks.at(1100)
    assert between.place(between.tracked(2).feet) == pytest.approx((88.5, 30.3), abs=0.2)
    assert tracks.at(2100) is None


def test_nothing_is_carried_across_a_cut():
    sights = [sight(0), sight(200), replace(sight(400), motion=None, homography=None)]
    first, _, last = track(sights, STANDARD).sights
    assert last.homography is None
    assert not {p.track for p in first.people} & {p.track for p in last.people}


def test_a_frame_with_no_fit_borrows_its_neighbours():
    middle = track([sight(0), replace(sight(200), homography=None), sight(400)], STANDARD).sights[1]
    assert middle.place(middle.people[0].feet) == pytest.approx((75, 20))


def test_kits_roles_and_teams():
    others = [person((103, 34), YELLOW), person((82, 38), (30, 20, -60), role="referee")]
    people = (
        track([sight(0, others=others)], STANDARD, {"away": "#ff0000", "home": "#ffffff"}).sights[0].people
    )
    assert [(p.role, p.side) for p in (people[0], people[5], *people[-2:])] == [
        ("player", "away"), ("player", "home"), ("goalkeeper", None), ("referee", None),
    ]  # fmt: skip
    assert people[-2].kit == people[5].kit


def test_colours_that_fit_neither_kit_name_no_team():
    assert {p.side for p in track([sight(0)], STANDARD, {"home": "#e0a090"}).sights[0].people} == {None}


def test_a_number_needs_two_readings_and_then_stays():
    def numbers(*read):
        sights = [sight(200 * n, others=[person((88, 60), RED, number=each)]) for n, each in enumerate(read)]
        return {s.people[-1].number for s in track(sights, STANDARD).sights}

    assert (numbers(7, None, 7, None), numbers(7, None, 1, None)) == ({7}, {None})


def test_the_ball_is_the_path_and_not_the_best_candidate():
    sights = [sight(200 * n, ball((80 + n, 40), 0.5)) for n in range(8)]
    sights[3] = sight(600, ball((100, 5), 0.7))
    found = track(sights, STANDARD).sights[3]
    assert found.place(found.ball.point) == pytest.approx((83, 40), abs=0.1)


def test_a_shot_is_placed_where_it_was_struck():
    play = read_play(track(shot(0), STANDARD), 2200, "strike", STANDARD)
    assert (play.place, play.end, play.holder) == (pytest.approx((84, 30)), "right", 1)
    assert play.doubt_m < 2


def test_a_shot_whose_start_was_missed_is_only_a_guess():
    assert read_play(track(shot(0)[7:], STANDARD), 2200, "strike", STANDARD).doubt_m is None


def test_a_wall_and_those_in_the_box():
    wall = [(92, 30 + 0.7 * n) for n in range(4)]
    plays = [
        read_play(
            track([sight(ms, ball((83.7, 30)), whites=whites) for ms in (0, 200)], STANDARD),
            0,
            "free_kick",
            STANDARD,
        )
        for whites in (wall, [(92, 20 + 6 * n) for n in range(4)])
    ]
    assert [(play.wall, play.in_box) for play in plays] == [(True, (4, 0)), (False, (4, 0))]


def test_kloppy_loads_the_tracks(tmp_path):
    loaded = metrica.load_tracking_csv(
        *map(str, write_tracks(track(shot(0), STANDARD), STANDARD, tmp_path / "é.csv"))
    )
    assert [len(team.players) for team in loaded.metadata.teams] == [5, 4]
    point = loaded.frames[0].ball_coordinates
    assert (point.x * 105, point.y * 68) == pytest.approx((84, 30), abs=0.01)
    assert loaded.frames[-1].timestamp.total_seconds() == pytest.approx(2.64)
