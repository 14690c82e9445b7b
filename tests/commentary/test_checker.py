import random

import pytest

from touchline.commentary.checker import blemishes, faults, omissions
from touchline.commentary.event_brief import brief_from_facts
from touchline.commentary.grammar import own_sentence
from touchline.commentary.plain_lines import plain_line
from touchline.languages.brief import Brief
from touchline.match.match import Match
from touchline.training.invented import invented_brief, invented_context

MATCH = Match(home="Northfield", away="Eastbrook")


def brief(**facts):
    return brief_from_facts({"team": "home", "player": "Okafor", **facts}, MATCH)


SAVED = brief(type="shot", outcome="saved", keeper="Roux", placement="bottom_left", restart="corner")
TRUE = "[PLAYER] ([TEAM]) shoots towards the bottom left corner, but [KEEPER] makes a save."
TRUE += " it goes behind for a corner."


def test_a_true_and_complete_line_passes():
    assert faults(TRUE, SAVED) == omissions(TRUE, SAVED) == []


@pytest.mark.parametrize(
    "wording",
    [
        TRUE.replace("shoots", "heads"),
        TRUE.replace("a save", "a superb save"),
        TRUE.replace("bottom left", "bottom right"),
        TRUE.replace("it goes behind for", "[NEXT] have"),
        TRUE.replace("a corner.", "a goal kick."),
        "[KEEPER] ([TEAM]) shoots, but [PLAYER] makes a save.",
        "[PLAYER] ([TEAM]) shoots into the bottom left corner.",
        "[PLAYER] ([TEAM]) tries his luck with a shot.",
        "[PLAYER] ([TEAM]) has a shot. it's [SCORE].",
        "[PLAYER] ([TEAM]) has the ball.",
        "[PLAYER] ([TEAM]) shoots, but",
    ],
)
def test_invented_details_swapped_roles_and_broken_lines_are_refused(wording):
    assert faults(wording, SAVED)


def test_negation_is_understood():
    on_target = brief(type="shot", outcome="saved")
    assert "outcome=saved" in omissions("a shot by [PLAYER] ([TEAM]) is not saved.", on_target)
    assert faults("[PLAYER] ([TEAM]) does not score.", brief(type="goal"))


def test_what_a_line_leaves_out_is_listed():
    assert omissions("[PLAYER] shoots, but [KEEPER] makes a save.", SAVED) == [
        "[TEAM]",
        "placement=bottom_left",
        "restart=corner",
    ]


def test_facts_that_contradict_the_outcome_are_not_passed_on():
    assert brief(type="shot", outcome="saved", placement="over", margin="far").details == {"outcome": "saved"}


def test_names_are_filled_in_exactly_as_given():
    slots = {"[PLAYER]": "de Wit [TEAM] {x} \\1 he", "[TEAM]": "Rovers"}
    filled = Brief("shot", {}, slots, "she").fill(
        "goal! [PLAYER] hits his shot. [TEAM]'s lead is a equaliser."
    )
    assert filled == "Goal! De Wit [TEAM] {x} \\1 he hits her shot. Rovers' lead is an equaliser."


def test_a_shirt_number_and_an_unnamed_team_read_naturally():
    unnamed = brief_from_facts({"type": "shot", "team": "home", "player": "7"}, Match())
    assert unnamed.fill("[TEAM]'s [PLAYER] shoots.") == "The home side's number 7 shoots."
    assert unnamed.fill("[PLAYER] ([TEAM]) shoots.") == "The number 7 (home side) shoots."


def test_the_last_resort_names_the_event_and_who_did_it():
    wording, stated = plain_line(SAVED)
    assert (stated.fill(wording), stated.details) == ("Shot: Okafor, Northfield.", {})


@pytest.mark.parametrize(
    ("kind", "wording"),
    [
        ("shot", "[PLAYER] ([TEAM]) shoots."),
        ("cross", "there's a cross by [TEAM]'s [PLAYER]."),
        ("dribble", "[TEAM]'s [PLAYER] runs with the ball."),
        ("goal", "goal! [TEAM]'s [PLAYER] shoots."),
        ("goal", "goal! [PLAYER] scores. it's [SCORE]. [SCORELINE]."),
    ],
)
def test_what_an_editor_would_change_costs_a_wording_its_place(kind, wording):
    assert blemishes(wording, brief(type=kind))
    assert not blemishes("[TEAM]'s [PLAYER] scores.", brief(type=kind))


def test_our_training_sentences_can_state_nearly_any_brief():
    chance = random.Random(5)
    briefs = [invented_brief(chance) for _ in range(400)] + [invented_context(chance)[0] for _ in range(200)]
    assert sum(own_sentence(brief, chance) is None for brief in briefs) <= 3
