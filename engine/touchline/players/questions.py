"""Puts what the default ranker knew into questions, and asks them of a reasoner."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from touchline.languages.en.phrases import type_label
from touchline.library import Library
from touchline.match.clock import SECOND
from touchline.match.event_types import CARDS, GOALS
from touchline.match.events import digest
from touchline.match.match import Match
from touchline.match.players import Question, Ranking, Reasoner
from touchline.match.state import Moment
from touchline.players.ranker import Ranker
from touchline.players.shown_names import FrameWeights
from touchline.progress import Progress

_SPOKEN_WITHIN_MS = 15 * SECOND


def questions_of(ranker: Ranker, frame_weights: Mapping[int, FrameWeights]) -> Iterator[Question]:
    situation = ranker.situation
    match, speech = situation.match, situation.speech
    told = [moment for moment in situation.moments if moment.counted and moment.event.narrated]
    for moment, ranking in zip(situation.asked, ranker.rankings(), strict=True):
        earlier = told[: bisect_left(told, moment.position, key=lambda other: other.position)]
        first, last = (
            bisect_left(speech, moment.position + reach, key=lambda said: said.start_ms)
            for reach in (-_SPOKEN_WITHIN_MS, _SPOKEN_WITHIN_MS)
        )
        yield Question(
            moment.event.id,
            moment.type,
            moment.event.text,
            None if "team" in moment.inferred else moment.side,
            (match.home or "Home", match.away or "Away"),
            match.periods.display(moment.clock) if moment.clock else "",
            moment.video_ms,
            ranking,
            tuple((said.start_ms - moment.position, said.text) for said in speech[first:last]),
            _in_words(earlier[-1], match) if earlier else "",
            tuple(_in_words(other, match) for other in earlier if other.type in GOALS | CARDS),
            ranker.seen.kits.described(),
            tuple(frame_weights.get(moment.event.id, ())),
        )


def reasoned(
    library: Library,
    questions: Sequence[Question],
    reasoner: Reasoner,
    keys: Mapping[int, str],
    progress: Progress,
    ask: bool,
) -> list[tuple[str, Ranking]]:
    """Each question's key and answer, stored as they come. The key is empty where there is no answer.

    A reasoner looks at the video, so without `ask` only its stored answers are used.
    """
    answers = []
    for done, question in enumerate(questions):
        # Probabilities shift with every edit elsewhere, which is no reason to ask a slow model again.
        candidates = sorted(
            (candidate.player.name, [item.words for item in candidate.evidence if item.cue != "context"])
            for candidate in question.ranking.candidates
        )
        key = digest(reasoner.name, replace(question, ranking=Ranking(()), frame_weights=()), candidates)
        ranking = library.ranking(question.event_id) if keys.get(question.event_id) == key else None
        if ranking is None and not ask:
            key, ranking = "", question.ranking
        elif ranking is None:
            progress("Reasoning about players", done, len(questions))
            ranking = reasoner.rank(question) if candidates else Ranking(())
            key = "" if ranking is question.ranking else key
            library.save_ranking(question.event_id, key, ranking)
        answers.append((key, ranking))
    return answers


def _in_words(moment: Moment, match: Match) -> str:
    team = match.team(moment.side) if "team" in moment.known else None
    what = ", ".join(filter(None, (type_label(moment.type), moment.known.get("player"), team)))
    return f"{match.periods.display(moment.clock)} {what}" if moment.clock else what
