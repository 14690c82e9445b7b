"""Seeded briefs of every shape that the product can meet, from a bare type to a provider's full detail."""

import random
from dataclasses import replace

from touchline.commentary.context_brief import TOLD_OUTCOMES, WITH_OUTCOME, WITH_RIVAL
from touchline.commentary.event_brief import PHASES, brief_from_facts
from touchline.languages.brief import Brief
from touchline.links.relations import SHAPES
from touchline.match.event_types import GOALS, KINDS
from touchline.match.match import Match

_SHARE = {
    "shot": 9,
    "goal": 7,
    "free_kick": 4,
    "corner": 3,
    "foul": 3,
    "cross": 2.5,
    "pass": 2.5,
    "penalty": 2.5,
}
_SHARE |= {"yellow_card": 2, "substitution": 2, "save": 1, "added_time": 0.3, "possession": 0.6, "custom": 0}
_SCORE_STATES = ("opener", "level", "ahead", "extends", "pulls_back")
_USUAL = {"player": 0.8, "player_on": 0.8, "player_off": 0.8, "added": 0.7}
_RARE = {"set_piece": 0.3, "chance": 0.4, "marking": 0.4, "manager": 0.3, "distance": 0.4, "technique": 0.6}
_RARE |= dict.fromkeys(
    ("via", "tempo", "in_box", "assist_from", "finish", "power", "sanction", "referee"), 0.3
)
_RARE |= {"manner": 0.5, "assist_height": 0.4, "delivery": 1.5, "zone": 1.5, "restart": 1.3, "challenge": 1.5}
_SELDOM = ("disallowed", "advantage", "abandoned")


def invented_brief(chance: random.Random) -> Brief:
    kind = chance.choices(list(KINDS), [_SHARE.get(kind, 1) for kind in KINDS])[0]
    richness = chance.choice((0, 0, 0.15, 0.3, 0.5, 0.7))
    facts = {} if kind == "anchor" else {"type": kind}
    for name, values in KINDS[kind].speaks.items():
        odds = _USUAL.get(name, richness * _RARE.get(name, 1))
        if name == "outcome":
            odds = 0.06 if values[0] in _SELDOM else min(0.9, 2 * richness + 0.1)
        if chance.random() < odds:
            facts[name] = chance.choice(values or ("2",))
    if "player_on" in facts or "player_off" in facts:
        facts.pop("player", None)
    if KINDS[kind].seen and chance.random() < (0.5 if kind == "anchor" else 0.12):
        facts["seen"] = chance.choice(KINDS[kind].seen)
    if kind == "anchor" and "seen" not in facts:
        facts.setdefault("zone", chance.choice(KINDS[kind].speaks["zone"]))
    if chance.random() < 0.96 or kind == "anchor":
        facts["team"] = "home"
    return as_in_a_match(facts, chance)


def as_in_a_match(facts: dict[str, str], chance: random.Random) -> Brief:
    """With a score, and often without the team, which is left out once the reader knows a player's side."""
    brief = brief_from_facts(facts, Match(home="A", away="B"))
    brief = with_state(brief, chance, scored=chance.random() < 0.85)
    if "[PLAYER]" in brief.slots and chance.random() < (0.15 if brief.kind in GOALS else 0.45):
        return replace(brief, slots={slot: text for slot, text in brief.slots.items() if slot != "[TEAM]"})
    return brief


def invented_context(chance: random.Random) -> tuple[Brief, float]:
    """A context brief, with the seconds since the earlier event."""
    name = chance.choice(list(SHAPES))
    shape, details = SHAPES[name], {"relation": name}
    near = shape.near or chance.random() < 0.5
    slots = ["[WHEN]", "[RIVAL]" if shape.subject == "[KEEPER]" and chance.random() < 0.5 else shape.subject]
    slots += ["[GAP]"] * near + ["[RIVAL]"] * (name in WITH_RIVAL)
    if shape.counted and (name == "team_cards" or chance.random() < 0.5):
        slots.append("[NTH]")
    if name == "pressure":
        details["was"] = chance.choice(shape.kinds)
    if name in WITH_OUTCOME and chance.random() < 0.75:
        details["was_outcome"] = chance.choice(TOLD_OUTCOMES)
    gap_s = chance.uniform(5, 900) if near else chance.uniform(60, 7000)
    return Brief(chance.choice(shape.kinds), details, dict.fromkeys(slots, "")), gap_s


def with_state(brief: Brief, chance: random.Random, scored: bool, usual: bool = False) -> Brief:
    """Add what match state would: the period and the score."""
    details, slots = dict(brief.details), dict(brief.slots)
    if brief.kind in ("kickoff", "period_end") and chance.random() < 0.7:
        last = ["full_time"] * 2 if brief.kind == "period_end" else []
        details["phase"] = chance.choice([*PHASES.values(), *last])
        if "outcome" in details:
            del details["phase"]
    elif (
        brief.kind == "goal"
        and "[PLAYER]" in slots
        and set(details) <= {"set_piece", "placement"}
        and chance.random() < 0.08 * (not usual)
    ):
        details["phase"] = "shootout"
    counts = brief.kind in GOALS and "[TEAM]" in slots and not {"phase", "outcome"} & details.keys()
    if scored and (counts or brief.kind == "period_end"):
        slots |= dict.fromkeys(["[SCORE]", "[SCORELINE]"][: 1 + (chance.random() < 0.85)], "")
        if counts:
            slots["[SCORERS]"], details["score"] = "", chance.choice(_SCORE_STATES)
    return replace(brief, details=details, slots=slots)
