"""What is done with the event model's readings, which are made by hand here."""

from dataclasses import replace
from pathlib import Path

import pytest

from camera_work import reading_of
from touchline.match.clock import MINUTE, Clock
from touchline.match.events import Event
from touchline.match.match import Match, VideoPart
from touchline.match.review import accept, awaits_review, best_guesses, proposed_type, reject
from touchline.match.scoreboard.screen import Level, Screen
from touchline.perception.camera.sequence import ALONG_COLUMN, ALONG_UNIT_M, SEEN_COLUMN
from touchline.suggestions import anchors, suggest_events, suggester

SURE, RIGHT, LEFT = 0.998, 0.999, 0.001


@pytest.fixture
def match(library):
    return library.save_match(Match(videos=(VideoPart(Path("a.mp4"), 20 * MINUTE, "a"),), kickoffs={1: 0}))


@pytest.fixture
def read(library, match, monkeypatch):
    monkeypatch.setattr(anchors, "_reporter", lambda _: None)

    def run(*readings):
        monkeypatch.setattr(suggester, "camera_readings", lambda *_: list(readings))
        suggest_events(library, match.id, pictures=False)
        return sorted(library.events(match.id), key=lambda event: event.at)

    return run


def tag(second, **facts):
    return Event(second * 1000).with_facts(**facts)


def test_a_video_alone_has_its_sure_events_confirmed_and_the_rest_waiting(library, read):
    reading = reading_of(
        (100, "corner", SURE, LEFT), (200, "foul", 0.6, LEFT), (300, "yellow_card", SURE, LEFT)
    )
    first = read(reading)
    assert [(e.at, e.type, e.status) for e in first] == [
        (100_000, "corner", "confirmed"), (200_000, "foul", "suggested"),
        (300_000, "yellow_card", "suggested"),
    ]  # fmt: skip
    changes = library.db.conn.total_changes
    assert (read(reading), library.db.conn.total_changes) == (first, changes)


def test_nothing_is_confirmed_into_somebodys_log_but_what_was_confirmed_stays(library, match, read):
    read(reading_of((100, "corner", SURE, LEFT)))
    library.save_events(match.id, [tag(900, type="foul")])
    found = read(reading_of((100, "corner", SURE, LEFT), (400, "corner", SURE, LEFT)))
    assert [event.status for event in found] == ["confirmed", "suggested", "confirmed"]


@pytest.mark.parametrize("answer", [reject, accept, lambda event: event.with_facts(player="Okafor")])
def test_the_users_answer_to_a_confirmed_event_stands(library, match, read, answer):
    (found,) = read(reading_of((100, "corner", SURE, LEFT)))
    library.save_events(match.id, [answer(found)])
    (kept,) = read(reading_of((102, "corner", 0.5, LEFT)))
    assert (kept.at, kept.type, kept.status) == (100_000, "corner", answer(found).status)


def test_a_bare_anchor_is_typed_outright_only_when_sure(library, match, read):
    library.save_events(match.id, [Event(100_000), Event(200_000), Event(300_000)])
    reading = reading_of((100, "shot", SURE, LEFT), (200, "foul", 0.6, LEFT), (300, "throw_in", SURE, LEFT))
    reading.found[290:310] = 0.1  # A throw-in if anything, but it may be open play.
    found = read(reading)
    assert [(event.type, proposed_type(event)) for event in found] == [
        ("shot", None),
        (None, "foul"),
        (None, "throw_in"),
    ]
    assert (list(map(awaits_review, found)), best_guesses(found[1])) == (
        [False, True, True],
        {"type": "foul"},
    )
    assert read(reading) == found
    assert [event.type for event in read()] == [None] * 3


def test_a_mark_of_no_sure_type_says_where_play_is_if_the_view_shows_it(library, match, read):
    library.save_events(match.id, map(Event, (100_000, 200_000, 300_000, 400_000)))
    reading = reading_of(whole=False)
    for second, x in (100, -40), (200, 5), (300, 24):
        reading.seconds[second, [SEEN_COLUMN, ALONG_COLUMN]] = 1, x / ALONG_UNIT_M
    assert [event.values.get("seen") for event in read(reading)] == ["penalty_area", "midfield", None, None]


def test_the_users_type_replaces_the_models(library, match, read):
    library.save_events(match.id, [Event(100_000)])
    reading = reading_of((100, "shot", SURE, LEFT), whole=False)
    library.save_events(match.id, [read(reading)[0].with_facts(type="cross")])
    (event,) = read(reading)
    assert (event.type, event.evidence, [fact.source for fact in event.facts]) == ("cross", (), ["user"])


def test_teams_follow_from_one_tag_and_change_ends_at_half_time(library, match, read):
    library.save_match(replace(match, kickoffs={1: 0, 2: 10 * MINUTE}))
    seen = (100, "shot", SURE, RIGHT), (200, "corner", SURE, LEFT), (800, "corner", SURE, LEFT)
    first, *_ = library.save_events(match.id, [tag(second, type=kind) for second, kind, *_ in seen])
    assert [event.side for event in read(reading_of(*seen))] == [None] * 3
    library.save_events(match.id, [first.with_facts(team="home")])
    assert [event.side for event in read(reading_of(*seen))] == ["home", "away", "home"]


def test_no_team_is_stated_where_the_half_or_the_moment_is_in_doubt(library, match, read):
    library.save_match(replace(match, kickoffs={}))
    library.save_events(match.id, [tag(100, type="shot", team="home"), tag(800, type="corner")])
    reading = reading_of((100, "shot", SURE, RIGHT), (800, "corner", SURE, LEFT))
    assert read(reading)[1].side is None
    library.save_match(match)
    assert read(reading)[1].side == "away"
    reading.found[790:810] = 0
    assert read(reading)[1].side is None


def test_a_found_goal_counts_for_a_team_only_if_a_result_vouches_for_it(library, match, read):
    library.save_match(match := Match(match.id))
    halves = reading_of((100, "goal", SURE, RIGHT), period=1), reading_of((50, "goal", SURE, LEFT), period=2)
    assert [(e.at, e.status, e.side) for e in read(*halves)] == [
        (Clock(1, 100_000), "confirmed", None), (Clock(2, 50_000), "confirmed", None),
    ]  # fmt: skip
    assert library.report(match.id).score is None
    library.save_match(replace(match, result=(0, 2)))
    assert [event.side for event in read(*halves)] == ["away", "away"]


def test_the_scoreboard_overrules_a_goal_on_a_bare_anchor(library, match, read):
    library.save_screen(match, Screen(levels=(Level((0, 0), 0, 10 * MINUTE),)))
    library.save_events(match.id, [Event(100_000)])
    assert read(reading_of((100, "goal", SURE, LEFT)))[0].type is None


def test_a_replay_goes_to_the_event_that_it_shows(library, match, read):
    library.save_events(match.id, [tag(100, type="goal"), tag(112, type="throw_in"), tag(300, type="foul")])
    reading = reading_of(replays=[(120, 150), (600, 610)])
    assert [event.values.get("replay") for event in read(reading)] == ["20000,50000", None, None]
    changes = library.db.conn.total_changes
    read(reading)
    assert library.db.conn.total_changes == changes
