"""Which provider's feed a document is, and the file of line-ups that goes with it."""

import io
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, tostring

from touchline.errors import InputError
from touchline.formats.feeds import metrica, opta, statsbomb, wyscout
from touchline.formats.log import Log, SquadRow, expecting, text_of
from touchline.formats.source import decode, parse_json, parse_xml, read_bytes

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
        if document.find("matchInfo") is not None:
            return "Stats Perform MA3" if document.tag == "matchEvents" else "Stats Perform MA1"
        return {"Games": "Opta F24", "SoccerFeed": "Opta F7"}.get(document.tag)
    if isinstance(document, list):
        first = _first(document)
        return (
            "StatsBomb"
            if isinstance(first.get("possession_team"), dict | int)
            else "StatsBomb line-ups"
            if "lineup" in first
            else None
        )
    if "matchCentreData" in document or "playerIdNameDictionary" in document:
        return "WhoScored"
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
        if kind == "Wyscout":
            return wyscout.read(document)
        if kind == "WhoScored":
            return opta.read_match_centre(document)
        if kind == "StatsBomb line-ups":
            return Log(kind, squad=statsbomb.squad(document))
        if kind not in COMPANIONS:
            return _lineups(kind, kind, document)[0]
        companion = _companion(kind, document, path, given)
        if kind == "StatsBomb":
            return statsbomb.read(document, companion)
        log, names = _lineups(kind, COMPANIONS[kind], companion)
        return (metrica if kind == "Metrica" else opta).read(log, document, names)


def _lineups(name: str, kind: str, document: Any) -> tuple[Log, dict[str, str]]:
    """A log with no events yet, and the names of its teams and players by id."""
    try:
        teams, score = _teams(kind, document)
    except Exception as error:  # kloppy checks little, so a damaged file fails with any kind of error.
        cause = f"{type(error).__name__}: {str(error)[:200]}"
        raise InputError(f"not a readable {kind} file ({cause})") from error
    home, away = sorted(teams, key=lambda team: team.ground.name != "HOME")
    log, names = Log(name, home=text_of(home.name), away=text_of(away.name)), {}
    if score and text_of(score.home).isdecimal() and text_of(score.away).isdecimal():
        log.result = int(score.home), int(score.away)
    for team in (home, away):
        names[f"team {team.team_id}"] = text_of(team.name)
        starters_known = any(player.starting for player in team.players)
        for player in team.players:
            known_as = names[str(player.player_id)] = text_of(player.full_name)
            number = int(player.jersey_no) if text_of(player.jersey_no).isdecimal() else None
            position = text_of(player.starting_position).replace("Unknown", "") or None
            starter = bool(player.starting) if starters_known else None
            log.squad.append(SquadRow("line-up", text_of(team.name), known_as, number, position, starter))
    return log, names


def _stream(document: Any) -> io.BytesIO:
    """kloppy gets only what our own parsers accepted, and never a name that it might take for an address."""
    return io.BytesIO(tostring(document) if isinstance(document, Element) else json.dumps(document).encode())


def _teams(kind: str, document: Any) -> tuple[Any, Any]:
    """The teams and the score in a file of line-ups."""
    if kind == "Metrica metadata":
        from kloppy.infra.serializers.tracking.metrica_epts.metadata import load_metadata

        metadata = load_metadata(_stream(document))
        return metadata.teams, metadata.score
    from kloppy.infra.serializers.event.statsperform.parsers import get_parser

    parser = get_parser(_stream(document), kind.split()[-1])
    return parser.extract_lineups(), parser.extract_score()


def _companion(kind: str, document: Any, path: Path, given: Sequence[Path]) -> Any:
    wanted = COMPANIONS[kind]
    for candidate in _candidates(
        path, given, ".xml" if kind == "Metrica" or isinstance(document, Element) else ".json"
    ):
        with suppress(InputError), expecting(""):
            text = decode(read_bytes(candidate))[0].lstrip()
            other = parse_xml(text) if text.startswith("<") else parse_json(text)
            if kind_of(other) == wanted and _same_match(kind, document, other):
                return other
    if kind == "StatsBomb":
        return []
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
        ours, theirs = (
            d.find("matchInfo") if isinstance(d, Element) else d["matchInfo"] for d in (events, lineups)
        )
        return ours is not None and theirs is not None and ours.get("id") == theirs.get("id")
    if kind == "Metrica":
        return {event["team"]["id"] for event in events["data"]} <= {
            t.get("id") for t in lineups.iter("Team")
        }
    game, sheet = events.find("Game").get("id"), lineups.find("SoccerDocument").get("uID")
    if game and sheet:
        return bool(f"f{game}" == sheet)
    teams = {team.get("TeamRef") for team in lineups.iter("TeamData")}
    return f"t{events.find('Game/Event').get('team_id')}" in teams
