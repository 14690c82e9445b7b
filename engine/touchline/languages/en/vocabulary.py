"""Which words a set of facts allows. Every word is neutral, licensed by a fact, or banned."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from touchline.languages import language_file

SLOT = re.compile(r"\[[A-Z_]+\]")
WORD = re.compile(r"\[[A-Z_]+\]|[^\W_]+(?:-[^\W_]+)*(?:'(?!s\b)\w+)?")
_ALWAYS = "always"


@cache
def _words_by_licence() -> dict[str, frozenset[str]]:
    words: dict[str, set[str]] = defaultdict(set)
    for licences, listed in language_file("vocabulary")["licensed"].items():
        for licence in licences.split():
            words[licence].update(listed.split())
    return {licence: frozenset(found) for licence, found in words.items()}


@cache
def licensed_words() -> frozenset[str]:
    """Every word that some fact allows."""
    return frozenset().union(*_words_by_licence().values())


@cache
def known_words() -> frozenset[str]:
    """Ordinary words, which are not names even when they open a sentence."""
    return licensed_words() | frozenset(language_file("vocabulary")["banned"]["openers"].split())


@cache
def entailed(token: str) -> frozenset[str]:
    """A fact token with all that follows from it: `placement=top_left` gives `placement=left`."""
    return frozenset([token]).union(
        *map(entailed, language_file("vocabulary")["entails"].get(token, "").split())
    )


def supported(tokens: Iterable[str]) -> frozenset[str]:
    return frozenset([_ALWAYS]).union(*map(entailed, tokens))


def allowed_words(tokens: Iterable[str]) -> frozenset[str]:
    """The words and slots that a line may use, given its fact tokens and slots."""
    licences, table = supported(tokens), _words_by_licence()
    return frozenset(filter(SLOT.fullmatch, licences)).union(*(table.get(name, ()) for name in licences))


def words_of(wording: str) -> list[str]:
    return WORD.findall(wording.replace("'s", ""))
