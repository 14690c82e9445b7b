"""Generated commentary and links. What the user wrote lives on the event, out of the generator's reach."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import astuple
from functools import cached_property
from typing import Any

from touchline.library.connection import Connection
from touchline.match.lines import Commentary, Link, Sentence, Stamp

_PASSAGES = ("preface", "build_up", "remarks", "summary", "article")


class LineTables(Connection):
    @cached_property
    def _last_lines(self) -> dict[int, tuple[int, Commentary]]:
        """The match read last, with each line's revision, so that an edit rereads only what it changed."""
        return {}

    def lines(self, match_id: int) -> dict[int, Commentary]:
        known = self._last_lines
        query = "SELECT event_id, stamps.revision FROM stamps JOIN events ON id = event_id WHERE match_id = ?"
        with self.reading():
            revisions = dict(self.db.execute(query, [match_id]))
            changed = [id_ for id_, revision in revisions.items() if known.get(id_, (None,))[0] != revision]
            known.update((id_, (revisions[id_], line)) for id_, line in self._read_lines(changed))
        for event_id in known.keys() - revisions.keys():
            del known[event_id]
        return {event_id: known[event_id][1] for event_id in revisions}

    def _read_lines(self, ids: list[int]) -> Iterator[tuple[int, Commentary]]:
        def rows(table: str, order: str = "") -> Iterator[Any]:
            query = f"SELECT * FROM {table} WHERE event_id IN (SELECT value FROM json_each(?)) {order}"
            return self.db.execute(query, [json.dumps(ids)])

        parts: dict[int, dict[str, Sentence]] = defaultdict(dict)
        for event_id, part, text, facts, events, wording, key in rows("commentary"):
            stated = tuple((name, value) for name, value in json.loads(facts))
            parts[event_id][part] = Sentence(text, stated, tuple(json.loads(events)), wording, key)
        links = defaultdict(list)
        for event_id, _, earlier_id, why in rows("links", "ORDER BY event_id, rank"):
            links[event_id].append(Link(earlier_id, why))
        pictures = {row[0]: row[1:] for row in rows("pictures")}
        for event_id, _, *stamp in rows("stamps"):
            found = parts[event_id]
            passages = {
                passage: tuple(found[part] for part in sorted(found) if part.startswith(passage))
                for passage in _PASSAGES
            }
            yield event_id, Commentary(
                found["description"], found.get("context"), tuple(links[event_id]), pictures.get(event_id),
                stamp=Stamp(*stamp), **passages,
            )  # fmt: skip

    def save_lines(self, match_id: int, lines: Mapping[int, Commentary]) -> None:
        """Make these the match's lines, writing only what differs and skipping events deleted meanwhile."""
        with self.writing():
            stored = self.lines(match_id)
            for event_id in sorted(lines.keys() | stored.keys()):
                line, before = lines.get(event_id), stored.get(event_id)
                if line and before and line == before and line.stamp == before.stamp:
                    continue
                for table in ("stamps", "commentary", "links", "pictures"):
                    self.db.conn.execute(f"DELETE FROM {table} WHERE event_id = ?", [event_id])
                if line:
                    self._insert(match_id, event_id, line)

    def forget_lines(self, match_id: int) -> None:
        """The next analysis writes the match afresh. Lines that the user wrote are not touched."""
        self.save_lines(match_id, {})

    def described(self) -> Iterator[tuple[int, int, list[list[str]]]]:
        """Each confirmed event with a line: its match's id, its own, and the facts that the line states."""
        with self.reading():
            for match_id, event_id, facts in self.db.execute(
                "SELECT match_id, id, facts FROM commentary JOIN events ON id = event_id "
                "WHERE part = 'description' AND status = 'confirmed'"
            ):
                yield match_id, event_id, json.loads(facts)

    def pictures(self, encoder: str) -> Iterator[list[tuple[int, bytes]]]:
        """Event ids with their picture vectors, a page at a time."""
        with self.reading():
            rows = self.db.execute("SELECT event_id, vector FROM pictures WHERE encoder = ?", [encoder])
            while page := rows.fetchmany(4096):
                yield page

    def _insert(self, match_id: int, event_id: int, line: Commentary) -> None:
        query = "SELECT id FROM events WHERE +match_id = ? AND id IN (SELECT value FROM json_each(?))"
        wanted = json.dumps([event_id, *(link.event for link in line.links)])
        alive = {id_ for (id_,) in self.db.execute(query, [match_id, wanted])}
        if event_id not in alive:
            return
        self.db.conn.execute(
            "INSERT INTO stamps VALUES (?, random(), ?, ?, ?, ?)", [event_id, *astuple(line.stamp)]
        )
        if line.picture:
            self.db.conn.execute("INSERT INTO pictures VALUES (?, ?, ?)", [event_id, *line.picture])
        parts = {"description": line.description, "context": line.context}
        parts |= {f"{name} {n:02}": s for name in _PASSAGES for n, s in enumerate(getattr(line, name))}
        self.db.conn.executemany(
            "INSERT INTO commentary VALUES (?, ?, ?, ?, ?, ?, ?)",
            [
                (event_id, part, s.text, json.dumps(s.facts), json.dumps(s.events), s.wording, s.key)
                for part, s in parts.items()
                if s
            ],
        )
        self.db.conn.executemany(
            "INSERT INTO links VALUES (?, ?, ?, ?)",
            [
                (event_id, rank, link.event, link.why)
                for rank, link in enumerate(line.links)
                if link.event in alive
            ],
        )
