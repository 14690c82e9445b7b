"""What earlier events really show about this one. Context may say this, and nothing else."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from touchline.languages.slots import NEAR_MS, playing_gap
from touchline.match.clock import MINUTE, SECOND
from touchline.match.event_types import DISMISSALS
from touchline.match.facts import SIDES, Side, other
from touchline.match.match import Match, Score
from touchline.match.state import Moment

_SAME_MOVE_MS = 10 * SECOND
_SAME_INCIDENT_MS = 90 * SECOND
"""A foul and its card, or a corner's award and its delivery, are logged this far apart at most."""
_SPELL_MS = 5 * MINUTE
_STRUCK = ("saved", "off_target", "woodwork", "on_target")
_WITH_GOALS = ("goal", "scored", "assist", "booking", "card", "dismissal")
_COUNTED_AS = {"attempt": "shot"}


@dataclass(frozen=True)
class Shape:
    kinds: tuple[str, ...]
    """The event types that it is said of."""
    subject: str
    """The slot that it is about."""
    counted: bool = False
    """It may say which one of the match this is."""
    near: bool = False
    """It holds only within a few minutes."""


SHAPES = {
    "second_booking": Shape(("second_yellow",), "[PLAYER]"),
    "scored_again": Shape(("goal",), "[PLAYER]", counted=True),
    "reply": Shape(("goal",), "[TEAM]", near=True),
    "sub_scores": Shape(("goal",), "[PLAYER]"),
    "sub_assists": Shape(("goal",), "[ASSIST]"),
    "quick_double": Shape(("goal",), "[TEAM]", near=True),
    "scorer_threatened": Shape(("goal",), "[PLAYER]"),
    "after_red": Shape(("goal",), "[TEAM]"),
    "booked_foul": Shape(("foul",), "[PLAYER]"),
    "off_injured": Shape(("substitution",), "[PLAYER_OFF]"),
    "off_scored": Shape(("substitution",), "[PLAYER_OFF]"),
    "off_booked": Shape(("substitution",), "[PLAYER_OFF]"),
    "card_after_foul": Shape(("yellow_card",), "[PLAYER]"),
    "team_cards": Shape(("yellow_card",), "[TEAM]", counted=True),
    "sub_shoots": Shape(("shot",), "[PLAYER]", near=True),
    "after_corner": Shape(("goal", "shot"), "[TEAM]", near=True),
    "repeat_shot": Shape(("shot",), "[PLAYER]", counted=True),
    "keeper_again": Shape(("shot", "save"), "[KEEPER]"),
    "pressure": Shape(("shot", "corner", "cross"), "[TEAM]", near=True),
    "repeat_corner": Shape(("corner",), "[TEAM]", counted=True, near=True),
    "repeat_foul": Shape(("foul",), "[PLAYER]", counted=True),
    "repeat_offside": Shape(("offside",), "[PLAYER]"),
}
"""The most telling first."""
_RANKS = {name: rank for rank, name in enumerate(SHAPES)}
RECORDED = {kind for shape in SHAPES.values() for kind in shape.kinds}
RECORDED |= {"own_goal", "red_card", "injury", "penalty", "free_kick"}
"""The types that a history holds."""


@dataclass(frozen=True)
class Relation:
    name: str
    earlier: Moment
    count: int | None = None
    """Which one of the match the later event is; given only where the log is complete."""
    personal: bool = True
    """False where only the team, not the person, is known to be the same."""


class History:
    """The counted events so far, indexed so that each question costs the same at any length of log."""

    def __init__(self, match: Match) -> None:
        self._complete = match.complete_types
        self._logs: dict[tuple[str, Side | None, str | None], list[Moment]] = defaultdict(list)
        self._anonymous: set[tuple[str, Side | None]] = set()
        self._attacks: list[Moment] = []

    def add(self, moment: Moment) -> None:
        if moment.type not in RECORDED or not moment.counted or moment.in_shoot_out:
            return
        moment = moment.vouched
        for topic, side, person in _topics(moment):
            self._logs[topic, side, None].append(moment)
            if person:
                self._logs[topic, side, person].append(moment)
            if not (person and side):
                self._anonymous.add((topic, side))
        if _is_attack(moment):
            if self._attacks and self._attacks[-1].side != moment.side:
                self._attacks.clear()
            self._attacks.append(moment)
        if moment.scores:
            self._attacks.clear()

    def relations(self, now: Moment) -> list[Relation]:
        if now.in_shoot_out or (now.type == "goal" and not now.scores):
            return []
        now = now.vouched
        found = [*self._of_player(now), *self._of_team(now)]
        fitting = (relation for relation in found if _fits(relation, now))
        return sorted(fitting, key=lambda relation: _RANKS[relation.name])

    def log(self, topic: str, side: Side | None, person: str | None = None) -> Sequence[Moment]:
        return self._logs.get((topic, side, person), ())

    def total(
        self, topic: str, score: Score | None, side: Side | None, person: str | None = None
    ) -> int | None:
        """How many there have been by a moment with this score, or None if the log may lack some."""
        by_type = _COUNTED_AS.get(topic, topic) in self._complete
        complete = score is not None and sum(score) == self._goals() if topic in _WITH_GOALS else by_type
        following = self._count(topic, side, person, complete)
        return following and following - 1

    def _goals(self) -> int:
        return sum(len(self._logs["scored", side, None]) for side in (*SIDES, None))

    def _last(
        self, topic: str, now: Moment, person: str | None, side: Side | None, apart: int = 0
    ) -> Moment | None:
        earlier = reversed(self._logs.get((topic, side, person), ()))
        return next((moment for moment in earlier if now.elapsed - moment.elapsed >= apart), None)

    def _count(self, topic: str, side: Side | None, person: str | None, complete: bool) -> int | None:
        unsure = (topic, None) in self._anonymous or bool(person and (topic, side) in self._anonymous)
        return len(self._logs[topic, side, person]) + 1 if complete and side and not unsure else None

    def _holds_every_goal(self, now: Moment) -> bool:
        """A log that is short of goals may be short of cards too, so neither is counted aloud."""
        return now.score is not None and sum(now.score) == self._goals() + now.scores

    def _of_player(self, now: Moment) -> Iterator[Relation]:
        def about(
            name: str, topic: str, role: str = "player", apart: int = 0, complete: bool = False
        ) -> Iterator[Relation]:
            person = now.facts.get(role)
            if (
                person
                and now.type in SHAPES[name].kinds
                and (last := self._last(topic, now, person, now.side, apart))
            ):
                yield Relation(name, last, self._count(topic, now.side, person, complete))

        yield from about("second_booking", "booking", apart=_SAME_MOVE_MS)
        yield from about("scored_again", "goal", complete=self._holds_every_goal(now))
        yield from about("sub_scores", "came_on")
        yield from about("sub_assists", "came_on", "assist")
        yield from about("sub_shoots", "came_on")
        yield from about("scorer_threatened", "miss", apart=_SAME_INCIDENT_MS)
        yield from about("booked_foul", "booking", apart=_SAME_INCIDENT_MS)
        if now.facts.get("reason") != "injury":  # Its own line says so.
            yield from about("off_injured", "injury", "player_off")
        yield from about("off_scored", "goal", "player_off")
        yield from about("off_booked", "booking", "player_off")
        yield from about("card_after_foul", "foul", apart=2 * _SAME_INCIDENT_MS)
        yield from about("repeat_foul", "foul", apart=_SAME_MOVE_MS, complete="foul" in self._complete)
        yield from about("repeat_offside", "offside", apart=_SAME_MOVE_MS)
        for relation in about("repeat_shot", "miss", apart=_SAME_MOVE_MS):
            attempts = self._count("attempt", now.side, now.player, "shot" in self._complete)
            yield Relation(relation.name, relation.earlier, attempts)

    def _of_team(self, now: Moment) -> Iterator[Relation]:
        side = now.side
        if side is None:
            return
        if now.type == "goal" and now.score is not None:
            goals = [last for team in (side, other(side)) if (last := self._last("scored", now, None, team))]
            latest = max(goals, key=lambda goal: goal.elapsed, default=None)
            if latest and latest.type == "goal" and latest.score and sum(latest.score) + 1 == sum(now.score):
                yield Relation("quick_double" if latest.side == side else "reply", latest)
        if now.type == "goal" and (red := self._last("dismissal", now, None, other(side))):
            yield Relation("after_red", red)
        if now.type == "yellow_card" and (card := self._last("card", now, None, side)):
            count = self._count("card", side, None, self._holds_every_goal(now))
            if count and count >= 3:
                yield Relation("team_cards", card, count)
        if corner := self._last("corner", now, None, side):
            gap = now.elapsed - corner.elapsed
            if now.type == "corner" and gap >= _SAME_INCIDENT_MS // 2:
                yield Relation(
                    "repeat_corner", corner, self._count("corner", side, None, "corner" in self._complete)
                )
            elif gap <= 3 * _SAME_MOVE_MS and "build_up" not in now.facts and "set_piece" not in now.facts:
                yield Relation("after_corner", corner)
        for topic, keeper_side, keeper in _topics(now):
            if topic == "save" and (save := self._last(topic, now, None, keeper_side, _SAME_MOVE_MS)):
                before = next(person for name, _, person in _topics(save) if name == topic)
                if not (keeper and before and keeper != before):
                    yield Relation("keeper_again", save, personal=bool(keeper and before))
        spell = [
            attack
            for attack in self._attacks[-6:]
            if _SAME_MOVE_MS <= now.elapsed - attack.elapsed <= _SPELL_MS
        ]
        if (
            len(spell) >= 2
            and spell[-1].side == side
            and now.elapsed - spell[0].elapsed >= _SAME_INCIDENT_MS // 2
        ):
            same_corner = (
                now.type == spell[-1].type == "corner"
                and now.elapsed - spell[-1].elapsed < _SAME_INCIDENT_MS // 2
            )
            if not same_corner:
                yield Relation("pressure", spell[-1])


def _fits(relation: Relation, now: Moment) -> bool:
    shape, gap = SHAPES[relation.name], playing_gap(relation.earlier, now)
    near = gap is not None and gap <= (
        NEAR_MS if relation.name != "repeat_corner" or relation.count else _SPELL_MS
    )
    return now.type in shape.kinds and (near or not shape.near)


def _is_attack(moment: Moment) -> bool:
    return moment.side is not None and moment.type in SHAPES["pressure"].kinds and moment.event.narrated


def _topics(moment: Moment) -> Iterator[tuple[str, Side | None, str | None]]:
    """What the moment adds to the record, with the side and person that it is about."""
    kind, side, player, outcome = (
        moment.type,
        moment.side,
        moment.facts.get("player"),
        moment.facts.get("outcome"),
    )
    missed = kind == "shot" or (kind in ("penalty", "free_kick") and outcome in _STRUCK)
    topics = {
        "goal": moment.scores and kind == "goal",
        "miss": missed,
        "attempt": missed or (moment.scores and kind == "goal"),
        "booking": kind == "yellow_card",
        "card": kind in ("yellow_card", "second_yellow"),
        "dismissal": kind in DISMISSALS,
        **{name: kind == name for name in ("foul", "offside", "corner", "injury", "save", "substitution")},
    }
    yield from ((topic, side, player) for topic, holds in topics.items() if holds)
    if moment.scores:
        yield "scored", moment.credited, None
    if topics["goal"] and "assist" in moment.facts:
        yield "assist", side, moment.facts["assist"]
    if missed and outcome == "saved":
        yield "save", side and other(side), moment.facts.get("keeper")
    if "player_on" in moment.facts:
        yield "came_on", side, moment.facts["player_on"]
