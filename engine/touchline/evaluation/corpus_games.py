"""The corpus's matches, counted straight from its files and apart from the statistics that they check.

Teams are tied across sources by their fixtures alone, never by their names.
"""

import csv
import datetime
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from touchline.match.names import name_words

COMPETITIONS = {
    "en.1": ("Premier League", "English Premier League", "EPL"),
    "es.1": ("La Liga",),
    "de.1": ("Bundesliga", "German Bundesliga"),
    "it.1": ("Serie A",),
    "fr.1": ("Ligue 1",),
    "uefa.cl": ("Champions League", "UEFA Champions League", "UCL"),
}
_COLUMNS = {"corners": "C", "yellow_cards": "Y", "shots": "S", "fouls": "F", "red_cards": "R"}
_NAMED = r"([^(\n]+?) +\(([^)]+)\)"
_SCORED, _MISSED = r"Goal! .*? \d+, .*? \d+\. ", r"Penalty \w+! (?:.* by |Still .*?\d\. )?"
_KINDS = {
    "goal": _SCORED + _NAMED,
    "own_goal": r"Own Goal by ([^,]+), (.+?)\. .* \d+\.$",
    "shot": rf"(?:Attempt \w+\. |{_SCORED}|{_MISSED}|(?=[^(]+\([^)]+\) hits the)){_NAMED}",
    "foul": rf"(?:Foul|Hand ball|Dangerous play|Penalty conceded) by {_NAMED}",
    "free_kick": rf"{_NAMED} wins a free kick",
    "yellow": rf"{_NAMED} is shown the yellow",
    "second_yellow": rf"Second yellow card to {_NAMED}",
    "red": rf"{_NAMED} is shown the red",
    "corner": r"Corner, ()(.+?)\.(?: Conceded|$)",
    "offside": r"Offside, (?=.* but (.+) is caught)(.+?)\. [^.]+ tries",
    "substitution": r"Substitution, ()(.+)\. .* replaces",
    "award": r"Penalty (?!conceded)()(.+?)\. [^.]+ draws",
    "kick": rf"(?:{_SCORED}(?=.* converts the pen)|{_MISSED}){_NAMED}",
}


class Fact(NamedTuple):
    period: int
    second: float
    """From the start of the period."""
    side: int
    kind: str
    player: str = ""


@dataclass
class Game:
    date: datetime.date
    competition: str
    season: int
    teams: tuple[str, str]
    goals: tuple[int, int]
    final: bool
    totals: dict[str, tuple[int, int]] = field(default_factory=dict)
    facts: list[Fact] = field(default_factory=list)
    report: Path | None = None


class Corpus:
    def __init__(self, folder: Path) -> None:
        self.games = list(_openfootball(folder))
        self.spellings: dict[str, set[str]] = defaultdict(set)
        self._by_day = defaultdict(list)
        for game in self.games:
            self._by_day[game.date].append(game)
            for team in game.teams:
                self.spellings[team].add(team)
        for path in sorted((folder / "results/football-datasets").glob("*/season-1[456]*.csv")):
            self._add_table(list(csv.DictReader(path.read_text("utf-8").splitlines())))
        self._add_reports(sorted((folder / "bbc").iterdir()))
        for path in folder.glob("events/soccernet-caption/*/*/*/Labels-caption.json"):
            self._add_captions(path)

    def _tie(self, listed: list[tuple[datetime.date, str, str, int, int]]) -> list[Game | None]:
        """Each spelling is the team that most often fits its fixtures, then each fixture is that team's."""

        def near(date: datetime.date) -> list[Game]:
            return [game for days in (0, -1, 1) for game in self._by_day[date + datetime.timedelta(days)]]

        votes: dict[str, Counter[str]] = defaultdict(Counter)
        for date, home, away, *goals in listed:
            for game in (game for game in near(date) if game.goals == tuple(goals)):
                votes[home][game.teams[0]] += 1
                votes[away][game.teams[1]] += 1
        leaders = {name: [*tally.most_common(2), ("", 0)] for name, tally in votes.items()}
        sure = {name: top[0][0] for name, top in leaders.items() if top[0][1] >= top[1][1] + 2}
        found = []
        for date, home, away, *_ in listed:
            fits = [g for g in near(date) if g.teams[0] == sure.get(home) or g.teams[1] == sure.get(away)]
            found.append(fits[0] if len(fits) == 1 else None)
            for team, name in zip(fits[0].teams, (home, away), strict=True) if len(fits) == 1 else ():
                self.spellings[team].add(name)
        return found

    def _add_table(self, rows: list[dict[str, str]]) -> None:
        day = datetime.date.fromisoformat
        listed = [
            (day(r["Date"]), r["HomeTeam"], r["AwayTeam"], int(r["FTHG"]), int(r["FTAG"])) for r in rows
        ]
        for row, fixture, game in zip(rows, listed, self._tie(listed), strict=True):
            assert game, row
            game.goals = fixture[3:]  # openfootball keeps the score of an abandoned match.
            stated = {name: code for name, code in _COLUMNS.items() if row[f"H{code}"]}
            game.totals = {
                name: (int(row[f"H{code}"]), int(row[f"A{code}"])) for name, code in stated.items()
            }

    def _add_reports(self, folders: list[Path]) -> None:
        listed = [_fixture(folder.name) for folder in folders]
        for folder, fixture, game in zip(folders, listed, self._tie(listed), strict=True):
            text = (folder / "commentary.txt").read_text("utf-8")
            end = re.search(r"(?:Match|Second Half) ends, (.+?) (\d+), (.+) (\d+)\.", text)
            posted = re.search(r"Posted at \S+ (\d+ \w+(?: \d{4})?)", text)
            days = [fixture[0] + datetime.timedelta(days) for days in (-1, 0, 1)]
            dated = posted and any(f"{day.day} {day:%b %Y}".startswith(posted[1]) for day in days)
            if game and end and dated and (int(end[2]), int(end[4])) == game.goals:
                game.report, game.facts = folder, _told(text, (end[1], end[3]))
                game.facts += _booked_only((folder / "lineup.txt").read_text("utf-8"), game.facts)
                stats = (folder / "match_stats.txt").read_text("utf-8")
                for name, home, away in re.findall(r"(Corners|Shots|Fouls)\nHome\n(\d+)\nAway\n(\d+)", stats):
                    game.totals.setdefault(name.lower(), (int(home), int(away)))

    def _add_captions(self, path: Path) -> None:
        """Their line-ups hold every goal, assist and card of matches whose reports lack pages."""
        date, home, *_ = _fixture(path.parent.name)
        game = next(game for game in self._by_day[date] if home in self.spellings[game.teams[0]])
        kinds, lineups = {"3": "goal", "8": "assist", "1": "yellow"}, json.loads(path.read_bytes())["lineup"]
        told = {name_words(fact.player): fact.player for fact in game.facts}
        game.facts = [fact for fact in game.facts if fact.kind not in kinds.values()]
        for side, key in enumerate(("home", "away")):
            for player in lineups[key]["players"]:
                name = told.get(name_words(player["long_name"]), player["long_name"])
                for fact in (fact for fact in player["facts"] if fact["type"] in kinds):
                    minute = int(re.split(r"\D", fact["time"])[0])
                    game.facts.append(Fact(*_when(minute, 0), side, kinds[fact["type"]], name))

    def of(self, team: str, season: int, competition: str | None, before: datetime.date) -> list[Game]:
        games = (g for g in self.games if team in g.teams and g.season == season and g.date < before)
        return sorted((g for g in games if competition in (None, g.competition)), key=lambda game: game.date)


def _openfootball(folder: Path) -> Iterator[Game]:
    for path in sorted((folder / "results/openfootball").glob("*/*.json")):
        for match in json.loads(path.read_bytes())["matches"]:
            home, away = (re.sub(r" \(\w+\)$", "", match[key]) for key in ("team1", "team2"))
            goals, date = match["score"].get("et") or match["score"]["ft"], match["date"]
            yield Game(
                datetime.date.fromisoformat(date), path.stem, int(path.parent.name[:4]), (home, away),
                (goals[0], goals[1]), match["round"] == "Final",
            )  # fmt: skip


def _fixture(name: str) -> tuple[datetime.date, str, str, int, int]:
    found = re.search(r"(\d{4}-\d\d-\d\d) - \d\d-\d\d (.+) (\d+) - (\d+) (.+)", name)
    assert found, name
    return datetime.date.fromisoformat(found[1]), found[2], found[5], int(found[3]), int(found[4])


def _when(minute: int, added: int) -> tuple[int, float]:
    period, start = max((n, start) for n, start in enumerate((0, 45, 90, 105), 1) if start < max(1, minute))
    return period, 60 * max(0, minute + added - 1 - start) + 30


def _told(text: str, teams: tuple[str, str]) -> list[Fact]:
    """A report comes in pages of 20 comments, and a page that was saved twice counts once."""
    comments = re.findall(r"^(\d+)'(?:\+(\d+)')?\n(?:[^\n]*[^.\n]\n)*([^\n]+\.)$", text, re.M)
    fresh = [item for n, item in enumerate(comments) if item not in comments[: max(0, n - 9)]]
    facts, sides = [], [name_words(team) for team in teams]
    for minute, added, line in reversed(fresh):
        for kind, pattern in _KINDS.items():
            if (found := re.match(pattern, line)) and name_words(found[2]) in sides:
                facts.append(
                    Fact(
                        *_when(int(minute), int(added or 0)),
                        sides.index(name_words(found[2])),
                        kind,
                        found[1],
                    )
                )
                helper = re.search(r"Assisted by (.+?)(?: with | following | after |\.$)", line)
                facts += (
                    [facts[-1]._replace(kind="assist", player=helper[1])] if helper and kind == "goal" else []
                )
    return facts


def _booked_only(lineups: str, told: list[Fact]) -> list[Fact]:
    """The cards that only the line-ups show, which do not give their colour."""
    facts = []
    for side, listing in enumerate(lineups.split("\nFormation ")[1:]):
        cards = [f for f in told if f.side == side and f.kind in ("yellow", "second_yellow", "red")]
        for minute in re.findall(r"Booked at (\d+)", listing):
            period, second = _when(int(minute), 0)
            near = [c for c in cards if c.period == period and abs(min(c.second, 2670) - second) <= 60]
            if near:
                cards.remove(min(near, key=lambda card: abs(card.second - second)))
            else:
                facts.append(Fact(period, second, side, "listed"))
    return facts
