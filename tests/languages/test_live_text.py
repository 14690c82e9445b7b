import pytest
from hypothesis import given
from hypothesis import strategies as st

from touchline.languages.en.live_text import read_facts
from touchline.match.event_types import FACT_NAMES


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        (
            "Goal! Bea Lindqvist sends a cross over, "
            "and Ada Okafor (Northfield) buries a header in the top left corner. 2:1.",
            {
                "type": "goal",
                "team": "Northfield",
                "player": "Ada Okafor",
                "assist": "Bea Lindqvist",
                "body_part": "head",
                "placement": "top_left",
                "build_up": "cross",
                "score": "2-1",
            },
        ),
        (
            "From 24 metres, a volley by Jan van der Berg (Eastbrook) drifts narrowly wide. "
            "Goal kick to Northfield.",
            {
                "type": "shot",
                "team": "Eastbrook",
                "player": "Jan van der Berg",
                "technique": "volley",
                "distance": "24",
                "placement": "wide",
                "margin": "narrow",
                "outcome": "off_target",
                "restart": "goal_kick",
            },
        ),
        (
            "Émile Roux saves with his legs when Young (Eastbrook) shoots from close range.",
            {
                "type": "shot",
                "team": "Eastbrook",
                "player": "Young",
                "keeper": "Émile Roux",
                "outcome": "saved",
                "zone": "close_range",
            },
        ),
        (
            "On the hour, Tia Marsh makes way for Zoë Marsh (Eastbrook).",
            {
                "type": "substitution",
                "team": "Eastbrook",
                "player_off": "Tia Marsh",
                "player_on": "Zoë Marsh",
            },
        ),
        ("Northfield earn yet another corner.", {"type": "corner", "team": "Northfield"}),
        (
            "[PLAYER] ([TEAM]) argues, and is booked for dissent.",
            {"type": "yellow_card", "reason": "dissent"},
        ),
        ("Rain is falling steadily now.", {}),
    ],
)
def test_facts_are_read_from_live_text(text, facts):
    assert read_facts(text) == facts


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Ada Okafor (Northfield) shoots; a foot lower and it would have dropped into the net.", "shot"),
        ("Ada Okafor (Northfield) drills a shot into the bottom left corner, but the keeper saves.", "shot"),
        ("Tia Marsh (Eastbrook) fouls again, and is warned about a yellow card.", "foul"),
        ("Tia Marsh (Eastbrook) trips a runner, and is lucky not to see a yellow card.", "foul"),
        ("Roux saves, but Ada Okafor (Northfield) turns the loose ball into the net.", "goal"),
        ("Ada Okafor (Northfield) scores, and is then flagged offside.", "offside"),
    ],
)
def test_what_did_not_happen_is_not_read(text, kind):
    assert read_facts(text)["type"] == kind


TEAMS = ["Northfield", "Eastbrook"]


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        (
            "Ada Okafor (Northfield) gets a shot from the penalty spot, and it sails over the bar.",
            {"type": "shot", "team": "Northfield", "zone": "penalty_spot", "set_piece": None},
        ),
        ("Ada Okafor (Northfield) fires wide from the penalty spot.", {"type": "shot", "set_piece": None}),
        ("Northfield concede a free kick near their own box.", {"type": "foul", "team": "Northfield"}),
        ("Northfield give away a corner.", {"type": "corner", "team": "Eastbrook"}),
        (
            "Ada Okafor (Northfield) concedes a corner.",
            {"type": "corner", "team": "Eastbrook", "player": None},
        ),
        ("Corner, conceded by Ada Okafor (Northfield).", {"type": "corner", "team": "Eastbrook"}),
        (
            "Ada Okafor (Northfield) gives away a penalty for handball.",
            {"type": "penalty", "team": "Eastbrook", "opponent": "Ada Okafor", "reason": "handball"},
        ),
        ("Northfield appeal for a penalty, but the referee waves play on.", {"type": None}),
        ("Tia Marsh (Eastbrook) goes down in the box and wants a penalty. Nothing given.", {"type": None}),
        ("Tia Marsh (Eastbrook) tumbles. Shouts for handball are waved away.", {"type": None}),
        ("Tia Marsh (Eastbrook) takes a knock, and the physio has to come on.", {"type": "injury"}),
        ("Tia Marsh (Eastbrook) is about to swing the corner into the box.", {"delivery": None}),
        ("Northfield survive a corner.", {"type": "corner", "team": "Eastbrook"}),
        ("Tia Marsh (Eastbrook) draws a foul.", {"type": "foul", "team": "Northfield"}),
        ("Tia Marsh (Eastbrook) nearly scores with a header.", {"type": "shot"}),
        ("Tia Marsh (Eastbrook), who scored early on, shoots wide.", {"type": "shot"}),
        ("Tia Marsh (Eastbrook), already on a yellow card, fouls again.", {"type": "foul"}),
        ("Tia Marsh (Eastbrook) meets a cross and scores from the penalty spot.", {"set_piece": None}),
        ("Eastbrook are pushing for an equaliser.", {"type": None}),
        ("Tia Marsh (Eastbrook) hammers the ball upfield.", {"type": "pass"}),
        ("Tia Marsh (Eastbrook) tries to latch on to a long ball.", {"receiver": "Tia Marsh"}),
        ("Tia Marsh (Eastbrook) floats a cross in, an easy save for the keeper.", {"type": "cross"}),
        ("Bea Lind takes a free kick, and Ada Okafor (Northfield) scores.", {"set_piece": None}),
        ("Eastbrook have scored in 12 consecutive matches.", {"type": None}),
        (
            "Tia Marsh (Eastbrook) crosses, but it is cleared. Northfield win a corner.",
            {"type": "cross", "restart": None},
        ),
        (
            "Tia Marsh (Eastbrook) receives a low pass but is robbed by a defender.",
            {"type": "pass", "receiver": "Tia Marsh", "player": None},
        ),
    ],
)
def test_only_what_is_asserted_is_read_and_for_the_right_team(text, facts):
    read = read_facts(text, TEAMS)
    assert {name: read.get(name) for name in facts} == facts


def test_the_foul_behind_a_penalty_is_told_from_the_side_that_gets_it():
    text = "Tia Marsh (Eastbrook) trips a runner. It's a penalty!"
    assert read_facts(text, TEAMS, stated="penalty") == {
        "type": "penalty", "team": "Northfield", "opponent": "Tia Marsh", "reason": "trip",
    }  # fmt: skip


@given(
    st.lists(
        st.sampled_from(["Ada", "(Northfield)", "@", "#", "§", "[PLAYER]", "goal!", "shot", "corner.", "("])
        | st.text(max_size=6)
    )
)
def test_any_text_gives_only_known_facts(words):
    assert read_facts(" ".join(words), ["North(field"], ["A*"]).keys() <= set(FACT_NAMES)
