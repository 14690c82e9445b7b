"""How often a generator that is shown only the picture tells a withheld fact rightly."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from touchline.commentary.composer import Commission, Composer
from touchline.commentary.event_brief import brief_from_facts, describe
from touchline.languages.brief import Brief
from touchline.languages.en.live_text import read_facts
from touchline.match.match import Match
from touchline.runtime.clip import Clip
from touchline.runtime.qformer import QFormer
from touchline.runtime.weights import Weights
from touchline.training.material import Material

LEAST_PRECISION = 0.95


@dataclass(frozen=True)
class Told:
    asked: int
    stated: int
    right: int


def picture_fact_score(weights: Weights, material: Material) -> Told:
    return score_cases(weights, _cases(material))


def score_cases(weights: Weights, cases: Iterable[tuple[Brief, Clip]]) -> Told:
    """Withhold `weights.picture_fact` from each brief that has it, and see what the first true line says."""
    name = weights.picture_fact or ""
    known = [(brief, clip) for brief, clip in cases if name in brief.details]
    qformer = QFormer(weights)
    composer = Composer(weights, "describer")
    jobs = [
        Commission(brief.without([name]), str(seed), qformer.tokens(clip), open_fact=name)
        for seed, (brief, clip) in enumerate(known)
    ]
    composer.prepare(jobs)
    told = [
        next((brief.details.get(name) for _, brief, omitted in composer.wordings(job) if not omitted), None)
        for job in jobs
    ]
    right = sum(value == brief.details[name] for value, (brief, _) in zip(told, known, strict=True))
    return Told(len(known), sum(value is not None for value in told), right)


def _cases(material: Material) -> Iterator[tuple[Brief, Clip]]:
    for caption in (*material.lines, *material.short):
        if clip := material.picture(caption):
            yield brief_from_facts(read_facts(caption.text) | {"team": "home"}, Match()), clip
    for report, clips in material.tagged:
        yield from (
            (describe(report.by_id[event_id].moment, report.match), clip) for event_id, clip in clips.items()
        )
