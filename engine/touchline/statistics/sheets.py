"""A sheet: what one source says of one match, and how much of it the source vouches for."""

import datetime
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from touchline.match.clock import MINUTE, SHOOT_OUT
from touchline.match.event_types import CARDS, GOALS
from touchline.match.facts import SIDES, Side
from touchline.match.match import Score
from touchline.match.report import Report
from touchline.match.state import Moment
from touchline.statistics.competitions import competition_of, known_competition

REPORT, FEED, ANALYSED, TABLE = range(4)
"""Where sources differ, the later of these is believed."""

KINDS: dict[str, frozenset[str]] = {
    "goals": GOALS,
    "cards": CARDS,
    "penalties": frozenset({"penalty"}),
    **{f"{kind}s": frozenset({kind}) for kind in ("shot", "corner", "foul", "offside", "free_kick")},
}
"""The kinds of event that a log may hold in full, with their types. So may `assists` and `lineups`."""
_ONE_PENALTY_MS = 4 * MINUTE
_STRUCK = ("saved", "off_target", "woodwork", "on_target", "blocked", "missed")


class Deed(NamedTuple):
    side: Side
    period: int | None
    minute: int | None
    type: str
    player: str | None = None
    assist: str | None = None
    detail: str | None = None


class Selected(NamedTuple):
    side: Side
    player: str
    started: bool | None = None
    played: bool | None = None


@dataclass
class Sheet:
    home: str
    away: str
    date: datetime.date | None
    rank: int
    score: Score | None = None
    stated: bool = True
    """False where the score is only the sum of the logged goals, or was awarded afterwards."""
    competition: str | None = None
    season: str | None = None
    round: str = ""
    venue_known: bool = True
    """False where the source does not say who is at home."""
    totals: dict[str, Score] = field(default_factory=dict)
    deeds: list[Deed] = field(default_factory=list)
    squad: list[Selected] = field(default_factory=list)
    logged: list[str] = field(default_factory=list)
    """The kinds of event that are all in `deeds`."""

    def dump(self) -> str:
        return json.dumps(vars(self), default=str, ensure_ascii=False)

    @classmethod
    def load(cls, body: str) -> "Sheet":
        held = json.loads(body)
        held["date"] = held["date"] and datetime.date.fromisoformat(held["date"])
        held["score"] = held["score"] and tuple(held["score"])
        held["deeds"] = [Deed(*deed) for deed in held["deeds"]]
        held["squad"] = [Selected(*player) for player in held["squad"]]
        return cls(**held)


def goals_of(deeds: list[Deed]) -> Score:
    goals = [(deed.side == "home") == (deed.type == "goal") for deed in deeds if deed.type in GOALS]
    return sum(goals), len(goals) - sum(goals)


def sheet_of(report: Report, rank: int) -> Sheet | None:
    """None for a match whose teams have no names. The report must leave suggestions out."""
    match = report.match
    if not (match.home and match.away):
        return None
    moments = [entry.moment.vouched for entry in report.counted if not entry.moment.in_shoot_out]
    paths = [*map(Path, match.imports), *(part.path for part in match.videos)]
    sheet = Sheet(match.home, match.away, match.date, rank, stated=match.result is not None)
    given = match.competition and (known_competition(match.competition) or match.competition)
    sheet.competition = given or next(filter(None, map(competition_of, paths)), None)
    sheet.venue_known, whole = not match.home_guessed, report.verdict.whole
    sheet.score = report.score if whole or match.result or match.listed_result else None
    sheet.deeds = list(_deeds(report, [moment for moment in moments if moment.side]))
    if sheet.score == goals_of(sheet.deeds) and (whole or any(sheet.score)):
        teamless = {moment.type for moment in moments if not moment.side}
        full = GOALS | ((match.complete_types | CARDS) if whole else set())
        full |= {"penalty"} if "shot" in full or (whole and any(map(_in_line_up, moments))) else set()
        sheet.logged = [kind for kind, types in KINDS.items() if types <= full and not types & teamless]
        goals = [deed for deed in sheet.deeds if deed.type == "goal" and deed.detail != "penalty"]
        sheet.logged += ["assists"] if not goals or any(deed.assist for deed in goals) else []
    came_on = {(moment.side, moment.facts.get("player_on")) for moment in moments}
    sheet.squad = [
        Selected(p.side, p.name, p.starter, p.starter or (p.side, p.name) in came_on) for p in match.squad
    ]
    starters = all(any(p.starter and p.side == side for p in match.squad) for side in SIDES)
    if starters and whole and ("substitution" in match.complete_types or any(map(_in_line_up, moments))):
        sheet.logged.append("lineups")
    return sheet


def spans_the_match(report: Report) -> bool:
    return report.verdict.whole


def _in_line_up(moment: Moment) -> bool:
    return any(group == "line-up" for group, _ in moment.event.labels)


def _person(moment: Moment, role: str) -> str | None:
    name = moment.facts.get(role)
    return name if name and re.search(r"[^\W\d]", name) else None  # A shirt number names nobody.


def _deeds(report: Report, moments: list[Moment]) -> Iterator[Deed]:
    match, kept = report.match, frozenset().union(*KINDS.values())
    spot_kicks = [
        moment
        for moment in moments
        if moment.type == "penalty" or (moment.scores and moment.facts.get("set_piece") == "penalty")
    ]
    for moment in moments:
        kind, facts, clock = moment.type or "", moment.facts, moment.clock
        # Live text tells of one corner or shot twice and of the next not at all, so it gives no count.
        told = moment.event.text and all(fact.source != "user" for fact in moment.event.facts)
        sure = not told or kind in GOALS | CARDS | match.complete_types or _in_line_up(moment)
        if kind not in kept or not sure or (kind in GOALS and not moment.scores) or not moment.side:
            continue
        minute = None
        if clock and clock.period < SHOOT_OUT:
            minute = match.periods.minute(clock) or match.periods.start(clock.period + 1) // MINUTE
        deed = Deed(moment.side, clock.period if clock else None, minute, kind, _person(moment, "player"))
        on_target = "on_target" if kind == "goal" or facts.get("outcome") in ("saved", "on_target") else None
        if kind == "goal":
            how = "header" if facts.get("body_part") == "head" else None
            how = "penalty" if facts.get("set_piece") == "penalty" else how
            yield deed._replace(assist=_person(moment, "assist"), detail=how)
            yield from [deed._replace(type="penalty", detail="scored")] if how == "penalty" else ()
        elif kind == "penalty":
            if _taken_later(moment, spot_kicks):
                continue
            yield deed._replace(detail="missed" if facts.get("outcome") in _STRUCK else None)
        elif kind != "shot":
            yield deed
        if kind in ("goal", "shot") or (kind in ("penalty", "free_kick") and facts.get("outcome") in _STRUCK):
            yield deed._replace(type="shot", detail=on_target)


def _taken_later(award: Moment, spot_kicks: list[Moment]) -> bool:
    """A penalty's award and its kick are often two events."""
    return "outcome" not in award.facts and any(
        kick.side == award.side
        and 0 <= kick.elapsed - award.elapsed <= _ONE_PENALTY_MS
        and (kick.elapsed > award.elapsed or kick.scores)
        for kick in spot_kicks
    )
