"""The match page and Ask, against each provider's raw events counted without the readers."""

import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from touchline.errors import InputError
from touchline.evaluation import feed_audit
from touchline.importing.loading import Request, load
from touchline.library import Library
from touchline.match.facts import SIDES
from touchline.match.number_tables import tables
from touchline.match.report import Report
from touchline.statistics.ask import ask
from touchline.statistics.ledger import enrol

_ROWS = {
    "goal": "goals", "shot": "shots", "woodwork": "woodwork", "corner": "corners", "foul": "fouls",
    "offside": "offsides", "substitution": "substitutions", "yellow_card": "yellow_cards",
    "second_yellow": "red_cards", "red_card": "red_cards",
}  # fmt: skip
_ON_TARGET = ("Goal", "Saved", "Saved to Post", "Saved Off Target")


def measure(corpus: Path) -> dict[str, Any]:
    totals: Counter[str] = Counter()
    differences: dict[str, list[str]] = {}
    for path in (paths := feed_audit.samples(corpus)):
        compared, wrong = compare(path)
        totals += compared
        differences |= {path.name: wrong} if wrong else {}
    return {"files": len(paths), **totals, "differences": differences}


def compare(path: Path) -> tuple[Counter[str], list[str]]:
    """How many of the page's figures were compared with the raw file and with Ask, and those that differ."""
    compared: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch) / "library.db") as library:
        report = library.report(load(library, Request(events=[path])).match.id)
        enrol(library, report.match.id)
        rows = tables(report).teams
        page = {row.name: (row.home.value, row.away.value) for row in rows}
        wrong = []
        for name, values in page.items():
            for side, value in zip(SIDES, values, strict=True):
                try:
                    answer = ask(library, f"how many {name.replace('_', ' ')} for {report.match.team(side)}")
                except InputError:
                    compared["refused by Ask"] += 1
                    continue
                compared["against Ask"] += 1
                wrong += [f"{name}: {value}, but Ask: {answer.answer}"] * (answer.value != value)
    # An excerpt of a feed states a result with more goals than it holds.
    page |= {row.name: (len(row.home.events), len(row.away.events)) for row in rows if row.name == "goals"}
    raw, kicks = _raw_counts(path), _shoot_out(report)
    names = sorted({*_ROWS.values(), *(name for team in raw for name in team)})
    ours = [[page.get(name, (0, 0))[n] + kicks[side, name] for name in names] for n, side in enumerate(SIDES)]
    theirs = [[round(team[name], 2) for name in names] for team in raw]
    theirs += [[0] * len(names)] * (2 - len(theirs))
    compared["against the raw file"] += 2 * len(names)
    if sorted(ours) != sorted(theirs):  # Sorted, the teams compare without names or ids.
        wrong.append(f"{names}: {sorted(theirs)} shown as {sorted(ours)}")
    return compared, wrong


def _shoot_out(report: Report) -> Counter[tuple[str | None, str]]:
    """The raw counts hold a shoot-out's kicks, which the page rightly leaves out."""
    kicks: Counter[tuple[str | None, str]] = Counter()
    for moment in (entry.moment for entry in report.entries if entry.moment.in_shoot_out):
        kicks[moment.side, "shots"] += moment.type in ("goal", "penalty", "shot")
        kicks[moment.side, "goals"] += moment.type == "goal"
        kicks[moment.side, "woodwork"] += moment.facts.get("outcome") == "woodwork"
    return kicks


def _raw_counts(path: Path) -> list[dict[str, float]]:
    teams: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(int))
    own_goals = []
    for kind, team, _ in feed_audit._raw(path):
        if kind in _ROWS:
            teams[team][_ROWS[kind]] += 1
        own_goals += [team] * (kind == "own_goal")
    if len(teams) == 1:
        teams["a team with no such events"]["goals"] = 0
    for team in teams:
        teams[team]["goals"] += sum(scorer != team for scorer in own_goals)
    events = json.loads(path.read_bytes()) if path.suffix == ".json" else None
    for event in events if isinstance(events, list) else ():  # StatsBomb, which has passes and xG.
        counts, shot = teams[str(event["team"]["id"])], event.get("shot")
        if "pass" in event and event["pass"].get("type", {}).get("name") != "Throw-in":
            counts["passes"] += 1
            counts["passes_completed"] += "outcome" not in event["pass"]
        elif shot and event["period"] < 5:
            counts["xg"] += shot.get("statsbomb_xg", 0)
            counts["shots_on_target"] += shot["outcome"]["name"] in _ON_TARGET
    return list(teams.values())
