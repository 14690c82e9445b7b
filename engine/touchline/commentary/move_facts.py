"""What the events around one add to its own facts, so that a move is told in one line."""

from touchline.match.clock import SECOND
from touchline.match.event_types import CARDS
from touchline.match.moves import Moves, is_attempt, is_penalty, place

_FROM_THE_FOUL = ("opponent", "reason", "challenge", "restart")
_DEALT_WITH = {"clearance": "cleared", "block": "blocked", "interception": "intercepted"}
_AWARDED_MS = 90 * SECOND
_WIDE_M = 20


def move_facts(moves: Moves, index: int, retell: bool = False) -> dict[str, str]:
    """The event's own facts always stand. What another line tells is left out, unless `retell`."""
    facts, kind = moves.facts[index], moves.kind(index)
    if kind in CARDS:
        found = _of_card(moves, index, retell)
    elif kind == "foul":
        found = _of_foul(moves, index, retell)
    elif is_attempt(facts):
        found = _of_attempt(moves, index)
    elif kind in ("cross", "corner", "free_kick"):
        found = _of_delivery(moves, index)
    else:
        return {}
    return {name: value for name, value in found.items() if name not in facts}


def where(moves: Moves, index: int) -> tuple[float, float] | None:
    """An event's place, if it is known which way its team attacks, as it always is in a feed."""
    moment = moves.moments[index]
    fact = moment.event.best.get("location")
    return place(moment.facts) if fact and (fact.source == "feed" or "attack" in moment.facts) else None


def _of_card(moves: Moves, index: int, retell: bool) -> dict[str, str]:
    if (foul := moves.offence(index)) is None:
        return {}
    facts = {"reason": "foul", **moves.facts[foul]}
    if moves.moments[foul].event.narrated and not retell:
        return {"reason": facts["reason"]}
    return _of_foul(moves, foul, retell) | {name: facts[name] for name in _FROM_THE_FOUL if name in facts}


def _of_foul(moves: Moves, index: int, retell: bool) -> dict[str, str]:
    kick = moves.restart_after(index)
    if kick is None or moves.offence(kick) != index:
        return {}
    told = moves.moments[kick].event.narrated and not retell
    if not is_penalty(moves.facts[kick]):
        return {} if told else {"restart": "free_kick"}
    awarded_apart = told and not is_attempt(moves.facts[kick])
    sure = moves.dense or moves.apart(index, kick) <= _AWARDED_MS
    return {"restart": "penalty"} if sure and not awarded_apart else {}


def _of_attempt(moves: Moves, index: int) -> dict[str, str]:
    facts, found = moves.facts[index], dict[str, str]()
    if not moves.dense:  # A tagged log leaves out the touches between its events.
        return found
    for cause in moves.causes(index):
        kind, supplier = moves.kind(cause.index), moves.facts[cause.index].get("player")
        if cause.tie == "rebound" and "assist" not in facts:
            found["build_up"] = "rebound"
        elif cause.tie in ("assist", "set_piece") and supplier and supplier == facts.get("assist"):
            through = moves.facts[cause.index].get("delivery") == "through"
            if kind in ("pass", "cross", "corner", "free_kick"):
                found.setdefault("build_up", "through_ball" if through and kind == "pass" else kind or "")
            if kind == "cross" and (spot := where(moves, cause.index)) and abs(spot[1] - 34) >= _WIDE_M:
                found["assist_from"] = "left_wing" if spot[1] < 34 else "right_wing"
    if facts.get("outcome") in ("saved", "blocked") and _ends_in_a_corner(moves, index):
        found["restart"] = "corner"
    return found


def _of_delivery(moves: Moves, index: int) -> dict[str, str]:
    if not moves.dense or (touch := moves.stopped_by(index)) is None:
        return {}
    found, facts = {"outcome": _DEALT_WITH[moves.kind(touch) or ""]}, moves.facts[touch]
    if moves.facts[index].get("outcome", found["outcome"]) != found["outcome"]:
        return {}
    found |= {"opponent": facts["player"]} if "player" in facts else {}
    found |= (
        {"manner": "headed"} if moves.kind(touch) == "clearance" and facts.get("body_part") == "head" else {}
    )
    return found | ({"restart": "corner"} if _ends_in_a_corner(moves, index) else {})


def _ends_in_a_corner(moves: Moves, index: int) -> bool:
    restart = moves.restart_after(index)
    return restart is not None and moves.kind(restart) == "corner" and bool(moves.together(restart, index))
