"""Events and their facts."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from touchline.errors import LibraryError
from touchline.library.connection import Connection
from touchline.match.clock import Clock
from touchline.match.events import Event
from touchline.match.facts import Fact, Source

_COLUMNS = (
    "id", "match_id", "period", "ms", "status", "confidence", "narrated", "labels", "origins", "text",
    "variant", "edited_line", "edited_basis", "pinned_links", "removed_links",
)  # fmt: skip
_UPSERT = (
    f"INSERT INTO events ({', '.join(_COLUMNS)}, revision) VALUES ({'?, ' * len(_COLUMNS)} random()) "
    "ON CONFLICT (id) DO UPDATE SET revision = excluded.revision, "
    f"{', '.join(f'{name} = excluded.{name}' for name in _COLUMNS[2:])}"
)


class EventTables(Connection):
    @cached_property
    def _last_read(self) -> dict[int, tuple[int, Event]]:
        """The match read last, with each event's revision, so that an edit does not reread a whole feed."""
        return {}

    def events(self, match_id: int, ids: Collection[int] | None = None) -> list[Event]:
        """The events of a match, or those with these ids, rejected ones too, in the order of their ids."""
        if ids is not None:
            return self._read_events(match_id, ids)
        known = self._last_read
        with self.reading():
            query = "SELECT id, revision FROM events WHERE match_id = ? ORDER BY id"
            revisions = dict(self.db.execute(query, [match_id]))
            changed = [id_ for id_, revision in revisions.items() if known.get(id_, (None,))[0] != revision]
            known.update((e.id, (revisions[e.id], e)) for e in self._read_events(match_id, changed))
        for event_id in known.keys() - revisions.keys():
            del known[event_id]
        return [known[event_id][1] for event_id in revisions]

    def _read_events(self, match_id: int, ids: Collection[int]) -> list[Event]:
        where = "+match_id = ? AND id IN (SELECT value FROM json_each(?))"
        values = [match_id, json.dumps(list(ids))]
        with self.reading():
            facts = defaultdict(list)
            for event_id, *fields in self.db.execute(
                f"SELECT facts.* FROM facts JOIN events ON id = event_id WHERE {where} ORDER BY facts.rowid",
                values,
            ):
                facts[event_id].append(Fact(*fields))
            return [
                Event(
                    at=row["ms"] if row["period"] is None else Clock(row["period"], row["ms"]),
                    facts=tuple(facts[row["id"]]),
                    id=row["id"],
                    status=row["status"],
                    confidence=row["confidence"],
                    narrated=bool(row["narrated"]),
                    labels=tuple((group, text) for group, text in json.loads(row["labels"])),
                    origins=json.loads(row["origins"]),
                    text=row["text"],
                    variant=row["variant"],
                    edited_line=row["edited_line"],
                    edited_basis=row["edited_basis"],
                    pinned_links=tuple(json.loads(row["pinned_links"])),
                    removed_links=tuple(json.loads(row["removed_links"])),
                )
                for row in self.db.query(f"SELECT * FROM events WHERE {where} ORDER BY id", values)
            ]

    def match_of(self, event_id: int) -> int:
        with self.reading():
            row = self.db.execute("SELECT match_id FROM events WHERE id = ?", [event_id]).fetchone()
        if row is None:
            raise LibraryError(f"{self.path}: event {event_id} is not in the library")
        return int(row[0])

    def save_events(self, match_id: int, events: Iterable[Event]) -> list[Event]:
        """Store new, changed or restored events, and return them with their ids. Ids are never reused."""
        saved = []
        with self.writing():
            for event in events:
                period, ms = (
                    (event.at.period, event.at.ms) if isinstance(event.at, Clock) else (None, event.at)
                )
                row = (
                    event.id or None, match_id, period, ms, event.status, event.confidence, event.narrated,
                    json.dumps(event.labels), json.dumps(dict(event.origins)), event.text, event.variant,
                    event.edited_line, event.edited_basis,
                    json.dumps(event.pinned_links), json.dumps(event.removed_links),
                )  # fmt: skip
                cursor = self.db.conn.execute(_UPSERT, row)
                event = event if event.id else replace(event, id=cursor.lastrowid or 0)
                self.db.conn.execute("DELETE FROM facts WHERE event_id = ?", [event.id])
                self._add_facts(event.id, event.facts)
                saved.append(event)
        return saved

    def delete_events(self, event_ids: Iterable[int]) -> None:
        with self.writing():
            self.db.conn.executemany("DELETE FROM events WHERE id = ?", [(id_,) for id_ in event_ids])

    def save_readings(self, source: Source, facts: Mapping[int, Sequence[Fact]]) -> None:
        """Replace one model's facts by event id, leaving alone whatever the user changed meanwhile."""
        with self.writing():
            for event_id, readings in facts.items():
                self.db.execute("DELETE FROM facts WHERE event_id = ? AND source = ?", [event_id, source])
                self._add_facts(event_id, readings)
                self.db.execute("UPDATE events SET revision = random() WHERE id = ?", [event_id])

    def _add_facts(self, event_id: int, facts: Iterable[Fact]) -> None:
        self.db.conn.executemany(
            "INSERT INTO facts SELECT id, ?, ?, ?, ?, ? FROM events WHERE id = ?",
            [(fact.name, fact.value, fact.source, fact.confidence, fact.origin, event_id) for fact in facts],
        )
