"""What a file's name says about the match, half and camera chapter that it belongs to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from touchline.formats.log_words import half_in
from touchline.match.names import name_words

_GOPRO = re.compile(r"G[HXLP](\d\d)(\d{4})|GOPR(\d{4})", re.IGNORECASE)
_CAMERA = re.compile(r"(?:DJI_|MVI_|MAH|C|DSC_?|P|ZOOM)?(\d{4,7})(?:_(\d{3}))?", re.IGNORECASE)
_LEADING_HALF = re.compile(r"([1-4])(?:_(?=\D|\d{3,4}p)|$)")
_CHAPTER = re.compile(
    r"(?<![^\W_])(?:part|pt|chapter|ch|cd|seg|segment)[ _.-]?(\d{1,3})(?![^\W_])", re.IGNORECASE
)
_TRAILING = re.compile(r"(.*?)[ _.-]+\(?(0\d{1,3}|[1-4])\)?")
_ROLE_WORDS = re.compile(
    r"events?|line|ups?|lineups?|squads?|teamsheet|transcripts?|asr|tags|labels|caption|v2|game|long|term|video"
    r"|full|\d{3,4}p|hq"
)


@dataclass(frozen=True)
class Name:
    key: tuple[str, ...]
    """The words that all of a match's files share; empty where the name says nothing of the match."""
    order: tuple[int, ...]
    """The half, then the recording and chapter."""
    number: int | None = None
    """A bare number at the end, which may count parts or matches."""
    recording: str = ""
    """Set for a name that a camera gave."""

    @property
    def rank(self) -> tuple[int, ...]:
        return (*self.order, self.number or 0)


def in_playing_order(paths: Iterable[Path]) -> list[Path]:
    """The files of one match: by half, then by recording and chapter."""
    return sorted(paths, key=lambda path: (read_name(path).rank, path))


def without_chapter(stem: str) -> str:
    return _CHAPTER.sub("", stem)


def read_name(path: Path) -> Name:
    stem = path.stem
    if found := _GOPRO.fullmatch(stem):  # The chapter stands before the recording's number.
        recording = found[2] or found[3]
        return Name((), (0, int(recording), int(found[1] or 0)), recording=recording)
    if (found := _CAMERA.fullmatch(stem)) and (stem[0].isalpha() or stem[0] == "0"):
        return Name((), (0, int(found[1]), int(found[2] or 0)), recording=found[1])
    if found := _LEADING_HALF.match(stem):
        half: int | None = int(found[1])
        stem = stem[found.end() :]
    else:
        half, stem = half_in(stem)
    chapter = _CHAPTER.search(stem)
    stem = without_chapter(stem)
    words = [word for word in name_words(stem.replace("_", " ")) if not _ROLE_WORDS.fullmatch(word)]
    trailing = _TRAILING.fullmatch(stem.strip(" _.-"))
    number = int(trailing[2]) if trailing and not re.search(r"\d$", trailing[1]) else None
    return Name(tuple(words), (half or 0, 0, int(chapter[1]) if chapter else 0), number)
