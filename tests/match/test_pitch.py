import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seen import VIEW
from touchline.errors import InputError
from touchline.match.pitch import (
    STANDARD,
    fit_clicks,
    landmarks,
    on_standard_pitch,
    parse_size,
    to_picture,
    to_pitch,
)
from touchline.match.plays import event_zone


def clicks(*indices):
    return {index: tuple(to_picture(VIEW, landmarks()[index])) for index in indices}


@given(st.floats(0, 1), st.floats(0.2, 1))
def test_four_clicks_give_the_view(x, y):
    fit = fit_clicks(clicks(17, 20, 25, 28), STANDARD)
    assert np.allclose(to_pitch(fit, (x, y)), to_pitch(VIEW, (x, y)), atol=1e-6)


def test_clicks_that_settle_nothing_are_refused():
    mirrored = {index: (1 - x, y) for index, (x, y) in clicks(17, 20, 25, 28).items()}
    for points in (clicks(17, 20, 25), clicks(24, 25, 26, 28), clicks(24, 25, 28, 17), mirrored):
        assert fit_clicks(points, STANDARD) is None


def test_the_sky_has_no_place():
    assert np.isnan(to_pitch(VIEW, (0.5, -9))).all()


@pytest.mark.parametrize("text", ["100x64", "100 × 64 m", "64X100", "100,64", " 100.0 by 64", "100,0 x 64,0"])
def test_a_size_as_people_type_it(text):
    assert parse_size(text) == (100, 64)


@pytest.mark.parametrize("text", ["", "100", "1000x64", "10x6", "100x64x3"])
def test_a_bad_size_is_named(text):
    with pytest.raises(InputError, match="100x64"):
        parse_size(text)


def test_a_small_pitch_keeps_its_penalty_areas():
    assert on_standard_pitch((90 - 16.5, 30 + 20.16), (90, 60)) == pytest.approx((88.5, 54.16))


@pytest.mark.parametrize(
    ("kind", "location", "doubt", "zone"),
    [
        ("shot", (101, 34), 0, "close_range"),
        ("shot", (100, 34), 2, "box"),
        ("shot", (88, 34), 2, "edge_of_box"),
        ("shot", (70, 34), 2, "long_range"),
        ("corner", (105, 0), 1, "left_wing"),
        ("foul", (8, 34), 3, "box"),
        ("foul", (40, 3), 3, "wing"),
        ("foul", (52, 34), 3, None),
    ],
)
def test_a_zone_holds_throughout_the_doubt(kind, location, doubt, zone):
    assert event_zone(kind, location, doubt) == zone
