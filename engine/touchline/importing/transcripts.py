"""Transcript files into a match: one per half, one per video file, or one for the whole video."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from touchline.errors import InputError
from touchline.formats.fixture_names import add_fixture
from touchline.formats.log import Log
from touchline.formats.log_words import half_in
from touchline.formats.transcripts import read_transcript
from touchline.library import Library
from touchline.match.clock import MINUTE, SHOOT_OUT, format_time
from touchline.match.events import digest
from touchline.match.match import Match
from touchline.match.speech import Transcript, Utterance
from touchline.notices import Notice


@dataclass(frozen=True)
class TranscriptFile:
    path: Path
    utterances: list[Utterance]

    @classmethod
    def read(cls, path: Path) -> "TranscriptFile":
        return cls(path, read_transcript(path))

    @property
    def source(self) -> Transcript:
        return Transcript(str(self.path.resolve()), digest(self.utterances))

    @property
    def last_ms(self) -> int:
        return self.utterances[-1].start_ms if self.utterances else 0

    @property
    def half(self) -> int:
        """The half that its name speaks of, or 0."""
        stem = self.path.stem
        return int(stem[0]) if stem[:2] in ("1", "2", "1_", "2_") else half_in(stem)[0] or 0


def import_transcripts(library: Library, match: Match, files: Sequence[TranscriptFile]) -> list[Notice]:
    """Each file replaces what the match had for the same stretch. Returns notices."""
    files = list({file.source.origin: file for file in files}.values())
    sources = _sources(match, files)
    notices = [
        Notice("it holds no speech", "warning", file=file.path) for file in files if not file.utterances
    ]
    with library.writing():
        stored = library.transcripts(match.id)
        library.delete_transcripts(
            match.id,
            [old for old in stored if old not in sources and any(_replaces(new, old) for new in sources)],
        )
        for file, source in zip(files, sources, strict=True):
            start = match.part_start(source.part - 1) if source.part else 0
            room = match.videos[source.part - 1].duration_ms if source.part else match.duration_ms
            if match.videos and file.last_ms > room + MINUTE:
                notices.append(
                    Notice(
                        f"its speech runs to {format_time(file.last_ms)}, but the video is "
                        f"{format_time(room)} long",
                        "warning",
                        file=file.path,
                    )
                )
            if source not in stored:
                moved = (Utterance(u.start_ms + start, u.end_ms + start, u.text) for u in file.utterances)
                library.save_transcript(match.id, source, moved)
    return notices


def with_fixture(match: Match, files: Sequence[TranscriptFile]) -> Match:
    """A match that nothing else names takes its teams and date from a SoccerNet folder."""
    if not files or match.home or match.away:
        return match
    named = Log("")
    add_fixture(named, files[0].path.resolve().parent.name)
    return replace(match, home=named.home, away=named.away, date=match.date or named.date)


def matches_heard(library: Library, files: Sequence[TranscriptFile]) -> list[int]:
    """The ids of the matches that hold these files' speech, if only an earlier version of it."""
    found = []
    for file in files:
        lines = {said.text for said in file.utterances}
        for match_id in library.matches_hearing(file.source.origin, file.source.digest):
            if 2 * len(lines & {said.text for said in library.transcript(match_id)}) > len(lines):
                found.append(match_id)
    return found


def _replaces(new: Transcript, old: Transcript) -> bool:
    laid_out_alike = (bool(new.period), bool(new.part)) == (bool(old.period), bool(old.part))
    same_stretch = (new.period, new.part) == (old.period, old.part)
    return same_stretch or not laid_out_alike or new.origin == old.origin or new.digest == old.digest


def _sources(match: Match, files: Sequence[TranscriptFile]) -> list[Transcript]:
    if len(files) < 2:
        return [_lone_source(match, file) for file in files]
    if all(
        a.utterances and b.utterances and b.utterances[0].start_ms >= max(a.last_ms, match.periods.half_ms)
        for a, b in pairwise(files)
    ):
        # The times run on from file to file, so the files are one transcript.
        whole = Transcript(files[0].source.origin, digest([file.utterances for file in files]))
        return [whole] * len(files)
    named = [file.half for file in files]
    numbers = named if sorted(named) == [1, 2] else range(1, len(files) + 1)
    if len(files) == len(match.videos):
        return [replace(file.source, part=number) for file, number in zip(files, numbers, strict=True)]
    if len(files) > SHOOT_OUT:
        raise InputError(
            f"{len(files)} transcripts were given; give one per period, one per video file, or one"
        )
    return [replace(file.source, period=number) for file, number in zip(files, numbers, strict=True)]


def _lone_source(match: Match, file: TranscriptFile) -> Transcript:
    longest_half = match.periods.half_ms * 3 // 2
    if file.last_ms > longest_half:
        return file.source
    if not match.videos:
        return (
            file.source if match.kickoffs and not file.half else replace(file.source, period=file.half or 1)
        )
    if file.half and len(match.videos) == 2:
        return replace(file.source, part=file.half)
    return replace(file.source, period=file.half if match.duration_ms > match.periods.start(3) else 0)
