"""Facts: the typed values that commentary may state, and who vouches for each."""

from dataclasses import dataclass
from typing import Literal

Source = Literal["user", "feed", "scoreboard", "picture", "speech", "spotter", "identity"]
Side = Literal["home", "away"]
SIDES: tuple[Side, Side] = ("home", "away")

RANK: dict[Source, int] = {
    "user": 3, "feed": 2, "scoreboard": 1, "picture": 0, "speech": 0, "spotter": 0, "identity": -1,
}  # fmt: skip
SPOKEN_CONFIDENCE = 0.95
"""A model reports the precision measured at its score as confidence; below this it stays unsaid."""

EVENT_TYPES = (
    "kickoff", "goal", "own_goal", "shot", "corner", "free_kick", "penalty", "foul", "yellow_card",
    "second_yellow", "red_card", "offside", "substitution", "throw_in", "goal_kick", "cross", "pass",
    "clearance", "save", "injury", "period_end", "dribble", "tackle", "interception", "block",
    "possession", "added_time",
)  # fmt: skip
GOALS = frozenset({"goal", "own_goal"})
DISMISSALS = frozenset({"second_yellow", "red_card"})
CARDS = DISMISSALS | {"yellow_card"}

ROLES = (
    "player",  # who did it; for a save the goalkeeper, for a foul the offender, for a penalty the taker
    "assist",  # the teammate who set it up
    "receiver",  # the teammate that a pass or cross was meant for
    "keeper",  # the goalkeeper who faced it
    "opponent",  # who was fouled or tackled, conceded the penalty, blocked it, or had the shot saved
    "player_on",
    "player_off",
)

OFFICIALS = ("referee", "manager")

DETAILS: dict[str, tuple[str, ...]] = {
    "outcome": (
        "saved", "blocked", "off_target", "woodwork", "on_target", "cleared", "intercepted", "claimed",
        "astray", "complete", "lost", "disallowed", "treated", "recovered",
    ),
    "body_part": ("head", "left_foot", "right_foot"),
    "zone": (
        "close_range", "penalty_spot", "box", "edge_of_box", "outside_box", "long_range",
        "left_wing", "right_wing", "wing",
    ),
    "placement": (
        "top_left", "top_right", "bottom_left", "bottom_right", "left", "right", "centre", "high",
        "wide_left", "wide_right", "wide", "over", "left_post", "right_post", "post", "bar", "wall",
    ),
    "margin": ("narrow", "far"),
    "height": ("low", "lofted"),
    "technique": ("volley", "first_time", "chip", "deflected"),
    "build_up": (
        "pass", "cross", "through_ball", "corner", "free_kick", "rebound", "solo_run", "counter_attack",
        "error",
    ),
    "set_piece": ("penalty", "free_kick"),
    "delivery": ("short", "box", "through"),
    "reason": (
        "foul", "handball", "dissent", "dangerous_play", "holding", "trip", "simulation", "time_wasting",
        "unsporting", "injury", "tactical",
    ),
    "restart": ("corner", "free_kick", "goal_kick", "throw_in", "penalty"),
    # Judgements. They are spoken only because a source made them.
    "stop": ("great", "easy"),
    "service": ("good", "precise", "dangerous"),
    "power": ("strong", "weak"),
    "chance": ("big",),
    "marking": ("space",),
    "challenge": ("rough", "late", "reckless", "clumsy"),
    # What the pictures show.
    "view": ("long", "medium", "close", "off_field"),
    "seen": ("penalty_area", "midfield", "wall", "celebration", "player_down", "bench", "crowd"),
}  # fmt: skip

PLACEMENT_OUTCOMES = {
    **dict.fromkeys(("wide_left", "wide_right", "wide", "over"), "off_target"),
    **dict.fromkeys(("left_post", "right_post", "post", "bar"), "woodwork"),
    "wall": "blocked",
}
"""The placements that settle a shot's outcome. The others are on target."""

NUMBERS = ("distance", "added")  # whole metres to the goal; whole minutes of added time
FACT_NAMES = (
    "type",  # one of EVENT_TYPES, or the user's own; absent for a bare anchor
    "team",  # a Side
    *ROLES,
    *OFFICIALS,
    *DETAILS,
    *NUMBERS,
    "score",  # "2-1", home first: what the source says the score is after this event
    "note",  # the user's words, added to the line as they stand
)


@dataclass(frozen=True, slots=True)
class Fact:
    """One value from one source. An empty value from the user hides what others said."""

    name: str
    value: str
    source: Source = "user"
    confidence: float = 1.0
    origin: str = ""
    """The imported file that it came from, if any."""


def other(side: Side) -> Side:
    return "away" if side == "home" else "home"


def type_label(kind: str | None) -> str:
    """An event type in running text."""
    if kind is None:
        return "marked moment"
    special = {"kickoff": "kick-off", "throw_in": "throw-in", "period_end": "end of the period"}
    return special.get(kind, kind.replace("_", " "))
