"""Transcripts, searching them, and what the spotter last found."""

import json
import re
from collections.abc import Iterable
from dataclasses import astuple

from touchline.library.connection import Connection
from touchline.match.clock import Clock
from touchline.match.speech import Transcript, Utterance
from touchline.match.spots import Spot

_SPEECH = "utterances JOIN transcripts ON transcripts.id = transcript_id"
_IN_ORDER = "period, start_ms, utterances.id"
_TERM = re.compile(r'"([^"]*)"|(\S+)')


class SpeechTables(Connection):
    def transcript(self, match_id: int) -> list[Utterance]:
        """All that is said in a match, by period and time."""
        with self.reading():
            rows = self.db.execute(
                f"SELECT start_ms, end_ms, text, period FROM {_SPEECH} WHERE match_id = ? "
                f"ORDER BY {_IN_ORDER}",
                [match_id],
            )
            return [Utterance(*row) for row in rows]

    def utterances(self, match_id: int, source: Transcript) -> list[Utterance]:
        """The lines of one source, as `save_transcript` takes them."""
        with self.reading():
            rows = self.db.execute(
                f"SELECT start_ms, end_ms, text FROM {_SPEECH} WHERE match_id = ? AND period = ? "
                f"AND part = ? ORDER BY {_IN_ORDER}",
                [match_id, source.period, source.part],
            )
            return [Utterance(*row) for row in rows]

    def transcripts(self, match_id: int) -> list[Transcript]:
        with self.reading():
            rows = self.db.execute(
                "SELECT origin, digest, period, part, heard_ms FROM transcripts WHERE match_id = ? "
                "ORDER BY period, part",
                [match_id],
            )
            return [Transcript(*row) for row in rows]

    def save_transcript(self, match_id: int, source: Transcript, utterances: Iterable[Utterance]) -> None:
        """Add to the transcript of this period or part, which is made if there is none."""
        with self.writing():
            ((transcript_id,),) = self.db.execute(
                "INSERT INTO transcripts VALUES (NULL, ?, ?, ?, ?, ?, ?) "
                "ON CONFLICT DO UPDATE SET origin = excluded.origin, heard_ms = excluded.heard_ms "
                "RETURNING id",
                [match_id, *astuple(source)],
            ).fetchall()
            self.db.conn.executemany(
                "INSERT INTO utterances VALUES (NULL, ?, ?, ?, ?)",
                [(transcript_id, said.start_ms, said.end_ms, said.text) for said in utterances],
            )

    def delete_transcripts(self, match_id: int, sources: Iterable[Transcript]) -> None:
        with self.writing():
            self.db.conn.executemany(
                "DELETE FROM transcripts WHERE match_id = ? AND period = ? AND part = ?",
                [(match_id, source.period, source.part) for source in sources],
            )

    def matches_hearing(self, origin: str, digest: str) -> list[int]:
        """The ids of the matches with a transcript from this path or of this content; the latest first."""
        with self.reading():
            rows = self.db.execute(
                "SELECT DISTINCT match_id FROM transcripts WHERE origin = ? OR digest = ? ORDER BY id DESC",
                [origin, digest],
            )
            return [match_id for (match_id,) in rows]

    def search_speech(
        self, words: str, match_id: int | None = None, most: int = 200
    ) -> list[tuple[int, Utterance]]:
        """Lines with all the words, each with its match's id, the latest match first.

        Case, accents and English endings do not matter. Words in double quotes are a phrase.
        """
        terms = (re.findall(r"[^\W_]+", phrase or word) for phrase, word in _TERM.findall(words))
        query = " ".join(f'"{" ".join(term)}"' for term in terms if term)
        if not query:
            return []
        with self.reading():
            rows = self.db.execute(
                f"SELECT match_id, start_ms, end_ms, text, period FROM {_SPEECH} "
                "WHERE utterances.id IN (SELECT rowid FROM spoken WHERE spoken MATCH ?) "
                f"AND match_id = coalesce(?, match_id) ORDER BY match_id DESC, {_IN_ORDER} LIMIT ?",
                [query, match_id, most],
            )
            return [(row[0], Utterance(*row[1:])) for row in rows]

    def spots(self, match_id: int, branch: str, inputs: str) -> list[Spot] | None:
        """What a branch of the spotter found, unless the digest of its inputs was another then."""
        with self.reading():
            row = self.db.execute(
                "SELECT spots FROM spots WHERE match_id = ? AND branch = ? AND inputs = ?",
                [match_id, branch, inputs],
            ).fetchone()
        if row is None:
            return None
        return [
            Spot(at if isinstance(at, int) else Clock(*at), kind, chance, (*why,), outcome and (*outcome,))
            for at, kind, chance, why, outcome, *_ in json.loads(row[0])
        ]

    def save_spots(self, match_id: int, branch: str, inputs: str, spots: Iterable[Spot]) -> None:
        with self.writing():
            self.db.execute(
                "INSERT OR REPLACE INTO spots VALUES (?, ?, ?, ?)",
                [match_id, branch, inputs, json.dumps(list(map(astuple, spots)))],
            )
