"""GameSight's reasoner: a model ranks the candidates from the frames and the default ranker's evidence."""

from dataclasses import replace
from typing import Any

from touchline.errors import InputError, ModelError
from touchline.llm import reasoner_prompt
from touchline.llm.cases import frames_of, library_cases
from touchline.llm.client import Client
from touchline.llm.reasoner_scores import Outcome, figures, outcome_of, training_record, trusted_from
from touchline.match.events import digest
from touchline.match.facts import SPOKEN_CONFIDENCE
from touchline.match.match import Match
from touchline.match.players import Question, Ranking
from touchline.progress import Progress, silent
from touchline.runtime.chat import Reply

MOST_MEASURED = 300


class ModelReasoner:
    """Its names are offers until `measure_reasoner` has shown, on this library, which of them to trust."""

    def __init__(self, client: Client, match: Match) -> None:
        self._client, self._match, self._frames = client, match, frames_shown(client)
        self._trust = client.library.setting(_trust_setting(client))
        self.name = f"{client.choice.model} {digest(_trust_setting(client), self._trust)}"

    def rank(self, question: Question) -> Ranking:
        """If the model fails, the default ranking itself."""
        if len(question.ranking.candidates) < 2:
            return question.ranking
        prompt = reasoner_prompt.player_prompt(question, frames_of(self._match, question, self._frames))
        reply = self._client.ask(prompt, self._match.id)
        return self._ranking(question, reply) if reply else question.ranking

    def _ranking(self, question: Question, reply: Reply) -> Ranking:
        default, players = question.ranking, reasoner_prompt.candidates(question)
        scores = {players[name]: score for name, score in reply.scores.items()}
        pick, score = next(iter(scores.items()))
        # What a server leaves unscored is shared out as the default ranker would.
        rest = sum(c.probability for c in default.candidates if c.player not in scores)
        scale = max(0.0, 1 - sum(scores.values())) / rest if rest else 0.0
        ranked = sorted(
            (replace(c, probability=scores.get(c.player, c.probability * scale)) for c in default.candidates),
            key=lambda candidate: (candidate.player != pick, -candidate.probability),
        )
        threshold, precision = self._trust or (float("inf"), 0.0)
        confidence = precision if score >= threshold else 0.0
        if pick == default.candidates[0].player:
            confidence = max(confidence, default.player_confidence)
        elif default.player_confidence >= SPOKEN_CONFIDENCE:
            confidence = 0.0  # Both cannot be right, so the user decides.
        if default.side != pick.side and default.side_confidence >= SPOKEN_CONFIDENCE:
            confidence = 0.0
        if confidence > default.side_confidence:
            return Ranking(tuple(ranked), confidence, pick.side, confidence)
        return replace(default, candidates=tuple(ranked), player_confidence=confidence)


def frames_shown(client: Client) -> int:
    if client.choice.frames is not None:
        return client.choice.frames
    return int(training_record(client.choice.folder).get("recipe", {}).get("frames", reasoner_prompt.FRAMES))


def measure_reasoner(client: Client, progress: Progress = silent) -> dict[str, Any]:
    """Ask about confirmed events that the model did not learn from, and store what its scores are worth."""
    learned = set(training_record(client.choice.folder).get("learned_from", ()))
    outcomes: list[Outcome] = []
    for case in library_cases(client.library, frames_shown(client), progress):
        if case.key in learned or len(case.question.ranking.candidates) < 2:
            continue
        progress("Measuring the reasoner", len(outcomes), 0)
        reply = client.ask(reasoner_prompt.player_prompt(case.question, case.frames), case.match_id)
        if client.given_up:
            raise ModelError(client.failure)
        if reply:
            outcomes.append(outcome_of(reply, case.answer, case.teammates))
        if len(outcomes) == MOST_MEASURED:
            break
    if not outcomes:
        raise InputError(
            client.failure
            or "Measuring needs confirmed events with a player, in matches with line-ups, "
            "that the reasoner was not trained on"
        )
    trust = trusted_from(outcomes)
    client.library.save_setting(_trust_setting(client), trust)
    return figures(outcomes) | {"names are spoken from a score of": trust and trust[0]}


def _trust_setting(client: Client) -> str:
    return f"reasoner_trust {digest(client.identity, reasoner_prompt.VERSION, frames_shown(client))}"
