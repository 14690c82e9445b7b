"""A match in numbers: plain counts of its log, home first, without a shoot-out."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from touchline.match.clock import MINUTE, SHOOT_OUT
from touchline.match.event_types import CARDS, DISMISSALS, GOALS, SHOT_OUTCOMES
from touchline.match.facts import SIDES
from touchline.match.report import Report
from touchline.match.state import Moment, Person

_PASSES = ("pass", "cross", "corner", "free_kick", "goal_kick", "kickoff")


def in_line_up(moment: Moment) -> bool:
    return any(group == "line-up" for group, _ in moment.event.labels)


def countable(report: Report) -> list[Moment]:
    """Live text tells of one corner or shot twice and of the next not at all, so it gives no such count."""
    sure = GOALS | CARDS | report.match.complete_types
    return [
        moment.vouched
        for moment in (entry.moment for entry in report.counted)
        if not moment.in_shoot_out
        and (moment.scores or moment.type not in GOALS)
        and (
            not moment.event.text
            or moment.type in sure
            or in_line_up(moment)
            or any(fact.source == "user" for fact in moment.event.facts)
        )
    ]


def is_shot(moment: Moment) -> bool:
    """A goal is one. A penalty or a free kick is one only if it was struck at goal."""
    if moment.type in ("penalty", "free_kick"):
        return moment.facts.get("outcome") in SHOT_OUTCOMES
    return moment.type == "shot" or (moment.type == "goal" and moment.scores)


def is_on_target(moment: Moment) -> bool:
    return is_shot(moment) and (moment.scores or moment.facts.get("outcome") in ("saved", "on_target"))


def is_pass(moment: Moment) -> bool:
    return moment.type in _PASSES and not is_shot(moment)


def _of(*types: str) -> Callable[[Moment], bool]:
    return lambda moment: moment.type in types


COUNTS: dict[str, tuple[str, Callable[[Moment], bool]]] = {
    "shots": ("shot", is_shot),
    "shots_on_target": ("shot", is_on_target),
    "woodwork": ("shot", lambda moment: is_shot(moment) and moment.facts.get("outcome") == "woodwork"),
    "corners": ("corner", _of("corner")),
    "fouls": ("foul", _of("foul")),
    "offsides": ("offside", _of("offside")),
    "saves": ("save", _of("save")),
    "passes": ("pass", is_pass),
    "passes_completed": (
        "pass",
        lambda moment: is_pass(moment) and moment.facts.get("outcome") == "complete",
    ),
    "substitutions": ("substitution", _of("substitution")),
    "yellow_cards": ("card", _of("yellow_card")),
    "red_cards": ("card", _of(*DISMISSALS)),
}
"""Each number, with the type that a log must hold for it."""


@dataclass(frozen=True)
class Number:
    home: float
    away: float
    partial: bool
    """The log does not vouch for every such event, so these are the least that happened."""


def numbers(report: Report) -> dict[str, Number | None]:
    """None for what the log says nothing of."""
    moments = countable(report)
    complete, logged = report.match.complete_types, {moment.type for moment in moments}
    shots = [moment for moment in moments if is_shot(moment)]
    logged |= {"shot"} if shots else set()
    if "card" in logged:  # Cards whose colour is not known.
        logged.remove("card")
    elif "shot" in complete or logged & CARDS:  # Whoever logs one card logs them all.
        complete, logged = complete | {"card"}, logged | {"card"}
    found: dict[str, Number | None] = {}
    for name, (kind, counts) in COUNTS.items():
        fitting = [moment for moment in moments if counts(moment)]
        home, away = (sum(moment.side == side for moment in fitting) for side in SIDES)
        whole = kind in complete and home + away == len(fitting)
        known = home + away if fitting else whole or kind in logged
        found[name] = Number(home, away, not whole) if known else None
    found["xg"] = None
    if (counted := found["shots"]) and any("xg" in shot.facts for shot in shots):
        home_xg, away_xg = (
            round(sum(float(shot.facts.get("xg", 0)) for shot in shots if shot.side == side), 2)
            for side in SIDES
        )
        found["xg"] = Number(home_xg, away_xg, counted.partial or not all("xg" in s.facts for s in shots))
    return found


def minutes_played(report: Report) -> dict[Person, int]:
    """Without added time, and a minute at the least. Only for teams whose starters are known."""
    match, periods = report.match, report.match.periods
    since: dict[Person, int] = {(player.side, player.name): 0 for player in match.squad if player.starter}
    sides = {side for side, _ in since}
    if not sides or not (report.verdict.whole or match.result) or report.abandoned:
        return {}
    played: Counter[Person] = Counter()
    end = periods.start(3)
    for entry in report.counted:
        moment = entry.moment
        if moment.clock and 2 < moment.clock.period < SHOOT_OUT:
            end = periods.start(SHOOT_OUT)
        if (moment.type != "substitution" and moment.type not in DISMISSALS) or moment.in_shoot_out:
            continue
        facts, side, clock = moment.known, moment.side, moment.clock
        leaves = side, facts.get("player" if moment.type in DISMISSALS else "player_off", "")
        if not clock or (moment.type == "substitution" and not (leaves in since and "player_on" in facts)):
            sides -= {side} if side else set(SIDES)  # Who played is no longer known.
            continue
        now = round((periods.start(clock.period) + min(clock.ms, periods.length(clock.period))) / MINUTE)
        if leaves in since:
            played[leaves] += now - since.pop(leaves)
        if moment.type == "substitution":
            since.setdefault((side, facts["player_on"]), now)
    played.update({person: end // MINUTE - start for person, start in since.items()})
    return {person: max(1, minutes) for person, minutes in played.items() if person[0] in sides}
