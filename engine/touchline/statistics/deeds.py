"""A match's events as the statistics count them."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from touchline.match.clock import MINUTE, SECOND
from touchline.match.event_types import CARDS, GOALS, SHOT_OUTCOMES
from touchline.match.facts import SIDES, Side, other
from touchline.match.moves import place
from touchline.match.numbers import countable, is_on_target, is_pass, is_shot
from touchline.match.report import Report
from touchline.match.state import Moment

_PLAIN = (
    "shot", "corner", "foul", "offside", "free_kick", "save", "substitution", "tackle", "interception",
    "clearance", "block", "dribble", "throw_in", "goal_kick", "shootout",
)  # fmt: skip
KINDS: dict[str, frozenset[str]] = {
    "goals": GOALS,
    "cards": CARDS,
    "penalties": frozenset({"penalty"}),
    "passes": frozenset({"pass"}),
    "crosses": frozenset({"cross"}),
    "injuries": frozenset({"injury"}),
    "fouled": frozenset({"fouled"}),
    "taken_off": frozenset({"taken_off"}),
    **{f"{kind}s": frozenset({kind}) for kind in _PLAIN},
}
"""The kinds of event that a log may hold in full, with their types. So may `assists` and `lineups`."""
BOTH_ENDS = {"foul": "fouled", "substitution": "taken_off"}
"""The events that count for a second player, and as what."""
_AS_THEY_ARE = frozenset().union(*KINDS.values()) - {"shot", "pass", "goal", "penalty"}
_ONE_PENALTY_MS = 4 * MINUTE
_SET_PIECE_MS = {"corner": 15 * SECOND, "free_kick": 10 * SECOND}
"""How long after it is taken a shot still comes from it."""
_BOX_X, _BOX_Y = 88.5, (13.84, 54.16)
_AREAS = dict.fromkeys(("close_range", "penalty_spot", "box"), "inside")
_AREAS |= dict.fromkeys(("outside_box", "long_range"), "outside")


class Deed(NamedTuple):
    """After its side, a row of `stat_events`. Stored sheets may lack the later fields."""

    side: Side
    period: int | None
    minute: int | None
    type: str
    player: str | None = None
    assist: str | None = None
    detail: str | None = None
    body: str | None = None
    origin: str | None = None
    area: str | None = None
    outcome: str | None = None
    added_time: bool | None = None
    minutes_left: int | None = None
    """Of normal time."""
    xg: float | None = None
    times: int = 1
    match_id: int | None = None
    event_id: int | None = None


def deeds_of(report: Report, linked: bool) -> Iterator[Deed]:
    """`linked` says that the match and its events are the library's own."""
    moments, match_id = countable(report), report.match.id if linked else None
    spot_kicks = [m for m in moments if m.type == "penalty" or (m.scores and _from_the_spot(m))]
    passes: Counter[tuple[Side, int | None, str | None, str | None]] = Counter()
    restart: Moment | None = None
    for moment in moments:
        kind, facts, side = moment.type or "", moment.facts, moment.side
        if not side:
            continue
        if is_pass(moment):
            period = moment.clock.period if moment.clock else None
            passes[side, period, facts.get("player"), facts.get("outcome")] += 1
        if kind not in _AS_THEY_ARE and kind not in ("shot", "goal", "penalty"):
            continue
        deed = _timed(report, moment, side)._replace(match_id=match_id, event_id=match_id and moment.event.id)
        if kind in GOALS or is_shot(moment):
            deed = _described(deed, moment, restart, "corner" in report.match.complete_types)
        if kind in _SET_PIECE_MS:
            restart = moment
        if kind == "goal":
            how = "penalty" if _from_the_spot(moment) else "header" if deed.body == "head" else None
            yield deed._replace(detail=how)
            yield from [deed._replace(type="penalty", detail="scored")] if how == "penalty" else ()
        elif kind == "penalty" and not _taken_later(moment, spot_kicks):
            yield deed._replace(detail="missed" if deed.outcome in SHOT_OUTCOMES else None)
        elif kind == "substitution":
            yield deed._replace(player=_person(facts.get("player_on")))
            yield deed._replace(type="taken_off", player=_person(facts.get("player_off")))
        elif kind in _AS_THEY_ARE:
            yield deed
        if kind == "foul" and (
            facts.get("opponent") or facts.get("reason") not in ("handball", "simulation")
        ):
            yield deed._replace(side=other(side), type="fouled", player=_person(facts.get("opponent")))
        if is_shot(moment):
            yield deed._replace(type="shot", detail="on_target" if is_on_target(moment) else None)
    for (side, period, player, outcome), times in passes.items():
        yield Deed(
            side, period, None, "pass", _person(player), outcome=outcome, times=times, match_id=match_id
        )
    if report.shootout and report.winner:
        for side, kicks in zip(SIDES, report.shootout, strict=True):
            yield Deed(side, None, None, "shootout", times=kicks)


def _person(name: str | None) -> str | None:
    return name if name and re.search(r"[^\W\d]", name) else None  # A shirt number names nobody.


def _from_the_spot(moment: Moment) -> bool:
    return moment.type == "penalty" or moment.facts.get("set_piece") == "penalty"


def _timed(report: Report, moment: Moment, side: Side) -> Deed:
    facts, clock, periods = moment.facts, moment.clock, report.match.periods
    deed = Deed(side, None, None, facts["type"], _person(facts.get("player")), outcome=facts.get("outcome"))
    if not clock:
        return deed
    shown = periods.minute(clock)
    minute = shown or periods.start(clock.period + 1) // MINUTE
    left = periods.start(3) // MINUTE - minute
    return deed._replace(period=clock.period, minute=minute, added_time=not shown, minutes_left=left)


def _described(deed: Deed, moment: Moment, restart: Moment | None, restarts_logged: bool) -> Deed:
    facts, spot = moment.facts, place(moment.facts)
    area = "inside" if _from_the_spot(moment) else _AREAS.get(facts.get("zone", ""))
    if spot and spot[0] > 52.5 and moment.type != "own_goal":
        area = "inside" if spot[0] >= _BOX_X and _BOX_Y[0] <= spot[1] <= _BOX_Y[1] else "outside"
    return deed._replace(
        assist=_person(facts.get("assist")),
        body=facts.get("body_part"),
        origin=_origin(moment, restart) or ("open_play" if restarts_logged or "build_up" in facts else None),
        area=area,
        xg=float(facts["xg"]) if "xg" in facts else None,
    )


def _origin(moment: Moment, restart: Moment | None) -> str | None:
    facts = moment.facts
    if _from_the_spot(moment):
        return "penalty"
    if "free_kick" in (moment.type, facts.get("set_piece")):
        return "direct_free_kick"
    if facts.get("build_up") in ("corner", "free_kick", "throw_in", "counter_attack"):
        return facts["build_up"]
    if restart and restart.type and restart.side == (moment.credited or moment.side):
        return restart.type if moment.elapsed - restart.elapsed <= _SET_PIECE_MS[restart.type] else None
    return None


def _taken_later(award: Moment, spot_kicks: list[Moment]) -> bool:
    """A penalty's award and its kick are often two events."""
    return "outcome" not in award.facts and any(
        kick.side == award.side
        and 0 <= kick.elapsed - award.elapsed <= _ONE_PENALTY_MS
        and (kick.elapsed > award.elapsed or kick.scores)
        for kick in spot_kicks
    )
