"""Matches misheard or misread words to the names of a squad."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from rapidfuzz import fuzz, process

from touchline.match.names import name_words

_ALIKE = str.maketrans("eiougdpmr", "aaaaktbnl")
_SOUNDS = [
    (re.compile(spelt), said)
    for spelt, said in (
        (r"(?<=[ie])c$|tsch|t?ch|sch|sh|cz|sz|x", "s"), (r"ph", "f"), (r"qu|ck|q", "k"),
        (r"c(?=[eiy])|z", "s"), (r"c", "k"), (r"gu(?=[ei])", "g"), (r"[vw]", "b"),
        (r"ll(?=[aeiou])|[jy]|ee|ie", "i"), (r"ou|oo", "u"), (r"h", ""), (r"(.)\1+", r"\1"),
    )
]  # fmt: skip
_PARTICLES = frozenset(
    {"van", "von", "der", "den", "del", "della", "dos", "das", "ter", "ten", "ben", "junior"}
)
_GIVEN_NAME, _MIDDLE_NAME = 0.9, 0.95
"""How well a part of a name stands for the player, beside the surname's 1."""


@lru_cache(maxsize=1 << 14)
def sound(word: str) -> str:
    """A rough spelling by ear, across the languages of football: Cavani and Kabani are one."""
    for spelt, said in _SOUNDS:
        word = spelt.sub(said, word)
    return word


@lru_cache(maxsize=1 << 14)
def _outline(word: str) -> str:
    """What is left of a name after translation: one vowel, and consonants that sound alike as one."""
    return re.sub(r"(.)\1+", r"\1", sound(word).translate(_ALIKE))


def _forms(name: str) -> dict[str, float]:
    words = name_words(name)
    forms = {
        word: _MIDDLE_NAME if index else _GIVEN_NAME
        for index, word in enumerate(words)
        if len(word) > 2 and word not in _PARTICLES
    }
    forms |= {first + second: 1.0 for first, second in pairwise(words)}
    return forms | {"".join(words[start:]): 1.0 for start in range(max(1, len(words)))}


def likeness(heard: Sequence[str], names: Sequence[str], by_ear: bool = False) -> np.ndarray:
    """From 0 to 1, for each of `heard` (squashed) and each name. `by_ear` forgives more."""
    scores = np.zeros((len(heard), len(names)), np.float32)
    if not heard or not names:
        return scores
    by_name = [_forms(name) for name in names]
    forms = [form for own in by_name for form in own]
    spelt = process.cdist(heard, forms, scorer=fuzz.ratio)
    said = process.cdist([sound(word) for word in heard], [sound(form) for form in forms], scorer=fuzz.ratio)
    worth = np.array([weight for own in by_name for weight in own.values()], np.float32)
    blended = 0.75 * np.maximum(spelt, said) + 0.25 * np.minimum(spelt, said)
    if by_ear:
        outlined = process.cdist([*map(_outline, heard)], [*map(_outline, forms)], scorer=fuzz.ratio)
        blended = np.maximum(blended, (blended + outlined) / 2)
    starts = np.cumsum([0, *map(len, by_name[:-1])])
    return np.maximum.reduceat(blended / 100 * worth, starts, axis=1).astype(np.float32)
