"""What the ranker is given: a match, its events, who can be playing, and what was said."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from touchline.match.clock import SECOND
from touchline.match.event_types import ROLES
from touchline.match.facts import SIDES, Side
from touchline.match.match import Match
from touchline.match.scores import parse_score
from touchline.match.speech import Utterance
from touchline.match.state import Moment
from touchline.players.candidates import Standing, standings
from touchline.players.transcript_words import Talk, read_talk

_FEWEST_LISTED = 7


@dataclass(frozen=True, eq=False)
class Situation:
    match: Match
    moments: Sequence[Moment]
    asked: Sequence[Moment]
    speech: tuple[Utterance, ...]
    """On the axis of `Moment.position`."""

    @cached_property
    def seconds(self) -> np.ndarray:
        return np.array([moment.position / SECOND for moment in self.asked])

    @cached_property
    def sides(self) -> np.ndarray:
        """Players by sides."""
        return np.array([[player.side == side for side in SIDES] for player in self.match.squad], np.float32)

    @cached_property
    def standings(self) -> list[list[Standing]]:
        return list(standings(self.match.squad, self.moments, self.asked))

    @cached_property
    def talk(self) -> Talk:
        """Its names are the squad's, then the two teams'."""
        teams = (self.match.home or "", self.match.away or "")
        return read_talk(self.speech, (*(player.name for player in self.match.squad), *teams))

    @cached_property
    def allowed(self) -> np.ndarray:
        """Events by players: who is a candidate, given the team and whoever has another role in it."""
        rows = []
        for moment, row in zip(self.asked, self.standings, strict=True):
            side = moment.known.get("team") or self._scorers.get(moment.event.id)
            others = {moment.facts.get(role) for role in ROLES[1:]}
            rows.append(
                [
                    standing.possible and side in (None, player.side) and player.name not in others
                    for player, standing in zip(self.match.squad, row, strict=True)
                ]
            )
        return np.array(rows, bool)

    @cached_property
    def whole(self) -> np.ndarray:
        """For each event, whether each team that it may belong to is listed, so that the answer is there."""
        listed = dict(zip(SIDES, self.sides.sum(0) >= _FEWEST_LISTED, strict=True))
        return np.array(
            [all(listed[side] for side in SIDES if m.known.get("team") in (None, side)) for m in self.asked]
        )

    @cached_property
    def _scorers(self) -> dict[int, Side]:
        """The team of each goal that the stated scores settle. One misprint puts them all in doubt."""
        goals = [moment for moment in self.moments if moment.scores and moment.counted]
        if any(parse_score(goal.facts.get("score")) not in (None, goal.score) for goal in goals):
            return {}
        found, before = {}, (0, 0)
        for moment in goals:
            if moment.score is None:
                break
            rise = moment.score[0] - before[0], moment.score[1] - before[1]
            if moment.type == "goal" and sorted(rise) == [0, 1]:
                found[moment.event.id] = SIDES[rise.index(1)]
            before = moment.score
        return found
