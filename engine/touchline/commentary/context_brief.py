"""The brief for a context sentence, and which relations deserve one."""

from collections.abc import Callable

from touchline.commentary.mentions import surname as second_mention  # noqa: F401
from touchline.commentary.notable_facts import notable
from touchline.languages.brief import Brief
from touchline.languages.slots import Nth, Value, gap, person, playing_gap, team, when
from touchline.links.relations import SHAPES, Relation
from touchline.match.clock import MINUTE, Clock
from touchline.match.facts import other
from touchline.match.match import Match
from touchline.match.state import Moment

WITH_RIVAL = ("reply", "pressure", "after_red")
WITH_OUTCOME = ("scorer_threatened", "repeat_shot")
TOLD_OUTCOMES = ("saved", "blocked", "off_target", "woodwork")
_ALWAYS = ("second_booking", "sub_scores", "booked_foul")
_LATE = Clock(2, 25 * MINUTE)
"""From here on, a booking no longer explains a substitution."""
_WITHIN_MINUTES = {"reply": 5, "quick_double": 7, "sub_assists": 15, "after_red": 12, "off_injured": 12}


def matters(relation: Relation, now: Moment) -> bool:
    """Whether a relation changes how the event is seen. The rest are at most links."""
    if relation.name == "scorer_threatened":
        return relation.earlier.facts.get("outcome") == "woodwork"
    if relation.name == "scored_again":
        return (relation.count or 0) < 3  # A hat-trick has a remark of its own.
    if relation.name == "off_booked":
        return now.facts.get("reason") != "injury" and now.clock is not None and now.clock < _LATE
    if relation.name == "repeat_foul":
        return (relation.count or 0) > 2
    between = playing_gap(relation.earlier, now)
    soon = between is not None and between <= _WITHIN_MINUTES.get(relation.name, -1) * MINUTE
    return soon or relation.name in _ALWAYS


def context_brief(now: Moment, relation: Relation, match: Match, name: Callable[[str], str] = str) -> Brief:
    """`name` shortens names."""
    earlier, subject = relation.earlier, SHAPES[relation.name].subject
    details = {"relation": relation.name}
    slots: dict[str, Value] = {"[WHEN]": when(earlier, now, match.periods)}
    if between := gap(earlier, now):
        slots["[GAP]"] = between
    if relation.count:
        slots["[NTH]"] = Nth(relation.count)
    if subject == "[KEEPER]" and now.side:
        keeping = now.type == "save"
        if relation.personal:
            slots[subject] = person(name(now.facts["player" if keeping else "keeper"]))
        else:
            slots["[RIVAL]"] = team(match, now.side if keeping else other(now.side))
    elif subject == "[TEAM]" and now.side:
        slots[subject] = team(match, now.side)
        if relation.name in WITH_RIVAL:
            slots["[RIVAL]"] = team(match, other(now.side))
    else:
        slots[subject] = person(name(now.facts[subject.strip("[]").lower()]))
    if relation.name == "pressure":
        details["was"] = earlier.type or ""
    if relation.name in WITH_OUTCOME and (outcome := notable(earlier.facts).get("outcome")) in TOLD_OUTCOMES:
        details["was_outcome"] = outcome
    pronouns = None if match.language == "en" else match.pronouns  # English context needs no gender.
    return Brief(now.type or "anchor", details, slots, pronouns, match.language)
