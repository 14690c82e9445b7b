"""Finds moments like a given one, or like typed words, across the whole library."""

import heapq
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import faiss
import numpy as np

from touchline.errors import InputError
from touchline.languages.en.live_text import claims, read_facts
from touchline.languages.en.vocabulary import entailed, known_words
from touchline.library import Library
from touchline.links.traits import likeness
from touchline.match.clock import format_time
from touchline.match.event_types import DETAILS, ROLES
from touchline.match.names import name_words
from touchline.runtime.weights import Weights

_WORTH = {"type": 3.0, "name": 1.0}
_DETAIL_WORTH = 0.7
_PICTURE_SHARE = 0.3
_PICTURE_SHORTLIST = 256
_EVERYDAY_WORDS = {
    "goal": "type=goal", "save": "outcome=saved", "header": "body_part=head", "headed": "body_part=head",
    "penalty": "set_piece=penalty", "penalties": "set_piece=penalty",
}  # fmt: skip
"""Search words that a sentence of live text would not use alone."""


@dataclass(frozen=True)
class Similar:
    match_id: int
    event_id: int
    title: str
    clock: str
    text: str
    score: float
    """From 0 to 1: the share of the query that it meets."""


def similar_moments(
    library: Library,
    weights: Weights,
    *,
    event: tuple[int, int] | None = None,
    words: str | None = None,
    most: int = 10,
) -> list[Similar]:
    """Best first. An event is matched by its facts, pictures or both; words by the facts they name."""
    looks: dict[int, float] = {}
    if event:
        line = library.lines(event[0]).get(event[1])
        if line is None:
            raise InputError(
                f"event {event[1]} of match {event[0]} has no commentary; analyse the match first"
            )
        wanted = _tokens(line.description.facts)
        if line.picture and line.picture[0] == weights.encoder:
            looks = _look_alikes(library, *line.picture)
    else:
        wanted = _typed_tokens(words or "")
    total = sum(map(_worth, wanted))
    share = (
        0.0 if not looks else _PICTURE_SHARE if any(token.startswith("type=") for token in wanted) else 0.8
    )

    scored = []
    for match_id, event_id, facts in library.described():
        met = sum(map(_worth, wanted & _tokens(facts))) / total if total else 0.0
        score = (1 - share) * met + share * looks.get(event_id, 0.0)
        if score > 0 and (match_id, event_id) != event:
            scored.append((score, match_id, event_id))
    return listed(library, scored, most)


def listed(library: Library, scored: Iterable[tuple[float, int, int]], most: int) -> list[Similar]:
    """The best of some scores, each with its match's and event's id."""
    best = heapq.nlargest(most, scored)
    reports = {match_id: library.report(match_id) for match_id in {match_id for _, match_id, _ in best}}
    found = []
    for score, match_id, event_id in best:
        match, entry = reports[match_id].match, reports[match_id].by_id[event_id]
        clock = (
            match.periods.display(entry.moment.clock)
            if entry.moment.clock
            else format_time(entry.moment.position)
        )
        found.append(
            Similar(match_id, event_id, match.title, clock, entry.description or "", round(score, 3))
        )
    return found


def _worth(token: str) -> float:
    return _WORTH.get(token.partition("=")[0], _DETAIL_WORTH)


def _tokens(facts: Iterable[Iterable[str]]) -> set[str]:
    tokens: set[str] = set()
    for name, value in facts:
        tokens.update(_fact_tokens(name, value))
    return tokens


@lru_cache(maxsize=1 << 16)
def _fact_tokens(name: str, value: str) -> tuple[str, ...]:
    if name in (*ROLES, "team", "note", "label"):
        return tuple(f"name={word}" for word in name_words(value))
    if name == "type" or name in DETAILS:
        return tuple(token for token in entailed(f"{name}={value}") if not token.startswith("group="))
    return ()


def _typed_tokens(words: str) -> set[str]:
    typed = name_words(words)
    singular = re.sub(
        r"\b(goal|header|corner|kick|card|foul|offside|booking|substitution|throw-in)s\b",
        r"\1",
        words.lower(),
    )
    everyday = {_EVERYDAY_WORDS[word] for word in name_words(singular) if word in _EVERYDAY_WORDS}
    kind = (
        "goal"
        if "type=goal" in everyday and not {"own", "kick"} & set(typed)
        else read_facts(singular).get("type")
    )
    stated = _tokens([("type", kind), *claims(singular, kind)]) if kind else set()
    names = {
        f"name={word}" for word in typed if not kind or not {word, word.removesuffix("s")} & known_words()
    }
    return stated | names | (everyday - {"type=goal"})


def _look_alikes(library: Library, encoder: str, picture: bytes) -> dict[int, float]:
    query = np.frombuffer(picture, np.float16).astype(np.float32)[None]
    nearest: list[tuple[float, int]] = []
    for page in library.pictures(encoder):
        vectors = np.frombuffer(b"".join(vector for _, vector in page), np.float16).reshape(len(page), -1)
        cosines, rows = faiss.knn(
            query, vectors.astype(np.float32), min(_PICTURE_SHORTLIST, len(page)), faiss.METRIC_INNER_PRODUCT
        )
        nearest += [(float(cosine), page[row][0]) for cosine, row in zip(cosines[0], rows[0], strict=True)]
    return {event_id: likeness(cosine) for cosine, event_id in heapq.nlargest(_PICTURE_SHORTLIST, nearest)}
