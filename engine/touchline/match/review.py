"""What a user does with a suggestion, or with the type proposed for a bare anchor."""

import re
from dataclasses import replace

from touchline.match.clock import Clock
from touchline.match.event_types import CARDS, GOALS
from touchline.match.events import EVIDENCE, Event
from touchline.match.facts import Fact

_SPOTTED = "@spotted"
"""The label that keeps what the spotter first suggested, so that it does not do so again after an edit."""
DECLINED = ("@declined", "type")
"""The label of a bare anchor that is to stay bare."""


def spotted_label(kind: str, at: Clock | int) -> tuple[str, str]:
    period, ms = (at.period, at.ms) if isinstance(at, Clock) else (0, at)
    return _SPOTTED, f"{period} {ms} {kind}"


def first_spotted(event: Event) -> tuple[str, Clock | int] | None:
    """The type and time with which the spotter suggested it."""
    found = re.fullmatch(r"([0-5]) (\d{1,9}) (.*)", dict(event.labels).get(_SPOTTED, ""))
    if not found:
        return None
    period, ms = int(found[1]), int(found[2])
    return found[3], Clock(period, ms) if period else ms


def is_guess(event: Event) -> bool:
    """Whether only the spotter speaks for it."""
    return event.status != "confirmed" and not event.origins and first_spotted(event) is not None


def is_own(event: Event) -> bool:
    """Whether it was marked or imported, and not found in the broadcast."""
    return event.origins.keys() != {"scoreboard"} and first_spotted(event) is None


def best_guesses(event: Event) -> dict[str, str]:
    """The type and team that are only proposed, for a report that counts what is unconfirmed."""
    guessed = {f.name: f.value for f in event.facts if f.source == "spotter" and f.name in ("type", "team")}
    given = {fact.name for fact in event.facts if fact.source == "user"}
    return {name: value for name, value in guessed.items() if name not in event.values and name not in given}


def urgency(event: Event) -> int:
    """A review takes goals, penalties and cards first (0), then shots and saves (1), then the rest."""
    kind = proposed_type(event)
    if kind in GOALS | CARDS | {"penalty"}:
        return 0
    return 1 if kind in ("shot", "save") else 2


def proposal(event: Event) -> Fact | None:
    """The type proposed for a bare anchor. It is not spoken until it is accepted."""
    if event.type or event.status != "confirmed":
        return None
    return next((fact for fact in event.facts if fact.source == "spotter" and fact.name == "type"), None)


def proposed_type(event: Event) -> str | None:
    if event.status == "suggested":
        return event.type
    return fact.value if (fact := proposal(event)) else None


def awaits_review(event: Event) -> bool:
    return event.status == "suggested" or proposal(event) is not None


def accept(event: Event) -> Event:
    """The user now vouches for the event and its type, but for no detail that was only guessed."""
    kind = proposed_type(event)
    accepted = replace(event, status="confirmed", confidence=1.0)
    return accepted.with_facts(type=kind) if kind and accepted.type != kind else accepted


def retype(event: Event, kind: str) -> Event:
    """Accept it as something else."""
    if kind == proposed_type(event):
        return accept(event)
    return replace(without_guesses(event), status="confirmed", confidence=1.0).with_facts(type=kind)


def reject(event: Event) -> Event:
    """An anchor is the user's own, so it stays and loses only its proposed type."""
    if proposal(event):
        bare = without_guesses(event)
        return replace(bare, labels=(*bare.labels, DECLINED))
    return replace(event, status="rejected")


def without_guesses(event: Event) -> Event:
    return replace(
        event,
        facts=tuple(fact for fact in event.facts if fact.source != "spotter"),
        labels=tuple(label for label in event.labels if label[0] != EVIDENCE),
    )
