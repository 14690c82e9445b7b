"""Fills the placeholders of anonymous commentary with the names that are known, and plain words elsewhere."""

import re
from collections.abc import Iterator

from touchline.languages.en.live_text import restart_in, sentences
from touchline.match.event_types import OFFICIALS, ROLES
from touchline.match.facts import Fact, other
from touchline.match.match import Match
from touchline.match.state import Moment
from touchline.players.subject import PLAYER, placeholder_roles, subject

_TEAM = re.compile(r"\[TEAM\w*\]")
_PERSON = re.compile(
    r"(?P<title>\b(?i:(?:the |their |his |a )?(?:referee|manager|coach|goalkeeper|keeper|substitute),? ))?"
    r"\[(?P<kind>PLAYER|REFEREE|COACH)\w*\](?P<tag> ?\(\[TEAM\w*\]\))?"
)
_VOWEL = re.compile(r"(?!Eu|Un?i)[AEIOUÅÖ]|[FHLMNRS][A-Z]")
_UNNAMED = {
    "assist": "a teammate", "receiver": "a teammate", "keeper": "the goalkeeper", "opponent": "an opponent",
    "player_on": "a fresh player", "referee": "the referee", "manager": "the manager",
}  # fmt: skip
_OWN_RESTART = frozenset({"shot", "cross", "pass", "corner", "free_kick", "dribble"})


def filled(moment: Moment, match: Match) -> str:
    """The event's text with no placeholder left; empty if that cannot be done."""
    text = moment.event.text
    if "[" not in text:
        return text
    roles = [*placeholder_roles(text), *[None] * text.count("[")]
    if (main := subject(text)) is not None:
        roles[main] = "player"
    # "A teammate" means nothing until the event's own player has been spoken of.
    for index, role in enumerate(roles[:main]):
        if role in ("assist", "receiver") and role not in moment.facts:
            roles[index] = None
    unused = iter(roles)
    named = _PERSON.sub(lambda found: _person(found, unused, moment, match), text)
    kept = [_with_team(part, moment, match) for part in sentences(named)]
    # A later sentence can go, but the first tells the event.
    return " ".join(part for part in kept if "[" not in part) if "[" not in kept[0] else ""


def contradicts(fact: Fact, text: str) -> bool:
    """Whether the user's fact makes imported text unfit. Naming someone only fills a placeholder."""
    anonymous = PLAYER.search(text) or _TEAM.search(text)
    return not (anonymous and fact.name in ("team", *ROLES, *OFFICIALS))


def _person(found: re.Match[str], roles: Iterator[str | None], moment: Moment, match: Match) -> str:
    role = (
        next(roles) if found["kind"] == "PLAYER" else "referee" if found["kind"] == "REFEREE" else "manager"
    )
    side = moment.side and (other(moment.side) if role in ("keeper", "opponent") else moment.side)
    team = match.team(side) if role in ROLES else None
    title = found["title"] or ""
    if name := moment.facts.get(role or ""):
        return f"{title}{name} ({team})" if found["tag"] and team else title + name
    if title:
        words = title.strip(", ") if " " in title.strip() else f"the {title.strip(', ').lower()}"
    elif role in _UNNAMED:
        words = _UNNAMED[role]
    else:
        words = f"{'an' if _VOWEL.match(team) else 'a'} {team} player" if team else "a player"
    opens = re.search(r"(?:^|[.!?] +)$", found.string[: found.start()])
    return words[0].upper() + words[1:] if opens else words


def _with_team(sentence: str, moment: Moment, match: Match) -> str:
    """A team is named only where the text can mean no other."""
    team, text = match.team(moment.side), moment.event.text
    alone = len(_TEAM.findall(text)) == 1 and not PLAYER.search(text)
    wins_corner = moment.type in _OWN_RESTART and restart_in(_TEAM.sub("#", sentence).lower()) == "corner"
    if team and len(_TEAM.findall(sentence)) == 1 and (alone or wins_corner):
        return _TEAM.sub(lambda _: team, sentence)
    return sentence
