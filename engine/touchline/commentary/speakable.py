"""Which facts are worth a mention for each type of event, and which of them can stand together."""

from touchline.commentary.patterns import ATTEMPTS, DEFENDING, OFFENCES
from touchline.match.facts import CARDS, DETAILS, EVENT_TYPES, GOALS, PLACEMENT_OUTCOMES

Values = tuple[str, ...]
ANY: Values = ()
"""Stands for a name or a number."""

_AIMED = tuple(value for value in DETAILS["placement"] if value not in PLACEMENT_OUTCOMES)
_RANGES = ("close_range", "penalty_spot", "box", "edge_of_box", "outside_box", "long_range")
_WINGS = ("left_wing", "right_wing", "wing")
_AREAS = ("box", "edge_of_box", "outside_box", *_WINGS)
_SHOT_OUTCOMES = ("saved", "blocked", "off_target", "woodwork", "on_target")
_PASS_OUTCOMES = ("cleared", "intercepted", "blocked", "claimed", "astray", "complete")
_OUT_OF_PLAY = ("corner", "goal_kick", "throw_in")
_FOUL_REASONS = ("handball", "dangerous_play", "holding", "trip", "tactical", "simulation")
_AFTERMATH = ("player_down", "bench", "crowd")
_PLACES = ("penalty_area", "midfield")


def _all(*names: str) -> dict[str, Values]:
    return {name: DETAILS.get(name, ANY) for name in names}


_STRIKE = _all(
    "player",
    "assist",
    "keeper",
    "body_part",
    "distance",
    "technique",
    "build_up",
    "set_piece",
    "service",
    "power",
)
_STRIKE |= _all("marking") | {"zone": _RANGES, "height": ("low",)}
_RESULT = _all("keeper", "placement", "margin", "stop") | {"outcome": _SHOT_OUTCOMES, "restart": _OUT_OF_PLAY}
_DELIVERY = _all("player", "receiver", "keeper", "opponent", "height", "service")
_DELIVERY |= {"outcome": _PASS_OUTCOMES, "zone": _WINGS, "restart": _OUT_OF_PLAY}
_CARD = _all("player", "opponent", "challenge", "referee") | {"restart": ("free_kick", "penalty")}
_CARD |= {"reason": ("foul", "dissent", "time_wasting", "unsporting", *_FOUL_REASONS)}
_STOPPING = _all("player") | {"zone": _AREAS, "restart": _OUT_OF_PLAY}

SPEAKS: dict[str, dict[str, Values]] = {
    **dict.fromkeys((*EVENT_TYPES, "custom"), _all("player")),
    "anchor": _all("player", "view"),
    "goal": _STRIKE | {"placement": _AIMED, "outcome": ("disallowed",)},
    "own_goal": _all("player") | {"build_up": ("cross", "corner", "free_kick"), "outcome": ("disallowed",)},
    "shot": _STRIKE | _RESULT | _all("opponent", "chance"),
    "penalty": _RESULT | _all("player", "opponent") | {
        "reason": ("foul", "handball", "holding", "trip"),
        "outcome": ("saved", "off_target", "woodwork", "on_target"),
        "placement": tuple(value for value in DETAILS["placement"] if value != "wall"),
    },
    "free_kick": _DELIVERY | _RESULT | _all("distance") | {
        "outcome": tuple(dict.fromkeys(_SHOT_OUTCOMES + _PASS_OUTCOMES)),
        "zone": ("edge_of_box", "outside_box", "long_range", *_WINGS),
        "delivery": ("short", "box"),
    },
    "corner": _DELIVERY | {"delivery": ("short", "box"), "zone": _WINGS[:2]},
    "cross": _DELIVERY | {"delivery": ("box",)},
    "pass": _DELIVERY | _all("delivery") | {"zone": _AREAS[1:]},
    "throw_in": _all("player", "receiver") | {"zone": _WINGS[:2]},
    "goal_kick": _all("player", "receiver") | {"delivery": ("short",)},
    "foul": _CARD | {"reason": _FOUL_REASONS, "zone": _AREAS},
    **dict.fromkeys(CARDS, _CARD),
    "offside": _all("player") | {"outcome": ("disallowed",), "restart": ("free_kick",)},
    "substitution": _all("player", "player_on", "player_off", "manager") | {"reason": ("injury", "tactical")},
    "injury": _all("player") | {"outcome": ("treated", "recovered")},
    **dict.fromkeys(DEFENDING, _STOPPING),
    "save": _all("player", "opponent", "stop") | {"zone": _RANGES, "restart": ("corner",)},
    "clearance": _STOPPING | {"body_part": ("head",)},
    "tackle": _STOPPING | _all("opponent") | {"outcome": ("complete", "lost")},
    "dribble": _STOPPING | {"outcome": ("complete", "lost", "blocked", "cleared")},
    "possession": {},
    "period_end": {},
    "added_time": _all("added"),
}  # fmt: skip

SEEN: dict[str, Values] = {
    **dict.fromkeys(("anchor", "custom"), DETAILS["seen"]),
    **dict.fromkeys(GOALS, ("celebration", "bench", "crowd")),
    **dict.fromkeys(CARDS, _AFTERMATH[:2]),
    **dict.fromkeys(("foul", "tackle", "injury"), ("player_down", *_PLACES)),
    **dict.fromkeys(("pass", "throw_in", "possession", "dribble", "interception"), _PLACES),
    "free_kick": ("wall", *_PLACES),
    "shot": _AFTERMATH,
    "substitution": ("bench",),
    "period_end": ("celebration", "bench", "crowd"),
}


def kind_of(event_type: str | None) -> str:
    """The event type, or `anchor` for none, or `custom` for the user's own."""
    if event_type is None:
        return "anchor"
    return event_type if event_type in EVENT_TYPES else "custom"


def notable(facts: dict[str, str]) -> dict[str, str]:
    """The facts that a line about this event must state, less those that others imply or contradict."""
    kind = kind_of(facts.get("type"))
    speaks = SPEAKS[kind] | ({"seen": SEEN[kind]} if kind in SEEN else {})
    kept = {
        name: value
        for name, value in facts.items()
        if name in speaks and (speaks[name] is ANY or value in speaks[name])
    }
    if kind in ATTEMPTS - GOALS and "placement" in kept:
        _settle_placement(kept)
    for name in _redundant(kind, kept):
        kept.pop(name, None)
    return kept


def _settle_placement(facts: dict[str, str]) -> None:
    implied = PLACEMENT_OUTCOMES.get(facts["placement"])
    fits = (implied,) if implied else ("on_target", "saved", "blocked")
    if facts.setdefault("outcome", fits[0]) not in fits:
        del facts["placement"]


def _redundant(kind: str, facts: dict[str, str]) -> list[str]:
    outcome, build_up = facts.get("outcome"), facts.get("build_up")
    struck = outcome in _SHOT_OUTCOMES and (outcome != "blocked" or "placement" in facts)
    bodily = facts.get("reason") in (None, "foul", "trip", "holding", "dangerous_play", "tactical")
    rules = {
        "margin": outcome != "off_target",
        "stop": kind != "save" and outcome != "saved",
        "keeper": kind != "goal" and outcome not in ("saved", "claimed"),
        "zone": "distance" in facts or facts.get("set_piece") == "penalty",
        "technique": facts.get("body_part") == "head" and facts.get("technique") != "deflected",
        "height": facts.get("placement", "").startswith(("top", "bottom", "high", "over", "bar")),
        "seen": facts.get("seen") in _PLACES and ("zone" in facts or "delivery" in facts),
        "challenge": not bodily or facts.get("reason") == "holding",
    }
    if kind in ("goal", "shot"):
        direct = "set_piece" in facts
        rules |= {
            "marking": direct or "player" not in facts,
            "build_up": direct,
            "assist": direct,
            "service": direct or build_up not in ("pass", "cross", "through_ball", "corner", "free_kick"),
            "distance": facts.get("set_piece") == "penalty",
        }
    if kind in OFFENCES:
        rules["opponent"] = not bodily or (kind != "foul" and not {"reason", "challenge"} & facts.keys())
    elif kind == "penalty":
        rules |= {"opponent": outcome is not None, "reason": outcome is not None, "restart": outcome is None}
    elif "keeper" in SPEAKS[kind]:
        rules["opponent"] = (
            outcome not in ("blocked", "cleared", "intercepted") or facts.get("placement") == "wall"
        )
    if facts.get("seen") and facts.get("view"):
        rules["view"] = True  # What is in the picture says more than how it is framed.
    if kind == "free_kick" and struck:
        rules |= dict.fromkeys(("receiver", "delivery", "service", "height"), True)
    return [name for name, redundant in rules.items() if redundant]
