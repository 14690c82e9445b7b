"""Camera work, by a video's content or from a match's camera files, and what the event model made of it."""

import json
from collections.abc import Collection, Sequence
from dataclasses import astuple, dataclass, replace

from touchline.library.store import Library
from touchline.match.broadcast import Shot
from touchline.match.camera import CameraWork, PitchView
from touchline.match.events import digest
from touchline.match.match import Match


@dataclass(frozen=True)
class Stretch:
    """Names some stored camera work, which is loaded only if the model has not read it yet."""

    source: str
    """A video's fingerprint, or the digest of a period's camera files."""
    period: int
    zero_ms: int
    """Where its video file starts in the match's video."""
    start_ms: int
    end_ms: int
    whole: bool
    """False for what was read around marks."""


def stretches(library: Library, match: Match) -> list[Stretch]:
    """Camera files stand in for the video, even where there is one."""
    with library.reading():
        files = "SELECT digest, period, duration_ms FROM camera_files WHERE match_id = ? ORDER BY period"
        if rows := library.db.execute(files, [match.id]).fetchall():
            return [Stretch(source, period, 0, 0, end, True) for source, period, end in rows]
        found = []
        for index, part in enumerate(match.videos):
            whole = library.is_scanned(part.fingerprint)
            excerpts = "SELECT start_ms, end_ms FROM camera_stretches WHERE video = ? ORDER BY start_ms"
            spans = [(0, part.duration_ms)] if whole else library.db.execute(excerpts, [part.fingerprint])
            found += [
                Stretch(part.fingerprint, 0, match.part_start(index), start, end, whole)
                for start, end in spans
            ]
        return found


def camera_work(library: Library, match: Match, stretch: Stretch) -> CameraWork:
    """Its times count from the stretch's start."""
    with library.reading():
        if stretch.period:
            select, key = "camera_files WHERE match_id = ? AND period = ?", [match.id, stretch.period]
        else:
            select = "camera_stretches WHERE video = ? AND start_ms = ? AND end_ms = ?"
            key = [stretch.source, stretch.start_ms, stretch.end_ms]  # type: ignore[list-item]
        row = library.db.execute(f"SELECT work FROM {select}", key).fetchone()
        shots, views = json.loads(row[0]) if row else ([], [])
        work = CameraWork(
            stretch.end_ms - stretch.start_ms,
            tuple(Shot(*shot) for shot in shots),
            tuple(PitchView(*view) for view in views),
            stretch.period,
        )
        if stretch.whole and not stretch.period:
            scan = library.scan(
                Match(videos=tuple(p for p in match.videos if p.fingerprint == stretch.source)[:1])
            )
            return replace(work, shots=scan.shots if scan else ())
        return work


def save_stretch(library: Library, video: str, start_ms: int, work: CameraWork) -> None:
    """For a whole file, the shots are those of its scan, and need not be given."""
    with library.writing():
        end_ms = start_ms + work.duration_ms
        library.db.execute(
            "DELETE FROM camera_stretches WHERE video = ? AND start_ms >= ? AND end_ms <= ?",
            [video, start_ms, end_ms],
        )
        library.db.execute(
            "INSERT INTO camera_stretches VALUES (?, ?, ?, ?)", [video, start_ms, end_ms, _plain(work)]
        )


def save_camera_files(library: Library, match_id: int, works: Sequence[CameraWork]) -> None:
    with library.writing():
        for work in works:
            plain = _plain(work)
            library.db.execute(
                "INSERT OR REPLACE INTO camera_files VALUES (?, ?, ?, ?, ?)",
                [match_id, work.period, work.duration_ms, digest(plain), plain],
            )


def matches_filmed(library: Library, works: Sequence[CameraWork]) -> list[int]:
    """The ids of the matches that hold any of this camera work; the latest first."""
    digests = json.dumps([digest(_plain(work)) for work in works])
    with library.reading():
        rows = library.db.execute(
            "SELECT DISTINCT match_id FROM camera_files WHERE digest IN (SELECT value FROM json_each(?)) "
            "ORDER BY match_id DESC",
            [digests],
        )
        return [match_id for (match_id,) in rows]


def stored_readings(library: Library, match_id: int) -> dict[str, bytes]:
    """By the digest of their inputs."""
    with library.reading():
        return dict(
            library.db.execute("SELECT inputs, seconds FROM camera_readings WHERE match_id = ?", [match_id])
        )


def save_readings(library: Library, match_id: int, new: dict[str, bytes], kept: Collection[str]) -> None:
    with library.writing():
        library.db.execute(
            "DELETE FROM camera_readings WHERE match_id = ? "
            "AND inputs NOT IN (SELECT value FROM json_each(?))",
            [match_id, json.dumps(list(kept))],
        )
        library.db.conn.executemany(
            "INSERT OR REPLACE INTO camera_readings SELECT id, ?, ? FROM matches WHERE id = ?",
            [(inputs, seconds, match_id) for inputs, seconds in new.items()],
        )


def _plain(work: CameraWork) -> str:
    return json.dumps([[astuple(shot) for shot in work.shots], work.views], separators=(",", ":"))
