"""The evidence for who took part in an event."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import astuple

from touchline.library.connection import Connection
from touchline.match.lineups import Player
from touchline.match.players import Candidate, CloseUp, Evidence, Ranking, Sighting

KEPT_CANDIDATES = 3
_OF_MATCH = "event_id IN (SELECT id FROM events WHERE match_id = ?)"


class IdentityTables(Connection):
    def close_up_windows(self, video: str) -> dict[tuple[int, bool], str]:
        """For each (anchor, whether a set piece) that was read, the digest of the squad photos used."""
        with self.reading():
            query = "SELECT anchor_ms, set_piece, photos FROM close_up_windows WHERE video = ?"
            return {
                (ms, bool(set_piece)): photos for ms, set_piece, photos in self.db.execute(query, [video])
            }

    def close_ups(self, video: str) -> list[CloseUp]:
        seen = defaultdict(list)
        with self.reading():
            query = "SELECT * FROM sightings WHERE video = ? ORDER BY ms, rank"
            for _, ms, _, _, kind, text, *place, colour, crop in self.db.execute(query, [video]):
                confidence, height, across = place
                seen[ms].append(
                    Sighting(kind, text, confidence, height, across, colour and tuple(colour), crop)
                )
            frames = self.db.execute("SELECT ms, take_ms FROM close_ups WHERE video = ? ORDER BY ms", [video])
            return [CloseUp(ms, take_ms, tuple(seen[ms])) for ms, take_ms in frames]

    def save_close_ups(
        self, video: str, anchor_ms: int, set_piece: bool, frames: Iterable[CloseUp], photos: str
    ) -> None:
        with self.writing():
            for frame in frames:
                self.db.execute(
                    "INSERT OR REPLACE INTO close_ups VALUES (?, ?, ?)", [video, frame.ms, frame.take_ms]
                )
                self.db.execute("DELETE FROM sightings WHERE video = ? AND ms = ?", [video, frame.ms])
                self.db.conn.executemany(
                    "INSERT INTO sightings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    [
                        (video, frame.ms, rank, photos if seen.kind == "face" else None, *astuple(seen)[:5],
                         seen.colour and bytes(seen.colour), seen.crop)
                        for rank, seen in enumerate(frame.sightings)
                    ],
                )  # fmt: skip
            self.db.execute(
                "INSERT OR REPLACE INTO close_up_windows VALUES (?, ?, ?, ?)",
                [video, anchor_ms, set_piece, photos],
            )

    def forget_faces(self, photos: str = "") -> None:
        """In every match, erase what was learned from any other set of photos than this one."""
        with self.reading():
            if not self.db.execute("SELECT 1 FROM sightings WHERE photos != ? LIMIT 1", [photos]).fetchone():
                return
        with self.writing():
            self.db.execute("PRAGMA secure_delete = ON")
            self.db.execute("DELETE FROM sightings WHERE photos != ?", [photos])
            self.db.execute("UPDATE close_up_windows SET photos = '' WHERE photos != ?", [photos])
            faced = "SELECT event_id FROM evidence WHERE cue = 'face'"
            self.db.execute(f"DELETE FROM facts WHERE source = 'identity' AND event_id IN ({faced})")
            self.db.execute(f"UPDATE events SET revision = random() WHERE id IN ({faced})")
            self.db.execute(f"DELETE FROM rankings WHERE event_id IN ({faced})")
            self.db.execute("DELETE FROM namings")

    def naming_basis(self, match_id: int) -> str:
        """A digest of what the match's rankings were worked out from."""
        with self.reading():
            row = self.db.execute("SELECT basis FROM namings WHERE match_id = ?", [match_id]).fetchone()
        return str(row[0]) if row else ""

    def ranking_keys(self, match_id: int) -> dict[int, str]:
        with self.reading():
            return dict(self.db.execute(f"SELECT event_id, key FROM rankings WHERE {_OF_MATCH}", [match_id]))

    def rankings(self, match_id: int) -> dict[int, Ranking]:
        """The best candidates for each event that lacks a player, by event id, without crops."""
        return self._rankings(_OF_MATCH, match_id, "x''")

    def ranking(self, event_id: int) -> Ranking | None:
        """With crops."""
        return self._rankings("event_id = ?", event_id, "crop").get(event_id)

    def _rankings(self, where: str, value: int, crop: str) -> dict[int, Ranking]:
        evidence = defaultdict(list)
        with self.reading():
            columns = f"event_id, candidate, cue, words, video_ms, {crop}"
            query = f"SELECT {columns} FROM evidence WHERE {where} ORDER BY rowid"
            for event_id, candidate, *fields in self.db.execute(query, [value]):
                evidence[event_id, candidate].append(Evidence(*fields))
            rows = self.db.execute(f"SELECT * FROM rankings WHERE {where}", [value]).fetchall()
        return {
            event_id: Ranking(
                tuple(
                    Candidate(Player(*player), probability, tuple(evidence[event_id, place]))
                    for place, (player, probability) in enumerate(json.loads(candidates))
                ),
                *stated,
            )
            for event_id, _, *stated, candidates in rows
        }

    def save_ranking(self, event_id: int, key: str, ranking: Ranking) -> None:
        """`key` is a digest of its question. Nothing is stored for an event that was deleted meanwhile."""
        best = ranking.candidates[:KEPT_CANDIDATES]
        listed = json.dumps([(astuple(candidate.player), candidate.probability) for candidate in best])
        with self.writing():
            self.db.execute("DELETE FROM rankings WHERE event_id = ?", [event_id])
            if self.db.conn.execute(
                "INSERT INTO rankings SELECT id, ?, ?, ?, ?, ? FROM events WHERE id = ?",
                [key, ranking.player_confidence, ranking.side, ranking.side_confidence, listed, event_id],
            ).rowcount:
                self.db.conn.executemany(
                    "INSERT INTO evidence VALUES (?, ?, ?, ?, ?, ?)",
                    [
                        (event_id, place, *astuple(item))
                        for place, c in enumerate(best)
                        for item in c.evidence
                    ],
                )

    def finish_naming(self, match_id: int, basis: str, ranked: Iterable[int]) -> None:
        """Drop the rankings of events that no longer need one."""
        with self.writing():
            self.db.execute(
                f"DELETE FROM rankings WHERE {_OF_MATCH} "
                "AND event_id NOT IN (SELECT value FROM json_each(?))",
                [match_id, json.dumps(list(ranked))],
            )
            self.db.execute(
                "INSERT OR REPLACE INTO namings SELECT id, ? FROM matches WHERE id = ?", [basis, match_id]
            )
