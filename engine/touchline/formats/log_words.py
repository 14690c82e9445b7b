"""The everyday words for event types, fact names and their values, in every language that has a list."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from touchline.formats.log import NOTE
from touchline.languages import language_file
from touchline.match.event_types import DETAILS, EVENT_TYPES, FACT_NAMES
from touchline.match.names import name_words, squash

LANGUAGES = ("en", "es", "de", "fr", "pt", "it")
SCORED = "scored"
"""An outcome that importing turns into a goal."""
CARD = "card"
"""A type that importing turns into the card of a colour, where the row has one."""


def index(synonyms: dict[str, str]) -> dict[str, str]:
    """From {meaning: "word, other word"} to {squashed word: meaning}."""
    return {squash(word): key for key, words in synonyms.items() for word in words.split(",") if word}


def facts_of(meaning: str) -> dict[str, str]:
    """`"shot outcome=saved"` as facts."""
    pairs = (part.rpartition("=") for part in meaning.split())
    return {name or "type": value for name, _, value in pairs}


_NEIGHBOURS = {"outcome": "placement", "placement": "outcome", "set_piece": "build_up"}
_BLANKS = frozenset(
    {"", "-", "–", "—", "?", "n/a", "none", "null", "nan", "<na>", "#n/a", "not applicable", "unknown"}
)
_PLACE = r"-?\d{1,3}(\.\d+)?,-?\d{1,3}(\.\d+)?"
_HALF = re.compile(
    r"(?<![^\W_])(?:(?:half|period|h|p)[ _.-]?([12])|([12])[ _.-]?(?:half|hz|ht|h|pa)"
    r"|(1st|2nd|first|second)[ _.-]?(?:half)?)(?![^\W_])",
    re.IGNORECASE,
)


def _entries(part: str) -> Iterator[tuple[str, str]]:
    """(meaning, words) from a part of each language's list, such as `types` or `values.outcome`."""
    for language in LANGUAGES:
        table = language_file("log_words", language)
        for key in part.split("."):
            table = table.get(key, {})
        yield from ((meaning, word) for meaning, words in table.items() for word in words.split(","))


@cache
def meanings(part: str) -> dict[str, str]:
    return {squash(word): meaning for meaning, word in reversed(list(_entries(part)))}


def _any_order(text: str) -> str:
    return " ".join(sorted(name_words(text)))


@cache
def _types() -> dict[str, str]:
    words = [*((kind, kind) for kind in EVENT_TYPES), *_entries("types")][::-1]
    return {spell(word): meaning for spell in (_any_order, squash) for meaning, word in words}


@cache
def _headings() -> dict[str, list[str]]:
    roles = defaultdict(list)
    for role, word in (*((name, name) for name in FACT_NAMES), *_entries("headings")):
        roles[squash(word)].append(role)
    return {**roles, "": []}


@cache
def _values(name: str) -> dict[str, str]:
    return meanings(f"values.{name}") | {squash(value): value for value in DETAILS[name]}


def is_blank(text: str) -> bool:
    return text.lower() in _BLANKS


def known_type(text: str) -> dict[str, str]:
    """The facts that a word for an event gives; none if it is not one of ours."""
    return facts_of(_type_meaning(text))


@lru_cache(maxsize=4096)
def _type_meaning(text: str) -> str:
    word, types = squash(text), _types()
    singular = word.removesuffix("es" if word.endswith("sses") else "s")
    return types.get(word) or types.get(singular) or types.get(_any_order(text), "")


def heading_roles(heading: str) -> list[str]:
    """What a column or a label group may hold. `Time` is a team in Brazil."""
    return ["number"] if heading == "#" else _headings().get(squash(heading), [])


def fact_name(heading: str) -> str | None:
    roles = ("player" if role == "scorer" else role for role in heading_roles(heading)[:1])
    return next((role for role in roles if role in (*FACT_NAMES, "xg")), None)


def is_private(group: str) -> bool:
    """Whether a label is the user's own note, which no export shows."""
    return group == NOTE or "private" in heading_roles(group) or "notes" in name_words(group)


def known_detail(name: str, text: str) -> tuple[str, str] | None:
    """The fact for a typed detail. People put `wide` under outcome and `saved` under placement."""
    for candidate in filter(None, (name, _NEIGHBOURS.get(name))):
        if value := _values(candidate).get(squash(text)):
            return candidate, value
    return None


def data_value(name: str, text: str) -> str:
    """One of the facts that are kept and never spoken, in its stored form. Empty if the text is none."""
    if name == "xg":
        found = re.fullmatch(r"0?[.,]\d+|[01](?:[.,]0*)?|\d(?:\.\d+)?e-\d+", text)
        return f"{float(text.replace(',', '.')):.4f}".rstrip("0").rstrip(".") if found else ""
    shape = {"clip": r"-?\d{1,9},-?\d{1,9}", "location": _PLACE, "end_location": _PLACE}.get(name, ".*")
    return text if re.fullmatch(shape, text) else ""


def half_in(name: str) -> tuple[int | None, str]:
    """The half that a file or sheet name speaks of, and the rest of the name."""
    found = _HALF.search(name)
    if not found:
        return None, name
    half = 1 if (found[1] or found[2] or found[3]).lower() in ("1", "1st", "first") else 2
    return half, name[: found.start()] + name[found.end() :]
