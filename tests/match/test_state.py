from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matches import FIXTURE, events_of, report_of
from touchline.match.events import Event
from touchline.match.facts import Fact
from touchline.match.lineups import Player, find_player
from touchline.match.report import build_report
from touchline.match.scores import Tally, running_scores

SQUAD = (
    Player("home", "Ada Okafor", 9, starter=True),
    Player("home", "Bea Lindqvist", 14, starter=False),
    Player("away", "Zoë Marsh", 9, starter=True),
    Player("away", "Tia Marsh", 4, starter=True),
)


def scores(script, **settings):
    return [entry.moment.score for entry in report_of(script, **settings).entries]


def test_own_goals_disallowed_goals_and_shoot_outs():
    script = "1 5:00 own_goal home\n1 9:00 goal home outcome=disallowed\n2 3:00 goal home\n5 0:30 goal away"
    assert scores(script) == [(0, 1), (0, 1), (1, 1), (1, 1)]


def test_a_goal_without_a_team_makes_the_score_unknown_unless_the_result_settles_it():
    script = "1 5:00 goal home\n1 9:00 goal\n2 3:00 corner"
    assert scores(script) == [(1, 0), None, None]
    assert scores(script, result=(1, 1)) == [(1, 0), (1, 1), (1, 1)]


def test_a_log_short_of_the_result_keeps_only_the_scores_that_are_stated():
    script = "1 5:00 corner\n1 20:00 goal away score=1-1\n1 30:00 foul\n2 3:00 goal away"
    assert scores(script, result=(1, 2)) == [None, (1, 1), (1, 1), (1, 2)]


def test_a_misprinted_score_yields_to_the_goals():
    assert scores("1 5:00 goal away score=0-1\n1 9:00 goal home score=0-1") == [(0, 1), (1, 1)]


def test_after_a_misprint_that_no_team_can_check_the_score_is_unsaid():
    script = "1 10:00 goal score=0-1\n1 20:00 goal score=0-1\n1 30:00 goal score=2-1"
    assert scores(script) == [(0, 1), None, None]


@given(
    st.lists(
        st.tuples(st.sampled_from(["home", "away"]), st.booleans(), st.booleans(), st.booleans()), max_size=9
    )
)
def test_a_stated_score_is_never_wrong_whatever_goals_are_missing(goals):
    truth, tallies, expected = [0, 0], [], []
    for side, logged, has_team, states_score in goals:
        truth[side == "away"] += 1
        if logged:
            tallies.append(Tally(True, side if has_team else None, tuple(truth) if states_score else None))
            expected.append(tuple(truth))
    found = running_scores(tallies, tuple(truth))
    assert all(score in (None, right) for score, right in zip(found, expected, strict=True))
    if all(logged and has_team for _, logged, has_team, _ in goals):
        assert found == expected


def test_suggestions_count_only_when_included():
    goal, corner = events_of("1 5:00 goal home\n1 9:00 corner")
    events = [replace(goal, status="suggested"), corner]
    assert build_report(FIXTURE, events, {}).score == (0, 0)
    assert build_report(FIXTURE, events, {}, include_suggested=True).score == (1, 0)


def test_who_is_on_the_pitch_and_in_the_book():
    script = """1 5:00 yellow_card away 4
                2 9:00 substitution - Lindqvist player_off=Okafor
                2 20:00 second_yellow away 4"""
    last = report_of(script, squad=SQUAD).entries[-1].moment
    assert last.on_pitch == {("home", "Bea Lindqvist"), ("away", "Zoë Marsh")}
    assert last.booked == last.sent_off == {("away", "Tia Marsh")}


@pytest.mark.parametrize(
    ("name", "role"), [("Okafor", "player_off"), ("Lindqvist", "player_on"), ("Nobody", "player")]
)
def test_the_line_up_tells_which_way_a_substitute_goes(name, role):
    assert name in report_of(f"2 9:00 substitution home {name}", squad=SQUAD).entries[0].moment.facts[role]


@pytest.mark.parametrize(
    ("typed", "side", "name"),
    [
        ("zoe marsh", None, "Zoë Marsh"),
        ("T. Marsh", None, "Tia Marsh"),
        ("Marsh", None, None),
        ("9", None, None),
        ("#9", "home", "Ada Okafor"),
    ],
)
def test_a_name_finds_its_player_only_if_it_can_mean_one(typed, side, name):
    assert getattr(find_player(SQUAD, typed, side), "name", None) == name


def test_the_user_outranks_a_feed_which_outranks_a_confident_model():
    event = Event(
        0,
        (
            Fact("zone", "box", "picture", 0.99),
            Fact("zone", "wing", "feed"),
            Fact("seen", "wall", "picture", 0.9),
        ),
    )
    assert event.values == {"zone": "wing"}
    assert event.with_facts(zone="long_range").values == {"zone": "long_range"}
    assert event.with_facts(zone="").values == {}


def test_a_name_is_found_without_its_accents_or_special_letters():
    squad = [Player("home", "Mikel Brøndt"), Player("home", "Łukasz Żak")]
    assert [find_player(squad, typed) for typed in ("Brondt", "L. Zak")] == squad
