"""The line-ups page of a BBC match report, saved as text."""

import re
from dataclasses import dataclass

from touchline.errors import InputError
from touchline.formats.log import Log, Row, SquadRow, text_of
from touchline.formats.times import Stamp, read_times
from touchline.match.clock import Periods
from touchline.match.facts import SIDES

_FORMATION = re.compile(r"Formation \d(?:-\d){2,4}$")
_LISTED = re.compile(r"(\d{1,3})([^\W\d].*)")
_STARTERS = 11


@dataclass(frozen=True)
class _Change:
    off: str
    on: str
    minute: str


def recognises(text: str) -> bool:
    if "Substitutes" not in text:
        return False
    return sum(bool(_FORMATION.match(text_of(line))) for line in text.splitlines()) == len(SIDES)


def read(text: str) -> Log:
    lines = [line for line in map(text_of, text.splitlines()) if line]
    heads = [index for index, line in enumerate(lines) if _FORMATION.match(line)]
    if not heads[0]:
        raise InputError("the home team's name must stand above its formation")
    log = Log("BBC line-ups", home=lines[heads[0] - 1], away=lines[heads[1] - 1])
    for side, start, end in zip(SIDES, heads, (heads[1] - 1, len(lines)), strict=True):
        place = f"line-up of {lines[start - 1]}"
        listed, changes = _listed(lines[start + 1 : end])
        positions = dict(enumerate(_positions(lines[start].split()[1])))
        log.squad += [
            SquadRow(place, side, name, number, positions.get(index), index < _STARTERS)
            for index, (number, name) in enumerate(listed)
        ]
        for change in changes:
            (at,) = read_times([Stamp(place, change.minute)], Periods(), [], minutes=True)
            values = {"type": "substitution", "team": side, "player_off": change.off, "player_on": change.on}
            log.rows.append(Row(place, at, "", values))
    return log


def _listed(lines: list[str]) -> tuple[list[tuple[int, str]], list[_Change]]:
    listed, changes = [], []
    for index, line in enumerate(lines):
        if found := _LISTED.fullmatch(line):
            listed.append((int(found[1]), found[2]))
        elif line == "Substituted for" and listed and lines[index + 2 : index + 3] == ["at"]:
            changes.append(_Change(listed[-1][1], lines[index + 1], "".join(lines[index + 3 : index + 4])))
    return listed, changes


def _positions(formation: str) -> list[str]:
    """Players are listed from the goalkeeper forward, each row from the right."""
    rows = [int(count) for count in formation.split("-") if count != "0"]
    positions = ["Goalkeeper"]
    for depth, count in enumerate(rows):
        if depth == 0:
            role, wide = "Back", count >= 4
        elif depth == len(rows) - 1:
            role, wide = "Forward", count >= 3
        elif len(rows) > 3 and depth == len(rows) - 2 and count <= 3:
            role, wide = "Attacking Midfield", count == 3
        else:
            role, wide = "Defensive Midfield" if count <= 2 else "Midfield", count >= 4
        flanks = {0: "Right", count - 1: "Left"} if wide else {}
        positions += [f"{flanks.get(place, 'Centre')} {role}" for place in range(count)]
    return positions
