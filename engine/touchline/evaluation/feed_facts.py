"""The goals, cards and countable events of the providers' feeds, read apart from our own readers."""

import datetime
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from touchline.evaluation.corpus_games import Fact
from touchline.formats.source import parse_xml

_STATSBOMB = {
    "Shot": "shot",
    "Foul Committed": "foul",
    "Substitution": "substitution",
    "Own Goal Against": "own_goal",
}
_STATSBOMB_CARDS = {"Yellow Card": "yellow", "Second Yellow": "second_yellow", "Red Card": "red"}
_OPTA_CARDS = {31: "yellow", 32: "second_yellow", 33: "red"}
_WYSCOUT_CARDS = {1702: "yellow", 1703: "second_yellow", 1701: "red"}


class _Opta(NamedTuple):
    type: int
    period: int
    time: str
    side: int
    player: str
    won: bool
    qualifiers: set[int]


def feeds(corpus: Path) -> Iterator[tuple[Path, list[Fact]]]:
    """Players are the provider's ids or names; side 0 is the team that Touchline takes to be at home."""
    events = corpus / "events"
    for path in sorted((events / "statsbomb/events").glob("*.json")):
        yield path, list(_statsbomb(json.loads(path.read_bytes())))
    for path in sorted(events.glob("opta/f24-*.xml")):
        game = parse_xml(path.read_text("utf-8"))[0]
        rows = [
            _Opta(
                int(e.attrib["type_id"]), int(e.attrib["period_id"]), e.attrib["timestamp"],
                int(e.get("team_id") != game.get("home_team_id")), e.get("player_id", ""),
                e.get("outcome") == "1", {int(q.attrib["qualifier_id"]) for q in e},
            )
            for e in game
        ]  # fmt: skip
        yield path, list(_opta(rows))
    for path in sorted(events.glob("opta/*_ma3.json")):
        document = json.loads(path.read_bytes())
        home = next(team["id"] for team in document["matchInfo"]["contestant"] if team["position"] == "home")
        rows = [
            _Opta(
                e["typeId"], e["periodId"], e["timeStamp"], int(e["contestantId"] != home),
                e.get("playerId", ""), e.get("outcome") == 1,
                {q["qualifierId"] for q in e.get("qualifier", ())},
            )
            for e in document["liveData"]["event"]
        ]  # fmt: skip
        yield path, list(_opta(rows))
    for path in sorted(events.glob("wyscout/*_v2.json")):
        yield path, list(_wyscout(json.loads(path.read_bytes())))


def _statsbomb(events: list[dict[str, Any]]) -> Iterator[Fact]:
    for event in (event for event in events if event["period"] < 5):
        hours, minutes, seconds = map(float, event["timestamp"].split(":"))
        card = (
            (event.get("foul_committed") or event.get("bad_behaviour") or {}).get("card", {}).get("name", "")
        )
        passed = event.get("pass", {})
        kinds = [
            _STATSBOMB.get(event["type"]["name"]),
            _STATSBOMB_CARDS.get(card),
            event.get("shot", {}).get("outcome", {}).get("name") == "Goal" and "goal",
            passed.get("type", {}).get("name") == "Corner" and "corner",
            passed.get("goal_assist") and "assist",
        ]
        at = event["period"], 3600 * hours + 60 * minutes + seconds
        side, player = int(event["team"] != events[0]["team"]), str(event.get("player", {}).get("id"))
        yield from (Fact(*at, side, kind, player) for kind in kinds if kind)


def _opta(events: list[_Opta]) -> Iterator[Fact]:
    read = datetime.datetime.fromisoformat
    starts = {event.period: read(event.time) for event in reversed(events) if event.type == 32}
    for event in (event for event in events if event.period in starts):
        own = event.type == 16 and 28 in event.qualifiers
        kinds = [
            event.type in (13, 14, 15, 16) and not own and "shot",
            event.type == 16 and ("own_goal" if own else "goal"),
            event.type == 1 and 6 in event.qualifiers and "corner",
            event.type == 4 and not event.won and "foul",
            event.type == 18 and "substitution",
            *(name for code, name in _OPTA_CARDS.items() if event.type == 17 and code in event.qualifiers),
        ]
        second = (read(event.time) - starts[event.period]).total_seconds()
        yield from (Fact(event.period, second, event.side, kind, event.player) for kind in kinds if kind)


def _wyscout(document: dict[str, Any]) -> Iterator[Fact]:
    teams = list(document["teams"])
    for event in document["events"]:
        tags, detail = {tag["id"] for tag in event["tags"]}, event["subEventName"]
        shot = event["eventName"] == 10 or detail in (33, 35)
        kinds = [
            shot and "shot",
            shot and 101 in tags and "goal",
            102 in tags and "own_goal",
            301 in tags and "assist",
            detail == 30 and "corner",
            event["eventName"] == 2 and "foul",
            *(name for code, name in _WYSCOUT_CARDS.items() if code in tags),
        ]
        at, side = (int(event["matchPeriod"][0]), event["eventSec"]), teams.index(str(event["teamId"]))
        yield from (Fact(*at, side, kind, str(event["playerId"])) for kind in kinds if kind)
