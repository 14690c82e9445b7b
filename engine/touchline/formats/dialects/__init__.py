"""How each provider words its events, as data: a file in this folder serves its feed and its tables alike.

A record is one event as plain fields. In a dialect's file,

- `signs` are the sets of headings that give its tables away, and `[columns]` names each field's headings;
- `tell` is a word that only its tables use, and `outside_play` the periods whose rows are left out;
- `[meanings]` turns fields into facts. Every rule that fits is applied, and a later one overrules. In a
  condition `&` is "and" and `|` is "or". Among the facts, `player_off=<player` moves a field into a fact,
  `also=` adds a second event, and `mark=` is for `feed_moments`. The type `skip` drops the record.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import resources
from typing import Any

from touchline.formats.log import MARK, Row
from touchline.formats.log_words import facts_of, index, known_type
from touchline.formats.pitch_places import SCALES, aim, place_of
from touchline.match.clock import Clock
from touchline.match.event_types import EVENT_TYPES, ROLES
from touchline.match.names import name_words, squash

Record = Mapping[str, str | Sequence[str]]
OF_TABLES = (
    "statsbomb", "spadl", "fotmob", "understat", "opta", "api_football", "boris", "sportscode", "dartfish",
)  # fmt: skip
_COPIED = ("team", *ROLES, "manager", "added", "xg", "feed_id", "related", "possession")
_SHARED = ("team", "player", "opponent", "location", "possession")


class Dialect:
    def __init__(self, data: dict[str, Any]) -> None:
        self.name: str = data["name"]
        self.signs = [frozenset(map(squash, signs.split(","))) for signs in data.get("signs", ())]
        self.columns = index(data.get("columns", {}))
        self.outside_play = frozenset(map(squash, data.get("outside_play", "").split(","))) - {""}
        self.tagged: bool = data.get("tagged", False)
        """A tagging tool, whose events are the user's own codes."""
        self.tell = _marks(data["tell"]) if "tell" in data else frozenset()
        self.lists: list[str] = data.get("lists", [])
        self.scale = SCALES[data["pitch"]] if "pitch" in data else None
        self.either_end: bool = data.get("either_end", False)
        self.complete = frozenset(data.get("complete", "").split())
        self._rules = [
            ([_marks(condition) for condition in conditions.split("&")], facts_of(meaning))
            for conditions, meaning in data.get("meanings", {}).items()
        ]
        self._known = {mark for conditions, _ in self._rules for marks in conditions for mark in marks}
        self.fields = {field for field, _ in self._known}
        self._meanings: dict[frozenset[tuple[str, str]], dict[str, str]] = {}

    def meaning(self, record: Record) -> dict[str, str]:
        marks = frozenset(
            mark
            for field, cell in record.items()
            if field in self.fields
            for word in ([cell] if isinstance(cell, str) else cell)
            if (mark := (field, squash(word))) in self._known
        )
        if marks not in self._meanings:
            fitting = (facts for conditions, facts in self._rules if all(marks & c for c in conditions))
            self._meanings[marks] = {name: value for facts in fitting for name, value in facts.items()}
        return dict(self._meanings[marks])

    def rows(self, place: str, at: Clock | int, record: Record) -> list[Row]:
        """No row, one, or two where a record is both a foul and its card."""
        facts, fields = self.meaning(record), {k: v for k, v in record.items() if isinstance(v, str) and v}
        code = fields.get("code") or fields.get("type", "")
        facts = facts if "type" in facts else known_type(code) | facts
        kind = facts.pop("type", "") or "_".join(name_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", code)))
        also = facts.pop("also", "")
        for name, value in list(facts.items()):
            if value.startswith("<"):
                facts[name] = fields.pop(value[1:], "")
        facts[MARK] = facts.pop("mark", "")
        values = {name: fields[name] for name in _COPIED if name in fields} | self._places(fields) | facts
        if self.scale and "end_z" in fields and "end_location" in values:
            values = aim(kind, values, float(fields["end_z"]) * self.scale.metres_high) | values
        values = {name: value for name, value in values.items() if value}
        rows = [] if kind == "skip" else [_row(place, at, code, kind, values)]
        if also:
            second = {name: values[name] for name in (*_SHARED, "reason") if name in values}
            if also == "offside":
                second = {name: values[name] for name in ("team", "possession") if name in values}
                second |= {"player": values["receiver"]} if "receiver" in values else {}
                second |= {"outcome": "disallowed"} if values.get(MARK) == "disallowed" else {}
            if "feed_id" in values:
                second |= {"feed_id": f"{values['feed_id']}-{also}", "related": values["feed_id"]}
            rows.append(_row(place, at, code, also, second))
        return rows

    def _places(self, fields: Mapping[str, str]) -> dict[str, str]:
        places = (("location", "x", "y"), ("end_location", "end_x", "end_y"))
        return {
            name: place_of(self.scale, fields[x], fields[y])
            for name, x, y in places
            if self.scale and x in fields and y in fields
        }


def _row(place: str, at: Clock | int, code: str, kind: str, values: dict[str, str]) -> Row:
    ours = kind in EVENT_TYPES
    return Row(place, at, code, {"type": kind if ours else kind.replace("_", " ")} | values, narrated=ours)


def _marks(condition: str) -> frozenset[tuple[str, str]]:
    field, _, words = condition.partition("=")
    return frozenset((field.strip(), squash(word)) for word in words.split("|"))


@cache
def dialect(name: str) -> Dialect:
    return Dialect(tomllib.loads((resources.files(__name__) / f"{name}.toml").read_text("utf-8")))
