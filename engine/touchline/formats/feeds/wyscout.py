"""Wyscout's events, in versions 2 and 3, with the teams and players that come in the same file."""

import re
from collections.abc import Iterator
from typing import Any

from touchline.formats.dates import stated_date
from touchline.formats.dialects import Record, dialect
from touchline.formats.feed_moments import join_moments
from touchline.formats.log import Log, Row, SquadRow, expecting, text_of
from touchline.formats.times import parse_period
from touchline.match.clock import SECOND, SHOOT_OUT, Clock, Periods, parse_time

Json = dict[str, Any]
_SHOTS = ("100", "33", "35")
_ESCAPE = re.compile(r"\\u([0-9a-c][0-9a-f]{3})", re.IGNORECASE)


def _name(text: Any) -> str:
    """Its open data escapes accents twice."""
    return text_of(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text_of(text)))


def _period(name: str) -> int:
    return SHOOT_OUT if name == "P" else parse_period({"1E": "3", "2E": "4"}.get(name, name))


def read(document: Json) -> Log:
    log, words, events = Log("Wyscout"), dialect("wyscout"), document["events"]
    teams = {
        key: _name(team.get("team", team)["name"]) for key, team in (document.get("teams") or {}).items()
    }
    players = _add_squads(log, document, teams)
    for number, event in enumerate(events, 1):
        with expecting(place := f"event {number}"):
            period = _period(event["matchPeriod"])
            if "type" in event:
                ms, record = _running_ms(event, period), _version_3(event, teams, players)
            else:
                ms, record = round(event["eventSec"] * SECOND), _version_2(event, teams, players)
            log.rows += words.rows(place, Clock(period, max(0, ms)), record)
    _start_shoot_out(log.rows)
    join_moments(log, words)
    # An excerpt comes with the whole match's substitutions.
    last = max(((row.period, row.ms) for row in log.rows), default=(0, 0))
    changes = _substitutions(document, teams, players)
    log.rows += [row for row in changes if log.complete_types or (row.period, row.ms) <= last]
    if log.complete_types and document.get("substitutions"):
        log.complete_types |= {"substitution"}
    return log


def _running_ms(event: Json, period: int) -> int:
    return parse_time(event["matchTimestamp"]) - (Periods().start(period) if period < SHOOT_OUT else 0)


def _start_shoot_out(rows: list[Row]) -> None:
    """Its clock runs on from 90 or from 120 minutes."""
    kicks = [row for row in rows if row.period == SHOOT_OUT]
    start = min((row.ms for row in kicks), default=0)
    for row in kicks:
        row.at = Clock(SHOOT_OUT, row.ms - start)


def _add_squads(log: Log, document: Json, teams: dict[str, str]) -> dict[str, str]:
    """Returns the players' names by id. Without `match`, the order of the teams says nothing."""
    match = document.get("match") or {}
    sheets = match.get("teamsData") or {}
    sides = {sheet["side"]: key for key, sheet in sheets.items()}
    if sides.keys() == {"home", "away"} and teams:
        log.home, log.away = teams[sides["home"]], teams[sides["away"]]
        home, away = (sheets[sides[side]] for side in ("home", "away"))
        log.result = int(home.get("scoreET") or home["score"]), int(away.get("scoreET") or away["score"])
        log.date = stated_date(text_of(match.get("dateutc")))
    names: dict[str, str] = {}
    unlisted: tuple[Json, None] = {}, None
    for key, entries in (document.get("players") or {}).items():
        formation = sheets.get(key, {}).get("formation") or {}
        listed = {
            e["playerId"]: (e, part == "lineup")
            for part in ("lineup", "bench")
            for e in formation.get(part, ())
        }
        for player in (entry["player"] for entry in entries if entry):
            name = _name(player.get("shortName") or f"{player['firstName']} {player['lastName']}")
            entry, starter = listed.get(player["wyId"], unlisted)
            number = int(entry["shirtNumber"]) % 1000 if entry.get("shirtNumber") else None
            position = text_of((player.get("role") or {}).get("name")) or None
            log.squad.append(SquadRow("players", teams[key], name, number, position, starter))
            names[str(player["wyId"])] = name
    return names


def _substitutions(document: Json, teams: dict[str, str], players: dict[str, str]) -> Iterator[Row]:
    for key, periods in (document.get("substitutions") or {}).items():
        for period, moments in (periods or {}).items():
            for second, change in moments.items():
                for on, off in zip(change["in"], change["out"], strict=False):
                    values = {"type": "substitution", "team": teams[key]}
                    for role, entry in (("player_on", on), ("player_off", off)):
                        values[role] = players.get(str(entry["playerId"]), "")
                    at = Clock(_period(period), int(second) * SECOND)
                    yield Row("substitutions", at, "Substitution", values)


def _places(start: Json | None, end: Json | None) -> dict[str, str]:
    points = (("", start or {}), ("end_", end or {}))
    return {prefix + axis: text_of(point.get(axis)) for prefix, point in points for axis in "xy"}


def _version_2(event: Json, teams: dict[str, str], players: dict[str, str]) -> Record:
    tags = [str(tag["id"]) for tag in event["tags"]]
    kind, detail = (text_of(event.get(f"{key}Id", event.get(f"{key}Name"))) for key in ("event", "subEvent"))
    start, end = [*event.get("positions", ()), None, None][:2]
    travels = kind in ("3", "8") and detail not in _SHOTS and end != {"x": 100, "y": 100}
    return {
        "code": text_of(event.get("eventName")), "event": kind, "detail": detail, "tag": tags,
        "zone": tags if detail in _SHOTS else [],
        "team": teams[str(event["teamId"])], "player": players.get(str(event["playerId"]), ""),
        "feed_id": text_of(event.get("id")),
        # Saves and goal kicks have a corner of the pitch in place of their position.
        **_places(None if kind in ("4", "9") or detail == "34" else start, end if travels else None),
    }  # fmt: skip


def _version_3(event: Json, teams: dict[str, str], players: dict[str, str]) -> Record:
    def name(player: Json | None) -> str:
        return players.get(str(player["id"])) or _name(player.get("name")) if player and player["id"] else ""

    passed, shot, offence, duel = (
        event.get(key) or {} for key in ("pass", "shot", "infraction", "groundDuel")
    )
    kind = text_of(event["type"]["primary"])
    flags = {
        "accurate": passed.get("accurate") and kind not in ("clearance", "interception"),
        "shot": shot, "goal": shot.get("isGoal"),
        "on_target": shot.get("onTarget"), "off_target": shot.get("onTarget") is False,
        "yellow_card": offence.get("yellowCard"), "red_card": offence.get("redCard"),
        "won": duel.get("keptPossession") or duel.get("recoveredPossession"),
    }  # fmt: skip
    return {
        "type": kind, "detail": text_of(offence.get("type")),
        "tag": [*event["type"]["secondary"], *(flag for flag, value in flags.items() if value)],
        "zone": [text_of(shot.get("goalZone")), text_of(shot.get("bodyPart"))],
        "team": teams.get(str(event["team"]["id"])) or _name(event["team"]["name"]),
        "player": name(event.get("player")),
        "receiver": name(passed.get("recipient")) if passed.get("accurate") else "",
        "keeper": name(shot.get("goalkeeper")), "opponent": name(offence.get("opponent")),
        "xg": text_of(shot.get("xg")), "feed_id": text_of(event.get("id")),
        "possession": text_of((event.get("possession") or {}).get("id")),
        **_places(event.get("location"), passed.get("endLocation")),
    }  # fmt: skip
