"""A sheet: what one source says of one match, and how much of it the source vouches for."""

import datetime
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from touchline.match.event_types import CARDS, GOALS
from touchline.match.facts import SIDES, Side
from touchline.match.match import Match, Score
from touchline.match.numbers import in_line_up, minutes_played
from touchline.match.report import Report
from touchline.statistics.competitions import competition_of, known_competition
from touchline.statistics.deeds import BOTH_ENDS, KINDS, Deed, deeds_of

REPORT, FEED, ANALYSED, TABLE = range(4)
"""Where sources differ, the later of these is believed."""


class Selected(NamedTuple):
    side: Side
    player: str
    started: bool | None = None
    played: bool | None = None
    minutes: int | None = None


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


def competition_in(match: Match) -> str | None:
    paths = [*map(Path, match.imports), *(part.path for part in match.videos)]
    given = match.competition and (known_competition(match.competition) or match.competition)
    return given or next(filter(None, map(competition_of, paths)), None)


def sheet_of(report: Report, rank: int) -> Sheet | None:
    """None for a match whose teams have no names. The report must leave suggestions out."""
    match = report.match
    if not (match.home and match.away):
        return None
    moments = [entry.moment.vouched for entry in report.counted if not entry.moment.in_shoot_out]
    sheet = Sheet(match.home, match.away, match.date, rank, stated=match.result is not None)
    sheet.competition = competition_in(match)
    sheet.venue_known, whole = not match.home_guessed, report.verdict.whole
    sheet.score = report.score if whole or match.result or match.listed_result else None
    sheet.deeds = list(deeds_of(report, linked=rank == ANALYSED))
    if sheet.score == goals_of(sheet.deeds) and (whole or any(sheet.score)):
        teamless = {moment.type for moment in moments if not moment.side}
        full = GOALS | ((match.complete_types | CARDS) if whole else set())
        full |= {"penalty"} if "shot" in full or (whole and any(map(in_line_up, moments))) else set()
        full |= {seen for kind, seen in BOTH_ENDS.items() if kind in full}
        sheet.logged = [kind for kind, types in KINDS.items() if types <= full and not types & teamless]
        goals = [deed for deed in sheet.deeds if deed.type == "goal" and deed.detail != "penalty"]
        sheet.logged += ["assists"] if not goals or any(deed.assist for deed in goals) else []
    came_on = {(moment.side, moment.facts.get("player_on")) for moment in moments}
    minutes = minutes_played(report)
    sheet.squad = [
        Selected(p.side, p.name, p.starter, p.starter or who in came_on, minutes.get(who))
        for p in match.squad
        for who in [(p.side, p.name)]
    ]
    starters = all(any(p.starter and p.side == side for p in match.squad) for side in SIDES)
    if starters and whole and ("substitution" in match.complete_types or any(map(in_line_up, moments))):
        sheet.logged.append("lineups")
    return sheet
