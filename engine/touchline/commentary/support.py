"""The facts that a generated sentence states, and whether a stored one still holds."""

from collections.abc import Mapping

from touchline.commentary.notable_facts import notable
from touchline.languages.brief import Brief
from touchline.languages.slots import slots_in
from touchline.match.event_types import DATA, DISMISSALS, FACT_NAMES, OFFICIALS, ROLES
from touchline.match.events import digest
from touchline.match.lines import Sentence, Stamp
from touchline.match.match import Match
from touchline.match.state import Moment

_SLOT_FACTS = {
    "[SCORE]": "score_after",
    "[TYPE]": "label",
    "[NEXT]": "restart_for",
    "[SCORERS]": "goal_for",
    "[NTH]": "count",
}
_NEVER_ASSUMED = {*FACT_NAMES, "score_after", "scoreline", "count", "gap", "was_outcome"}
_SUBJECT = ("type", "team", "player", "player_on", "player_off")


def _fact(slot: str) -> str:
    return _SLOT_FACTS.get(slot, slot.strip("[]").lower())


def stated(wording: str, brief: Brief, whole: Brief) -> tuple[tuple[str, str], ...]:
    """`whole` is the brief with its team, and with names in full."""
    named = {*slots_in(wording), "[TEAM]"}
    slots = ((_fact(slot), whole.said(slot)) for slot in whole.slots if slot in named)
    typed = "relation" not in brief.details and brief.kind not in ("anchor", "custom")
    return (*([("type", brief.kind)] if typed else []), *slots, *brief.details.items())


def holds(sentence: Sentence, whole: Brief, facts: Mapping[str, str], unseen: str | None = None) -> bool:
    """Whether all that it states is still so. `unseen` is a fact that only its generator could tell."""
    slots = {_fact(slot): slot for slot in whole.slots}
    for name, value in sentence.facts:
        given = whole.slots[slots[name]] if name in slots else whole.details.get(name)
        if value == given or value == facts.get(name):
            continue
        now = whole.said(slots[name]) if name in slots else whole.details.get(name) or facts.get(name)
        if now is None:
            if name in _NEVER_ASSUMED and name != unseen:
                return False
        elif now != value and not _as_first_released(name, value, now, whole, facts):
            return False
    return True


def _as_first_released(name: str, value: str, now: str, whole: Brief, facts: Mapping[str, str]) -> bool:
    """Release 0.1 stored some facts in other words."""
    if name == "added":
        return value == f"{facts.get('added')} minutes"
    if name == "phase":
        return now == "full_time" and value in ("second_half", "extra_second")
    return name in ROLES and "relation" in whole.details and now.endswith(f" {value}")


def stamp_of(moment: Moment, match: Match, text: str) -> Stamp:
    """Of what pictures, models and other events add, it covers only what the event was, and whose."""
    event = moment.event
    given = sorted(
        (name, fact.value)
        for name, fact in event.best.items()
        if (fact.source == "user" and name != "clip") or (fact.source == "feed" and name not in DATA)
    )
    unknown = (
        [moment.score is None, moment.shootout is None, moment.counted]
        if moment.type in ("goal", "own_goal", "period_end")
        else []
    )
    left = moment.players if moment.type in DISMISSALS else None
    subject = [moment.facts.get(name) for name in _SUBJECT]
    return Stamp(
        match.language,
        event.variant,
        digest(given, subject, unknown, left, moment.ends, match.pronouns, text),
    )


def unchanged(stored: Stamp, stamp: Stamp, sentence: Sentence, moment: Moment) -> bool:
    """Whether the user has left the event alone since its line was written."""
    if (stored.language, stored.variant) != (stamp.language, stamp.variant):
        return False
    if stored.basis:
        return stored.basis == stamp.basis
    # Release 0.1 kept no such digest, but its lines state all that the user gave.
    typed = {name for name, fact in moment.event.best.items() if fact.source == "user"} - {*OFFICIALS}
    wanted = typed & {*notable(moment.facts), "note", *_SUBJECT} & moment.facts.keys()
    said = {"type" if name == "label" else name for name, _ in sentence.facts}
    if moment.credited and moment.counted and moment.score and not said & {"score_after", "scoreline"}:
        return not sentence.wording  # Imported live text aside, the goal did not count then.
    return wanted - ({"team"} if moment.type in ("period_end", "added_time") else set()) <= said
