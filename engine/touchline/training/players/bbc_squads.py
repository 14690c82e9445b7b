"""Squads and substitutions from the corpus's BBC line-ups."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from touchline.formats import bbc_lineups
from touchline.formats.log import Row
from touchline.match.event_types import ROLES
from touchline.match.facts import SIDES
from touchline.match.lineups import Player
from touchline.match.names import name_words

_REPORTED = re.compile(r"(?:^|\. |by )((?:[^\W\d]|['’ -])+?) \(([^()\n]+)\)", re.MULTILINE)
_RESULT = re.compile(r"(?:Match|Half) ends, ([^,\n]+?) (\d+)(?:\(\d+\))?, ([^\n]+?) (\d+)(?:\(\d+\))?\.")


def team_sheet(corpus: Path, match: str) -> tuple[tuple[Player, ...], list[Row]] | None:
    """The squad and the substitutions of `league_season/fixture`. Bookings are left out: they are answers."""
    path = corpus / "bbc" / match.replace("england_", "").replace("_", " ").replace("/", " ") / "lineup.txt"
    if not path.is_file():
        return None
    sheet = bbc_lineups.read(path.read_text("utf-8"))
    teams, known_as = {"home": sheet.home or "", "away": sheet.away or ""}, _common_names(corpus / "bbc")

    def named(side: str, listed: str) -> str:
        return known_as.get((teams[side], listed), listed)

    squad = tuple(
        Player(side, named(side, row.name), row.number, row.position, row.starter)
        for side in SIDES
        for row in sheet.squad
        if row.team == side
    )
    changes = [
        replace(
            row, values={k: named(row.values["team"], v) if k in ROLES else v for k, v in row.values.items()}
        )
        for row in sheet.rows
    ]
    return squad, changes


@cache
def _common_names(bbc: Path) -> dict[tuple[str, str], str]:
    """Line-ups give a legal surname (Lobo Silva) where reports give the name in use (Alex Sandro).

    The two are paired by spelling and by the matches that they share, over all of a team's reports.
    """
    played: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    reported: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for path in sorted(bbc.glob("*/lineup.txt")):
        sheet = bbc_lineups.read(path.read_text("utf-8"))
        teams = {"home": sheet.home or "", "away": sheet.away or ""}
        used = {row.values["player_on"] for row in sheet.rows}
        for row in sheet.squad:
            if (row.starter or row.name in used) and row.position != "Goalkeeper":
                played[teams[row.team]][row.name].add(path.parent.name)
        for side, name in _reported(path.with_name("commentary.txt").read_text("utf-8")):
            reported[teams[side]][name].add(path.parent.name)
    return {
        (team, listed): name
        for team in played
        for listed, name in _paired(played[team], reported[team]).items()
    }


def _reported(report: str) -> Iterator[tuple[str, str]]:
    if ended := _RESULT.search(report):
        sides = {ended[1]: "home", ended[3]: "away"}
        for name, team in _REPORTED.findall(report):
            if team in sides:
                yield sides[team], name.rpartition(" by ")[2].removeprefix("Delay in match ")
        for team, *names in re.findall(
            r"Substitution, ([^\n]+?)\. ([^.\n]+) replaces ([^.\n]+?)(?: because.*)?\.", report
        ):
            yield from ((sides[team], name) for name in names if team in sides)


def _paired(played: dict[str, set[str]], reported: dict[str, set[str]]) -> dict[str, str]:
    fits = []
    for listed, games in played.items():
        for name, seen in reported.items():
            if len(seen & games) >= 0.6 * len(seen) or set(name_words(listed)) <= set(name_words(name)):
                shared = {word for word in name_words(listed) if len(word) > 2} & set(name_words(name))
                alike = len(shared) / len(name_words(listed))
                fits.append((bool(shared), alike + len(seen & games) / len(seen | games), listed, name))
    pairs: dict[str, str] = {}
    for spelt_alike, _, listed, name in sorted(fits, reverse=True):
        if listed in pairs or name in pairs.values():
            continue
        free = Counter(n for _, _, other, n in fits if other == listed and n not in pairs.values())
        rivals = [other for _, _, other, n in fits if n == name and other not in pairs]
        if spelt_alike or len(reported[name] & played[listed]) >= 3 or len(free) == len(rivals) == 1:
            pairs[listed] = name
    return pairs
