import pytest

from matches import narrated
from touchline.match.lineups import Player

CASES = {
    "reply": ("1 10:00 goal home Okafor\n1 14:00 goal away Marsh", "four minutes"),
    "scored_again": ("1 10:30 goal home Okafor\n2 14:00 goal home Okafor", "second"),
    "sub_scores": ("2 10:30 substitution home player_on=Okafor\n2 40:00 goal home Okafor", "56th minute"),
    "scorer_threatened": ("1 10:00 shot home Okafor outcome=woodwork\n1 13:00 goal home Okafor", "woodwork"),
    "booked_foul": ("1 21:30 yellow_card away Marsh\n2 5:00 foul away Marsh", "22nd minute"),
    "second_booking": (
        "1 46:00 yellow_card away Marsh\n2 5:00 second_yellow away Marsh",
        "first-half added time",
    ),
    "off_injured": ("1 10:00 injury home Okafor\n1 12:00 substitution home player_off=Okafor", "two minutes"),
}


@pytest.mark.parametrize("relation", CASES)
def test_context_says_what_the_linked_event_shows(analyser, relation):
    script, words = CASES[relation]
    *_, earlier, last = narrated(analyser, script).entries
    assert ("relation", relation) in last.generated.context.facts
    assert words in last.context
    assert last.generated.context.events == (earlier.event.id,)
    assert earlier.event.id in [link.event for link in last.links]


@pytest.mark.parametrize(
    "script",
    [
        "1 10:00 foul home Okafor\n1 12:00 corner away",
        "1 10:00 yellow_card away Marsh\n1 10:05 foul away Marsh",
        "1 10:00 yellow_card home 9\n1 30:00 foul away 9",
        "1 44:00 goal home Okafor\n2 1:00 goal away Marsh",
        "1 10:00 goal home Okafor outcome=disallowed\n1 14:00 goal away Marsh",
        "1 10:00 cross home\n1 11:00 shot home\n1 11:30 corner away\n1 12:00 cross home",
        "1 10:00 corner home\n1 19:00 corner home",
        "1 10:00 goal home Okafor\n1 22:00 goal away Marsh",
        "1 10:00 shot home Okafor outcome=blocked\n1 30:00 shot home Okafor",
    ],
)
def test_nothing_is_said_where_the_events_show_nothing_that_matters(analyser, script):
    assert narrated(analyser, script).entries[-1].context is None


def test_counts_are_spoken_only_for_a_complete_log(analyser):
    script = "1 1:00 foul home Okafor\n1 20:00 foul home Okafor\n1 23:00 foul home Okafor"
    assert narrated(analyser, script).entries[-1].context is None
    assert "third" in narrated(analyser, script, complete_types=frozenset({"foul"})).entries[-1].context


def test_a_scorers_tally_is_unsaid_when_a_goal_has_no_scorer(analyser):
    script = "1 5:00 goal home Okafor\n1 25:00 goal home\n2 25:00 goal home Okafor"
    context = narrated(analyser, script).entries[-1].context
    assert "Okafor" in context
    assert "second" not in context


@pytest.mark.parametrize(("rival", "mention"), [("Tia Marsh", "Okafor"), ("Obi Okafor", "Ada Okafor")])
def test_a_second_mention_uses_the_surname_unless_it_is_shared(analyser, rival, mention):
    squad = Player("home", "Ada Okafor", 9), Player("away", rival, 9)
    first, last = narrated(analyser, "1 1:00 yellow_card home 9\n1 9:00 foul home 9", squad=squad).entries
    assert "Ada Okafor" in first.description
    assert all(
        mention in text and ("Ada" in text) == ("Ada" in mention) for text in (last.description, last.context)
    )


def test_nothing_is_counted_in_a_log_that_is_short_of_goals(analyser):
    script = """1 15:00 goal home Okafor score=2-0
                1 16:00 yellow_card away
                1 30:00 yellow_card away
                1 40:00 yellow_card away
                2 25:00 goal home Okafor score=3-0"""
    *_, card, goal = narrated(analyser, script).entries
    assert card.context is None
    assert "3-0" in goal.description
    assert "second" not in goal.context
