"""Generated commentary and links. What the user wrote lives on the event, out of the generator's reach."""

import json
from collections import defaultdict
from collections.abc import Mapping

from touchline.library.connection import Connection
from touchline.match.report import Commentary, Link, Sentence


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
        return {
            event_id: Commentary(found["description"], found.get("context"), tuple(links[event_id]))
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
                self.db.conn.execute("DELETE FROM commentary WHERE event_id = ?", [event_id])
                self.db.conn.execute("DELETE FROM links WHERE event_id = ?", [event_id])
                if line:
                    self._insert(event_id, line, alive)

    def _insert(self, event_id: int, line: Commentary, alive: set[int]) -> None:
        self.db.conn.executemany(
            "INSERT INTO commentary VALUES (?, ?, ?, ?, ?, ?, ?)",
            [
                (event_id, part, s.text, json.dumps(s.facts), json.dumps(s.events), s.wording, s.key)
                for part, s in (("description", line.description), ("context", line.context))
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
