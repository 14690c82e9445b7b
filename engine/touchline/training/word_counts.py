"""Counts which events each word and pair of words is said around."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from touchline.match.clock import SECOND
from touchline.match.speech import without_loops
from touchline.perception.speech.associations import Associations, keys_of_pairs, pair_rows
from touchline.perception.speech.spotter import LAGS_S
from touchline.perception.speech.words import MASKS, WORD, Heard
from touchline.perception.spotter.classes import CLASSES
from touchline.perception.spotter.peaks import step_times
from touchline.training.spotting_corpus import Half

_FEWEST_MATCHES, _FEWEST_PAIRS, _MOST_PAIRS = 3, 5, 26_000
_WORD_DOUBT, _PAIR_DOUBT = 2.5, 4.0
"""Imagined sightings at the expected rate, so that a few real ones prove little."""


def vocabulary_of(halves: Sequence[Half]) -> list[str]:
    """Words of several matches that are mostly written in lower case, which leaves out the names."""
    matches, lower = defaultdict(set), Counter[str]()
    for half in halves:
        for said in without_loops(half.utterances):
            for index, word in enumerate(WORD.findall(said.text)):
                matches[word.lower()].add(half.match)
                lower[word.lower()] += 1 if not word[0].isupper() else -1 if index else 0
    common = (word for word, seen in matches.items() if len(seen) >= _FEWEST_MATCHES and lower[word] > 0)
    return [*MASKS, *sorted(word for word in common if not word[0].isdigit())]


@dataclass(frozen=True)
class WordCounter:
    """Counts have rows for words, then pairs; and columns for each class and lag, then the total."""

    size: int
    pair_keys: np.ndarray

    @classmethod
    def of(cls, heard: Sequence[Heard], size: int) -> "WordCounter":
        keys, counts = np.unique(
            np.concatenate([keys_of_pairs(one.words, size) for one in heard]), return_counts=True
        )
        commonest = np.argsort(-counts, kind="stable")[
            : min(_MOST_PAIRS, max(1, (counts >= _FEWEST_PAIRS).sum()))
        ]
        return cls(size, np.sort(keys[commonest]))

    def count(self, halves: Sequence[tuple[Half, Heard]]) -> np.ndarray:
        counts = np.zeros((self.size + len(self.pair_keys), len(CLASSES) * len(LAGS_S) + 1), np.float32)
        for half, heard in halves:
            times = step_times(len(heard.signs))
            columns = [
                np.searchsorted(events, times - start * SECOND)
                > np.searchsorted(events, times - end * SECOND)
                for events in (np.sort(half.times(*labels)) for labels in CLASSES.values())
                for start, end in LAGS_S
            ]
            around = np.stack([*columns, np.ones(len(times))], axis=1, dtype=np.float32)[heard.steps]
            rows, known = pair_rows(heard.words, self.pair_keys, self.size)
            np.add.at(counts, heard.words, around)
            np.add.at(counts, self.size + rows[known], around[1:][known])
        return counts

    def associations(self, counts: np.ndarray) -> Associations:
        seen, totals = counts[:, :-1], counts[:, -1:]
        expected = totals * (seen[: self.size].sum(axis=0) / max(totals[: self.size].sum(), 1))
        words = (seen[: self.size] + _WORD_DOUBT) / (expected[: self.size] + _WORD_DOUBT)
        first, second = (words[numbers] for numbers in np.divmod(self.pair_keys, self.size))
        by_words = np.maximum(first, second) * np.minimum(np.minimum(first, second), 1)
        pairs = (seen[self.size :] + _PAIR_DOUBT) / (expected[self.size :] * by_words + _PAIR_DOUBT)
        return Associations(np.log(words), self.pair_keys, np.log(pairs))
