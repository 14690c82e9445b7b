"""Every fact and every type of event. A new one is a row here, and its wordings in each language."""

from collections.abc import Mapping
from dataclasses import dataclass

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
        "astray", "complete", "lost", "disallowed", "treated", "recovered", "abandoned", "advantage", "out",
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
NUMBERS = (
    "distance",  # whole metres to the goal
    "added",  # whole minutes of added time
    "in_box",  # how many of the event's team are in the penalty area
)
DATA = (
    "location",  # "x,y" in metres on 105 x 68; its team attacks towards x = 105 where that is known
    "end_location",  # where the ball went, in the same way
    "xg",  # a feed's expected goals
    "clip",  # "start,end" in milliseconds from the event, so that it follows a retime
    "feed_id",  # the feed's own id of the event
    "related",  # the feed ids of the events that led to it, nearest cause first, with spaces between
    "attack",  # left or right: the end on screen that the event's team attacks
    "possession",  # the feed's number for the spell of possession
)
"""Facts that are kept and exported, and never put into words as they stand."""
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

Values = tuple[str, ...]
ANY: Values = ()
"""Stands for a name or a number."""
_AIMED = tuple(value for value in DETAILS["placement"] if value not in PLACEMENT_OUTCOMES)
_RANGES = ("close_range", "penalty_spot", "box", "edge_of_box", "outside_box", "long_range")
_WINGS = ("left_wing", "right_wing", "wing")
_AREAS = ("box", "edge_of_box", "outside_box", *_WINGS)
SHOT_OUTCOMES = ("saved", "blocked", "off_target", "woodwork", "on_target")
_PASS_OUTCOMES = ("cleared", "intercepted", "blocked", "claimed", "astray", "complete")
_OUT_OF_PLAY = ("corner", "goal_kick", "throw_in")
_FOUL_REASONS = ("handball", "dangerous_play", "holding", "trip", "tactical", "simulation")
_AFTERMATH = ("player_down", "bench", "crowd")
PLACES = ("penalty_area", "midfield")


def _all(*names: str) -> dict[str, Values]:
    return {name: DETAILS.get(name, ANY) for name in names}


_PLAYER = _all("player")
_STRIKE = _all("player", "assist", "keeper", "body_part", "distance", "technique", "build_up", "set_piece")
_STRIKE |= _all("service", "power", "marking") | {"zone": _RANGES, "height": ("low",)}
_RESULT = _all("keeper", "placement", "margin", "stop") | {"outcome": SHOT_OUTCOMES, "restart": _OUT_OF_PLAY}
_DELIVERY = _all("player", "receiver", "keeper", "opponent", "height", "service")
_DELIVERY |= {"outcome": _PASS_OUTCOMES, "zone": _WINGS, "restart": _OUT_OF_PLAY}
_CARD = _all("player", "opponent", "challenge", "referee") | {"restart": ("free_kick", "penalty")}
_CARD |= {"reason": ("foul", "dissent", "time_wasting", "unsporting", *_FOUL_REASONS)}
_STOPPING = _PLAYER | {"zone": _AREAS, "restart": _OUT_OF_PLAY}
_DISALLOWED: dict[str, Values] = {"outcome": ("disallowed",)}
_JOY, _HURT = ("celebration", "bench", "crowd"), ("player_down", *PLACES)
NEVER_DROPPED, ALWAYS = 100, 70
"""The worth from which an event always has its subtitle, and always its line."""


@dataclass(frozen=True)
class EventType:
    worth: int
    """How much it matters, for choosing lines from a feed and for making room in subtitles."""
    families: str
    speaks: dict[str, Values]
    """The facts that its line states, each with the values that fit."""
    seen: Values = ()
    """What the pictures may add to its line."""


EVENT_TYPES = {
    "kickoff": EventType(38, "whistled", _PLAYER),
    "goal": EventType(100, "goal attempt cheered", _STRIKE | {"placement": _AIMED} | _DISALLOWED, _JOY),
    "own_goal": EventType(
        100, "goal attempt cheered", _PLAYER | {"build_up": ("cross", "corner", "free_kick")} | _DISALLOWED,
        _JOY,
    ),
    "shot": EventType(60, "attempt cheered", _STRIKE | _RESULT | _all("opponent", "chance"), _AFTERMATH),
    "corner": EventType(
        45, "delivery set_piece", _DELIVERY | {"delivery": ("short", "box"), "zone": _WINGS[:2]}
    ),
    "free_kick": EventType(25, "attempt delivery set_piece", _DELIVERY | _RESULT | _all("distance") | {
        "outcome": tuple(dict.fromkeys(SHOT_OUTCOMES + _PASS_OUTCOMES)),
        "zone": ("edge_of_box", "outside_box", "long_range", *_WINGS),
        "delivery": ("short", "box"),
    }, ("wall", *PLACES)),
    "penalty": EventType(90, "attempt set_piece whistled", _RESULT | _all("player", "opponent") | {
        "reason": ("foul", "handball", "holding", "trip"),
        "outcome": ("saved", "off_target", "woodwork", "on_target"),
        "placement": tuple(value for value in DETAILS["placement"] if value != "wall"),
    }),
    "foul": EventType(35, "offence whistled", _CARD | {"reason": _FOUL_REASONS, "zone": _AREAS}, _HURT),
    "yellow_card": EventType(80, "offence card", _CARD, _AFTERMATH[:2]),
    "second_yellow": EventType(100, "offence card dismissal", _CARD, _AFTERMATH[:2]),
    "red_card": EventType(100, "offence card dismissal", _CARD, _AFTERMATH[:2]),
    "offside": EventType(40, "whistled", _PLAYER | _DISALLOWED | {"restart": ("free_kick",)}),
    "substitution": EventType(
        75, "", _all("player", "player_on", "player_off", "manager") | {"reason": ("injury", "tactical")},
        ("bench",),
    ),
    "throw_in": EventType(5, "delivery set_piece", _all("player", "receiver") | {"zone": _WINGS[:2]}, PLACES),
    "goal_kick": EventType(5, "delivery set_piece", _all("player", "receiver") | {"delivery": ("short",)}),
    "cross": EventType(30, "delivery", _DELIVERY | {"delivery": ("box",)}),
    "pass": EventType(2, "delivery", _DELIVERY | _all("delivery") | {"zone": _AREAS[1:]}, PLACES),
    "clearance": EventType(10, "defence", _STOPPING | {"body_part": ("head",)}),
    "save": EventType(
        50, "attempt defence cheered",
        _all("player", "opponent", "stop") | {"zone": _RANGES, "restart": ("corner",)},
    ),
    "injury": EventType(40, "", _PLAYER | {"outcome": ("treated", "recovered")}, _HURT),
    "period_end": EventType(70, "whistled", {}, _JOY),
    "dribble": EventType(20, "", _STOPPING | {"outcome": ("complete", "lost", "blocked", "cleared")}, PLACES),
    "tackle": EventType(
        18, "defence", _STOPPING | _all("opponent") | {"outcome": ("complete", "lost")}, _HURT
    ),
    "interception": EventType(12, "defence", _STOPPING, PLACES),
    "block": EventType(12, "defence", _STOPPING),
    "possession": EventType(3, "", {}, PLACES),
    "added_time": EventType(35, "", _all("added")),
}  # fmt: skip
KINDS = EVENT_TYPES | {
    "custom": EventType(15, "", _PLAYER, DETAILS["seen"]),
    "anchor": EventType(15, "whistled cheered", _all("player", "view"), DETAILS["seen"]),
}
"""With the rows that stand for a type of the user's own, and for none."""


def family(name: str) -> frozenset[str]:
    return frozenset(kind for kind, row in KINDS.items() if name in row.families.split())


GOALS, CARDS, DISMISSALS, SET_PIECES = map(family, ("goal", "card", "dismissal", "set_piece"))
ATTEMPTS, DELIVERIES, OFFENCES, DEFENDING = map(family, ("attempt", "delivery", "offence", "defence"))


def kind_of(event_type: str | None) -> str:
    """The event type, or `anchor` for none, or `custom` for the user's own."""
    if event_type is None:
        return "anchor"
    return event_type if event_type in EVENT_TYPES else "custom"


def worth(facts: Mapping[str, str]) -> int:
    tested_the_keeper = facts.get("outcome") in ("saved", "woodwork", "on_target")
    kind = "shot" if tested_the_keeper and facts.get("type") == "free_kick" else kind_of(facts.get("type"))
    return KINDS[kind].worth + (5 if tested_the_keeper and kind == "shot" else 0)
