from dataclasses import replace
from pathlib import Path

import pytest

from seen import RED, WHITE, shot
from touchline.analysis.places import observe_places, store_places, team_colours
from touchline.library.sights import save_clicked_landmarks, save_play, save_sights, stored_plays
from touchline.match.clock import MINUTE, Clock
from touchline.match.events import Event
from touchline.match.match import Match, VideoPart
from touchline.match.pitch import STANDARD
from touchline.match.plays import Play, proposed

HALF = 50 * MINUTE
RIGHT = Play((95, 30), 2, "right", (WHITE, RED), 1, -5)
LEFT = Play((25, 30), 2, "left", (WHITE, RED), 1, 5)


@pytest.fixture
def placed(library):
    """Stores events, each with its play, and gives back what they end up saying."""

    def place(*rows, **settings):
        video = VideoPart(Path("gone.mp4"), 2 * HALF, "print")
        match = library.save_match(Match(videos=(video,), **{"kickoffs": {1: 0, 2: HALF}, **settings}))
        for at, play, _ in rows:
            save_play(library, match, at.ms if isinstance(at, Clock) else at, "strike", play)
        library.save_events(
            match.id, [Event(at).with_facts(**{"type": "shot", **facts}) for at, _, facts in rows]
        )
        store_places(library, library.report(match.id))
        assert not store_places(library, library.report(match.id))
        return library.events(match.id)

    return place


def test_a_bare_shot_gets_its_team_and_zone_from_the_set_up_colours(placed):
    (event,) = placed((9000, LEFT, {}), colours={"home": "#ffffff", "away": "#cc2222"})
    assert (event.side, event.values["zone"], event.location) == ("away", "outside_box", (80, 38))


def test_tagged_shots_settle_the_ends_and_they_change_at_half_time(placed, library):
    bare = Play((95, 30), 2, "right")
    tagged = [(ms, RIGHT, {"team": "home"}) for ms in (1000, 2000)]
    events = placed(*tagged, (3000, bare, {}), (HALF + 3000, bare, {}))
    assert [event.side for event in events[2:]] == ["home", "away"]
    assert team_colours(library, library.report(1))["away"] > "#e0"


def test_one_tag_or_tags_that_disagree_only_propose_a_team(placed):
    event = placed((1000, RIGHT, {"team": "home"}), (3000, Play(end="right"), {}))[-1]
    assert (event.side, proposed(event)) == (None, {"team": "home"})
    split = [
        (1000 * n, RIGHT, {"team": side}) for n, side in enumerate(["home", "away"] * 3 + ["home"] * 2, 1)
    ]
    assert placed(*split, (9000, RIGHT, {}))[-1].side is None


def test_ends_are_not_carried_past_an_unmarked_half_time(placed):
    tagged = [(ms, Play(end="right"), {"team": "home"}) for ms in (1000, 2000)]
    assert placed(*tagged, (48 * MINUTE + 500, Play(end="right"), {}), kickoffs={1: 0})[-1].side is None


def test_a_guess_is_proposed_and_the_user_outranks_it(placed):
    guess = replace(RIGHT, doubt_m=None)
    unsure, corrected = placed((1000, guess, {}), (2000, RIGHT, {"location": "70,34"}))
    assert (unsure.location, proposed(unsure)) == (None, {"location": "95.0,30.0", "zone": "box"})
    assert corrected.location == (70, 34) and "zone" not in corrected.values


def test_an_event_timed_to_the_minute_is_not_placed(placed):
    assert [e.location for e in placed((Clock(1, MINUTE), RIGHT, {}), (Clock(1, 61_000), RIGHT, {}))] == [
        None,
        (95, 30),
    ]


def test_stored_frames_need_no_video_and_clicks_forget_them(library):
    match = library.save_match(Match(videos=(VideoPart(Path("gone.mp4"), MINUTE, "print"),)))
    library.save_events(match.id, [Event(2200).with_facts(type="shot")])
    save_sights(library, "print", STANDARD, shot(0))
    assert observe_places(library, library.report(match.id)) == []
    assert stored_plays(library, match)[2200, "strike"].place == pytest.approx((84, 30), abs=0.1)
    save_clicked_landmarks(library, "print", {})
    assert not stored_plays(library, match)
    assert "gone.mp4" in str(observe_places(library, library.report(match.id))[0])


def test_a_kick_off_settles_the_ends_but_open_play_does_not(placed, library):
    colours, bare = {"home": "#ffffff", "away": "#cc2222"}, (9000, Play(end="right"), {})
    stood = Play(shirts=(WHITE, RED), lead_m=14)
    assert placed((1000, stood, {}), bare, colours=colours)[-1].side is None
    save_play(library, library.match(1), 0, "ball", stood)
    library.save_events(1, [Event(Clock(1, 0)).with_facts(type="kickoff")])
    store_places(library, library.report(1))
    assert library.events(1)[1].side == "home"
