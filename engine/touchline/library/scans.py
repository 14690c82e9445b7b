"""What was read from each video's pictures and sound."""

import json
from dataclasses import astuple
from typing import Any

from touchline.library.connection import Connection
from touchline.match.broadcast import Scan, Shot, Sound
from touchline.match.match import Match


class ScanTables(Connection):
    def scan(self, match: Match) -> Scan | None:
        """None until every file of the match has been scanned to its end."""
        shots, sounds = [], []
        for index, part in enumerate(match.videos):
            row = self._scan_row("SELECT shots, sounds FROM scans", part.fingerprint)
            if row is None:
                return None
            zero = match.part_start(index)
            shots += [Shot(zero + start, zero + end, *rest) for start, end, *rest in json.loads(row[0])]
            sounds += [
                Sound(kind, zero + a, zero + b, strength) for kind, a, b, strength in json.loads(row[1])
            ]
        return Scan(tuple(shots), tuple(sounds)) if match.videos else None

    def is_scanned(self, video: str) -> bool:
        return self._scan_row("SELECT 1 FROM scans", video) is not None

    def save_scan(self, video: str, scan: Scan) -> None:
        """The scan of one file, at positions within that file."""
        shots, sounds = (json.dumps([astuple(item) for item in items]) for items in (scan.shots, scan.sounds))
        with self.writing():
            self.db.execute("INSERT OR REPLACE INTO scans VALUES (?, ?, ?)", [video, shots, sounds])
            self.db.execute("DELETE FROM unfinished_scans WHERE video = ?", [video])

    def scan_notes(self, video: str) -> dict[str, Any] | None:
        """Where a scan that was stopped had got to."""
        row = self._scan_row("SELECT notes FROM unfinished_scans", video)
        return json.loads(row[0]) if row else None

    def save_scan_notes(self, video: str, notes: dict[str, Any]) -> None:
        with self.writing():
            self.db.execute(
                "INSERT OR REPLACE INTO unfinished_scans VALUES (?, ?)", [video, json.dumps(notes)]
            )

    def _scan_row(self, select: str, video: str) -> tuple[Any, ...] | None:
        with self.reading():
            return self.db.execute(f"{select} WHERE video = ?", [video]).fetchone()
