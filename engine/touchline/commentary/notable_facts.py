"""Which of an event's facts can stand together in one line."""

from touchline.match.event_types import (
    ANY,
    ATTEMPTS,
    DELIVERIES,
    GOALS,
    KINDS,
    OFFENCES,
    PLACEMENT_OUTCOMES,
    PLACES,
    SERVED,
    SHOT_OUTCOMES,
    kind_of,
)

_MANNERS = {
    "headed": ("cleared",), "punched": ("cleared",), "first_man": ("cleared",), "keeper": ("intercepted",),
    "goal_line": ("blocked",), "overhit": ("astray", "out"),
}  # fmt: skip
"""The outcomes that each way of ending a move belongs to."""
_BODILY = (None, "foul", "trip", "holding", "dangerous_play", "tactical", "shirt_pull")


def notable(facts: dict[str, str]) -> dict[str, str]:
    """The facts that a line about this event must state, less those that others imply or contradict."""
    kind = kind_of(facts.get("type"))
    speaks = KINDS[kind].speaks | ({"seen": KINDS[kind].seen} if KINDS[kind].seen else {})
    kept = {
        name: value
        for name, value in facts.items()
        if name in speaks and (speaks[name] is ANY or value in speaks[name])
    }
    if kind in ATTEMPTS - GOALS and "placement" in kept:
        _settle_placement(kind, kept)
    if kind in DELIVERIES and "keeper" in kept and kept.get("outcome") in ("cleared", "intercepted"):
        kept |= {} if "manner" in kept else {"outcome": "intercepted", "manner": "keeper"}
    if kind not in ("offside", "clearance") and "manner" in kept:
        fits = _MANNERS[kept["manner"]]
        if kept.setdefault("outcome", fits[0]) not in fits:
            del kept["manner"]
    for name in _redundant(kind, kept):
        kept.pop(name, None)
    return kept


def _settle_placement(kind: str, facts: dict[str, str]) -> None:
    implied = PLACEMENT_OUTCOMES.get(facts["placement"])
    fits: tuple[str, ...] = (implied,) if implied else ("on_target", "saved", "blocked")
    if facts["placement"] == "at_keeper":
        fits = ("saved",)
    elif kind == "shot" and not implied and "outcome" not in facts:
        return
    if facts.setdefault("outcome", fits[0]) not in fits:
        del facts["placement"]


def _redundant(kind: str, facts: dict[str, str]) -> list[str]:
    outcome, manner, reason = facts.get("outcome"), facts.get("manner"), facts.get("reason")
    placement = facts.get("placement", "")
    by_keeper = manner in ("punched", "keeper")
    faced = kind == "goal" or outcome in ("saved", "claimed") or by_keeper
    into_box = (facts.get("zone"), facts.get("delivery")) == ("outside_box", "box")
    placed = bool(facts.keys() & {"zone", "delivery", "distance", "position"})
    rules = {
        "margin": (outcome != "off_target" and kind != "offside") or placement == "stands",
        "stop": kind != "save" and outcome != "saved",
        "keeper": placement == "empty_net" or not faced,
        "zone": "distance" in facts or into_box or facts.get("set_piece") == "penalty",
        "technique": facts.get("body_part") == "head" and facts.get("technique") != "deflected",
        "height": placement.startswith(("top", "bottom", "high", "over", "bar", "stands")),
        "seen": facts.get("seen") in PLACES and placed,
        "manner": placement == "wall",
        "challenge": reason not in (None, "foul"),
        "position": kind != "free_kick" and facts.get("restart") != "free_kick",
    }
    if kind in ("goal", "shot"):
        rules |= _of_a_strike(kind, facts)
    if kind in OFFENCES:
        rules["opponent"] = reason not in _BODILY or (
            kind != "foul" and not {"reason", "challenge"} & facts.keys()
        )
        rules["restart"] = outcome == "advantage"
        rules["position"] |= outcome == "advantage"
    elif kind == "penalty":
        rules |= {"opponent": bool(outcome), "reason": bool(outcome), "restart": not outcome}
        rules |= {
            "fouled": bool(outcome) or reason == "handball",
            "challenge": bool(outcome) or rules["challenge"],
        }
    elif "keeper" in KINDS[kind].speaks:
        stopped = outcome in ("blocked", "cleared", "intercepted")
        rules["opponent"] = not stopped or placement == "wall" or by_keeper or manner == "first_man"
    if kind == "free_kick":
        struck = outcome in SHOT_OUTCOMES and (outcome != "blocked" or bool(placement))
        rules["position"] = bool(facts.keys() - {"position", "player", "seen"})
        if struck:
            rules |= dict.fromkeys(("receiver", "delivery", "service", "height", "tempo", "in_box"), True)
    if "tempo" in facts:
        rules |= dict.fromkeys(("height", "service"), True)
    if facts.get("delivery") in ("short", "one_two"):
        rules |= dict.fromkeys(("height", "service", "in_box"), True)
    if kind == "substitution":
        rules["player"] = bool(facts.keys() & {"player_on", "player_off"})
    if kind == "offside" and outcome:
        rules["manner"] = True
    return [name for name, redundant in rules.items() if redundant]


def _of_a_strike(kind: str, facts: dict[str, str]) -> dict[str, bool]:
    direct, set_up = "set_piece" in facts, facts.get("build_up")
    # That an unknown player had a pass from another says nothing.
    direct |= set_up == "pass" and not facts.keys() & {"player", "assist"}
    served = not direct and set_up in SERVED
    return {
        "marking": direct or "player" not in facts,
        "build_up": direct,
        "assist": direct,
        "service": not served,
        "assist_from": not served or set_up in ("corner", "free_kick"),
        "assist_height": not served or set_up not in ("pass", "cross"),
        "distance": facts.get("set_piece") == "penalty",
        "finish": "power" in facts or (kind == "goal" and facts.get("finish") == "poor"),
        "reason": facts.get("outcome") != "disallowed",
    }
