"""Writes from a grammar file: training sentences, and lines that the describer cannot word.

The notation is explained in descriptions.toml.
"""

import random
import re
from collections.abc import Collection

from touchline.commentary.checker import blemishes, faults, omissions
from touchline.languages import language_file
from touchline.languages.brief import Brief
from touchline.languages.slots import slots_in
from touchline.match.event_types import DETAILS, SERVED

_GUARD = re.compile(r"([?!])(\S+) ")
_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_FACT_RULES = {*DETAILS, "phase", "score", "was", "was_outcome"}


class _DeadEnd(Exception):
    """No alternative of a rule fits the brief."""


def allowed(alternative: str, true: Collection[str]) -> str | None:
    """An alternative without its guards; None if one of them fails."""
    while guard := _GUARD.match(alternative):
        if any(name in true for name in guard[2].split(",")) != (guard[1] == "?"):
            return None
        alternative = alternative[guard.end() :]
    return alternative


def own_sentence(brief: Brief, chance: random.Random, tries: int = 25) -> str | None:
    """A sentence that states the whole brief and nothing else, if the grammar has one."""
    for _ in range(tries):
        wording = draft(brief, chance)
        if wording and not any(check(wording, brief) for check in (faults, omissions, blemishes)):
            return wording
    return None


def own_addition(brief: Brief, chance: random.Random) -> str | None:
    """A sentence on what is seen, or else on what follows from the facts."""
    rule = f"seen={brief.details['seen']}" if "seen" in brief.details else "upshot"
    try:
        return _Expander(language_file("descriptions"), brief, chance).pick(rule).strip()
    except _DeadEnd:
        return None


def own_ending(brief: Brief, chance: random.Random) -> str:
    """The sentence on how play restarts, if it does."""
    return " ".join(_Expander(language_file("descriptions"), brief, chance).pick("tail").split())


def draft(brief: Brief, chance: random.Random, rule: str = "") -> str | None:
    relation = brief.details.get("relation")
    expander = _Expander(
        language_file("contexts" if relation else "descriptions", brief.language), brief, chance
    )
    try:
        text = expander.pick(rule or relation or brief.kind)
    except (_DeadEnd, KeyError):  # A new type may have no rule yet.
        return None
    text = re.sub(r"<([^/<>~]*)/([^<>~]*)>", r"\1" if "[PLAYER]" in brief.slots else r"\2", text)
    text = re.sub(r",(?=[,.:;!])| (?=[,.;])", "", " ".join(text.split()))
    if brief.language != "en":
        return text
    return re.sub(r"\ban?(?= (?!one)([a-z]))", lambda found: "an" if found[1] in "aeiou" else "a", text)


class _Expander:
    def __init__(self, rules: dict[str, list[str]], brief: Brief, chance: random.Random) -> None:
        self.rules, self.brief, self.chance = rules, brief, chance
        outcome = brief.details.get("outcome")
        self.true = {
            *brief.tokens,
            *brief.details,
            *(name for name in brief.licences if name.startswith("group=")),
        }
        if brief.details.get("build_up") in SERVED:
            self.true.add("group=served")
        if "group=attempt" in brief.licences or outcome == "missed" or "placement" in brief.details:
            self.true.add("group=struck")
        if outcome == "on_target":
            self.true.add("outcome=hit")
        if {"[PLAYER]", "[TEAM]"} <= self.true and chance.random() < 0.5:
            self.true.add("trail")

    def pick(self, rule: str) -> str:
        for alternative in self.chance.sample(self.rules[rule], len(self.rules[rule])):
            try:
                return self._expand(alternative)
            except _DeadEnd:
                continue
        raise _DeadEnd

    def _expand(self, text: str) -> str:
        if (unguarded := allowed(text, self.true)) is None:
            raise _DeadEnd
        text = unguarded
        while _CHOICE.search(text):
            text = _CHOICE.sub(lambda found: self.chance.choice(found[1].split("|")), text)
        if not set(slots_in(text)) <= self.brief.slots.keys():
            raise _DeadEnd
        return re.sub(r"\{(\w+)(?::(\w+))?\}", self._call, text)

    def _call(self, found: re.Match[str]) -> str:
        name, family = found[1], found[2] or found[1]
        if name not in _FACT_RULES:
            return self.pick(name)
        rule = f"{family}={self.brief.details.get(name)}"
        return self.pick(rule) if rule in self.rules else ""
