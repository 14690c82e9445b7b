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


@given(
    st.lists(
        st.sampled_from(["Ada", "(Northfield)", "@", "#", "§", "[PLAYER]", "goal!", "shot", "corner.", "("])
        | st.text(max_size=6)
    )
)
def test_any_text_gives_only_known_facts(words):
    assert read_facts(" ".join(words), ["North(field"], ["A*"]).keys() <= set(FACT_NAMES)
