"""How a move came about: where the ball was won and by whom, whom it went through, or the foul behind it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from touchline.commentary.move_facts import where
from touchline.commentary.points import TELLING, Point, best_of, given, sides
from touchline.languages.slots import Number, Phrase, Value
from touchline.match.clock import SECOND
from touchline.match.event_types import GOALS
from touchline.match.facts import other
from touchline.match.match import Match
from touchline.match.moves import PASSES, Move, Moves, is_attempt, is_penalty

_DELIVERIES = ("corner", "free_kick", "cross")
_JUST_BEFORE_MS, _QUICK_MS, _SAME_ATTACK_MS = 8 * SECOND, 15 * SECOND, 25 * SECOND
_MOST_NAMED = 3
_LONG_MOVE, _LONG_MOVE_TO_A_GOAL = 12, 7
_HALFWAY_M, _THIRD_M = 52.5, 35
_WAYS = {"tackle": "tackled", "interception": "intercepted"}


def build_up(moves: Moves, index: int, facts: Mapping[str, str], match: Match) -> list[Point]:
    """`facts` are those that the event's own sentence states. What has a line of its own has no weight."""
    kind, side = moves.kind(index), moves.moments[index].side
    if side is None or not (is_attempt(facts) or kind in ("own_goal", "free_kick")):
        return []
    teller = _Teller(moves, index, facts, sides(match, other(side) if kind == "own_goal" else side))
    points = [*best_of(teller.origins()), *teller.last_steps()]
    lined = (any(moves.moments[moves.index[id_]].event.narrated for id_ in p.events) for p in points)
    return [replace(point, weight=0) if told else point for point, told in zip(points, lined, strict=True)]


class _Teller:
    def __init__(self, moves: Moves, index: int, facts: Mapping[str, str], teams: dict[str, Value]) -> None:
        self._moves, self._index, self._facts, self._teams = moves, index, facts, teams
        self._move: Move = moves.move(index)
        self._scored = moves.kind(index) in GOALS
        self._passes = [step for step in self._move.steps if moves.kind(step) in PASSES]

    def origins(self) -> Iterator[Point]:
        if not is_penalty(self._facts):
            yield from self._free_kick()
        if self._move.steps:
            yield from self._second_ball()
            yield from self._ball_won()
            yield from self._passing()

    def last_steps(self) -> Iterator[Point]:
        # The event's own sentence goes on from the last pass, so only what came before that is told here.
        moves, final = self._moves, self._facts.get("assist") or self._facts.get("player")
        if self._facts.get("type") == "own_goal":
            last = self._passes[-1] if self._passes else None
            if last is not None and moves.kind(last) in _DELIVERIES and self._since(last) <= _JUST_BEFORE_MS:
                yield from self._about(f"{moves.kind(last)}_in", last)
            return
        for step in reversed(self._move.steps[-4:]):
            facts = moves.facts[step]
            beaten = facts.get("type") == "dribble" and facts.get("outcome") == "complete"
            if beaten and facts.get("player") == final and self._since(step) <= _JUST_BEFORE_MS:
                yield from self._about("dribbled", step, **given(opponent=facts.get("opponent")))
                return

    def _since(self, step: int) -> int:
        return self._moves.apart(step, self._index)

    def _about(self, topic: str, step: int, *also: int, **slots: Value) -> Iterator[Point]:
        if player := self._moves.facts[step].get("player"):
            events = tuple(self._moves.moments[near].event.id for near in (step, *also))
            yield Point(topic, self._teams | {"player": player} | slots, events)

    def _free_kick(self) -> Iterator[Point]:
        moves, steps = self._moves, self._move.steps
        direct = len(self._passes) == 1 and self._since(steps[0]) <= _JUST_BEFORE_MS
        kick = steps[0] if direct else self._index
        taken = "free_kick" in (moves.kind(kick), moves.facts[kick].get("set_piece"))
        if not taken or (foul := moves.offence(kick)) is None or moves.kind(foul) != "foul":
            return
        facts = moves.facts[foul]
        if moves.card_for(foul) is None:
            topic = "handled" if facts.get("reason") == "handball" else "fouled"
            yield from self._about(topic, foul, **given(opponent=facts.get("opponent")))

    def _second_ball(self) -> Iterator[Point]:
        moves = self._moves
        cleared = [touch for touch in self._move.touches if moves.kind(touch) == "clearance"]
        sent_in = [step for step in self._passes if cleared and step < cleared[-1]]
        if sent_in and moves.kind(ball := sent_in[-1]) in _DELIVERIES and self._since(ball) <= _QUICK_MS:
            yield from self._about(f"{moves.kind(ball)}_half_cleared", ball, cleared[-1])
        first = self._move.steps[0]
        supplied = self._passes == [first] and "assist" in self._facts
        own_goal = self._facts.get("type") == "own_goal"
        thrown = moves.kind(first) == "throw_in" and self._scored
        if (thrown or moves.kind(first) in ("corner", "free_kick")) and not (supplied or own_goal):
            spot = where(moves, first)
            if self._since(first) <= _QUICK_MS and spot and spot[0] > _HALFWAY_M:
                yield from self._about(f"{moves.kind(first)}_kept_alive", first)

    def _ball_won(self) -> Iterator[Point]:
        moves, first = self._moves, self._move.steps[0]
        if self._move.origin != "won" or self._since(first) > _SAME_ATTACK_MS:
            return
        spot, way = where(moves, first), _WAYS.get(moves.kind(first) or "", "recovered")
        part = spot and ("deep" if spot[0] < _THIRD_M else "high" if spot[0] > 2 * _THIRD_M else "midfield")
        slots = {"place": Phrase(f"place_{part}" if part else "nothing")} | self._through(first)
        named_next = (self._facts.get("player"), self._facts.get("assist"))
        if moves.facts[first].get("player") in named_next and (self._scored or "assist" in self._facts):
            slots["again"] = Phrase("nothing")
        broke = spot and spot[0] < _HALFWAY_M and self._since(first) <= _QUICK_MS
        topic = "break" if broke else way
        # Picking up a loose ball and shooting at once is no move.
        slight = topic == "recovered" and not self._scored and len(self._passes) < 2
        yield from (replace(p, weight=0) if slight else p for p in self._about(topic, first, **slots))

    def _passing(self) -> Iterator[Point]:
        moves, move = self._moves, self._move
        unbroken = [step for step in self._passes if not move.touches or step > move.touches[-1]]
        events = tuple(moves.moments[step].event.id for step in unbroken)
        whole = moves.dense and (move.origin or move.touches)
        complete = all(moves.facts[step].get("outcome") == "complete" for step in unbroken)
        if whole and complete and len(unbroken) >= (_LONG_MOVE_TO_A_GOAL if self._scored else _LONG_MOVE):
            yield Point("passing_move", self._teams | {"count": Number(len(unbroken))}, events)
        if len((through := self._through(None)).get("through", ())) > 1:  # type: ignore[arg-type]
            yield Point("worked", self._teams | through, events[-_MOST_NAMED - 1 :], TELLING * self._scored)

    def _through(self, first: int | None) -> dict[str, Value]:
        """The last passers whom neither the start of the move nor its finish names."""
        facts, touches = self._moves.facts, self._move.touches
        named = {
            self._facts.get("player"),
            self._facts.get("assist"),
            first is not None and facts[first].get("player"),
        }
        passes = [step for step in self._passes if not touches or step > touches[-1]][-_MOST_NAMED - 1 :]
        names = dict.fromkeys(facts[step].get("player") for step in passes)
        return given(through=tuple(name for name in names if name and name not in named)[-_MOST_NAMED:])
