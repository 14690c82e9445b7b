"""StatsBomb, Opta, Stats Perform, Wyscout and Metrica feeds: which is which, and loading them with kloppy."""

import io
import json
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, tostring

from touchline.errors import InputError
from touchline.formats.dates import stated_date
from touchline.formats.log import Log, SquadRow, expecting, text_of
from touchline.formats.source import decode, parse_json, parse_xml, read_bytes
from touchline.notices import Notice

COMPANIONS = {
    "StatsBomb": "StatsBomb line-ups",
    "Opta F24": "Opta F7",
    "Stats Perform MA3": "Stats Perform MA1",
    "Metrica": "Metrica metadata",
}
"""The file of line-ups that goes with each file of events."""
_NEIGHBOURS_TRIED = 8


def kind_of(document: Any) -> str | None:
    if isinstance(document, Element):
        if document.find("Metadata/Teams") is not None:
            return "Metrica metadata"
        return {"Games": "Opta F24", "SoccerFeed": "Opta F7"}.get(document.tag)
    if isinstance(document, list):
        first = _first(document)
        return (
            "StatsBomb" if "possession_team" in first else "StatsBomb line-ups" if "lineup" in first else None
        )
    if "matchInfo" in document:
        live = document.get("liveData")
        return "Stats Perform MA3" if isinstance(live, dict) and "event" in live else "Stats Perform MA1"
    if "matchPeriod" in _first(document.get("events")):
        return "Wyscout"
    return "Metrica" if "subtypes" in _first(document.get("data")) else None


def _first(items: Any) -> dict[str, Any]:
    return items[0] if isinstance(items, list) and items and isinstance(items[0], dict) else {}


def read(kind: str, document: Any, path: Path, given: Sequence[Path]) -> Log:
    with expecting(kind):
        if kind == "StatsBomb line-ups":
            return Log(kind, squad=_statsbomb_squad(document))
        companion = _companion(kind, document, path, given) if kind in COMPANIONS else None
    from touchline.formats import kloppy_events

    try:
        with warnings.catch_warnings(record=True) as complaints:
            warnings.simplefilter("always")
            if kind in COMPANIONS.values():
                return kloppy_events.lineups(kind, *_teams(kind, document))
            log = kloppy_events.convert(
                kind, _dataset(kind, document, companion), _nicknames(kind, document, companion)
            )
            _add_heading(log, kind, document)
    except InputError:
        raise
    except Exception as error:  # kloppy checks little, so a damaged feed fails with any kind of error.
        raise InputError(
            f"not a readable {kind} file ({type(error).__name__}: {str(error)[:200]})"
        ) from error
    log.notices += [
        Notice(str(c.message), "warning")
        for c in complaints
        if c.category.__name__ == "DeserializationWarning"
    ][:5]
    return log


def _stream(document: Any) -> io.BytesIO:
    """kloppy gets only what our own parsers accepted, and never a name that it might take for an address."""
    return io.BytesIO(tostring(document) if isinstance(document, Element) else json.dumps(document).encode())


def _dataset(kind: str, document: Any, companion: Any) -> Any:
    from kloppy import metrica, opta, statsbomb, statsperform, wyscout

    events = _stream(document)
    if kind == "Wyscout":
        return wyscout.load(events, data_version="V3" if "type" in document["events"][0] else "V2")
    if kind == "StatsBomb":
        return statsbomb.load(events, _stream(companion))
    if kind == "Metrica":
        return metrica.load_event(events, _stream(companion))
    if kind == "Opta F24":
        return opta.load(_stream(companion), events)
    return statsperform.load_event(_stream(companion), events)


def _teams(kind: str, document: Any) -> tuple[Any, Any]:
    """The teams and the score in a file of line-ups."""
    if kind == "Metrica metadata":
        from kloppy.infra.serializers.tracking.metrica_epts.metadata import load_metadata

        metadata = load_metadata(_stream(document))
        return metadata.teams, metadata.score
    from kloppy.infra.serializers.event.statsperform.parsers import get_parser

    parser = get_parser(_stream(document), kind.split()[-1])
    return parser.extract_lineups(), parser.extract_score()


def _add_heading(log: Log, kind: str, document: Any) -> None:
    """What the files state and kloppy leaves out."""
    if kind == "Opta F24" and (game := document.find("Game")) is not None:
        log.date = stated_date(game.get("game_date", ""))
    if kind != "Wyscout":
        return
    match = document.get("match") or {}
    sides = {data["side"]: (key, data) for key, data in match.get("teamsData", {}).items()}
    log.home = log.away = None  # Without `match`, the order of its teams says nothing.
    if sides.keys() == {"home", "away"}:
        teams = (document["teams"][sides[side][0]] for side in ("home", "away"))
        log.home, log.away = (text_of(team.get("team", team)["name"]) for team in teams)
        home, away = (
            int(sides[side][1].get("scoreET") or sides[side][1]["score"]) for side in ("home", "away")
        )
        log.result, log.date = (home, away), stated_date(text_of(match.get("dateutc")))


def _nicknames(kind: str, document: Any, companion: Any) -> dict[str, str]:
    """The names that teams and players go by, by id, where kloppy gives the ones in their passports."""
    if kind == "StatsBomb":
        players = (player for team in companion for player in team["lineup"])
        return {str(player["player_id"]): _statsbomb_name(player) for player in players}
    if kind != "Wyscout":
        return {}
    names = {f"team {key}": team.get("team", team)["name"] for key, team in document["teams"].items()}
    for entry in (entry for squad in document["players"].values() for entry in squad if entry):
        player = entry["player"]
        names[str(player["wyId"])] = player.get("shortName") or ""
    return {key: text_of(name) for key, name in names.items()}


def _statsbomb_name(player: dict[str, Any]) -> str:
    return text_of(player.get("player_nickname") or player["player_name"])


def _statsbomb_squad(document: list[dict[str, Any]]) -> list[SquadRow]:
    squad = []
    for team in document:
        for player in team["lineup"]:
            spell = _first(player.get("positions"))
            starter = spell.get("start_reason") == "Starting XI" if "positions" in player else None
            number = None if player.get("jersey_number") is None else int(player["jersey_number"]) % 1000
            name, position = _statsbomb_name(player), text_of(spell.get("position")) or None
            squad.append(SquadRow(name, text_of(team["team_name"]), name, number, position, starter))
    return squad


def _companion(kind: str, document: Any, path: Path, given: Sequence[Path]) -> Any:
    wanted = COMPANIONS[kind]
    for candidate in _candidates(path, given, ".xml" if kind in ("Opta F24", "Metrica") else ".json"):
        with suppress(InputError), expecting(""):
            text = decode(read_bytes(candidate))[0].lstrip()
            other = parse_xml(text) if text.startswith("<") else parse_json(text)
            if kind_of(other) == wanted and _same_match(kind, document, other):
                return other
    if kind == "StatsBomb":
        return _lineups_in_events(document)
    raise InputError(
        f"it needs the {wanted} file of this match; put that beside it, or give it with --lineups"
    )


def _candidates(path: Path, given: Sequence[Path], suffix: str) -> Iterator[Path]:
    yield from (other for other in given if other != path)
    path = path.resolve()
    yield path.parent.parent / "lineups" / path.name
    with suppress(OSError):
        beside = [
            other for other in path.parent.iterdir() if other.suffix.lower() == suffix and other != path
        ]
        beside.sort(key=lambda other: (-SequenceMatcher(None, path.name, other.name).ratio(), other))
        yield from beside[:_NEIGHBOURS_TRIED]


def _same_match(kind: str, events: Any, lineups: Any) -> bool:
    if kind == "StatsBomb":
        listed = {player["player_id"] for team in lineups for player in team["lineup"]}
        return all(event["player"]["id"] in listed for event in events if "player" in event)
    if kind == "Stats Perform MA3":
        return bool(events["matchInfo"]["id"] == lineups["matchInfo"]["id"])
    if kind == "Metrica":
        return {event["team"]["id"] for event in events["data"]} <= {
            t.get("id") for t in lineups.iter("Team")
        }
    game, sheet = events.find("Game").get("id"), lineups.find("SoccerDocument").get("uID")
    if game and sheet:
        return bool(f"f{game}" == sheet)
    teams = {team.get("TeamRef") for team in lineups.iter("TeamData")}
    return f"t{events.find('Game/Event').get('team_id')}" in teams


def _lineups_in_events(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """StatsBomb's events name everyone who played, so they can stand without their line-up file."""
    teams: dict[int, dict[str, Any]] = {}
    for event in events:
        team = teams.setdefault(event["team"]["id"], {"name": event["team"]["name"], "players": {}})
        others = (event.get("player"), event.get("substitution", {}).get("replacement"))
        for entry in (*event.get("tactics", {}).get("lineup", ()), *({"player": p} for p in others if p)):
            player = {"player_id": entry["player"]["id"], "player_name": entry["player"]["name"]}
            team["players"].setdefault(
                player["player_id"], player | {"jersey_number": entry.get("jersey_number", -1)}
            )
    return [
        {"team_id": id_, "team_name": team["name"], "lineup": list(team["players"].values())}
        for id_, team in teams.items()
    ]
