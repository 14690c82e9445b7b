"""Remembered clubs. `Northfield` and `Northfield FC` are one; `Northfield U18` is another."""

import json
from dataclasses import replace

from touchline.library.connection import Connection
from touchline.match.clubs import Club
from touchline.match.facts import SIDES
from touchline.match.lineups import Player
from touchline.match.match import Match
from touchline.match.names import team_key
from touchline.notices import Notice


def club_names(library: Connection) -> list[str]:
    with library.reading():
        return [name for (name,) in library.db.execute("SELECT name FROM clubs ORDER BY key")]


def club(library: Connection, name: str | None) -> Club | None:
    query = "SELECT name, colour, players, crest FROM clubs WHERE key = ?"
    with library.reading():
        row = library.db.execute(query, [team_key(name)]).fetchone() if name else None
    return row and Club(row[0], row[1], tuple(Player("home", *each) for each in json.loads(row[2])), row[3])


def save_club(library: Connection, changed: Club) -> None:
    players = json.dumps([(player.name, player.number, player.position) for player in changed.players])
    row = team_key(changed.name), changed.name, changed.colour, players, changed.crest
    with library.writing():
        library.db.execute("INSERT OR REPLACE INTO clubs VALUES (?, ?, ?, ?, ?)", row)


def forget_club(library: Connection, name: str) -> None:
    with library.writing():
        library.db.execute("DELETE FROM clubs WHERE key = ?", [team_key(name)])


def with_clubs(library: Connection, match: Match) -> tuple[Match, list[Notice]]:
    """A remembered colour or squad goes only to a team that has none."""
    notices = []
    for side in SIDES:
        if (known := club(library, match.team(side))) is None:
            continue
        if known.colour and side not in match.colours:
            match = replace(match, colours={**match.colours, side: known.colour})
        if known.players and all(player.side != side for player in match.squad):
            match = replace(match, squad=(*match.squad, *known.squad(side)))
            notices.append(Notice(f"{known.name} has no line-up here, so its remembered squad is used"))
    return match, notices
