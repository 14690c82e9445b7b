"""Draws wordings from a generator and keeps those that pass the checker."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from touchline.commentary.checker import blemishes, faults, omissions
from touchline.commentary.fluency import LONG_RUN, SHORT_RUN, Fluency
from touchline.commentary.grammar import draft
from touchline.languages import language_file
from touchline.languages.brief import LIVE, PLAIN, Brief
from touchline.match.event_types import KINDS
from touchline.match.events import digest
from touchline.runtime.generator import Draw, Generator
from touchline.runtime.weights import Weights

_ROUNDS = (4, 4)
"""How many wordings to draw at first, and then each time that all were refused."""
_GRAMMAR_DRAWS = 25
_LIVE_EVERY = 3


@dataclass
class Commission:
    """One sentence to write. Its wordings come in an order that depends on nothing but these fields."""

    brief: Brief
    seed: str
    picture: np.ndarray | None = None
    earlier_picture: np.ndarray | None = None
    gap_s: float = 0.0
    open_fact: str | None = None
    """A fact that the generator may tell from the picture."""
    drawn: list[str] = field(default_factory=list)
    _verdicts: dict[str, tuple[Brief, int] | None] = field(default_factory=dict)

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
                for value in KINDS[brief.kind].speaks.get(name, ())
            ),
        ]

    def judge(self, wording: str) -> tuple[Brief, int] | None:
        """The brief that makes the wording true, with a cost for omissions and style; None if untrue."""
        if wording not in self._verdicts:
            true = [
                (b, 2 * len(omissions(wording, b)) + len(blemishes(wording, b)))
                for b in self.briefs
                if not faults(wording, b)
            ]
            self._verdicts[wording] = min(true, key=lambda verdict: verdict[1], default=None)
        return self._verdicts[wording]

    def placed(self, wording: str) -> str:
        """A cry of "Goal!" opens a line, and does not break into one."""
        cry = language_file("language", self.brief.language)["goal_cry"]
        return re.sub(cry, "", wording) if self.brief.follows_on else wording


def outline(tokens: Iterable[str]) -> str:
    """The type, outcome and people of a brief."""
    return " ".join(
        token for token in tokens if token.startswith(("type=", "outcome=", "[PLAYER", "[TEAM]", "[ASSIST"))
    )


def _learned(brief: Brief) -> bool:
    """The generators know English, and none of the user's own types."""
    return brief.language == "en" and brief.kind != "custom"


class GrammarComposer:
    """Writes from the grammar of the brief's language, with no model."""

    def prepare(self, jobs: Sequence[Commission]) -> None:
        """Nothing is gained by batching."""

    def wordings(self, job: Commission) -> Iterator[tuple[str, Brief, int]]:
        chance = random.Random(job.seed)
        for _ in range(_GRAMMAR_DRAWS):
            if (wording := draft(job.brief, chance)) and (verdict := job.judge(wording)):
                yield job.placed(wording), *verdict


class Composer:
    def __init__(self, weights: Weights, name: str) -> None:
        self._generator, self._fluency = Generator(weights, name), Fluency(weights.folder / name)
        self._live_outlines = set(weights.generators[name].get("live_outlines", ()))

    def _draw(self, jobs: Sequence[Commission], total: int) -> None:
        """Bring each job up to `total` wordings, all in one batch."""
        wanted = [(job, index) for job in jobs for index in range(len(job.drawn), total)]
        texts = self._generator.write([self._request(job, index) for job, index in wanted])
        for (job, _), text in zip(wanted, texts, strict=True):
            job.drawn.append(text)

    def prepare(self, jobs: Sequence[Commission]) -> None:
        """Draw in batches until each job has a whole, true wording; one at a time is far slower."""
        total, jobs = 0, [job for job in jobs if _learned(job.brief)]
        for count in _ROUNDS:
            self._draw(jobs, total := total + count)
            jobs = [job for job in jobs if all(omitted for *_, omitted in self._judged(job, 0, total))]

    def wordings(self, job: Commission) -> Iterator[tuple[str, Brief, int]]:
        """True wordings with their brief and cost, drawn as they are asked for. The grammar comes last."""
        done = 0
        for count in _ROUNDS if _learned(job.brief) else ():
            self._draw([job], done + count)
            yield from self._judged(job, done, done + count)
            done += count
        yield from GrammarComposer().wordings(job)

    def _judged(self, job: Commission, start: int, end: int) -> Iterator[tuple[str, Brief, int]]:
        for index, wording in enumerate(job.drawn[start:end], start):
            # Our own sentences combine too freely for every long run to have been seen.
            fluent = self._fluency.passes(wording, LONG_RUN if self._is_live(job, index) else SHORT_RUN)
            if fluent and (verdict := job.judge(wording)):
                yield job.placed(wording), *verdict

    def _is_live(self, job: Commission, index: int) -> bool:
        """Live text's turns of phrase add variety, for the sets of facts that it was seen to state."""
        turn = int(digest(job.seed), 16) + index
        if len(job.briefs) > 1:  # Only real pairs taught it to tell a fact from the picture.
            return True
        return turn % _LIVE_EVERY == 0 and outline(job.brief.tokens) in self._live_outlines

    def _request(self, job: Commission, index: int) -> Draw:
        seed = int(digest(job.seed, index), 16)
        # A match with pronouns may use them, but most lines read well without.
        briefs = [
            replace(brief, pronouns=None) if brief.pronouns and seed % 3 else brief for brief in job.briefs
        ]
        words = frozenset().union(*(brief.words for brief in briefs))
        prompt = briefs[0].prompt(LIVE if self._is_live(job, index) else PLAIN)
        return Draw(prompt, seed, words, job.picture, job.earlier_picture, job.gap_s)
