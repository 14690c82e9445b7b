"""The scan of a match's whole video. Each file is scanned once, and a scan that was stopped goes on."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import takewhile
from threading import Event

from touchline.errors import Cancelled, VideoError
from touchline.library import Library
from touchline.library.cameras import save_stretch
from touchline.match.broadcast import Scan
from touchline.match.camera import CameraWork
from touchline.match.clock import MINUTE, SECOND
from touchline.match.match import Match, VideoPart
from touchline.match.scoreboard.readings import Board
from touchline.progress import Progress, silent
from touchline.video.fingerprint import why_unreadable

STAGE = "Scanning the broadcast (seconds)"
_SAVE_EVERY_MS = 5 * MINUTE


def scan_match(library: Library, match: Match, progress: Progress = silent) -> Scan:
    """Also stores each file's scoreboard readings. A match that is scanned already opens no video."""
    for index, part in enumerate(match.videos):
        if not library.is_scanned(part.fingerprint):
            if why := why_unreadable(part):
                raise VideoError(why)

            def reached(ms: int, start: int = match.part_start(index)) -> None:
                progress(STAGE, (start + ms) // SECOND, match.duration_ms // SECOND)

            _scan_part(library, part, match.pitch_m, reached)
    return library.scan(match) or Scan()


def _scan_part(
    library: Library, part: VideoPart, pitch_m: tuple[float, float], reached: Callable[[int], None]
) -> None:
    from touchline.perception.scoreboard import BoardReader
    from touchline.perception.sounds import RATE, find_sounds
    from touchline.perception.video_pass import Notes, watch
    from touchline.video.audio import mono_blocks

    key, reader, stop = part.fingerprint, BoardReader(), Event()
    earlier = library.board(key) or Board()
    notes = Notes.from_plain(plain) if (plain := library.scan_notes(key)) else Notes()

    def save_board() -> None:
        if not earlier.settled:
            library.save_board(key, _joined(earlier, reader.finish()))

    def save_notes() -> None:
        with library.writing():
            save_board()
            library.save_scan_notes(key, notes.plain())

    reached(notes.done_ms)
    with ThreadPoolExecutor(1, thread_name_prefix="sound") as pool:
        blocks = mono_blocks(part.path, RATE, part.duration_ms)
        heard = pool.submit(find_sounds, takewhile(lambda _: not stop.is_set(), blocks))
        saved_ms = notes.done_ms
        try:
            with closing(watch(part.path, notes, reader, pitch_m=pitch_m)) as pictures:
                for picture in pictures:
                    if notes.done_ms >= saved_ms + _SAVE_EVERY_MS:
                        saved_ms = notes.done_ms
                        save_notes()
                    reached(min(picture.still.ms, part.duration_ms))
            sounds = heard.result()
        except (Cancelled, KeyboardInterrupt):
            save_notes()
            raise
        finally:
            stop.set()
            heard.exception()
            blocks.close()
    with library.writing():
        save_board()
        library.save_scan(key, Scan(tuple(notes.shots(part.duration_ms)), tuple(sounds)))
        save_stretch(library, key, 0, CameraWork(part.duration_ms, views=tuple(notes.views)))
    reached(part.duration_ms)


def _joined(earlier: Board, later: Board) -> Board:
    readings = {reading.ms: reading for reading in (*later.readings, *earlier.readings)}
    regions = tuple(dict.fromkeys((*earlier.regions, *later.regions)))
    return replace(later, readings=tuple(readings[ms] for ms in sorted(readings)), regions=regions)
