"""What the close-ups say of each event: how much likelier they make each player."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from touchline.match.event_types import CARDS, GOALS
from touchline.match.facts import SPOKEN_CONFIDENCE
from touchline.match.players import CloseUp
from touchline.match.state import Moment
from touchline.perception.shirts.windows import is_set_piece, timeliness
from touchline.players.camera_shots import Figure, Take, read_takes
from touchline.players.kits import Kits, Vote, learn_kits
from touchline.players.positions import read_position
from touchline.players.situation import Situation

FrameWeights = Sequence[tuple[int, float]]
_ON_PITCH = 22
_KEEPERS_MAY = CARDS | {"save", "goal_kick", "clearance", "foul", "injury", "own_goal", "pass"}
# How often a close-up's subject is the event's player. These are assumptions: no real data measures them.
_USUALLY, _OF_TWO_PARTIES, _OF_NAMED_DEEDS = 0.65, 0.45, 0.8
_USUAL_WEIGHT, _MOST_TRUST = 2, 0.99
_DOMINANT = 0.8


class Seen:
    """Directors cut as they please, and a legible shirt may be anyone's, so a close-up is a hint. Footage
    earns more only by agreeing with names that a source gives."""

    def __init__(
        self,
        situation: Situation,
        frames: Sequence[CloseUp],
        weights: Mapping[int, FrameWeights],
    ) -> None:
        asked = {moment.event.id for moment in situation.asked}
        self._situation, self._squad, self._weights = situation, situation.match.squad, weights
        self._home = situation.sides[:, 0] > 0
        self._keepers = np.array([read_position(p.position).line == "goalkeeper" for p in self._squad])
        self._takes = read_takes(frames, self._squad)
        self._filmed = [
            moment
            for moment in situation.moments
            if moment.video_ms is not None
            and moment.event.narrated
            and (moment.counted or moment.event.id in asked)
        ]
        self._fits = self._assign()

    def takes(self, moment: Moment) -> list[tuple[Take, float]]:
        """Those near an event, with how well each fits it, best first."""
        return self._fits.get(moment.event.id, [])

    @cached_property
    def kits(self) -> Kits:
        votes = {figure: self._lean(figure.players) * 4 for take in self._takes for figure in take.figures}
        for moment in self._filmed:
            if (figure := self._subject(moment)) and (side := moment.known.get("team")) and not votes[figure]:
                named = (figure.players & self._known(moment)).any() and "player" in moment.known
                votes[figure] = (1 if side == "home" else -1) * (5 if named else 1)
        worn: list[Vote] = [
            (figure.colour, vote * figure.certainty)
            for figure, vote in votes.items()
            if figure.colour and (figure.players & ~self._keepers).any()
        ]
        return learn_kits(worn, self._situation.match.colours)

    def identity(self, figure: Figure, present: np.ndarray) -> np.ndarray:
        """The chance that a figure is each player; `present` weighs who is on the pitch."""
        home = self.kits.home_chance(figure.colour)
        chances = (
            figure.players * present * np.where(self._keepers, 0.5, np.where(self._home, home, 1 - home))
        )
        # A number in the other team's kit is a misreading, or a player whom the line-up lacks.
        return chances / (chances.sum() + 0.002)

    def odds(self, index: int) -> np.ndarray:
        """For asked event `index`, a factor for each player."""
        moment = self._situation.asked[index]
        present = np.array([1 if s.playing else 0.1 * s.possible for s in self._situation.standings[index]])
        odds = np.ones(len(self._squad))
        for place, (take, fit) in enumerate(self.takes(moment)):
            trust = self._trust(moment) * fit * 0.7**place
            for figure, share in _shares(take):
                shown = share * figure.certainty * self.identity(figure, present)
                # A goalkeeper is shown after the other side's attacks.
                odds += (
                    _ON_PITCH * trust / (1 - trust) * shown * (~self._keepers | (moment.type in _KEEPERS_MAY))
                )
        return odds

    def _trust(self, moment: Moment) -> float:
        """How often a close-up is of the event's player: as usual, until this footage's record says more."""
        right, tried = self._record
        return min(_MOST_TRUST, (_usual_trust(moment) * _USUAL_WEIGHT + right) / (_USUAL_WEIGHT + tried))

    @cached_property
    def _record(self) -> tuple[int, int]:
        """Of the events with a known player and a legible close-up: how many agree, of how many."""
        shown = ((moment, self._subject(moment)) for moment in self._filmed if "player" in moment.known)
        agreed = [bool((figure.players & self._known(moment)).any()) for moment, figure in shown if figure]
        return sum(agreed), len(agreed)

    def proven(self, index: int) -> bool:
        """Whether the footage's record is good enough for it to name this event's player alone."""
        return self._trust(self._situation.asked[index]) >= SPOKEN_CONFIDENCE

    def _subject(self, moment: Moment) -> Figure | None:
        """The one player of the squad on whom the event's main close-up dwells."""
        shares = _shares(self.takes(moment)[0][0]) if self.takes(moment) else []
        return next((figure for figure, share in shares if share > _DOMINANT and figure.players.any()), None)

    def _known(self, moment: Moment) -> np.ndarray:
        team = np.array([moment.known.get("team") in (None, player.side) for player in self._squad])
        exact = team & np.array([player.name == moment.known.get("player") for player in self._squad])
        return exact if exact.any() else team

    def _lean(self, players: np.ndarray) -> int:
        """1 if only home players fit, -1 if only away players do."""
        return int(players[self._home].any()) - int(players[~self._home].any())

    def _assign(self) -> dict[int, list[tuple[Take, float]]]:
        """A take that fits several events belongs mostly to the one that it fits best."""
        fits: dict[int, list[tuple[Take, float]]] = {}
        anchors = np.array([moment.video_ms for moment in self._filmed])
        for take in self._takes:
            near = [self._filmed[index] for index in np.flatnonzero(np.abs(anchors - take.times[0]) < 20_000)]
            own = np.array([self._fit(moment, take) for moment in near])
            for moment, fit in zip(near, own**5 / max((own**4).sum(), 1e-9), strict=True):
                if fit > 0.05:
                    fits.setdefault(moment.event.id, []).append((take, float(fit)))
        return {event: sorted(found, key=lambda item: -item[1]) for event, found in fits.items()}

    def _fit(self, moment: Moment, take: Take) -> float:
        fit = max(timeliness(is_set_piece(moment), ms - (moment.video_ms or 0)) for ms in take.times)
        if weights := self._weights.get(moment.event.id):
            _, attention = min(weights, key=lambda item: abs(item[0] - take.times[0]))
            fit *= float(np.clip(attention * len(weights), 0.7, 1))
        return fit


def _shares(take: Take) -> list[tuple[Figure, float]]:
    sizes = np.array([figure.prominence**3 for figure in take.figures])
    return list(zip(take.figures, sizes / max(sizes.sum(), 1e-12), strict=True))


def _usual_trust(moment: Moment) -> float:
    if moment.type in ("foul", "tackle", "own_goal"):
        return _OF_TWO_PARTIES
    return _OF_NAMED_DEEDS if moment.type in GOALS | CARDS | {"corner"} else _USUALLY
