"""The augmentation pipeline of MatchAware 4.1: a terse caption in, one more sentence out."""

import re
from dataclasses import dataclass, replace

from touchline.commentary.checker import stated, unsupported_in_addition
from touchline.commentary.event_brief import brief_from_facts, slot_of
from touchline.languages.brief import Brief
from touchline.languages.en import patterns
from touchline.languages.en.live_text import Reading, read, restart_in, sentences
from touchline.languages.en.masks import PERSON, TEAM, Masked, mask
from touchline.match.event_types import KINDS, OFFICIALS, kind_of
from touchline.match.match import Match

_CAPTION_WORDS = 48
GROUNDED, FREE = "grounded", "free"
"""Styles. A free addition imitates SN-Short, whose added sentences often assert what no input shows."""


@dataclass(frozen=True)
class Terse:
    """A caption as the augmenter sees it."""

    wording: str
    brief: Brief

    @classmethod
    def read(cls, text: str) -> "Terse | None":
        masked = mask(text)
        reading = read(masked)
        if "type" not in reading.details:
            return None
        facts = {role: name for name, role in zip(masked.people, reading.roles, strict=True) if role}
        team = None if reading.own_team is None else masked.teams[reading.own_team]
        brief = brief_from_facts(
            facts | reading.details | ({"team": "home"} if team else {}), Match(home=team, pronouns="he")
        )
        slots = {slot: text for slot, text in brief.slots.items() if slot != "[NEXT]"}
        return cls(slotted(masked, reading), replace(brief, slots=slots))

    def seeing(self, seen: str | None) -> "Terse":
        return replace(
            self, brief=replace(self.brief, details=self.brief.details | ({"seen": seen} if seen else {}))
        )

    def prompt(self, style: str) -> str:
        # These lead in fixed places, where a small encoder learns to find them.
        facts = (f"{name}={self.brief.details.get(name, 'none')}" for name in ("seen", "outcome"))
        caption = self.wording.split()[:_CAPTION_WORDS]
        return " ".join(("", f"style={style}", f"type={self.brief.kind}", *facts, ":", *caption))

    def supports(self, addition: str) -> bool:
        """Whether the sentence is new and true and, if something was seen, says so."""
        seen = self.brief.details.get("seen")
        tells = seen is None or ("seen", seen) in stated(addition, self.brief)
        return tells and addition not in self.wording and not unsupported_in_addition(addition, self.brief)


def slotted(masked: Masked, reading: Reading) -> str:
    """The text with role slots. A person with no role gets one that no brief allows."""
    roles = iter(reading.roles)

    def person(found: re.Match[str]) -> str:
        role = next(roles)
        if role is None:
            return "[UNKNOWN]"
        if role in OFFICIALS and role not in KINDS[kind_of(reading.details.get("type"))].speaks:
            return f"the {role}"
        return slot_of(role) + (" ([TEAM])" if found[1] and role not in ("keeper", "opponent") else "")

    parts = []
    for part in sentences(masked.text):
        awards = "restart" in reading.details and restart_in(part)
        part = re.sub(rf"{PERSON}( \({TEAM}\))?", person, part).replace(
            TEAM, "[NEXT]" if awards else "[TEAM]"
        )
        parts.append(patterns.DISTANCE.sub("[DISTANCE] metres", patterns.SCORE.sub("[SCORE]", part)))
    return " ".join(parts)
