from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matches import events_of
from touchline.errors import InputError
from touchline.match.clock import HOUR, MINUTE, Clock, Periods, format_time, parse_time
from touchline.match.events import Event
from touchline.match.match import Match, VideoPart
from touchline.match.timeline import Timeline


def parts(*minutes):
    return tuple(VideoPart(Path(f"{n}.mp4"), length * MINUTE, str(n)) for n, length in enumerate(minutes))


@pytest.mark.parametrize(
    ("text", "ms"),
    [
        ("754.2", 754_200),
        ("12:34,5", 754_500),
        ("1:02:03", 3_723_000),
        ("12m34s", 754_000),
        ("90'", 5_400_000),
    ],
)
def test_times_as_people_type_them(text, ms):
    assert parse_time(text) == ms


@pytest.mark.parametrize("text", ["", "soon", "12:75", "-4", "1:2:3:4", "999:00:00", "nan"])
def test_what_is_no_time_is_refused(text):
    with pytest.raises(InputError):
        parse_time(text)


@given(st.integers(0, 9 * HOUR))
def test_a_formatted_time_reads_back_to_the_second(ms):
    assert parse_time(format_time(ms)) == ms - ms % 1000


def test_the_clock_shows_added_time_and_short_halves():
    assert Periods().display(Clock(2, 22 * MINUTE + 12_000)) == "67:12"
    assert Periods().display(Clock(1, 46 * MINUTE + 30_000)) == "45+1:30"
    assert Periods(half_ms=30 * MINUTE).display(Clock(2, MINUTE)) == "31:00"
    assert [Periods().minute(Clock(*at)) for at in [(1, 0), (2, 30_000), (3, 0), (1, 45 * MINUTE)]] == [
        1,
        46,
        91,
        None,
    ]


@given(st.integers(0, 10 * MINUTE), st.integers(1, 2), st.integers(0, 50 * MINUTE))
def test_clock_and_video_position_convert_both_ways(first_kickoff, period, ms):
    match = Match(kickoffs={1: first_kickoff, 2: first_kickoff + 62 * MINUTE})
    event = Event(Clock(period, ms))
    timeline = Timeline(match, [event])
    assert timeline.clock_at(timeline.video_ms(event)) == event.at


def test_correcting_a_kickoff_moves_only_events_placed_by_the_clock():
    events = events_of("1 10:00 corner\nv 20:00 foul")
    for kickoff, expected in ((0, [10, 20]), (3, [13, 20])):
        timeline = Timeline(Match(kickoffs={1: kickoff * MINUTE}), events)
        assert [timeline.video_ms(event) // MINUTE for event in timeline.events] == expected


def test_an_unknown_kickoff_leaves_the_clock_and_position_unknown():
    by_video, second_half = events_of("v 70:00 foul\n2 1:00 corner")
    timeline = Timeline(Match(videos=parts(110), kickoffs={1: 0}), [by_video, second_half])
    assert timeline.clock(by_video) is None
    assert timeline.video_ms(second_half) is None


def test_marked_kickoffs_start_periods_but_restarts_do_not():
    events = events_of("v 1:00 kickoff\nv 9:00 goal\nv 10:00 kickoff\nv 47:00 period_end\nv 60:00 kickoff")
    assert Timeline(Match(), events).kickoffs == {1: MINUTE, 2: 60 * MINUTE}


def test_added_time_beyond_a_halfs_file_stays_in_that_half():
    late, early = events_of("1 46:30 goal\n2 0:10 corner")
    timeline = Timeline(Match(videos=parts(45, 45)), [early, late])
    assert timeline.events == [late, early]
    assert timeline.match.locate(timeline.video_ms(late))[0] == 0
    assert timeline.match.locate(timeline.video_ms(early)) == (1, 10_000)
