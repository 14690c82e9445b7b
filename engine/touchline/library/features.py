"""Frame features, kept by video content and encoder so that no frame is encoded twice."""

import json
from collections.abc import Mapping, Sequence

from touchline.library.connection import Connection


class FeatureTables(Connection):
    def windows(self, video: str, encoder: str) -> dict[int, list[int]]:
        """The times of the frames chosen for each anchor."""
        with self.reading():
            rows = self.db.execute(
                "SELECT anchor_ms, frames FROM windows WHERE video = ? AND encoder = ?", [video, encoder]
            )
            return {anchor_ms: json.loads(frames) for anchor_ms, frames in rows}

    def features(self, video: str, encoder: str) -> dict[int, bytes]:
        """Each frame's vector, as float16, by its time."""
        with self.reading():
            return dict(
                self.db.execute(
                    "SELECT ms, vector FROM features WHERE video = ? AND encoder = ?", [video, encoder]
                )
            )

    def save_window(
        self, video: str, encoder: str, anchor_ms: int, frames: Sequence[int], vectors: Mapping[int, bytes]
    ) -> None:
        with self.writing():
            self.db.conn.executemany(
                "INSERT OR REPLACE INTO features VALUES (?, ?, ?, ?)",
                [(video, encoder, ms, vector) for ms, vector in vectors.items()],
            )
            self.db.execute(
                "INSERT OR REPLACE INTO windows VALUES (?, ?, ?, ?)",
                [video, encoder, anchor_ms, json.dumps(list(frames))],
            )
