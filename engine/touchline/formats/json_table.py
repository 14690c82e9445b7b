"""The list of events in a website's JSON, as the table that its users make of it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from touchline.formats.log import text_of
from touchline.formats.table import MOST_COLUMNS, HeaderScore, Table

Flat = dict[str, str]
_SIDES = {"home": "home", "homeTeam": "home", "away": "away", "awayTeam": "away"}


def json_table(document: Any, score: HeaderScore) -> Table | None:
    """Lists with the same keys are one table, as a list for each team or for each match is."""
    tables: dict[str, list[Flat]] = defaultdict(list)
    for name, records in _lists(document, "", {}):
        tables[name] += records
    headers = {
        name: list(dict.fromkeys(key for record in records for key in record))
        for name, records in tables.items()
    }
    scores = {name: score(header) for name, header in headers.items() if len(header) <= MOST_COLUMNS}
    best = max(scores, key=lambda name: scores[name], default="")
    if not scores.get(best):
        return None
    lines = [[record.get(key, "") for key in headers[best]] for record in tables[best]]
    return Table(headers[best], [(f"event {number}", cells) for number, cells in enumerate(lines, 1)])


def _flat(record: dict[str, Any], prefix: str = "") -> Flat:
    flat: Flat = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{key}_")
        elif not isinstance(value, list):
            flat[f"{prefix}{key}"] = text_of(value)
    return flat


def _fixture(node: dict[str, Any]) -> Flat:
    """The teams, date and id that stand beside a list of events."""
    found: Flat = {}
    for holder in (node, *(value for value in node.values() if isinstance(value, dict))):
        for key, side in _SIDES.items():
            if isinstance(team := holder.get(key), dict) and isinstance(team.get("name"), str):
                found |= {side: text_of(team["name"]), f"@{team.get('id')}": text_of(team["name"])}
        for key in ("date", "matchTimeUTCDate"):
            found |= {"date": text_of(holder[key])} if isinstance(holder.get(key), str) else {}
    return found if "home" in found else {}


def _lists(node: Any, name: str, fixture: Flat) -> Iterator[tuple[str, list[Flat]]]:
    if isinstance(node, dict):
        fixture = fixture | _fixture(node)
        for key, value in node.items():
            yield from _lists(value, "sides" if key in ("h", "a") else f"{name}/{key}", fixture)
    elif isinstance(node, list) and node and all(isinstance(item, dict) for item in node):
        shared = {key: value for key, value in fixture.items() if key[0] != "@"}
        records = [shared | _flat(item) for item in node]
        for record in (record for record in records if f"@{record.get('teamId')}" in fixture):
            record["teamId"] = fixture[f"@{record['teamId']}"]
        yield name, records
        for item in node:
            yield from _lists(item, name, fixture)
