"""Reads facts out of live text. It serves imports, training data and the checker."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from touchline.languages.en import patterns
from touchline.languages.en.masks import PERSON, TEAM, Masked, mask
from touchline.match.event_types import (
    ATTEMPTS,
    DEFENDING,
    GOALS,
    OFFENCES,
    OFFICIALS,
    PLACEMENT_OUTCOMES,
    SET_PIECES,
)

_TAG = f" ({TEAM})"
_DENIED = re.compile(r"\b(?:not|no|never|without|fails? to|unable to|\w+n't)(?: \w+){0,2} $")
_SAID_BY_DENYING = ("power", "sanction", "body_part")
_DOES_NOT_SCORE = re.compile(
    r"\b(?:but|fails?|\w+n't|not|(?:tries|tried|attempt\w*|looks?|aims?) to|only|stops?)\b"
    r"|sav(?:e|ed)\b|\bdeny|block"
)
_DIRECT_FREE_KICK = re.compile(
    r"^(?!.*(?:\bhead(?:er|s\b| the| it| home)|connect"
    r"|\bmeet|after the|rebound|end of|cross\b|whipped|pass\b)).*free[ -]kick"
)
_SAVE = re.compile(r"\bsave[sd]?\b")
_PENALTY_KICK = re.compile(r"penalty(?! spot| area| box)|spot[ -]kick")
_TOLD_AS = {
    "goal": (None, "shot", "pass", "cross", "corner", "free_kick"),
    "corner": (None, "cross", "pass"),
    "penalty": ("shot",),
}
"""What the text of an event may seem to be about, when only the file says what it was."""
_SAME_TEAM = 60


@dataclass(frozen=True)
class Reading:
    details: dict[str, str]
    """The type, details, numbers and score."""
    roles: tuple[str | None, ...]
    """The role of each person in the text; None where the text does not tell."""
    own_team: int | None
    """Which of the teams in the text the event belongs to."""
    rival_team: int | None = None
    """Which it is against, where the text names only that one."""


def read_facts(
    text: str, teams: Sequence[str] = (), squad: Iterable[str] = (), stated: str = ""
) -> dict[str, str]:
    """The facts that a comment asserts. Roles and `team` are names as written; placeholders give none.

    `stated` is the type that the file gives the comment, if any.
    """
    masked = mask(text, teams, squad)
    reading = read(masked)
    if stated in _TOLD_AS and reading.details.get("type") in _TOLD_AS[stated] and masked.people:
        reading = read(masked, stated)
    if stated == "penalty" and reading.details.get("restart") == "penalty":
        reading = _as_penalty(reading)
    if stated == "kickoff" and patterns.KICKS_OFF.search(masked.text):
        reading = Reading({"type": "kickoff"}, reading.roles, 0)
    facts = dict(reading.details)
    for name, role in zip(masked.people, reading.roles, strict=True):
        if role and not name.startswith("["):
            facts.setdefault(role, name)
    if reading.own_team is not None:
        team = masked.teams[reading.own_team]
    else:
        team = "" if reading.rival_team is None else _other_team(masked.teams[reading.rival_team], teams)
    return facts | ({"team": team} if team and not team.startswith("[") else {})


def _other_team(name: str, teams: Sequence[str]) -> str:
    unlike = [team for team in teams if fuzz.token_set_ratio(name, team) < _SAME_TEAM or name in teams]
    unlike = [team for team in unlike if team != name]
    return unlike[0] if len(unlike) == 1 and len(teams) == 2 else ""


def _as_penalty(offence: Reading) -> Reading:
    """An offence that gives a penalty, told from the side that gets it."""
    kept = {name: value for name, value in offence.details.items() if name in ("reason", "challenge")}
    turned: dict[str | None, str] = {"player": "opponent", "opponent": "fouled"}
    return Reading(
        {"type": "penalty", "reason": "foul", **kept},
        tuple(turned.get(role, role) for role in offence.roles),
        offence.rival_team,
        offence.own_team,
    )


def read(masked: Masked, stated: str | None = None) -> Reading:
    nothing = Reading({}, (None,) * len(masked.people), None)
    text = re.sub(r"\bmin\. ", "min ", masked.text)
    if patterns.BACKGROUND.search(text) and not re.match(r"go+al\b", text):
        return nothing
    told = [part for part in sentences(text) if not patterns.WAVED_AWAY.search(part)]
    awarded, body, restart = _split(patterns.UNREAL.sub("", " ".join(told)))
    kind = stated or (read_type(body) if body else None)
    if len(told) < len(sentences(text)) and kind in ("foul", "penalty", "offside", "free_kick"):
        return nothing
    if awarded and patterns.CONCEDES.search(text) and awarded == "free_kick" and not body:
        kind, body = "foul", text
    elif awarded and kind in (None, "cross", "pass", "clearance", "interception"):
        kind = awarded
    elif awarded and kind in OFFENCES:
        restart = awarded
    elif kind is None and restart:
        # Nothing is understood of the play, so only the restart is told.
        award = " ".join(part for part in sentences(text) if restart_in(part))
        taker = _restart_team(text)
        return Reading(_details(award, restart, text), nothing.roles, taker, _conceder(text))
    if kind is None:
        return nothing
    if kind in ("corner", "penalty") and patterns.GIVES_AWAY.search(body):
        return _given_away(masked, text, body, kind)
    details = _details(body, kind, text)
    roles = _settle_roles(masked, kind)
    own, rival = _teams(text, body, kind, roles)
    if kind == "corner":  # Who won it is not its taker, and was not fouled.
        roles = tuple(None if role == "fouled" else role for role in roles)
    taker = _restart_team(text) if restart else None
    if restart and _restart_fits(kind, restart, masked.teams, own, taker):
        details["restart"] = restart
        if kind in OFFENCES and rival is None:
            rival = taker
    if "free_kick" in (kind, details.get("restart")) and (lies := position(text)):
        details["position"] = lies
    return Reading(details, roles, own, rival)


def _given_away(masked: Masked, text: str, body: str, kind: str) -> Reading:
    """A corner or penalty that a player concedes belongs to the other team."""
    roles = tuple("opponent" if index == 0 else None for index in range(len(masked.people)))
    rival = _teams(text, body, "foul", roles)[1]
    own = 0 if re.match(r"(?:corner|penalty),? +#", text) else _restart_team(text)
    details = _details(body, kind, text) if kind == "penalty" else {"type": kind}
    return Reading(details, roles if kind == "penalty" else (None,) * len(roles), own, rival)


def _details(body: str, kind: str, text: str) -> dict[str, str]:
    details = {"type": kind}
    if kind in SET_PIECES and patterns.PENDING.search(sentences(body or text)[-1].replace(_TAG, "")):
        return details
    for name, value in claims(body, kind):
        details.setdefault(name, value)
    details.pop("seen", None)
    if kind == "foul":  # "Could have been booked" is no card, which is itself a fact.
        details |= [claim for claim in claims(text, kind) if claim[0] == "sanction"][:1]
    if details.get("placement") in PLACEMENT_OUTCOMES and kind not in GOALS:
        details["outcome"] = PLACEMENT_OUTCOMES[details["placement"]]
    if kind in ATTEMPTS and (found := patterns.DISTANCE.search(body)):
        details["distance"] = found[1]
    if kind == "added_time" and (found := patterns.ADDED.search(body)):
        details["added"] = found[1]
    if kind in GOALS and (found := patterns.SCORE.search(body)):
        details["score"] = f"{found[1]}-{found[2]}"
    if kind == "goal" and _DIRECT_FREE_KICK.search(body) and _alone(body, kind):
        details["set_piece"] = "free_kick"
        details.pop("build_up", None)
    if details.get("set_piece") == "penalty" and "build_up" in details and not _PENALTY_KICK.search(body):
        details["zone"] = "penalty_spot"  # A strike from the spot, in open play.
        del details["set_piece"]
    if kind == "free_kick" and not patterns.TYPES["shot"].search(body):
        details = {name: value for name, value in details.items() if value not in ("saved", "off_target")}
    if kind == "goal" and details.get("outcome") != "disallowed":
        details.pop("reason", None)
    return details


def _alone(body: str, kind: str) -> bool:
    return sum(role != "keeper" for role in stated_roles(body, kind)) <= 1


def sentences(text: str) -> list[str]:
    return [part for part in re.split(r"(?<=[.!?]) +", text) if part]


def restart_in(sentence: str) -> str | None:
    """The restart that a sentence awards, if it names nobody and tells of nothing else."""
    if PERSON in sentence or re.search(
        r"\b(?:but(?! they probably| it's in no)|top|bottom|saved)\b", sentence
    ):
        return None
    if not (patterns.AWARD.search(sentence) or patterns.CONCEDES.search(sentence)):
        return None
    return next((name for name, pattern in patterns.RESTARTS.items() if pattern.search(sentence)), None)


def position(text: str) -> str | None:
    """Where a free kick that has just been given lies."""
    given = text[max(0, text.rfind("free kick")) :] if "free kick" in text else ""
    return next((name for name, pattern in patterns.POSITIONS.items() if pattern.search(given)), None)


def _split(text: str) -> tuple[str | None, str, str | None]:
    """A restart awarded before the play, the play, and the restart after it.

    What follows that restart without naming anyone only talks it up.
    """
    awarded, body, restart = None, list[str](), None
    for part in sentences(text):
        if name := restart_in(part):
            played = any(PERSON in said or TEAM in said or read_type(said) for said in body)
            awarded, restart = (awarded, name) if played else (name, None)
        elif not (awarded or restart) or (PERSON in part and not restart):
            body.append(part)
    if restart or awarded:
        body = [
            part for part in body if not re.match(r"the ball (?:is|goes|has) (?:out|off|behind|cro)", part)
        ]
    return awarded, " ".join(body), restart


def _restart_team(text: str) -> int | None:
    """Which team in the text the last award goes to."""
    found, start = None, 0
    for part in sentences(text):
        if restart_in(part) and TEAM in part and not patterns.CONCEDES.search(part):
            found = start
        start += part.count(TEAM)
    return found


def _conceder(text: str) -> int | None:
    found = patterns.CONCEDES.search(text) or patterns.DEFENDS.search(text)
    return text.count(TEAM, 0, text.index(TEAM, found.start())) if found else None


def _restart_fits(kind: str, restart: str, teams: Sequence[str], own: int | None, taker: int | None) -> bool:
    """Our lines give a restart to the side that the laws would. Text that says otherwise is not retold."""
    if own is None or taker is None or restart == "throw_in" or teams[own].startswith("["):
        return True
    keeps = (restart == "corner") != (kind in DEFENDING) and restart in ("corner", "goal_kick")
    return (fuzz.token_set_ratio(teams[own], teams[taker]) == 100) == keeps


def read_type(body: str) -> str | None:
    body = body.replace(_TAG, "")
    if PERSON not in body and patterns.NO_EVENT.search(body):
        return None
    found = [kind for kind, pattern in patterns.TYPES.items() if pattern.search(body)]
    if "goal" in found and not _announces_goal(body):
        found.remove("goal")
    if "possession" in found and PERSON in body:
        found.remove("possession")
    if (
        found[:1] == ["shot"]
        and {"cross", "pass"} & set(found)
        and not patterns.TYPES["shot"].search(_SAVE.sub("", body))
    ):
        found.remove("shot")  # The goalkeeper "saves" a cross or a through ball that nobody struck.
    if found[:1] == ["shot"] and "corner" in found and _is_the_corner_itself(body):
        return "corner"
    if found[:1] == ["shot"] and _DIRECT_FREE_KICK.search(body):
        return "free_kick"
    return found[0] if found else None


def _is_the_corner_itself(body: str) -> bool:
    """A goalkeeper's "save" from a corner that nobody met is no shot."""
    return bool(re.match(r"@ (?:sends|takes|swings)[^.]* corner", body)) and body.count(PERSON) == 1


def _announces_goal(body: str) -> bool:
    announced = re.search(
        r"(?:^|[.!] |it's a )go+al ?[!–-]|\bscores\b|no chance|disallowed", body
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
            name in _SAID_BY_DENYING or not _DENIED.search(body, max(0, found.start() - 40), found.start())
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
    if kind == "shot" and sum(tagged) == 1 and roles[tagged.index(True)] == "assist":
        roles[tagged.index(True)] = None  # Live text gives the team of the one whose event it is.
    free = [index for index, role in enumerate(roles) if role is None and "player" not in roles]
    if (
        kind == "substitution"
        and len(free) == 1
        and len(missing := {"player_on", "player_off"} - set(roles)) == 1
    ):
        roles[free[0]] = missing.pop()
    elif main := [index for index in free if tagged[index]] or (free if len(free) == 1 else []):
        roles[main[0]] = "player"
    elif (
        roles.count("assist") == 1 == len(set(masked.people) - _keepers(masked, roles))
        and " he " in masked.text
    ):
        roles[roles.index("assist")] = "player"  # "A well-taken pass by Okafor. He shoots."
    elif kind in DEFENDING and roles and roles[0] not in OFFICIALS:
        roles[0] = "player"
    return tuple(roles)


def _keepers(masked: Masked, roles: Sequence[str | None]) -> set[str]:
    return {name for name, role in zip(masked.people, roles, strict=True) if role == "keeper"}


def _teams(text: str, body: str, kind: str, roles: tuple[str | None, ...]) -> tuple[int | None, int | None]:
    """Which team in the text the event belongs to, and which it is against."""
    people = [found.end() for found in re.finditer(PERSON, text)]
    rival = None
    for end, role in zip(people, roles, strict=True):
        if text.startswith(_TAG, end) and role not in (None, *OFFICIALS):
            if role not in ("keeper", "opponent"):
                return text.count(TEAM, 0, end), None
            rival = text.count(TEAM, 0, end)
    untagged = [found.start() for found in re.finditer(rf"(?<!\(){TEAM}", text)]
    if not untagged or (kind not in patterns.RESTARTS and TEAM not in body.replace(_TAG, "")):
        return None, rival
    first = text.count(TEAM, 0, untagged[0])
    if kind in patterns.RESTARTS and (against := _conceder(text)) is not None:
        return None, against
    # A team that is only the object of a sentence, as in "a foul on a Northfield player", is not its doer.
    doer = kind in patterns.RESTARTS or not re.search(
        r"\b(?:on|past|down|fouls) (?:an? |the )?$", text[: untagged[0]]
    )
    return (first, rival) if doer else (None, first)
