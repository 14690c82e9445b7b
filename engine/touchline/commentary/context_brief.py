"""The brief for a context sentence."""

from touchline.commentary.brief import Brief
from touchline.commentary.event_brief import spoken_name, team_name
from touchline.commentary.phrases import gap_in_words, ordinal, when
from touchline.commentary.relations import SHAPES, Relation
from touchline.commentary.speakable import notable
from touchline.match.facts import other
from touchline.match.match import Match
from touchline.match.state import Moment

WITH_RIVAL = ("reply", "pressure", "after_red")
WITH_OUTCOME = ("scorer_threatened", "repeat_shot")
TOLD_OUTCOMES = ("saved", "blocked", "off_target", "woodwork")


def context_brief(now: Moment, relation: Relation, match: Match) -> Brief:
    earlier, subject = relation.earlier, SHAPES[relation.name].subject
    details, slots = {"relation": relation.name}, {"[WHEN]": when(earlier, now, match.periods)}
    if gap := gap_in_words(earlier, now):
        slots["[GAP]"] = gap
    if relation.count:
        slots["[NTH]"] = ordinal(relation.count)
    if subject == "[KEEPER]" and now.side:
        keeping = now.type == "save"
        if relation.personal:
            slots[subject] = spoken_name(now.facts["player" if keeping else "keeper"])
        else:
            slots["[RIVAL]"] = team_name(match, now.side if keeping else other(now.side))
    elif subject == "[TEAM]" and now.side:
        slots[subject] = team_name(match, now.side)
        if relation.name in WITH_RIVAL:
            slots["[RIVAL]"] = team_name(match, other(now.side))
    else:
        slots[subject] = spoken_name(now.facts[subject.strip("[]").lower()])
    if relation.name == "pressure":
        details["was"] = earlier.type or ""
    if relation.name in WITH_OUTCOME and (outcome := notable(earlier.facts).get("outcome")) in TOLD_OUTCOMES:
        details["was_outcome"] = outcome
    return Brief(now.type or "anchor", details, slots)
