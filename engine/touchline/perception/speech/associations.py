"""How much likelier each class is just before, at and just after a word, and after a pair of words."""

from dataclasses import dataclass

import numpy as np

from touchline.perception.speech.words import Heard


@dataclass(frozen=True)
class Associations:
    words: np.ndarray
    """Log ratios: a row for each word, a column for each class and lag."""
    pair_keys: np.ndarray
    """In order."""
    pairs: np.ndarray
    """What each pair adds to its two words: "goal kick" takes back most of "goal"."""

    def signs(self, heard: Heard) -> np.ndarray:
        """For each step, the strongest word's ratios and the sum of all."""
        ratios = self.words[heard.words]
        rows, known = pair_rows(heard.words, self.pair_keys, len(self.words))
        added = self.pairs[rows] * known[:, None]
        ratios[:-1] += added
        ratios[1:] += added
        signs = np.zeros((len(heard.signs), 2, ratios.shape[1]), np.float32)
        steps, firsts = np.unique(heard.steps, return_index=True)
        if len(steps):
            signs[steps, 0] = np.maximum.reduceat(ratios, firsts)
            signs[steps, 1] = np.add.reduceat(ratios, firsts) / 3
        return signs.reshape(len(signs), -1).clip(-12, 12)


def keys_of_pairs(words: np.ndarray, vocabulary_size: int) -> np.ndarray:
    return words[:-1] * vocabulary_size + words[1:]


def pair_rows(
    words: np.ndarray, pair_keys: np.ndarray, vocabulary_size: int
) -> tuple[np.ndarray, np.ndarray]:
    """The row of each pair of neighbours, and whether it has one."""
    keys = keys_of_pairs(words, vocabulary_size)
    rows = np.minimum(np.searchsorted(pair_keys, keys), len(pair_keys) - 1)
    return rows, pair_keys[rows] == keys
