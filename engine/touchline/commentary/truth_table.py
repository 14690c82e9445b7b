"""Checks Spanish and German wordings against the language's own table of the words that make each claim."""

import re
from functools import cache

from touchline.languages import language_file
from touchline.languages.brief import Brief
from touchline.languages.en.vocabulary import supported
from touchline.languages.slots import slots_in


@cache
def _table(language: str) -> list[tuple[frozenset[str], re.Pattern[str]]]:
    return [
        (frozenset(key.split()), re.compile(words)) for key, words in language_file("truth", language).items()
    ]


def _made(wording: str, brief: Brief) -> list[frozenset[str]]:
    """For each claim in the wording, the facts of which any one would make it true."""
    return [facts for facts, words in _table(brief.language) if words.search(wording)]


def table_faults(wording: str, brief: Brief) -> list[str]:
    found = [f"slot {slot}" for slot in slots_in(wording) if slot not in brief.slots]
    if "relation" in brief.details:
        return found
    made = _made(wording, brief)
    found += [f"claim {' or '.join(sorted(facts))}" for facts in made if not facts & brief.licences]
    return found + (
        [] if any(f"type={brief.kind}" in facts for facts in made) else ["does not name the event"]
    )


def table_claims(wording: str, brief: Brief) -> frozenset[str]:
    """The brief's facts that the wording states, with all that follows from them."""
    said = frozenset().union(*_made(wording, brief)) & brief.licences
    return supported(said)
