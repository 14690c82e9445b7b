"""Opta's events, as F24, as Stats Perform's MA3 and as WhoScored's match centre gives them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

from touchline.formats.dates import stated_date
from touchline.formats.dialects import dialect
from touchline.formats.feed_moments import join_moments
from touchline.formats.log import Log, SquadRow, expecting, text_of
from touchline.match.clock import MINUTE, SECOND, SHOOT_OUT, Clock, Periods
from touchline.match.scores import parse_score

Json = dict[str, Any]
_START, _OFFSIDE_PASS = "32", "2"
_ASSISTED, _RELATED, _CAUGHT_OFFSIDE = "29", "55", "7"
_NUMBERS = {"end_x": "140", "end_y": "141", "xg": "321", "added": "277"}
_F24 = "id event_id type_id period_id min sec team_id player_id outcome x y"
_MA3 = "id eventId typeId periodId timeMin timeSec contestantId playerId outcome x y"
_WHOSCORED = "id eventId type period minute second teamId playerId outcomeType x y"


@dataclass(frozen=True)
class _Raw:
    place: str
    id: str
    number: str
    """Counts one team's events."""
    type: str
    period: str
    minute: str
    second: str
    team: str
    player: str
    outcome: str
    x: str
    y: str
    qualifiers: dict[str, str]
    name: str = ""


def _plain(value: Any) -> str:
    value = value["value"] if isinstance(value, dict) else value
    return text_of(int(value) if isinstance(value, float) and value.is_integer() else value)


def _raws(events: Iterable[Any], keys: str, qualifier_key: str) -> Iterator[_Raw]:
    for number, event in enumerate(events, 1):
        with expecting(place := f"event {number}"):
            if isinstance(event, Element):
                qualifiers = list(event)
            else:
                qualifiers = event.get("qualifier") or event.get("qualifiers") or []
            marks = {_plain(q.get(qualifier_key)): _plain(q.get("value")) for q in qualifiers}
            fields: list[Any] = [_plain(event.get(key)) for key in keys.split()]
            name = text_of((event.get("type") or {}).get("displayName"))
            raw = _Raw(place, *fields, qualifiers=marks, name=name)  # type: ignore[misc]
        yield raw


def read(log: Log, document: Element | Json, names: Mapping[str, str]) -> Log:
    """`log` has the line-ups, and `names` the teams and players by id."""
    if not isinstance(document, Element):
        log.date = stated_date(text_of(document["matchInfo"].get("date")).removesuffix("Z"))
        return _read(log, _raws(document["liveData"]["event"], _MA3, "qualifierId"), names)
    if (game := document.find("Game")) is not None:
        log.date = stated_date(game.get("game_date", ""))
        return _read(log, _raws(game.iter("Event"), _F24, "qualifier_id"), names)
    for heading in document.iter("matchInfo"):
        log.date = stated_date(heading.get("date", "").removesuffix("Z"))
    return _read(log, _raws(document.iter("event"), _MA3, "qualifierId"), names)


def read_match_centre(document: Json) -> Log:
    centre = document.get("matchCentreData", document)
    log = Log("WhoScored", date=stated_date(text_of(centre.get("startDate"))))
    log.result = parse_score(text_of(centre.get("etScore") or centre.get("ftScore")).replace("*", ""))
    names = {key: text_of(name) for key, name in centre.get("playerIdNameDictionary", {}).items()}
    for side in ("home", "away"):
        team = names[f"team {centre[side]['teamId']}"] = text_of(centre[side]["name"])
        setattr(log, side, team)
        for player in centre[side].get("players", ()):
            name = names[_plain(player["playerId"])] = text_of(player["name"])
            number = int(player["shirtNo"]) % 1000 if "shirtNo" in player else None
            starter = bool(player.get("isFirstEleven"))
            position = text_of(player.get("position")) if starter else None
            log.squad.append(SquadRow(side, team, name, number, position or None, starter))
    return _read(log, _raws(centre["events"], _WHOSCORED, "type"), names)


def _read(log: Log, events: Iterable[_Raw], names: Mapping[str, str]) -> Log:
    """Times come from the minute and second. A timestamp is when the event was entered, maybe days later."""
    words = dialect("opta")
    raws = [raw for raw in events if raw.period in map(str, range(1, SHOOT_OUT + 1))]
    ids = {(raw.team, raw.number): raw.id for raw in raws}
    starts = {raw.period: raw.minute for raw in reversed(raws) if raw.type == _START}
    for raw in raws:
        with expecting(raw.place):
            period, marks = int(raw.period), raw.qualifiers
            start = int(starts[raw.period]) * MINUTE if raw.period in starts else Periods().start(period)
            ms = int(raw.minute) * MINUTE + int(raw.second or 0) * SECOND - start
            record = {
                "type": raw.type, "code": raw.name or "other", "result": raw.outcome,
                "team": names[f"team {raw.team}"], "player": names.get(raw.player, ""),
                "x": raw.x, "y": raw.y, "feed_id": raw.id,
                **{field: marks.get(number, "") for field, number in _NUMBERS.items()},
            }  # fmt: skip
            if _ASSISTED in marks:
                record["related"] = ids.get((raw.team, marks.get(_RELATED, "")), "")
            if raw.type == _OFFSIDE_PASS:
                record["receiver"] = names.get(marks.get(_CAUGHT_OFFSIDE, ""), "")
            log.rows += words.rows(raw.place, Clock(period, max(0, ms)), {**record, "qualifier": list(marks)})
    join_moments(log, words)
    return log
