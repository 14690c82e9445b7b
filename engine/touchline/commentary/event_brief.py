"""The brief for the description of one event."""

from collections.abc import Callable, Mapping

from touchline.commentary.notable_facts import notable
from touchline.languages.brief import Brief
from touchline.languages.en.phrases import spoken_name, team_name, type_label
from touchline.match.clock import SHOOT_OUT
from touchline.match.event_types import DEFENDING, DETAILS, OFFENCES, ROLES, kind_of
from touchline.match.facts import Side, other
from touchline.match.match import Match
from touchline.match.state import Moment

PHASES = {1: "first_half", 2: "second_half", 3: "extra_first", 4: "extra_second", SHOOT_OUT: "shootout"}
_RESTART_AFTER_MS = 30_000
_TEAM_MATTERS = ("penalty", "kickoff", "substitution", "anchor", "custom")
_TEAMLESS = ("period_end", "added_time")


def slot_of(name: str) -> str:
    return f"[{name.upper()}]"


def brief_from_facts(facts: dict[str, str], match: Match) -> Brief:
    """A brief from one event's own facts, before match state adds to it."""
    kind, kept = kind_of(facts.get("type")), notable(facts)
    details = {name: value for name, value in kept.items() if name in DETAILS}
    slots = {slot_of(name): spoken_name(value) for name, value in kept.items() if name not in DETAILS}
    for number in ("distance", "added"):
        if number in kept:
            slots[slot_of(number)] = kept[number]
    if "added" in kept:
        slots["[ADDED]"] = "one minute" if kept["added"] == "1" else f"{kept['added']} minutes"
    if kind == "custom":
        slots["[TYPE]"] = type_label(facts["type"])
    side: Side | None = facts.get("team")  # type: ignore[assignment]
    if side and kind not in _TEAMLESS:
        slots["[TEAM]"] = team_name(match, side)
        if taker := _restart_taker(kind, details.get("restart"), side):
            slots["[NEXT]"] = team_name(match, taker)
    return Brief(kind, details, slots, match.pronouns)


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
    brief = brief_from_facts(told, match)
    details, slots = dict(brief.details), dict(brief.slots)
    if team_known and "[PLAYER]" in slots and brief.kind not in _TEAM_MATTERS:
        slots.pop("[TEAM]", None)
    if moment.clock and _has_phase(moment):
        details["phase"] = PHASES[moment.clock.period]
    if moment.score and (
        (moment.credited and moment.counted) or (brief.kind == "period_end" and any(moment.score))
    ):
        slots["[SCORE]"] = "{}-{}".format(*moment.score)
        if match.home and match.away:
            slots["[SCORELINE]"] = f"{match.home} {slots['[SCORE]']} {match.away}"
        if moment.credited:
            slots["[SCORERS]"] = team_name(match, moment.credited)
            details["score"] = _score_state(
                *(moment.score if moment.credited == "home" else moment.score[::-1])
            )
    return Brief(brief.kind, details, slots, match.pronouns)


def sayable(brief: Brief) -> bool:
    """False where nothing true can be said: a bare mark, or a club's code, with nothing known of the play."""
    return brief.kind not in ("anchor", "custom") or "[TEAM]" in brief.slots


def _has_phase(moment: Moment) -> bool:
    assert moment.clock
    if moment.type == "kickoff":
        return moment.clock.ms < _RESTART_AFTER_MS
    return moment.type == "period_end" or (
        moment.in_shoot_out and moment.type in ("goal", "shot", "penalty", "save")
    )


def _score_state(own: int, rival: int) -> str:
    if own <= rival:
        return "level" if own == rival else "pulls_back"
    if own - rival > 1:
        return "extends"
    return "ahead" if rival else "opener"


def _restart_taker(kind: str, restart: str | None, side: Side) -> Side | None:
    """Who restarts play, where the laws of the game settle it."""
    if restart in ("free_kick", "penalty"):
        return other(side) if kind in OFFENCES or kind == "offside" else None
    if restart == "corner":
        return other(side) if kind in DEFENDING else side
    if restart == "goal_kick":
        return side if kind in DEFENDING else other(side)
    return None
