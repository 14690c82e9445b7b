"""Every fact and every type of event. A new one is a row here, and its wordings in each language."""

from collections.abc import Mapping
from dataclasses import dataclass

ROLES = (
    "player",  # who did it; for a save the goalkeeper, for a foul the offender, for a penalty the taker
    "assist",  # the teammate who set it up
    "receiver",  # the teammate that a pass or cross was meant for
    "keeper",  # the goalkeeper who faced it
    "opponent",  # who was fouled or tackled, conceded the penalty, blocked it, or had the shot saved
    "fouled",  # the teammate who won the penalty
    "player_on",
    "player_off",
)
OFFICIALS = ("referee", "manager")
DETAILS: dict[str, tuple[str, ...]] = {
    "outcome": (
        "saved", "blocked", "off_target", "woodwork", "on_target", "cleared", "intercepted", "claimed",
        "astray", "complete", "lost", "disallowed", "treated", "recovered", "abandoned",
        "advantage", "out", "missed",
    ),
    "body_part": ("head", "left_foot", "right_foot"),
    "zone": (
        "close_range", "penalty_spot", "box", "edge_of_box", "outside_box", "mid_range", "long_range",
        "left_wing", "right_wing", "wing",
    ),
    "placement": (
        "top_left", "top_right", "bottom_left", "bottom_right", "left", "right", "centre", "high",
        "at_keeper", "empty_net", "wide_left", "wide_right", "wide", "over", "stands", "left_post",
        "right_post", "post", "bar", "wall",
    ),
    "via": ("post", "bar"),
    "margin": ("narrow", "far"),
    "height": ("low", "lofted"),
    "technique": ("volley", "first_time", "chip", "deflected", "curled"),
    "build_up": (
        "pass", "cross", "through_ball", "corner", "free_kick", "rebound", "solo_run", "counter_attack",
        "error", "cut_back", "long_ball", "one_two", "throw_in",
    ),
    "assist_from": ("left_wing", "right_wing", "wing"),
    "assist_height": ("low", "lofted"),
    "set_piece": ("penalty", "free_kick"),
    "delivery": ("short", "box", "through", "long", "crossfield", "one_two"),
    "manner": ("headed", "punched", "keeper", "first_man", "goal_line", "overhit", "early_run"),
    "tempo": ("quick",),
    "passing": ("short", "long"),
    "sanction": ("warning", "no_card"),
    "reason": (
        "foul", "handball", "dissent", "dangerous_play", "holding", "trip", "simulation", "time_wasting",
        "unsporting", "injury", "tactical", "shirt_pull", "attacking", "half_time",
    ),
    "restart": ("corner", "free_kick", "goal_kick", "throw_in", "penalty"),
    # Judgements. They are spoken only because a source made them.
    "stop": ("great", "good", "easy"),
    "service": ("good", "precise", "dangerous", "poor"),
    "finish": ("fine", "poor"),
    "position": ("dangerous", "wide", "far"),  # of a free kick that has just been given
    "power": ("strong", "weak"),
    "chance": ("big", "good"),
    "marking": ("space", "one_on_one"),
    "challenge": ("rough", "late", "reckless", "clumsy", "sliding"),
    # What the pictures show.
    "view": ("long", "medium", "close", "off_field"),
    "seen": ("penalty_area", "midfield", "wall", "celebration", "player_down", "bench", "crowd"),
}  # fmt: skip
SERVED = ("pass", "cross", "through_ball", "corner", "free_kick", "cut_back", "long_ball", "throw_in")
"""The build-ups that are one ball from a teammate."""
PLACEMENT_OUTCOMES = {
    **dict.fromkeys(("wide_left", "wide_right", "wide", "over", "stands"), "off_target"),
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
_RANGES = ("close_range", "penalty_spot", "box", "edge_of_box", "outside_box", "mid_range", "long_range")
_WINGS = ("left_wing", "right_wing", "wing")
_AREAS = ("box", "edge_of_box", "outside_box", *_WINGS)
SHOT_OUTCOMES = ("saved", "blocked", "off_target", "woodwork", "on_target", "missed")
_PASS_OUTCOMES = ("cleared", "intercepted", "blocked", "claimed", "astray", "complete", "out")
_OUT_OF_PLAY = ("corner", "goal_kick", "throw_in")
_FOUL_REASONS = ("handball", "dangerous_play", "holding", "trip", "tactical", "simulation", "shirt_pull")
_DOWN = ("player_down",)
PLACES = ("penalty_area", "midfield")


def _all(*names: str) -> dict[str, Values]:
    return {name: DETAILS.get(name, ANY) for name in names}


_PLAYER = _all("player")
_STRIKE = _all("player", "assist", "keeper", "body_part", "distance", "technique", "build_up", "set_piece")
_STRIKE |= _all("power", "marking", "finish", "assist_from", "assist_height")
_STRIKE |= {"zone": _RANGES, "height": ("low",), "service": ("good", "precise", "dangerous")}
_RESULT = _all("keeper", "margin", "stop") | {"outcome": SHOT_OUTCOMES, "restart": _OUT_OF_PLAY}
_RESULT["placement"] = tuple(value for value in DETAILS["placement"] if value != "empty_net")
_DELIVERY = _all("player", "receiver", "keeper", "opponent", "height", "service")
_DELIVERY |= {"outcome": _PASS_OUTCOMES, "zone": _WINGS, "restart": _OUT_OF_PLAY}
_DELIVERY |= {"manner": ("headed", "punched", "keeper", "first_man", "overhit")}
_CARD = _all("player", "opponent", "challenge", "referee", "position") | {"restart": ("free_kick", "penalty")}
_CARD |= {"reason": ("foul", "dissent", "time_wasting", "unsporting", *_FOUL_REASONS)}
_STOPPING = _PLAYER | {"zone": _AREAS, "restart": _OUT_OF_PLAY}
_DISALLOWED: dict[str, Values] = {"outcome": ("disallowed",)}
_JOY, _HURT = ("celebration",), ("player_down", *PLACES)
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
    "goal": EventType(100, "goal attempt cheered", _STRIKE | _DISALLOWED | _all("via") | {
        "placement": tuple(value for value in _AIMED if value != "at_keeper"),
        "reason": ("foul", "handball"),
    }, _JOY),
    "own_goal": EventType(100, "goal attempt cheered", _PLAYER | _DISALLOWED | {
        "build_up": ("cross", "corner", "free_kick"), "body_part": ("head",),
    }, _JOY),
    "shot": EventType(
        60, "attempt cheered", _STRIKE | _RESULT | _all("opponent", "chance") | {"manner": ("goal_line",)},
        _DOWN,
    ),
    "corner": EventType(
        45, "delivery set_piece",
        _DELIVERY | _all("tempo", "in_box") | {"delivery": ("short", "box"), "zone": _WINGS[:2]},
    ),
    "free_kick": EventType(25, "attempt delivery set_piece", _DELIVERY | _RESULT | {
        **_all("distance", "tempo", "in_box", "position"),
        "outcome": tuple(dict.fromkeys(SHOT_OUTCOMES + _PASS_OUTCOMES)),
        "zone": (*_RANGES[3:], *_WINGS),
        "delivery": ("short", "box"),
    }, ("wall", *PLACES)),
    "penalty": EventType(90, "attempt set_piece whistled", _RESULT | {
        **_all("player", "opponent", "fouled", "challenge"),
        "reason": ("foul", "handball", "holding", "trip", "shirt_pull", "dangerous_play"),
        "outcome": ("saved", "off_target", "woodwork", "on_target", "missed"),
        "placement": tuple(value for value in _RESULT["placement"] if value != "wall"),
    }),
    "foul": EventType(35, "offence whistled", _CARD | _all("sanction") | {
        "reason": (*_FOUL_REASONS, "attacking"), "zone": _AREAS, "outcome": ("advantage",),
    }, _HURT),
    "yellow_card": EventType(80, "offence card", _CARD, _DOWN),
    "second_yellow": EventType(100, "offence card dismissal", _CARD, _DOWN),
    "red_card": EventType(100, "offence card dismissal", _CARD, _DOWN),
    "offside": EventType(40, "whistled", _PLAYER | _DISALLOWED | {
        "restart": ("free_kick",), "margin": ("narrow",), "manner": ("early_run",),
    }),
    "substitution": EventType(75, "", _all("player", "player_on", "player_off", "manager") | {
        "reason": ("injury", "tactical", "half_time"),
    }),
    "throw_in": EventType(
        5, "delivery set_piece", _all("player", "receiver") | {"zone": _WINGS[:2], "delivery": ("box",)},
        PLACES,
    ),
    "goal_kick": EventType(5, "delivery set_piece", _all("player", "receiver") | {"delivery": ("short",)}),
    "cross": EventType(30, "delivery", _DELIVERY | _all("in_box") | {"delivery": ("box",)}),
    "pass": EventType(2, "delivery", _DELIVERY | _all("delivery") | {"zone": _AREAS[1:]}, PLACES),
    "clearance": EventType(10, "defence", _STOPPING | {"body_part": ("head",), "manner": ("goal_line",)}),
    "save": EventType(
        50, "attempt defence cheered",
        _all("player", "opponent", "stop") | {"zone": _RANGES, "restart": ("corner",)},
    ),
    "injury": EventType(40, "", _PLAYER | {"outcome": ("treated", "recovered")}, _HURT),
    "period_end": EventType(70, "whistled", {"outcome": ("abandoned",)}, _JOY),
    "dribble": EventType(
        20, "", _STOPPING | {"outcome": ("complete", "lost", "blocked", "cleared", "out")}, PLACES
    ),
    "tackle": EventType(
        18, "defence", _STOPPING | _all("opponent") | {"outcome": ("complete", "lost")}, _HURT
    ),
    "interception": EventType(12, "defence", _STOPPING, PLACES),
    "block": EventType(12, "defence", _STOPPING),
    "possession": EventType(
        3, "", _all("passing") | {"outcome": ("lost", "intercepted"), "restart": ("corner",)}, PLACES
    ),
    "added_time": EventType(35, "", _all("added")),
}  # fmt: skip
_PLAY = _all("in_box") | {"zone": _AREAS}
KINDS = EVENT_TYPES | {
    "custom": EventType(15, "", _PLAYER),
    "anchor": EventType(15, "whistled cheered", _PLAY, (*PLACES, "wall", *_JOY, *_DOWN)),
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
