"""The brief for the description of one event."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from touchline.commentary.notable_facts import notable
from touchline.languages.brief import Brief
from touchline.languages.slots import Number, Phrase, Value, amount, event_label, person, slot_of, team
from touchline.match.clock import SHOOT_OUT
from touchline.match.event_types import DEFENDING, DETAILS, NUMBERS, OFFENCES, ROLES, kind_of
from touchline.match.facts import Side, other
from touchline.match.match import Match
from touchline.match.pitch import BOX_DEPTH, BOX_HALF_WIDTH, STANDARD
from touchline.match.state import Moment

PHASES = {1: "first_half", 2: "second_half", 3: "extra_first", 4: "extra_second", SHOOT_OUT: "shootout"}
_RESTART_AFTER_MS = 30_000
_TEAM_MATTERS = ("penalty", "kickoff", "substitution", "anchor", "custom")
_TEAMLESS = ("period_end", "added_time")
_WORD = r"(?=[^\W\d_]*[aeiouyäöüáéíóú])[^\W\d_][^\W\d_A-Z]+"
_WORDS = re.compile(rf"(?=.{{4}}){_WORD}(?:[ _-]{_WORD})*")
"""An own type that reads as words (`Pressing trap`), and not as a code (`BAGGED`, `DEF_3`, `Gk dist`)."""
_CLOSE_M, _EDGE_M = 8.0, 2.5


def brief_from_facts(facts: dict[str, str], match: Match) -> Brief:
    """A brief from one event's own facts, before match state adds to it."""
    kind = kind_of(facts.get("type"))
    if kind == "custom" and not _WORDS.fullmatch(facts["type"]):
        # A club's code means nothing to a viewer, so it is told like a bare mark: by the play alone.
        kind, facts = "anchor", {name: value for name, value in facts.items() if name != "type"}
    kept = notable(facts)
    side: Side | None = facts.get("team")  # type: ignore[assignment]
    if kind == "anchor":
        kept = kept if side else {name: value for name, value in kept.items() if name == "seen"}
        side = side if kept.keys() - {"seen"} else None
    details = {name: value for name, value in kept.items() if name in DETAILS}
    slots = {slot_of(name): _value(name, value) for name, value in kept.items() if name not in DETAILS}
    if kind == "custom":
        slots["[TYPE]"] = event_label(facts["type"])
    if side and kind not in _TEAMLESS:
        slots["[TEAM]"] = team(match, side)
        if taker := _restart_taker(kind, details.get("restart"), side):
            slots["[NEXT]"] = team(match, taker)
    return Brief(kind, details, slots, match.pronouns, match.language)


def describe(
    moment: Moment,
    match: Match,
    facts: Mapping[str, str] | None = None,
    name: Callable[[str], str] | None = None,
    team_known: bool = False,
) -> Brief:
    """`facts` lie over the moment's own, and `name` shortens names. A known team is not named again."""
    told = moment.facts | dict(facts or {})
    if name:
        told |= {role: name(told[role]) for role in ROLES if role in told}
    if moment.in_shoot_out and moment.type == "goal":  # Ten kicks running must each be told briefly.
        told = {name: value for name, value in told.items() if name not in ("body_part", "keeper")}
    routine = (
        moment.type == "shot"
        and (told.get("outcome") != "woodwork" or "set_piece" in told)
        and "chance" not in told
    )
    if routine and "location" in told and told.get("body_part") in ("left_foot", "right_foot"):
        del told["body_part"]  # A provider logs the foot of every shot, and an editor names it for few.
    if moment.ends == "abandoned":
        told["outcome"] = "abandoned"
    brief = brief_from_facts(_range(moment, match, told) | told, match)
    details, slots = dict(brief.details), dict(brief.slots)
    if team_known and "[PLAYER]" in slots and brief.kind not in _TEAM_MATTERS:
        slots.pop("[TEAM]", None)
    if moment.clock and _has_phase(moment) and told.get("outcome") != "abandoned":
        details["phase"] = PHASES[moment.clock.period]
    if (
        brief.kind == "period_end"
        and "match" in (moment.ends, told.get("ending"))
        and not moment.in_shoot_out
    ):
        details["phase"] = "full_time"
    ends_play = brief.kind == "period_end" and not moment.in_shoot_out
    if moment.score and ((moment.credited and moment.counted) or (ends_play and any(moment.score))):
        slots["[SCORE]"] = "{}-{}".format(*moment.score)
        if match.home and match.away:
            slots["[SCORELINE]"] = Phrase(
                "scoreline", home=team(match, "home"), score=slots["[SCORE]"], away=team(match, "away")
            )
        if moment.credited:
            slots["[SCORERS]"] = team(match, moment.credited)
            details["score"] = _score_state(
                *(moment.score if moment.credited == "home" else moment.score[::-1])
            )
    return replace(brief, details=details, slots=slots, follows_on=team_known)


def sayable(brief: Brief) -> bool:
    """False where nothing true can be said: a bare mark, or a club's code, with nothing known of the play."""
    return brief.kind != "anchor" or bool(brief.details or brief.slots)


def _value(name: str, text: str) -> Value:
    if name not in NUMBERS:
        return person(text)
    if name == "distance" or not text.isdecimal():
        return text
    return amount(int(text), "added_minutes") if name == "added" else Number(int(text))


def _range(moment: Moment, match: Match, facts: Mapping[str, str]) -> dict[str, str]:
    """Where a shot came from, if only its place is stored. A model says that itself, once it is sure."""
    place, source = moment.event.location, moment.event.best.get("location")
    if (
        not place
        or not source
        or source.source not in ("user", "feed")
        or facts.keys() & {"zone", "distance"}
    ):
        return {}
    depth, across = STANDARD[0] - place[0], abs(place[1] - STANDARD[1] / 2)
    if moment.type not in ("shot", "goal") or moment.in_shoot_out or depth > STANDARD[0] / 2:
        return {}
    outside = max(depth - BOX_DEPTH, across - BOX_HALF_WIDTH)
    if outside <= 0:
        return {"zone": "close_range" if math.hypot(depth, across) <= _CLOSE_M else "box"}
    if outside <= _EDGE_M or match.pitch_m != STANDARD:
        return {"zone": "edge_of_box" if outside <= _EDGE_M else "outside_box"}
    return {"distance": str(round(math.hypot(depth, across)))}


def _has_phase(moment: Moment) -> bool:
    assert moment.clock
    if moment.type == "kickoff":
        return moment.clock.ms < _RESTART_AFTER_MS
    return moment.type == "period_end" or (moment.in_shoot_out and moment.type == "goal")


def _score_state(own: int, rival: int) -> str:
    if own <= rival:
        return "level" if own == rival else "pulls_back"
    if own - rival > 1:
        return "extends"
    return "ahead" if rival else "opener"


def _restart_taker(kind: str, restart: str | None, side: Side) -> Side | None:
    """Who restarts play, where the laws settle it. That attackers take their own corner needs no saying."""
    if restart in ("free_kick", "penalty"):
        return other(side) if kind in OFFENCES or kind == "offside" else None
    if restart == "corner":
        return other(side) if kind in DEFENDING else None
    if restart == "goal_kick":
        return side if kind in DEFENDING else other(side)
    return None
