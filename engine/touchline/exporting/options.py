"""What an export is asked for, and what it reports."""

from dataclasses import dataclass, field
from pathlib import Path

from touchline.match.match import Language
from touchline.notices import Notice


@dataclass(frozen=True)
class ExportOptions:
    format: str | None = None
    """A format's name; by default the file's suffix decides."""
    context: bool = True
    events: frozenset[int] | None = None
    """The ids of the events for a highlight reel; by default goals, penalties and red cards."""
    protected: tuple[Path, ...] = ()
    """Files that must not be overwritten, besides the match's videos and imports."""
    burn: bool = False
    """Captions in the picture, in place of a subtitle track."""
    vertical: bool = False
    voice: bool = False
    score_graphic: bool = True
    """With `burn`."""
    fades: bool = True
    language: Language | None = None
    """For the window's exports; by default the match's own."""


@dataclass
class Exported:
    paths: list[Path]
    notices: list[Notice] = field(default_factory=list)
