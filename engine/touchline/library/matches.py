"""Matches with their videos, squads and imports, and the library's settings."""

import datetime
import json
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from touchline.errors import LibraryError
from touchline.library.scoreboards import BoardTables
from touchline.match.clock import Periods
from touchline.match.lineups import Player
from touchline.match.match import Match, VideoPart


class MatchTables(BoardTables):
    def save_match(self, match: Match) -> Match:
        """Store a new or changed match, mark it as the most recent, and return it with its id."""
        goals = match.result or (None, None)
        row = {
            "home": match.home,
            "away": match.away,
            "date": match.date.isoformat() if match.date else None,
            "pronouns": match.pronouns,
            "half_ms": match.periods.half_ms,
            "extra_ms": match.periods.extra_ms,
            "home_goals": goals[0],
            "away_goals": goals[1],
            "kickoffs": json.dumps(dict(match.kickoffs)),
            "complete_types": json.dumps(sorted(match.complete_types)),
            "colours": json.dumps(dict(match.colours)),
            "competition": match.competition,
            "language": match.language,
            "team_size": match.team_size,
            "pitch_length_m": match.pitch_m[0],
            "pitch_width_m": match.pitch_m[1],
            "home_guessed": match.home_guessed,
            "used_at": time.time(),
        }
        with self.writing():
            matches = self.db.table("matches")
            # Not `upsert`: it makes and drops a trial table, and other connections can trip on that change.
            if matches.count_where("id = ?", [match.id]):
                matches.update(match.id, row)
            else:
                match = replace(match, id=matches.insert({"id": match.id or None, **row}).last_rowid or 0)
            self._replace_rows(
                "videos", match.id, [(str(v.path), v.duration_ms, v.fingerprint) for v in match.videos]
            )
            self._replace_rows("imports", match.id, match.imports.items())
            self._replace_rows(
                "players", match.id, [(p.side, p.name, p.number, p.position, p.starter) for p in match.squad]
            )
            return replace(match, screen=self._screen(match.id, match.videos))

    def match(self, match_id: int) -> Match:
        with self.reading():
            row = next(self.db.query("SELECT * FROM matches WHERE id = ?", [match_id]), None)
            if row is None:
                raise LibraryError(f"{self.path}: match {match_id} is not in the library")
            videos = tuple(VideoPart(Path(path), *rest) for path, *rest in self._rows("videos", match_id))
            return Match(
                id=match_id,
                home=row["home"],
                away=row["away"],
                date=datetime.date.fromisoformat(row["date"]) if row["date"] else None,
                pronouns=row["pronouns"],
                periods=Periods(row["half_ms"], row["extra_ms"]),
                videos=videos,
                kickoffs={int(period): ms for period, ms in json.loads(row["kickoffs"]).items()},
                squad=tuple(
                    Player(side, name, number, position, None if starter is None else bool(starter))
                    for side, name, number, position, starter in self._rows("players", match_id)
                ),
                result=None if row["home_goals"] is None else (row["home_goals"], row["away_goals"]),
                complete_types=frozenset(json.loads(row["complete_types"])),
                colours=json.loads(row["colours"]),
                imports=dict(self._rows("imports", match_id)),
                screen=self._screen(match_id, videos),
                competition=row["competition"],
                language=row["language"],
                team_size=row["team_size"],
                pitch_m=(row["pitch_length_m"], row["pitch_width_m"]),
                home_guessed=bool(row["home_guessed"]),
                listed_result=None
                if row["listed_home"] is None
                else (row["listed_home"], row["listed_away"]),
            )

    def matches(self, most: int = -1) -> list[Match]:
        """The most recently saved first."""
        return self._matches("SELECT id FROM matches ORDER BY used_at DESC LIMIT ?", [most])

    def matches_of_video(self, parts: Sequence[VideoPart]) -> list[Match]:
        """The matches made of exactly these files, wherever they lie now; the most recent first."""
        wanted = [part.fingerprint for part in parts]
        found = self._matches(
            "SELECT id FROM matches WHERE id IN (SELECT match_id FROM videos WHERE fingerprint = ?) "
            "ORDER BY used_at DESC",
            wanted[:1],
        )
        return [match for match in found if [part.fingerprint for part in match.videos] == wanted]

    def matches_importing(self, path: str, digest: str) -> list[Match]:
        """The matches that imported this path or this content; the most recent first."""
        return self._matches(
            "SELECT id FROM matches WHERE id IN (SELECT match_id FROM imports WHERE path = ? OR digest = ?) "
            "ORDER BY used_at DESC",
            [path, digest],
        )

    def matches_on(self, date: datetime.date) -> list[Match]:
        return self._matches(
            "SELECT id FROM matches WHERE date = ? ORDER BY used_at DESC", [date.isoformat()]
        )

    def move_to_match(
        self, old: int, new: int, events: Sequence[int], twins: Mapping[int, int], one_video: bool
    ) -> None:
        """These events, and the speech, drawings and clips. `twins` gives the other events' new ids."""
        db = self.db.conn
        with self.writing():
            if not one_video and any(self.has_rows(table, old) for table in ("drawings", "playlist_items")):
                raise LibraryError(f"match {old} has drawings or playlist clips of another video")
            db.executemany("UPDATE events SET match_id = ? WHERE id = ?", [(new, id_) for id_ in events])
            db.executemany("UPDATE playlist_items SET event_id = ?2 WHERE event_id = ?1", twins.items())
            for table in ("playlist_items", "drawings", "transcripts", "camera_files"):
                db.execute(f"UPDATE OR IGNORE {table} SET match_id = ? WHERE match_id = ?", [new, old])

    def has_rows(self, table: str, match_id: int) -> bool:
        return bool(self.db.execute(f"SELECT 1 FROM {table} WHERE match_id = ?", [match_id]).fetchone())

    def forget_unused_spellings(self, settled_too: bool = False) -> None:
        self.db.execute(
            "DELETE FROM stat_spellings AS s WHERE (? OR NOT settled) AND CASE team WHEN '' "
            "THEN NOT EXISTS (SELECT 1 FROM stat_sides WHERE team = s.name) "
            "ELSE NOT EXISTS (SELECT 1 FROM stat_appearances WHERE player = s.name AND team = s.team) END",
            [settled_too],
        )
        doubtful = self.db.execute(
            "SELECT team, spelling, rivals FROM stat_spellings WHERE rivals IS NOT NULL"
        )
        for team, spelling, rivals in doubtful.fetchall():
            alive = {
                name for (name,) in self.db.execute("SELECT name FROM stat_spellings WHERE team = ?", [team])
            }
            left = [name for name in json.loads(rivals) if name in alive]
            self.db.execute(
                "UPDATE stat_spellings SET rivals = ? WHERE team = ? AND spelling = ?",
                [json.dumps(left) if left else None, team, spelling],
            )

    def delete_match(self, match_id: int) -> None:
        with self.writing():
            self.db.execute("DELETE FROM matches WHERE id = ?", [match_id])
            self.forget_unused_spellings(settled_too=True)
            for table in self.video_tables():
                self.db.execute(f"DELETE FROM {table} WHERE video NOT IN (SELECT fingerprint FROM videos)")

    def setting(self, name: str, default: Any = None) -> Any:
        """A JSON value that holds for the whole library."""
        with self.reading():
            row = self.db.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
        return json.loads(row[0]) if row else default

    def save_setting(self, name: str, value: Any) -> None:
        with self.writing():
            self.db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [name, json.dumps(value)])

    def _matches(self, query: str, parameters: Sequence[object]) -> list[Match]:
        with self.reading():
            return [self.match(match_id) for (match_id,) in self.db.execute(query, parameters).fetchall()]

    def _rows(self, table: str, match_id: int) -> list[Any]:
        rows = self.db.execute(f"SELECT * FROM {table} WHERE match_id = ? ORDER BY rowid", [match_id])
        return [row[1:] for row in rows]

    def _replace_rows(self, table: str, match_id: int, rows: Iterable[tuple[object, ...]]) -> None:
        self.db.execute(f"DELETE FROM {table} WHERE match_id = ?", [match_id])
        for row in rows:
            self.db.execute(f"INSERT INTO {table} VALUES (?{', ?' * len(row)})", [match_id, *row])
