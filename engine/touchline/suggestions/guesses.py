"""Puts what the models guess of an event into its facts. Only what is sure is spoken."""

from collections.abc import Sequence
from dataclasses import replace

from touchline.match.events import EVIDENCE, Event
from touchline.match.facts import SPOKEN_CONFIDENCE, Fact
from touchline.match.review import without_guesses
from touchline.match.spots import Spot
from touchline.perception.camera.chances import Reading
from touchline.perception.camera.ends import Ends

_SUREST_GUESS = SPOKEN_CONFIDENCE - 0.01
_SURE_SCORER = 0.99
"""A goal for the wrong team would make every later score wrong."""


def guess(name: str, value: str, chance: float, sure: bool = False) -> Fact:
    return Fact(name, value, "spotter", stated(chance, sure))


def stated(chance: float, sure: bool) -> float:
    return round(min(max(chance, SPOKEN_CONFIDENCE), 0.999) if sure else min(chance, _SUREST_GUESS), 3)


def spot_guesses(spot: Spot, sure: bool) -> list[Fact]:
    kind = [guess("type", spot.kind, spot.confidence, sure)] if spot.kind else []
    return [*kind, *([guess("outcome", *spot.outcome)] if spot.outcome else [])]


def area_guess(reading: Reading, second: int) -> list[Fact]:
    """What can be said of a mark whose type is not sure."""
    return [guess("seen", area, SPOKEN_CONFIDENCE, True)] if (area := reading.area(second)) else []


def team_guess(kind: str, speakable: bool, place: tuple[Reading, int] | None, ends: Ends) -> list[Fact]:
    if not (place and (team := ends.team(kind, *place))):
        return []
    return [
        guess("team", *team, speakable and team[1] >= (_SURE_SCORER if kind == "goal" else SPOKEN_CONFIDENCE))
    ]


def told(event: Event, guesses: Sequence[Fact], evidence: Sequence[str] = ()) -> Event:
    """The event with these guesses and this evidence in place of earlier ones."""
    guesses = [*guesses, *(f for f in event.facts if f.source == "spotter" and f.name == "replay")]
    same = guesses == [fact for fact in event.facts if fact.source == "spotter"]
    facts = event.facts if same else (*guesses, *without_guesses(event).facts)
    labels = event.labels
    if evidence or any(fact.source == "spotter" and fact.name == "type" for fact in event.facts):
        labels = (*without_guesses(event).labels, *((EVIDENCE, sentence) for sentence in evidence))
    return event if same and labels == event.labels else replace(event, facts=facts, labels=labels)
