"""A transcript as timed words, with the places where players, teams and kinds of event are mentioned."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from touchline.match.clock import SECOND
from touchline.match.names import squash
from touchline.match.speech import Utterance
from touchline.players.misheard_names import likeness

TOPICS = {
    "corner": r"corners?",
    "foul": r"foul\w*|fault|infring\w+|push\w*|trip\w*|handball|challenge|tackle\w*|contact|whistle[sd]?",
    "card": r"yellow|cards?|book(?:ed|ing)|caution\w*|warn(?:ed|ing)|admonish\w+|red|sent|expel\w+",
    "offside": r"off-?sides?|flag\w*|linesman",
    "shot": r"shots?|shoots?|shooting|strikes?|finish\w*|effort|attempt|hits?|volley|tries|tried|conclusion",
    "miss": r"wide|over|post|crossbar|bar|miss\w*|high|chance|opportunity",
    "header": r"head(?:er|ers|ed|s)?",
    "goal": r"go+a+l+|scor(?:es|ed|er)|equali[sz]\w+|net|lead",
    "save": r"sav(?:e|es|ed)|goalkeeper|keeper|stops|parr\w+|catch\w*",
    "cross": r"cross(?:es|ed)?|cent(?:er|re)s?|deliver\w+|box|area",
    "pass": r"pass(?:es|ed)?|looking|through|assist|finds?",
    "defend": r"clear\w*|block\w*|deflect\w+|intercept\w*|away|cuts?|recover\w*|defen[ds]\w*",
    "free_kick": r"free|free-kick|wall|barrier",
    "take": r"takes?|taken|taking|kick|going|goes",
    "injury": r"injur\w+|hurts?|pain\w*|treat\w+|knee|ankle|medical|blow|ground|problems?|limp\w*|muscl\w+",
    "penalty": r"penalt\w+|spot",
    "change": r"substitut\w+|replac\w+|change|bench|enters?",
    "history": r"season|years?|league|games|matches|minutes?|ago|last|played",
}
LINKS = (
    "by",
    "on",
    "for",
    "to",
    "from",
    "of",
    "with",
    "against",
    "and",
    "but",
    "is",
    "was",
    "has",
    "who",
    "s",
)
"""Words that tell, from just before or after a name, what part its owner plays."""
_TOPIC = re.compile("|".join(f"(?P<{name}>{words})" for name, words in TOPICS.items()))
_TOPIC_INDEX = {name: index for index, name in enumerate(TOPICS)}
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LEAST_LIKENESS, _RIVAL_MARGIN = 0.68, 0.04
_SLOWEST_MS_PER_LETTER = 400


@dataclass(frozen=True, eq=False)
class Talk:
    utterances: tuple[Utterance, ...]
    word_s: np.ndarray
    topics: np.ndarray
    """For each word, its index in TOPICS, or -1."""
    links: np.ndarray
    """For each word, its index in LINKS, or -1."""
    said_in: np.ndarray
    """For each word, the index of its utterance."""
    first: np.ndarray
    """For each mention, its first word."""
    last: np.ndarray
    quality: np.ndarray
    whose: np.ndarray
    """For each mention, a share for each name; they sum to 1."""


@lru_cache(maxsize=2)
def read_talk(utterances: tuple[Utterance, ...], names: tuple[str, ...]) -> Talk:
    words, seconds, said_in = [], [], []
    for index, said in enumerate(utterances):
        span = min(said.end_ms - said.start_ms, _SLOWEST_MS_PER_LETTER * len(said.text))
        for found in _WORD.finditer(said.text):
            words.append(found[0])
            seconds.append((said.start_ms + span * found.start() / len(said.text)) / SECOND)
            said_in.append(index)
    topic_of = {word: _topic(word) for word in set(words)}
    link_of = {word: index for index, word in enumerate(LINKS)}
    return Talk(
        utterances,
        np.maximum.accumulate(np.array(seconds, float)),
        np.array([topic_of[word] for word in words], int),
        np.array([link_of.get(word.lower(), -1) for word in words], int),
        np.array(said_in, int),
        *_mentions(words, names),
    )


def _topic(word: str) -> int:
    found = _TOPIC.fullmatch(word.lower())
    return _TOPIC_INDEX[found.lastgroup] if found and found.lastgroup else -1


def _mentions(
    words: list[str], names: Sequence[str]
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The best match of each word or pair of words that is written like a name."""
    ordinary = {word for word in words if word.islower()}
    # Captions in one case give no hint of what is a name, so there only near-exact words count.
    cased = 0.3 * len(words) < sum(word.islower() for word in words) < 0.98 * len(words)
    odd = [not cased or (word[0].isupper() and word.lower() not in ordinary) for word in words]
    capital = [not cased or word[0].isupper() for word in words]
    spans = [(index, index) for index in range(len(words)) if capital[index]]
    spans += [
        (index, index + 1)
        for index in range(len(words) - 1)
        if odd[index + 1] or (odd[index] and capital[index + 1])
    ]
    plain = {word: squash(word) for word in set(words)}
    heard = ["".join(plain[word] for word in words[first : last + 1]) for first, last in spans]
    rows = {text: row for row, text in enumerate(dict.fromkeys(heard))}
    scores = likeness(list(rows), names, by_ear=True)
    best = scores.max(axis=1, initial=0).tolist()

    found = []
    for (first, last), text in zip(spans, heard, strict=True):
        least = _LEAST_LIKENESS + 0.04 * max(0, 6 - len(text))
        if first < last:
            least = 0.72 if capital[first] else 0.9
        if not cased or not any(odd[first : last + 1]):
            least = 0.93
        if len(text) > 2 and best[rows[text]] >= least:
            found.append((-best[rows[text]] - 0.03 * (last - first), first, last, rows[text]))
    taken: set[int] = set()
    kept = []
    for _, first, last, row in sorted(found):
        if not taken & {first, last}:
            taken |= {first, last}
            kept.append((first, last, row))
    firsts, lasts, chosen = np.array(sorted(kept), int).reshape(-1, 3).T
    quality = scores[chosen].max(axis=1, initial=0)
    whose = (scores[chosen] >= quality[:, None] - _RIVAL_MARGIN).astype(np.float32)
    return firsts, lasts, quality, whose / whose.sum(axis=1, keepdims=True)
