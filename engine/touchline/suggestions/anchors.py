"""The type of a bare anchor, from the event model and from what reporters write about such play."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from touchline.perception.camera.chances import Reading
from touchline.perception.camera.model import Calibration
from touchline.perception.spotter.classes import KINDS
from touchline.runtime.weights import MANIFEST, Weights

_OUT_OF_PLAY = ("kickoff", "substitution")
"""A short clip of midfield looks like these, for want of what came before and after."""
_ROUNDS, _PRIOR_MARKS = 12, 2


@dataclass(frozen=True)
class Typed:
    kind: str
    chance: float
    sure: bool


def anchor_types(
    places: Sequence[tuple[Reading, int]], calibration: Calibration, weights: Path | None
) -> list[Typed]:
    """For the bare anchors of one match, each given by its reading and second."""
    if not places:
        return []
    logged = np.array([reading.kinds[second] for reading, second in places], np.float32)
    kinds, chances = list(KINDS), logged
    if reporter := _reporter(weights):
        reported, odds = reporter.chances(places)
        share = _reporters_share(odds)[:, None]
        kinds = reporter.kinds
        chances = share * reported + (1 - share) * np.pad(logged, ((0, 0), (0, len(kinds) - len(KINDS))))
    typed = []
    for (reading, second), row in zip(places, chances, strict=True):
        for unlikely in () if reading.whole else _OUT_OF_PLAY:
            row[kinds.index(unlikely)] *= reading.shows(unlikely, second)
        kind, (own, chance) = kinds[int(row.argmax())], reading.best_kind(second)
        sure = kind == own and chance >= calibration.sure_type[own] and reading.could_state(kind, second)
        typed.append(Typed(kind, chance if sure else float(row.max()), sure))
    return typed


def _reporters_share(odds: np.ndarray) -> np.ndarray:
    """For each mark, the chance that it is a moment worth telling rather than a row of a full log.

    Some people mark every throw-in and some only the chances, so a match's marks are weighed together.
    """
    usual = 0.5
    for _ in range(_ROUNDS):
        shares = usual * odds / (usual * odds + 1 - usual)
        usual = (shares.sum() + _PRIOR_MARKS / 2) / (len(odds) + _PRIOR_MARKS)
    return shares


@lru_cache(1)
def _loaded(folder: Path, identity: str) -> "Reporter":
    return Reporter(Weights.load(folder))


def _reporter(folder: Path | None) -> "Reporter | None":
    """Weights that were trained on frames have none, and borrow the shipped one."""
    own = Weights.load(folder) if folder and (folder / MANIFEST).is_file() else None
    weights = own if own and own.reported_kinds else Weights.load()
    return _loaded(weights.folder, weights.identity) if weights.reported_kinds else None


class Reporter:
    def __init__(self, weights: Weights) -> None:
        from touchline.runtime.qformer import QFormer

        self.kinds, self._qformer = weights.reported_kinds, QFormer(weights)
        self._known: dict[tuple[str, int], np.ndarray] = {}

    def chances(self, places: Sequence[tuple[Reading, int]]) -> tuple[np.ndarray, np.ndarray]:
        """Each type's chance if a reporter wrote of the moment, and the odds that one would."""
        keys = [(reading.key or str(id(reading)), second) for reading, second in places]
        self._known = {
            key: self._known[key]
            if key in self._known and reading.key
            else self._qformer.names(reading.clip(second))
            for key, (reading, second) in zip(keys, places, strict=True)
        }
        scores = np.array([self._known[key] for key in keys])
        odds = np.exp(scores[:, :-1] - scores[:, :-1].max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True), np.exp(scores[:, -1].clip(-8, 8))
