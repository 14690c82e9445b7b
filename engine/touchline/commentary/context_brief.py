"""The brief for a context sentence."""

import re
from collections.abc import Collection

from touchline.commentary.notable_facts import notable
from touchline.languages.brief import Brief
from touchline.languages.en.phrases import gap_in_words, ordinal, spoken_name, team_name, when
from touchline.links.relations import SHAPES, Relation
from touchline.match.facts import other
from touchline.match.match import Match
from touchline.match.state import Moment

_FORENAME_SURNAME = re.compile(
    r"(?!(?:van|von|de|di|da|el|al|le|la|mac|st)\b)[^\s\d]+ ((?:(?:van|von|de|der|den|di|da|dos) )*"
    r"(?!j[uú]nior|jr|filho|neto)[^\W\d_]{3,})",
    re.IGNORECASE,
)
WITH_RIVAL = ("reply", "pressure", "after_red")
WITH_OUTCOME = ("scorer_threatened", "repeat_shot")
TOLD_OUTCOMES = ("saved", "blocked", "off_target", "woodwork")


def second_mention(name: str, names: Collection[str]) -> str:
    """A name at its second mention: the surname of `Ada Okafor` or `Jan van der Berg`, else all of it."""
    found = _FORENAME_SURNAME.fullmatch(name)
    if found and not any(known != name and known.endswith(found[1]) for known in names):
        return found[1]
    return spoken_name(name)


def context_brief(now: Moment, relation: Relation, match: Match, names: Collection[str] = ()) -> Brief:
    """`names` are everyone known in the match so far, so that a surname is used only where it is unique."""
    earlier, subject = relation.earlier, SHAPES[relation.name].subject
    details, slots = {"relation": relation.name}, {"[WHEN]": when(earlier, now, match.periods)}
    if gap := gap_in_words(earlier, now):
        slots["[GAP]"] = gap
    if relation.count:
        slots["[NTH]"] = ordinal(relation.count)
    if subject == "[KEEPER]" and now.side:
        keeping = now.type == "save"
        if relation.personal:
            slots[subject] = second_mention(now.facts["player" if keeping else "keeper"], names)
        else:
            slots["[RIVAL]"] = team_name(match, now.side if keeping else other(now.side))
    elif subject == "[TEAM]" and now.side:
        slots[subject] = team_name(match, now.side)
        if relation.name in WITH_RIVAL:
            slots["[RIVAL]"] = team_name(match, other(now.side))
    else:
        slots[subject] = second_mention(now.facts[subject.strip("[]").lower()], names)
    if relation.name == "pressure":
        details["was"] = earlier.type or ""
    if relation.name in WITH_OUTCOME and (outcome := notable(earlier.facts).get("outcome")) in TOLD_OUTCOMES:
        details["was_outcome"] = outcome
    return Brief(now.type or "anchor", details, slots)
