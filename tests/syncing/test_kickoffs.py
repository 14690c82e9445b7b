from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from touchline.demo.script import scripted
from touchline.match.clock import MINUTE, Clock, Periods
from touchline.match.events import Event
from touchline.match.facts import Fact
from touchline.match.scoreboard.readings import Reading
from touchline.match.scoreboard.video_cuts import VideoCuts
from touchline.syncing.board_summary import view

NIL = (0, 0)


def off(seconds):
    return seconds, None, None


def corners(*times):
    return [scripted(period, minutes * 60, "corner") for period, minutes in times]


WHOLE = [off(100), (2800, "00:20", NIL), off(900), (2880, "45:10", NIL), off(60)]


def test_kick_offs_come_from_a_board_that_appears_late(filmed):
    match = filmed(WHOLE, events=corners((1, 0.1), (1, 46), (2, 10)))
    assert match.kickoffs == {1: 80, 2: 3790}
    assert match.places == [86, 2840, 4390]
    assert match.report.match.kickoffs == {} and match.notices == []


@pytest.mark.parametrize(
    ("first_half", "second_starts", "added"),
    [
        ([(2820, "00:00", NIL)], "45:00", ()),
        ([(2700, "00:00", NIL), (120, "45:00", NIL, 0)], "45:00", ()),
        ([(2700, "00:00", NIL), (120, "00:00", NIL)], "45:00", (1,)),
        ([(2700, "00:00", NIL), off(120)], "45:00", ()),
        ([(2820, "00:00", NIL)], "00:00", ()),
    ],
    ids=["runs on", "stops", "counts alone", "leaves", "restarts"],
)
def test_added_time_in_each_display(filmed, first_half, second_starts, added):
    pieces = [*first_half, (30, second_starts, NIL, 0), (2700, second_starts, NIL)]
    match = filmed(pieces, events=corners((1, 46.5), (2, 1.5)), added=added)
    assert match.places == [2790, 2940]


def test_highlights_place_only_what_they_hold(filmed):
    pieces = [off(10), (40, "12:00", NIL), (30, "46:00", NIL), off(8), (40, "70:00", NIL), (20, "91:00", NIL)]
    events = corners((1, 5), (1, 12.5), (1, 30), (1, 46.25), (2, 10), (2, 25.5), (2, 46.25))
    match = filmed(pieces, events=events, added=(2,))
    assert match.places == [None, 40, None, 65, None, 118, 143]
    assert [m.event.at for m in match.moments] == [event.at for event in events]
    assert match.moments[2].elapsed - match.moments[1].elapsed == 17.5 * MINUTE
    assert match.report.timeline.clock_at(100_000) == Clock(2, 25 * MINUTE + 12_000)


def test_a_recording_that_starts_in_the_second_half(filmed):
    match = filmed([(600, "60:00", NIL)], events=corners((1, 1), (1, 44), (2, 5), (2, 16), (2, 40)))
    assert match.kickoffs == {2: -900}
    assert match.places == [None, None, None, 60, None]
    assert [m.clock.period for m in match.moments] == [1, 1, 2, 2, 2]


def test_a_clock_that_is_stopped_for_an_injury(filmed):
    pieces = [(630, "00:00", NIL), (90, "10:30", NIL, 0), (2100, "10:30", NIL)]
    match = filmed(pieces, events=[*corners((1, 10), (1, 11)), Event(670_000, (Fact("type", "injury"),))])
    assert match.places == [600, 670, 750]
    assert match.moments[1].clock.ms == pytest.approx(630_000, abs=1500)


@pytest.mark.parametrize(
    "files",
    [
        ([(2700, "00:00", NIL)], [(2700, "45:00", NIL)]),
        ([(2700, "00:00", NIL), (2700, "45:00", NIL)],),
        ([(1000, "00:00", NIL)], [(1700, "16:40", NIL), (500, "45:00", NIL)], [(2200, "53:20", NIL)]),
    ],
)
def test_halves_joined_at_45_minutes_in_any_number_of_files(filmed, files):
    assert filmed(*files).kickoffs == pytest.approx({1: 0, 2: 2700}, abs=1)


def test_extra_time(filmed):
    pieces = [*WHOLE, (960, "90:00", NIL), off(100), (900, "105:00", NIL)]
    assert filmed(pieces).kickoffs == {1: 80, 2: 3790, 3: 6740, 4: 7800}


def test_a_recap_at_half_time_and_a_misread_minute_are_set_aside(filmed):
    first = [(1200, "00:00", NIL), (60, "28:00", NIL), (1500, "21:00", NIL)]
    pieces = [*first, off(100), (40, "20:10", NIL), off(100), (2700, "45:00", NIL)]
    match = filmed(pieces, events=corners((1, 20.5), (1, 28.5)))
    assert match.places == [1230, 1710] and match.kickoffs == {1: 0, 2: 3000}


@pytest.mark.parametrize("second_starts", ["30:00", "00:00"])
def test_shorter_halves_are_noticed_once(filmed, library, second_starts):
    match = filmed([(1900, "00:00", NIL), off(300), (1950, second_starts, NIL)])
    assert match.report.match.periods.half_ms == 30 * MINUTE and match.kickoffs == {1: 0, 2: 2200}
    library.save_match(replace(match.report.match, periods=Periods()))
    assert match.again().report.match.periods == Periods()


def test_highlights_that_repeat_a_moment_do_not_shorten_the_halves(filmed):
    match = filmed([(40, "40:00", NIL), (20, "40:10", NIL), (40, "85:00", NIL)])
    assert match.report.match.periods == Periods()


def test_the_users_kick_off_stands(filmed):
    match = filmed(WHOLE, events=corners((1, 1), (2, 1)), kickoffs={1: 20_000})
    assert match.places == [80, 3850]
    assert match.notices == ["By the scoreboard, period 1 kicks off at 1:20; 0:20 was kept"]


def test_a_corrected_kick_off_keeps_the_cuts(filmed):
    pieces = [off(20), (300, "00:00", NIL), (300, "20:00", NIL)]
    match = filmed(pieces, events=corners((1, 1), (1, 10), (1, 21)), kickoffs={1: 17_000})
    assert match.places == [77, None, 377]


def test_what_was_read_is_dropped_when_the_files_change_order(filmed, library):
    match = filmed([(600, "00:00", NIL)], [(600, "45:00", NIL)]).report.match
    assert library.save_match(replace(match, videos=match.videos[::-1])).screen is None


def test_a_clock_that_counts_down(filmed):
    pieces = [off(50), (2400, "40:00", NIL, -1), off(600), (2400, "40:00", NIL, -1)]
    match = filmed(pieces, events=corners((1, 1), (2, 39)))
    assert match.places == [110, 5390] and match.report.match.periods.half_ms == 40 * MINUTE


def test_a_video_at_another_speed_places_nothing(filmed):
    match = filmed([(300, "00:00", NIL, 3), (300, "15:00", (1, 0), 3)])
    assert (match.kickoffs, match.moments, len(match.notices)) == ({}, [], 1)


def test_a_jumble_of_matches_is_not_used(filmed):
    match = filmed([(20, f"{minute % 90}:00", (minute % 3, 0)) for minute in range(0, 3000, 67)])
    assert (match.kickoffs, match.moments) == ({}, [])
    assert "does not follow one match" in match.notices[0]


@given(
    st.lists(st.tuples(st.integers(5, 200), st.integers(8, 90)), min_size=1, max_size=9), st.integers(0, 999)
)
def test_whatever_is_cut_a_moment_well_inside_a_piece_lands_on_its_frame(pieces, phase):
    readings, inside, video, clock = [], [], 0, phase
    for skipped, kept in pieces:
        clock += skipped * 1000
        readings += [Reading(video + ms, (clock + ms) // 1000, NIL) for ms in range(0, kept * 1000, 2000)]
        inside.append((clock + kept * 500, video + kept * 500))
        video, clock = video + kept * 1000, clock + kept * 1000
    edits = VideoCuts(view(readings, Periods(), video, False).stretches, {})
    for ms, position in inside:
        assert edits.place(Clock(1, ms)) == (pytest.approx(position, abs=1000), True)
        assert edits.clock_at(position).ms == pytest.approx(ms, abs=1000)
