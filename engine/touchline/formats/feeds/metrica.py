"""Metrica's events: JSON with a file of metadata, or the older CSV."""

from collections.abc import Iterable, Iterator
from typing import Any

from touchline.formats.dialects import Record, dialect
from touchline.formats.feed_moments import join_moments
from touchline.formats.log import Log, expecting, text_of
from touchline.formats.table import Table
from touchline.formats.times import parse_period
from touchline.match.clock import SECOND, Clock, parse_time
from touchline.match.names import squash

_COLUMNS = {"team": "team", "type": "type", "from": "player", "to": "receiver"}
_PLACES = {"startx": "x", "starty": "y", "endx": "end_x", "endy": "end_y"}
_Timed = tuple[str, int, int, Record]


def recognises(table: Table) -> bool:
    return {*_COLUMNS, "subtype", "period", "starttimes"} <= {squash(heading) for heading in table.header}


def read_table(table: Table) -> Log:
    def records() -> Iterator[_Timed]:
        for place, cells in table.lines:
            with expecting(place):
                cell = dict(zip(map(squash, table.header), cells, strict=False))
                record = {field: cell.get(heading, "") for heading, field in (_COLUMNS | _PLACES).items()}
                timed = place, parse_period(cell["period"]), parse_time(cell["starttimes"])
            yield *timed, {**record, "subtype": cell["subtype"].split("-")}

    return _read(Log("Metrica CSV", notices=table.notices), records())


def read(log: Log, document: dict[str, Any], names: dict[str, str]) -> Log:
    def name(party: dict[str, Any] | None) -> str:
        return names.get(party["id"]) or text_of(party["name"]) if party else ""

    def records() -> Iterator[_Timed]:
        for number, event in enumerate(document["data"], 1):
            with expecting(place := f"event {number}"):
                start, end, subtypes = event["start"], event.get("end") or {}, event["subtypes"] or []
                record = {
                    "type": text_of(event["type"]["name"]),
                    "subtype": [s["name"] for s in (subtypes if isinstance(subtypes, list) else [subtypes])],
                    "team": names[f"team {event['team']['id']}"],
                    "player": name(event["from"]), "receiver": name(event["to"]),
                    "x": text_of(start["x"]), "y": text_of(start["y"]),
                    "end_x": text_of(end.get("x")), "end_y": text_of(end.get("y")),
                    "feed_id": str(number),
                }  # fmt: skip
                timed = place, int(event["period"]), round(start["time"] * SECOND)
            yield *timed, record

    return _read(log, records())


def _read(log: Log, records: Iterable[_Timed]) -> Log:
    starts: dict[int, int] = {}  # Its times count from the start of the recording.
    for place, period, ms, record in records:
        at = Clock(period, max(0, ms - starts.setdefault(period, ms)))
        log.rows += dialect("metrica").rows(place, at, record)
    join_moments(log, dialect("metrica"))
    return log
