"""Draws wordings from a generator and keeps those that pass the checker."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from touchline.commentary.brief import LIVE, PLAIN, Brief
from touchline.commentary.checker import faults, omissions
from touchline.commentary.fluency import Fluency
from touchline.commentary.speakable import SPEAKS
from touchline.match.events import digest
from touchline.runtime.decoding import Generator, Request
from touchline.runtime.weights import Weights

_ROUNDS = (2, 4, 8)
"""How many wordings to draw at first, and then each time that all were refused."""


@dataclass
class Job:
    """One sentence to write. Its wordings come in an order that depends on nothing but these fields."""

    brief: Brief
    seed: str
    picture: np.ndarray | None = None
    earlier_picture: np.ndarray | None = None
    gap_s: float = 0.0
    open_fact: str | None = None
    """A fact that the generator may tell from the picture."""
    drawn: list[str] = field(default_factory=list)

    @cached_property
    def briefs(self) -> list[Brief]:
        """The brief, and its forms with each value of the open fact."""
        name, brief = self.open_fact, self.brief
        if name is None or name in brief.details or self.picture is None:
            return [brief]
        return [
            brief,
            *(
                replace(brief, details=brief.details | {name: value})
                for value in SPEAKS[brief.kind].get(name, ())
            ),
        ]

    def judge(self, wording: str) -> tuple[Brief, int] | None:
        """The brief that makes the wording true, and how many of its facts are left out; None if untrue."""
        true = [
            (brief, len(omissions(wording, brief))) for brief in self.briefs if not faults(wording, brief)
        ]
        return min(true, key=lambda verdict: verdict[1], default=None)


class Composer:
    def __init__(self, weights: Weights, name: str) -> None:
        self._generator, self._fluency = Generator(weights, name), Fluency(weights.folder / name)
        self._live_kinds = weights.generators[name].get("live_kinds", ())

    def draw(self, jobs: Sequence[Job], total: int = _ROUNDS[0]) -> None:
        """Bring each job up to `total` wordings, all in one batch."""
        wanted = [(job, index) for job in jobs for index in range(len(job.drawn), total)]
        texts = self._generator.write([self._request(job, index) for job, index in wanted])
        for (job, _), text in zip(wanted, texts, strict=True):
            job.drawn.append(text)

    def wordings(self, job: Job) -> Iterator[tuple[str, Brief, int]]:
        """True wordings with their brief and omissions, drawing more only as they are asked for."""
        done = 0
        for count in _ROUNDS:
            self.draw([job], done + count)
            for wording in job.drawn[done : done + count]:
                if self._fluency.passes(wording) and (verdict := job.judge(wording)):
                    yield wording, *verdict
            done += count

    def _request(self, job: Job, index: int) -> Request:
        seed = int(digest(job.seed, index), 16)
        # Live text nearly always names a player, so it has no wording to offer for anything sparser.
        named = any(slot.startswith("[PLAYER") for slot in job.brief.slots)
        live = named and job.brief.kind in self._live_kinds and index % 2 == 0 and (index or seed % 5)
        words = frozenset().union(*(brief.words for brief in job.briefs))
        return Request(
            job.brief.prompt(LIVE if live else PLAIN),
            seed,
            words,
            job.picture,
            job.earlier_picture,
            job.gap_s,
        )
