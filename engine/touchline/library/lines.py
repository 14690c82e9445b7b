"""Generated commentary and links. What the user wrote lives on the event, out of the generator's reach."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping

from touchline.library.connection import Connection
from touchline.match.lines import Commentary, Link, Sentence

_PASSAGES = ("preface", "remarks", "summary")


class LineTables(Connection):
    def lines(self, match_id: int) -> dict[int, Commentary]:
        of_match = "WHERE event_id IN (SELECT id FROM events WHERE match_id = ?)"
        parts: dict[int, dict[str, Sentence]] = defaultdict(dict)
        links = defaultdict(list)
        with self.reading():
            for event_id, part, text, facts, events, wording, key in self.db.execute(
                f"SELECT * FROM commentary {of_match}", [match_id]
            ):
                stated = tuple((name, value) for name, value in json.loads(facts))
                parts[event_id][part] = Sentence(text, stated, tuple(json.loads(events)), wording, key)
            for event_id, earlier_id, why in self.db.execute(
                f"SELECT event_id, earlier_id, why FROM links {of_match} ORDER BY event_id, rank", [match_id]
            ):
                links[event_id].append(Link(earlier_id, why))
            pictures = {
                row[0]: row[1:] for row in self.db.execute(f"SELECT * FROM pictures {of_match}", [match_id])
            }
        return {
            event_id: Commentary(
                found["description"],
                found.get("context"),
                tuple(links[event_id]),
                pictures.get(event_id),
                **{
                    passage: tuple(found[part] for part in sorted(found) if part.startswith(passage))
                    for passage in _PASSAGES
                },
            )
            for event_id, found in parts.items()
        }

    def save_lines(self, match_id: int, lines: Mapping[int, Commentary]) -> None:
        """Make these the match's lines, writing only what differs and skipping events deleted meanwhile."""
        with self.writing():
            stored = self.lines(match_id)
            alive = {
                id_ for (id_,) in self.db.execute("SELECT id FROM events WHERE match_id = ?", [match_id])
            }
            for event_id in alive:
                line = lines.get(event_id)
                if line == stored.get(event_id):
                    continue
                for table in ("commentary", "links", "pictures"):
                    self.db.conn.execute(f"DELETE FROM {table} WHERE event_id = ?", [event_id])
                if line:
                    self._insert(event_id, line, alive)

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

    def _insert(self, event_id: int, line: Commentary, alive: set[int]) -> None:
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
