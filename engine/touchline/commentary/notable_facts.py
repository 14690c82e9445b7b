"""Which of an event's facts can stand together in one line."""

from touchline.match.event_types import (
    ANY,
    ATTEMPTS,
    GOALS,
    KINDS,
    OFFENCES,
    PLACEMENT_OUTCOMES,
    PLACES,
    SHOT_OUTCOMES,
    kind_of,
)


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
    struck = outcome in SHOT_OUTCOMES and (outcome != "blocked" or "placement" in facts)
    bodily = facts.get("reason") in (None, "foul", "trip", "holding", "dangerous_play", "tactical")
    rules = {
        "margin": outcome != "off_target",
        "stop": kind != "save" and outcome != "saved",
        "keeper": kind != "goal" and outcome not in ("saved", "claimed"),
        "zone": "distance" in facts or facts.get("set_piece") == "penalty",
        "technique": facts.get("body_part") == "head" and facts.get("technique") != "deflected",
        "height": facts.get("placement", "").startswith(("top", "bottom", "high", "over", "bar")),
        "seen": facts.get("seen") in PLACES and ("zone" in facts or "delivery" in facts),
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
    elif "keeper" in KINDS[kind].speaks:
        rules["opponent"] = (
            outcome not in ("blocked", "cleared", "intercepted") or facts.get("placement") == "wall"
        )
    if facts.get("seen") and facts.get("view"):
        rules["view"] = True  # What is in the picture says more than how it is framed.
    if kind == "free_kick" and struck:
        rules |= dict.fromkeys(("receiver", "delivery", "service", "height"), True)
    return [name for name, redundant in rules.items() if redundant]
