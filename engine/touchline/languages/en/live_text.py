"""Reads facts out of live text. It serves imports, training data and the checker."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from touchline.languages.en import patterns
from touchline.languages.en.masks import PERSON, TEAM, Masked, mask
from touchline.match.event_types import (
    ATTEMPTS,
    DEFENDING,
    GOALS,
    OFFICIALS,
    PLACEMENT_OUTCOMES,
)

_TAG = f" ({TEAM})"
_DENIED = re.compile(r"\b(?:not|no|never|without|fails? to|unable to|\w+n't)(?: \w+){0,2} $")
_DOES_NOT_SCORE = re.compile(
    r"\b(?:but|fails?|\w+n't|not|(?:tries|tried|attempt\w*|looks?|aims?) to|only)\b"
    r"|sav(?:e|ed)\b|\bdeny|block"
)

_DIRECT_FREE_KICK = re.compile(
    r"^(?!.*(?:\bhead|connect|\bmeet|after the|rebound|end of|cross\b)).*free[ -]kick"
)


@dataclass(frozen=True)
class Reading:
    details: dict[str, str]
    """The type, details, numbers and score."""
    roles: tuple[str | None, ...]
    """The role of each person in the text; None where the text does not tell."""
    own_team: int | None
    """Which of the teams in the text the event belongs to."""


def read_facts(text: str, teams: Iterable[str] = (), squad: Iterable[str] = ()) -> dict[str, str]:
    """The facts that a comment states. Roles and `team` are names as written; placeholders give none."""
    masked = mask(text, teams, squad)
    reading = read(masked)
    facts = dict(reading.details)
    for name, role in zip(masked.people, reading.roles, strict=True):
        if role and not name.startswith("["):
            facts.setdefault(role, name)
    if reading.own_team is not None and not masked.teams[reading.own_team].startswith("["):
        facts["team"] = masked.teams[reading.own_team]
    return facts


def read(masked: Masked) -> Reading:
    body, restart = split_restart(patterns.UNREAL.sub("", masked.text))
    kind = read_type(body) if body else None
    if kind is None:
        if restart is None:
            return Reading({}, (None,) * len(masked.people), None)
        kind, body, restart = restart, masked.text, None
    details = {"type": kind}
    for name, value in claims(body, kind):
        details.setdefault(name, value)
    if details.get("placement") in PLACEMENT_OUTCOMES and kind not in GOALS:
        details["outcome"] = PLACEMENT_OUTCOMES[details["placement"]]
    if restart:
        details["restart"] = restart
    if kind in ATTEMPTS and (found := patterns.DISTANCE.search(body)):
        details["distance"] = found[1]
    if kind == "added_time" and (found := patterns.ADDED.search(body)):
        details["added"] = found[1]
    if kind in GOALS and (found := patterns.SCORE.search(body)):
        details["score"] = f"{found[1]}-{found[2]}"
    if kind == "goal" and "free kick" in body and _DIRECT_FREE_KICK.search(body) and body.count(PERSON) == 1:
        details["set_piece"] = "free_kick"
        details.pop("build_up", None)
    roles = _settle_roles(masked, kind)
    return Reading(details, roles, _own_team(masked.text, body, roles))


def sentences(text: str) -> list[str]:
    return [part for part in re.split(r"(?<=[.!?]) +", text) if part]


def restart_in(sentence: str) -> str | None:
    """The restart that a sentence awards, if it names nobody and tells of nothing else."""
    if (
        PERSON in sentence
        or not patterns.AWARD.search(sentence)
        or re.search(r"\b(?:but|top|bottom)\b", sentence)
    ):
        return None
    return next((name for name, pattern in patterns.RESTARTS.items() if pattern.search(sentence)), None)


def split_restart(text: str) -> tuple[str, str | None]:
    """The text without the sentences about how play restarts, and that restart."""
    parts = [(part, restart_in(part)) for part in sentences(text)]
    restart = next((name for _, name in reversed(parts) if name), None)
    return " ".join(part for part, name in parts if not name), restart


def read_type(body: str) -> str | None:
    body = body.replace(_TAG, "")
    if PERSON not in body and patterns.NO_EVENT.search(body):
        return None
    found = [kind for kind, pattern in patterns.TYPES.items() if pattern.search(body)]
    if "goal" in found and not _announces_goal(body):
        found.remove("goal")
    if found[:1] == ["shot"] and _DIRECT_FREE_KICK.search(body):
        return "free_kick"
    return found[0] if found else None


def _announces_goal(body: str) -> bool:
    announced = re.search(
        r"(?:^|[.!] |it's a )go+al ?[!-]|\bscores\b|no chance", body
    ) or patterns.SCORE.search(body)
    *_, last = patterns.TYPES["goal"].finditer(body)
    # A save before the finish is a rebound; one after it means that the ball stayed out.
    clause_start = max(body.rfind(mark, 0, last.start()) for mark in ",.!")
    return bool(announced) or not _DOES_NOT_SCORE.search(body[clause_start + 1 :].removeprefix(" but"))


def claims(body: str, kind: str) -> Iterator[tuple[str, str]]:
    """Every detail that the text affirms of an event of this type, the more exact first."""
    body = body.replace(_TAG, "")
    for name, value, kinds, pattern in patterns.DETAILS:
        if (kinds is None or kind in kinds) and any(
            name == "power" or not _DENIED.search(body, max(0, found.start() - 40), found.start())
            for found in pattern.finditer(body)
        ):
            yield name, value


def stated_roles(text: str, kind: str) -> list[str | None]:
    """For each person in masked text, the role that the words around them give, if any."""
    pieces = text.replace(_TAG, "").split(PERSON)
    roles = []
    for index in range(1, len(pieces)):
        marked = PERSON.join(pieces[:index]) + "§" + PERSON.join(pieces[index:])
        fitting = (
            role
            for role, kinds, rule in patterns.ROLES
            if (not kinds or kind in kinds) and rule.search(marked)
        )
        roles.append(next(fitting, None))
    return roles


def _settle_roles(masked: Masked, kind: str) -> tuple[str | None, ...]:
    """The main player is the one tagged with a team, else the only one left without a role."""
    roles = stated_roles(masked.text, kind)
    tagged = [piece.startswith(_TAG) for piece in masked.text.split(PERSON)[1:]]
    for index, name in enumerate(masked.people):
        if name.startswith(("[REFEREE", "[COACH")) or (roles[index] == "official" and not tagged[index]):
            coach = name.startswith("[COACH") or (kind == "substitution" and not name.startswith("[REFEREE"))
            roles[index] = "manager" if coach else "referee"
        elif roles[index] == "official":
            roles[index] = None
    free = [index for index, role in enumerate(roles) if role is None]
    if (
        kind == "substitution"
        and len(free) == 1
        and len(missing := {"player_on", "player_off"} - set(roles)) == 1
    ):
        roles[free[0]] = missing.pop()
    elif main := [index for index in free if tagged[index]] or (free if len(free) == 1 else []):
        roles[main[0]] = "player"
    elif kind in DEFENDING and roles and roles[0] not in OFFICIALS:
        roles[0] = "player"
    return tuple(roles)


def _own_team(text: str, body: str, roles: tuple[str | None, ...]) -> int | None:
    people = [found.end() for found in re.finditer(PERSON, text)]
    for end, role in zip(people, roles, strict=True):
        if role not in (None, *OFFICIALS, "keeper", "opponent") and text.startswith(_TAG, end):
            return text.count(TEAM, 0, end)
    return 0 if TEAM in body and _TAG not in text else None
