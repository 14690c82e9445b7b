"""StatsBomb's events and line-ups."""

from dataclasses import replace
from typing import Any

from touchline.formats.dialects import Record, dialect
from touchline.formats.feed_moments import join_moments
from touchline.formats.log import Log, SquadRow, expecting, text_of
from touchline.match.clock import Clock, parse_time
from touchline.match.names import squash

Json = dict[str, Any]


def read(events: list[Json], lineups: list[Json]) -> Log:
    """The line-ups may be empty: the events name everyone who played, though by their full names."""
    log, words = Log("StatsBomb"), dialect("statsbomb")
    names = {player["player_id"]: _name(player) for team in lineups for player in team["lineup"]}
    starters: list[SquadRow] = []
    for number, event in enumerate(events, 1):
        with expecting(place := f"event {number}"):
            at = Clock(int(event["period"]), parse_time(event["timestamp"]))
            log.rows += words.rows(place, at, _record(event, names))
            if event["type"]["name"] == "Starting XI":
                starters += starting_eleven(place, text_of(event["team"]["name"]), event["tactics"], names)
    join_moments(log, words)
    add_squad(log, starters, squad(lineups))
    return log


def starting_eleven(place: str, team: str, tactics: Json, names: dict[int, str]) -> list[SquadRow]:
    return [
        SquadRow(
            place, team, names.get(entry["player"]["id"]) or text_of(entry["player"]["name"]),
            _shirt(entry), text_of(entry["position"]["name"]), True,
        )
        for entry in tactics["lineup"]
    ]  # fmt: skip


def add_squad(log: Log, starters: list[SquadRow], listed: list[SquadRow]) -> None:
    """The home team's eleven comes first."""
    teams = list(dict.fromkeys(player.team for player in starters))
    if len(teams) == 2:
        log.home, log.away = teams
    came_on = (
        SquadRow(row.place, row.values["team"], row.values["player_on"])
        for row in log.rows
        if row.values.keys() >= {"team", "player_on"}
    )
    players = {(player.team, player.name): player for player in starters}
    for player in (*listed, *came_on):
        players.setdefault((player.team, player.name), replace(player, starter=False) if starters else player)
    log.squad = list(players.values())


def _record(event: Json, names: dict[int, str]) -> Record:
    """The event as statsbombpy flattens it, so that one list of columns serves both."""
    columns = dialect("statsbomb").columns
    record: dict[str, str] = {}
    pending = list(event.items())
    for key, value in pending:
        if isinstance(value, dict) and "name" not in value:
            pending += [(f"{key}_{inner}", item) for inner, item in value.items()]
        elif field := columns.get(squash(key)):
            if isinstance(value, dict):
                person = field in ("player", "receiver", "replacement")
                value = (person and names.get(value["id"])) or value["name"]
            parts = value if isinstance(value, list) else [value]
            record |= dict(zip(field.split(), map(text_of, parts), strict=False))
    return record


def _name(player: Json) -> str:
    return text_of(player.get("player_nickname") or player["player_name"])


def _shirt(player: Json) -> int | None:
    return None if player.get("jersey_number") is None else int(player["jersey_number"]) % 1000


def squad(lineups: list[Json]) -> list[SquadRow]:
    players = []
    for team in lineups:
        for player in team["lineup"]:
            spell: Json = next(iter(player.get("positions") or ()), {})
            starter = spell.get("start_reason") == "Starting XI" if "positions" in player else None
            name, position = _name(player), text_of(spell.get("position")) or None
            players.append(
                SquadRow(name, text_of(team["team_name"]), name, _shirt(player), position, starter)
            )
    return players
