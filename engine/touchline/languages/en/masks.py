"""Takes the names out of live text, so that one set of patterns reads named and anonymised lines alike."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from touchline.languages.en.vocabulary import known_words

PERSON, TEAM = "@", "#"
LONGEST_TEXT = 2000
"""Characters read of one comment; real ones stay under 600."""

_PARTICLES = "van|von|de|der|den|del|della|di|da|dos|das|du|le|la|el|al|bin|ben|ter|ten"
_WORD = r"[^\W\d_]+(?:['-](?!s\b)[^\W\d_]+)*"
_CAPITAL = rf"(?![a-zß-ÿ])(?:[^\W\d_]\.(?= [^\W\d_a-z])|{_WORD})"
_NAME = rf"(?<![\w'-]){_CAPITAL}(?: (?:(?:{_PARTICLES}) )*{_CAPITAL})*"
_BRACKETED_TEAM = re.compile(r"(?<=\w) \(((?:\d\.? )?[^\W\d_a-z][^()]{1,40})\)")
_TEAM_BEFORE = re.compile(r"(?i:kick|corner|throw-in|penalty|awarded|given|substitution) (?:to|for) $")
_TEAM_AFTER = re.compile(
    r" (?:have|are|win|earn|force|get|keep|enjoy|control|manage|seem|concede|give away"
    r"|continue|decide|take|work|restart|try|play|move|hold|slow|produce|string|exchange|show|showcase"
    r"|can continue|players|will (?:have|take an?))\b"
)


@dataclass(frozen=True)
class Masked:
    text: str
    """Lower case, with PERSON and TEAM in place of names."""
    people: tuple[str, ...]
    """The name behind each PERSON, in order. A placeholder stands for itself."""
    teams: tuple[str, ...]


def mask(text: str, teams: Sequence[str] = (), squad: Iterable[str] = ()) -> Masked:
    text = " ".join(re.sub("[@#§]", " ", text[:LONGEST_TEXT]).replace("’", "'").split())
    team_names = _any_of(name for name in (*teams, *_BRACKETED_TEAM.findall(text)) if name in text)
    squad_names = _any_of(name for name in squad if name in text)
    people, found_teams = [], []

    def replace(found: re.Match[str]) -> str:
        if found["team"]:
            found_teams.append(found["team"])
            return TEAM
        lead, name = "", found[0]
        if found["guess"]:
            lead, name = _split_opener(name, text, found.start())
        if name and found["guess"] and _is_shouted(name, text[found.end() :]):
            return lead + name
        if name and found["guess"] and _speaks_of_team(name, teams, text, found.start(), found.end()):
            found_teams.append(name)
            return lead + TEAM
        if name:
            people.append(name)
        return lead + (PERSON if name else "")

    names = (
        rf"(?P<team>\[TEAM\w*\]|{team_names})|\[(?:PLAYER|REFEREE|COACH)\w*\]|{squad_names}"
        rf"|(?P<guess>(?!{_WORD} (?:{team_names})){_NAME})"
    )
    return Masked(re.sub(names, replace, text).lower(), tuple(people), tuple(found_teams))


def _any_of(names: Iterable[str]) -> str:
    longest_first = sorted(set(filter(None, names)), key=lambda name: (-len(name), name))
    return "|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in longest_first) or "(?!)"


def _is_shouted(name: str, after: str) -> bool:
    """`OWN GOAL!` and `Off Target!` are nobody."""
    known = all(word in known_words() for word in name.lower().split())
    return known and not after.startswith(" (") and (name.isupper() or (after[:1] == "!" and " " not in name))


def _speaks_of_team(name: str, teams: Sequence[str], text: str, start: int, end: int) -> bool:
    """Teams take plural verbs, restarts are given to them, and their names are often cut short."""
    before, after = text[max(0, start - 40) : start], text[end : end + 40]
    shortened = any(set(name.split()) <= set(team.split()) for team in teams) and len(name) > 3
    told = shortened or _TEAM_BEFORE.search(before) or _TEAM_AFTER.match(after)
    return bool(told) and not after.startswith(" (")


def _split_opener(run: str, text: str, start: int) -> tuple[str, str]:
    """A capital that only opens a sentence is not part of a name."""
    first, space, rest = run.partition(" ")
    after = text[start + len(run) :]
    if not first[0].isupper():
        return run, ""
    opens = re.search(r"(?:^|[.!?:\"„“-] ?)$", text[max(0, start - 2) : start]) is not None
    if not rest and after.startswith(" ("):
        return "", run
    ordinary = first.lower().removesuffix("'s") in known_words() or (
        not rest and not re.match(r"[ ']", after)
    )
    return (first + space, rest) if opens and ordinary else ("", run)
