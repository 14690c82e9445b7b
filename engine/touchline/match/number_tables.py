"""A match's numbers laid out by team, by player and by shot, each figure with the events behind it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from touchline.match.clock import MINUTE
from touchline.match.facts import SIDES, Side
from touchline.match.moment import Moment
from touchline.match.moves import place
from touchline.match.numbers import COUNTS, countable, is_shot, minutes_played, numbers
from touchline.match.report import Report

_TEAM_ROWS = (
    "xg", "shots", "shots_on_target", "woodwork", "corners", "passes", "passes_completed", "saves", "fouls",
    "offsides", "yellow_cards", "red_cards", "substitutions",
)  # fmt: skip
_COUNTED = (
    "shots", "shots_on_target", "passes", "passes_completed", "saves", "fouls", "yellow_cards", "red_cards",
)  # fmt: skip
_COLUMNS = ("minutes", "goals", "assists", "xg", *_COUNTED)
_FAR_END_M = 35
"""A shot nearer than this to its own goal was placed without knowing who attacks which way."""


@dataclass(frozen=True)
class Figure:
    value: float
    events: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.value:.2f}" if isinstance(self.value, float) else str(self.value)


@dataclass(frozen=True)
class TeamRow:
    name: str
    home: Figure
    away: Figure
    partial: bool


@dataclass(frozen=True)
class PlayerRow:
    side: Side
    name: str
    figures: dict[str, Figure]


@dataclass(frozen=True)
class Shot:
    event: int
    side: Side
    player: str | None
    minute: float | None
    """Added time counts as the end of its half."""
    place: tuple[float, float] | None
    """In metres on 105 x 68, aimed at x = 105."""
    xg: float | None
    scored: bool


@dataclass(frozen=True)
class Tables:
    teams: list[TeamRow]
    columns: list[str]
    """The figures that any player has."""
    players: list[PlayerRow]
    shots: list[Shot]
    breaks: list[int]
    """The minutes at which the periods end."""

    @property
    def partial(self) -> bool:
        return any(row.partial for row in self.teams)


def tables(report: Report) -> Tables:
    moments, found, periods = countable(report), numbers(report), report.match.periods
    behind = {name: list(filter(counts, moments)) for name, (_, counts) in COUNTS.items()}
    behind["xg"] = [shot for shot in behind["shots"] if "xg" in shot.facts]
    teams = _goals(report, moments)
    for name in _TEAM_ROWS:
        if number := found[name]:
            home, away = (_ids(m for m in behind[name] if m.side == side) for side in SIDES)
            teams.append(TeamRow(name, Figure(number.home, home), Figure(number.away, away), number.partial))
    players = _players(report, moments, behind)
    columns = [name for name in _COLUMNS if any(name in row.figures for row in players)]
    shots = [_shot(report, moment, moment.side) for moment in moments if moment.side and is_shot(moment)]
    last = 4 if any(moment.clock and moment.clock.period > 2 for moment in moments) else 2
    return Tables(teams, columns, players, shots, [periods.start(n + 2) // MINUTE for n in range(last)])


def _ids(moments: Iterable[Moment]) -> tuple[int, ...]:
    return tuple(moment.event.id for moment in moments)


def _xg(shots: Iterable[Moment]) -> float:
    return round(sum((float(shot.facts["xg"]) for shot in shots), 0.0), 2)


def _goals(report: Report, moments: Sequence[Moment]) -> list[TeamRow]:
    home, away = (_ids(moment for moment in moments if moment.credited == side) for side in SIDES)
    whole = report.verdict.whole or report.match.result or report.match.listed_result
    score = report.score or (len(home), len(away))
    row = TeamRow("goals", Figure(score[0], home), Figure(score[1], away), not (whole and report.score))
    return [row] if any(score) or not row.partial else []


def _players(report: Report, moments: Sequence[Moment], behind: dict[str, list[Moment]]) -> list[PlayerRow]:
    goals = [moment for moment in moments if moment.type == "goal"]
    held: dict[tuple[Side, str], dict[str, Figure]] = defaultdict(dict)
    for name, fitting in (behind | {"goals": goals, "assists": goals}).items():
        own = defaultdict(list)
        for moment in fitting if name in _COLUMNS else ():
            if moment.side and (player := moment.facts.get("assist" if name == "assists" else "player")):
                own[moment.side, player].append(moment)
        for person, events in own.items():
            held[person][name] = Figure(_xg(events) if name == "xg" else len(events), _ids(events))
    for (side, player), minutes in minutes_played(report).items():
        if side:
            held[side, player]["minutes"] = Figure(minutes)
    listed = {(player.side, player.name): index for index, player in enumerate(report.match.squad)}
    order = sorted(held, key=lambda who: (set(held[who]) == {"minutes"}, listed.get(who, len(listed)), who))
    return [PlayerRow(*person, held[person]) for person in order]


def _shot(report: Report, moment: Moment, side: Side) -> Shot:
    clock, periods, spot, xg = moment.clock, report.match.periods, place(moment.facts), moment.facts.get("xg")
    ms = periods.start(clock.period) + min(clock.ms, periods.length(clock.period)) if clock else None
    if spot and spot[0] < _FAR_END_M:
        spot = 105 - spot[0], 68 - spot[1]
    minute = None if ms is None else ms / MINUTE
    return Shot(moment.event.id, side, moment.player, minute, spot, float(xg) if xg else None, moment.scores)
