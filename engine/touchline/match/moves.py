"""Groups events into moves, and finds what caused an event. Each answer looks only at events close by."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from touchline.match.clock import LONGEST_TIME, MINUTE, SECOND, SHOOT_OUT
from touchline.match.event_types import CARDS, GOALS, SHOT_OUTCOMES
from touchline.match.state import Moment

Facts = Mapping[str, str]
Tie = Literal["assist", "set_piece", "rebound", "delivery", "offence", "award", "shot", "won"]

FEED_ROWS = 300
"""A longer log is a feed, which holds every touch; in a shorter one, somebody chose each row."""
RESTARTS = frozenset({"corner", "free_kick", "throw_in", "goal_kick", "kickoff"})
PASSES = RESTARTS | {"pass", "cross"}
WINS = frozenset({"tackle", "interception", "recovery", "ball recovery"})
_ON_BALL = PASSES | {"dribble", "shot", "penalty", "carry"}
_TOUCHES = WINS | {"clearance", "block", "save"}
_STOPPAGES = GOALS | {"foul", "offside", "period_end", "substitution", "ball out"}
_NO_FOUL = ("dissent", "time_wasting")
_LONGEST_MOVE_MS, _LULL_MS, _AT_ONCE_MS = 2 * MINUTE, 12 * SECOND, 2 * SECOND
_REBOUND_MS, _SET_PIECE_MS, _SHOWN_MS = 6 * SECOND, 20 * SECOND, 25 * SECOND


@dataclass(frozen=True)
class Move:
    """What one team did with the ball before an event. Events are indexes into the play."""

    steps: tuple[int, ...] = ()
    """Its own actions in order, without the event itself."""
    origin: Literal["won", "restart", "shot", "turnover"] | None = None
    """How the first step came about; None where the log does not show it."""
    touches: tuple[int, ...] = ()
    """Where the other team got to the ball on the way, without keeping it."""


@dataclass(frozen=True)
class Cause:
    index: int
    tie: Tie


def is_attempt(facts: Facts) -> bool:
    kind = facts.get("type")
    struck = facts.get("outcome") in SHOT_OUTCOMES and facts.get("outcome") != "blocked"
    return kind in ("goal", "shot") or (struck and kind in ("penalty", "free_kick"))


def is_penalty(facts: Facts) -> bool:
    return "penalty" in (facts.get("type"), facts.get("set_piece"))


def place(facts: Facts, name: str = "location") -> tuple[float, float] | None:
    x, _, y = facts.get(name, "").partition(",")
    return (float(x), float(y)) if y else None


class Play:
    """Events in order, as their facts, periods and times: the rows of a file, or the moments of a match."""

    def __init__(self, facts: Sequence[Facts], times: Sequence[tuple[int, int]]) -> None:
        self.facts, self._times = facts, times
        self.dense = len(facts) > FEED_ROWS

    def kind(self, index: int) -> str | None:
        return self.facts[index].get("type")

    def apart(self, earlier: int, later: int) -> int:
        (period, start), (same, end) = self._times[earlier], self._times[later]
        return abs(end - start) if period == same else LONGEST_TIME

    def together(self, one: int, another: int) -> bool | None:
        """Whether two events are one team's; None if either has no team."""
        teams = self.facts[one].get("team"), self.facts[another].get("team")
        return teams[0] == teams[1] if all(teams) else None

    def around(self, index: int, ms: int, step: int = -1) -> Iterator[int]:
        """The events before one, or with `step` 1 those after it, the nearest first."""
        for near in range(index + step, -1 if step < 0 else len(self.facts), step):
            if self.apart(near, index) > ms:
                return
            yield near

    def move(self, index: int) -> Move:
        facts, steps, touches = self.facts[index], list[int](), list[int]()
        if self.kind(index) in RESTARTS or "set_piece" in facts or is_penalty(facts):
            return Move()
        ours, latest, origin = self.kind(index) != "own_goal", index, None
        for near in self.around(index, _LONGEST_MOVE_MS):
            kind, together = self.kind(near), self.together(near, index)
            stops = kind in _STOPPAGES and self.facts[near].get("outcome") != "advantage"
            if stops or self.apart(near, latest) > _LULL_MS:
                break
            if together is ours and (kind in _ON_BALL or kind in WINS):
                latest = near
                steps += [near] if kind != "carry" else []
                if kind in RESTARTS or is_attempt(self.facts[near]):
                    origin = "shot" if is_attempt(self.facts[near]) else "restart"
                    break
            elif together is (not ours) and kind in _ON_BALL:
                origin = "turnover"
                break
            elif together is (not ours) and kind in _TOUCHES:
                touches.append(near)
        if steps and self.kind(steps[-1]) in WINS and (origin or not self.dense):
            origin = "won"
        since = [near for near in reversed(touches) if steps and near > steps[-1]]
        return Move(tuple(reversed(steps)), origin, tuple(since))  # type: ignore[arg-type]

    def causes(self, index: int) -> list[Cause]:
        """The nearest cause first. A feed's own word for it outranks what follows from the order of play."""
        if self._times[index][0] == SHOOT_OUT:
            return []
        found: dict[int, Cause] = {}
        for cause in (*self._stated_causes(index), *self._evident_causes(index)):
            found.setdefault(cause.index, cause)
        return list(found.values())

    def offence(self, index: int) -> int | None:
        """The foul or offside behind a card, a penalty or a free kick."""
        return next((cause.index for cause in self.causes(index) if cause.tie == "offence"), None)

    def restart_after(self, index: int) -> int | None:
        """The set piece with which play next went on, if nobody had the ball meanwhile."""
        for near in self.around(index, 8 * MINUTE if self.dense else 2 * MINUTE, 1):
            kind = self.kind(near)
            if kind in RESTARTS or "set_piece" in self.facts[near] or kind == "penalty":
                return near
            if kind in _ON_BALL | GOALS | {"foul", "offside"} and self.apart(index, near) > _AT_ONCE_MS // 2:
                break
        return None

    def stopped_by(self, index: int) -> int | None:
        """The clearance, block or interception that met a delivery."""
        for near in self.around(index, 2 * _AT_ONCE_MS, 1):
            if self.kind(near) in ("clearance", "block", "interception") and not self.together(near, index):
                return near
            if self.kind(near) in PASSES | GOALS | {"shot", "foul"}:
                break
        return None

    def card_for(self, foul: int) -> int | None:
        cards = (near for near in self.around(foul, MINUTE, 1) if self.kind(near) in CARDS)
        return next((card for card in cards if self.offence(card) == foul), None)

    @cached_property
    def _by_feed_id(self) -> dict[str, int]:
        return {facts["feed_id"]: index for index, facts in enumerate(self.facts) if "feed_id" in facts}

    def _stated_causes(self, index: int) -> Iterator[Cause]:
        for feed_id in self.facts[index].get("related", "").split():
            near = self._by_feed_id.get(feed_id)
            if near is not None and near != index and (tie := self._tie(near, index)):
                yield Cause(near, tie)

    def _tie(self, near: int, index: int) -> Tie | None:
        kind, facts = self.kind(near), self.facts[index]
        if kind in ("foul", "offside"):
            return "offence"
        if self.kind(index) == "own_goal":
            return "delivery" if kind in _ON_BALL else None
        if is_attempt(self.facts[near]):
            return "shot" if self.kind(index) == "save" else "rebound" if is_attempt(facts) else None
        supplier = facts.get("assist") and facts["assist"] == self.facts[near].get("player")
        if not (supplier or kind in PASSES) or not is_attempt(facts):
            return None
        return "set_piece" if kind in RESTARTS else "assist" if supplier else "delivery"

    def _evident_causes(self, index: int) -> Iterator[Cause]:
        facts, kind = self.facts[index], self.kind(index)
        if kind in CARDS:
            yield from self._cause_of_card(index)
        elif is_penalty(facts) or "free_kick" in (kind, facts.get("set_piece")):
            yield from self._causes_of_kick(index)
        elif kind == "save":
            shots = (near for near in self.around(index, _REBOUND_MS) if is_attempt(self.facts[near]))
            yield from [Cause(near, "shot") for near in shots if not self.together(near, index)][:1]
        elif kind in ("goal", "own_goal", "shot"):
            yield from self._causes_in_play(index)

    def _cause_of_card(self, index: int) -> Iterator[Cause]:
        card = self.facts[index]
        if card.get("reason") in _NO_FOUL:
            return
        resumed = False
        before = self.around(index, 3 * MINUTE if self.dense else MINUTE)
        for near in (*self.around(index, _AT_ONCE_MS // 2, 1), *before):
            foul = self.facts[near]
            names = foul.get("player"), card.get("player")
            theirs = names[0] == names[1] if all(names) else self.together(near, index)
            if foul.get("type") == "foul" and theirs and self.together(near, index) is not False:
                if not resumed or foul.get("outcome") == "advantage":
                    yield Cause(near, "offence")
                return
            resumed |= self.dense and foul.get("type") in RESTARTS and near < index

    def _causes_of_kick(self, index: int) -> Iterator[Cause]:
        penalty, awards = is_penalty(self.facts[index]), []
        wait = (8 if penalty else 4) * MINUTE if self.dense else (120 if penalty else 90) * SECOND
        for near in self.around(index, wait):
            facts, kind = self.facts[near], self.kind(near)
            if kind == "foul" or (kind == "offside" and not penalty):
                if self.together(near, index) is False:
                    yield Cause(near, "offence")
                    break
            elif kind == ("penalty" if penalty else "free_kick") and "outcome" not in facts:
                if not self.together(near, index):
                    break
                awards += [Cause(near, "award"), *self._causes_of_kick(near)][::-1]
                break
            elif kind in GOALS or (kind in RESTARTS and not penalty):
                break
        yield from awards if is_attempt(self.facts[index]) else ()

    def _causes_in_play(self, index: int) -> Iterator[Cause]:
        move, facts = self.move(index), self.facts[index]
        passes = [near for near in move.steps if self.kind(near) in PASSES]
        named = [near for near in passes if self.facts[near].get("player") == facts.get("assist", "")]
        last = max(named or passes, default=None)
        if last is not None and (named or self.apart(last, index) <= _LULL_MS):
            served = self.facts[last].get("receiver") in (None, facts.get("player"))
            if (named or served or self.kind(index) == "own_goal") and (tie := self._tie(last, index)):
                yield Cause(last, tie)
        if move.steps:
            first, since = move.steps[0], self.apart(move.steps[0], index)
            if move.origin == "shot" and since <= _LULL_MS:
                yield Cause(first, "rebound" if since <= _REBOUND_MS and not passes else "shot")
            elif self.kind(first) in ("corner", "free_kick") and since <= _SET_PIECE_MS:
                yield Cause(first, "set_piece")
                yield from self._causes_of_kick(first) if self.kind(first) == "free_kick" else ()
            elif move.origin == "won" and since <= _SET_PIECE_MS:
                yield Cause(first, "won")
        elif not self.dense:
            yield from self._tagged_set_piece(index)

    def _tagged_set_piece(self, index: int) -> Iterator[Cause]:
        """People tag a set piece when it is given, well before it is taken."""
        for near in self.around(index, 2 * MINUTE):
            kind = self.kind(near)
            if self.together(near, index) is (self.kind(index) != "own_goal"):
                if kind == "penalty" and "outcome" not in self.facts[near]:
                    yield from (Cause(near, "award"), *self._causes_of_kick(near))
                elif kind in ("corner", "free_kick") and self.apart(near, index) <= 2 * _SET_PIECE_MS:
                    yield Cause(near, "set_piece")
            if kind in _ON_BALL or kind in GOALS:
                return


class Moves(Play):
    """The play of a match."""

    def __init__(self, moments: Sequence[Moment]) -> None:
        self.moments = moments
        super().__init__(
            [moment.facts for moment in moments],
            [(moment.clock.period if moment.clock else 0, moment.elapsed) for moment in moments],
        )

    @cached_property
    def index(self) -> dict[int, int]:
        """By event id."""
        return {moment.event.id: index for index, moment in enumerate(self.moments)}

    def span(self, event_id: int) -> tuple[Moment, Moment] | None:
        """The first and last events to show of an event's move; None if it stands alone.

        A card's move is its foul. Of a long move only the end is shown, from the start of a pass.
        """
        if (index := self.index.get(event_id)) is None:
            return None
        if self.kind(index) in CARDS and (foul := self.offence(index)) is not None:
            return self.moments[min(foul, index)], self.moments[index]
        if not (is_attempt(self.facts[index]) or self.kind(index) in ("own_goal", "save")):
            return None
        causes = (cause.index for cause in self.causes(index))
        shown = [near for near in (*self.move(index).steps, *causes) if self.apart(near, index) <= _SHOWN_MS]
        return (self.moments[min(*shown, index)], self.moments[index]) if shown else None
