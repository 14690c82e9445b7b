"""The default ranker: the network's view of speech, positions and context, times what the close-ups show."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime

from touchline.match.facts import SIDES
from touchline.match.players import Candidate, CloseUp, Ranking
from touchline.players.calibration import load_calibration, table_name
from touchline.players.context import Told
from touchline.players.evidence import evidence_for
from touchline.players.inputs import network_inputs
from touchline.players.shown_names import FrameWeights, Seen
from touchline.players.situation import Situation
from touchline.runtime.sessions import open_session
from touchline_resources import PLAYERS

MODEL_FILE = "ranker.onnx"
_SURPRISE = 0.15
"""The share of its belief that the network yields, so that a close-up can overturn it."""
_DISCOUNT = 0.98
"""On a name's own probability, which must reach the threshold too. Close-ups have no measured precision, and
that of speech is an average over surer names."""
_UNSAID = 0.94
_BORNE_OUT = 0.5
"""What speech and context must give a player by themselves, before unproven footage may settle the name."""


class Ranker:
    def __init__(
        self,
        situation: Situation,
        told: Told,
        frames: Sequence[CloseUp] = (),
        frame_weights: Mapping[int, FrameWeights] | None = None,
        folder: Path = PLAYERS,
    ) -> None:
        self.situation, self._told = situation, told
        self._precision = load_calibration(folder)
        committee = _network(folder).run(None, network_inputs(situation, told))[0]
        self._heard = committee.mean(axis=0) * situation.allowed
        self.seen = Seen(situation, frames, frame_weights or {})

    def rankings(self, explained: int | None = None) -> Iterator[Ranking]:
        """One for each asked event. Only the first `explained` candidates of each get their evidence."""
        return (self._ranking(index, explained) for index in range(len(self.situation.asked)))

    def _ranking(self, index: int, explained: int | None) -> Ranking:
        situation, chances = self.situation, self._heard[index]
        allowed, odds = situation.allowed[index], self.seen.odds(index)
        if not allowed.any():
            return Ranking(())
        if pictured := bool((odds * allowed).max() > 1):
            chances = ((1 - _SURPRISE) * chances + _SURPRISE * allowed / allowed.sum()) * odds
        chances = chances / max(chances.sum(), 1e-12)
        order = [int(player) for player in np.argsort(-chances, kind="stable") if allowed[player]]
        candidates = tuple(
            Candidate(
                situation.match.squad[player],
                round(float(chances[player]), 4),
                evidence_for(situation, self._told, self.seen, index, player)
                if player in order[:explained]
                else (),
            )
            for player in order
        )
        teams = chances @ situation.sides

        def confidence(name: str, chance: float) -> float:
            if pictured:
                return round(chance * _DISCOUNT, 3)
            table = self._precision.get(table_name(name, situation.asked[index]))
            measured = table.at(chance) if table else 0.0
            return min(measured, round(chance * _DISCOUNT, 3)) if name == "player" else measured

        player = confidence("player", float(chances.max())) * situation.whole[index]
        told_type = situation.asked[index].event.best.get("type")
        if told_type and told_type.source == "scoreboard" and told_type.value == "goal":
            player = min(player, _UNSAID)  # It may be an own goal.
        if pictured and not self.seen.proven(index) and self._heard[index][order[0]] < _BORNE_OUT:
            player = min(player, _UNSAID)
        team = max(player, confidence("team", float(teams.max())) * situation.whole[index])
        return Ranking(candidates, float(player), SIDES[teams.argmax()], float(team))


@cache
def _network(folder: Path) -> onnxruntime.InferenceSession:
    return open_session(folder / MODEL_FILE, threads=1)
