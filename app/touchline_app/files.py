"""Tells apart the files that are dropped or chosen together. Run it in the background."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from touchline.batch.names import in_playing_order
from touchline.errors import InputError
from touchline.formats.transcripts import TRANSCRIPT_PATTERNS, read_transcript
from touchline.importing import FILE_PATTERNS


@dataclass
class Sorted:
    folders: list[Path] = field(default_factory=list)
    events: list[Path] = field(default_factory=list)
    transcripts: list[Path] = field(default_factory=list)
    others: list[Path] = field(default_factory=list)


def sort_files(paths: Sequence[Path]) -> Sorted:
    found = Sorted(folders=[path for path in paths if path.is_dir()])
    for path in in_playing_order(path for path in paths if path not in found.folders):
        events, speech = _named_as(path, FILE_PATTERNS), _named_as(path, TRANSCRIPT_PATTERNS)
        if speech and (not events or _holds_speech(path)):
            found.transcripts.append(path)
        else:
            (found.events if events else found.others).append(path)
    return found


def _named_as(path: Path, patterns: Sequence[str]) -> bool:
    return any(Path(path.name.lower()).match(pattern) for pattern in patterns)


def _holds_speech(path: Path) -> bool:
    try:
        read_transcript(path)
    except InputError:
        return False
    return True
