"""Facts from a row's live text, beneath whatever the file states outright."""

from collections.abc import Sequence

from touchline.formats.log import TOLD_TEAM, Row
from touchline.formats.log_words import known_type
from touchline.match.event_types import CARDS, GOALS, ROLES
from touchline.match.names import name_words

LONGEST_READ = 2000
"""Longer text is an article, not a comment on one event; it is kept but not read."""
_KINDS = (GOALS, CARDS)


def add_facts(row: Row, teams: Sequence[str], squad: Sequence[str] = ()) -> None:
    from touchline.languages.en.live_text import read_facts

    stated = row.type or known_type(row.code).get("type") or row.code
    read = read_facts(row.text, teams, squad, stated) if len(row.text) <= LONGEST_READ else {}
    told = read.pop("type", "")
    if not stated:
        row.narrated = bool(told)
        row.implied = True
        if told:
            row.values["type"] = told
    elif told != stated and not any({told, stated} <= kind for kind in _KINDS):
        return  # Its details and roles describe another kind of event.
    elif stated == "own_goal" != told:
        return
    if "team" in read:
        row.values.setdefault(TOLD_TEAM, read.pop("team"))
    named = [set(name_words(row.values[role])) for role in ROLES if role in row.values]
    for name, value in read.items():
        # The file has already given this person a role, perhaps under another spelling.
        if name not in ROLES or not any(words & set(name_words(value)) for words in named):
            row.values.setdefault(name, value)
