"""When each cue is shown, and what has to go when events crowd."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from touchline.formats.cues import LONGEST_MS, TICK_MS, reading_ms
from touchline.match.clock import SECOND
from touchline.match.event_types import NEVER_DROPPED

GAP_MS = 90
"""Two frames at 24 frames a second, rounded up."""
LATEST_MS = 12 * SECOND
KEY_LATEST_MS = 5 * SECOND
"""A line that would start later than this after its event gives way, or makes others give way."""
_LINGER_MS = SECOND
_LOOK_BACK = 8
_BREATH_MS = 250

Pace = Callable[[str], int]
"""How many milliseconds a voice takes over a text."""


@dataclass(frozen=True, slots=True)
class Cue:
    start: int
    end: int
    text: str


@dataclass(eq=False)
class Line:
    ms: int
    worth: int
    description: list[str]
    context: list[str]
    name: str
    """How a notice refers to it."""
    pace: Pace | None = None
    start: int = 0

    @property
    def end(self) -> int:
        """When the next line may start."""
        return self.start + self.length(self.description)

    @property
    def full_ms(self) -> int:
        return self.length(self.description) + self.length(self.context)

    def length(self, texts: list[str]) -> int:
        """Time to read them, and to say them."""
        spoken = self.pace(_joined(texts)) + _BREATH_MS if self.pace and texts else 0
        return max(_length(texts), -(-spoken // TICK_MS) * TICK_MS)

    @property
    def late(self) -> bool:
        return self.start - self.ms > (KEY_LATEST_MS if self.worth >= NEVER_DROPPED else LATEST_MS)


@dataclass
class Schedule:
    cues: list[Cue] = field(default_factory=list)
    dropped: list[Line] = field(default_factory=list)
    shortened: list[Line] = field(default_factory=list)
    """Shown without their context."""
    said: list[Cue] = field(default_factory=list)
    """The same text in unbroken passages, for a voice."""


def _joined(texts: list[str]) -> str:
    return " ".join(texts).replace("\n", " ")


def _length(texts: list[str]) -> int:
    return sum(reading_ms(text) + GAP_MS for text in texts)


def schedule(lines: Sequence[Line], end_ms: int | None = None) -> Schedule:
    """`lines` are in order of time. Descriptions are placed first; context only fills the room left."""
    kept: list[Line] = []
    for line in lines:
        kept.append(line)
        _start_from(kept, len(kept) - 1)
        while kept and kept[-1] is line and (line.late or (end_ms is not None and line.start >= end_ms)):
            if not _make_room(kept):
                break
    shown = set(kept)
    result = Schedule(dropped=[line for line in lines if line not in shown])
    limit = float("inf") if end_ms is None else end_ms + GAP_MS
    for line in reversed(lines):
        if line not in shown:
            limit = min(limit, line.ms)  # The room that a dropped line leaves is not for mere context.
            continue
        # Reading time is tried first, which spares the voice a passage that cannot fit.
        fits = line.end + _length(line.context) <= limit and line.start + line.full_ms <= limit
        if line.context and not fits:
            result.shortened.append(line)
        for start, texts in ((line.end, line.context if fits else []), (line.start, line.description)):
            if texts:
                result.cues += reversed(_cues(start, texts, line.length(texts), limit))
                result.said.append(Cue(start, start + line.length(texts), _joined(texts)))
                limit = start
    result.cues.reverse()
    result.said.reverse()
    result.shortened.reverse()
    return result


def _start_from(kept: list[Line], first: int) -> None:
    for index in range(first, len(kept)):
        earliest = -(-kept[index].ms // TICK_MS) * TICK_MS
        kept[index].start = max(earliest, kept[index - 1].end if index else 0)


def _make_room(kept: list[Line]) -> bool:
    """Drop the least important of the lines that hold up the last one, that one included."""
    first = len(kept) - 1
    while first > max(0, len(kept) - _LOOK_BACK) and kept[first].start == kept[first - 1].end:
        first -= 1
    least = min(range(first, len(kept)), key=lambda index: (kept[index].worth, -index))
    if kept[least].worth >= NEVER_DROPPED:
        return False
    del kept[least]
    _start_from(kept, least)
    return True


def _cues(start: int, texts: list[str], length: int, limit: float) -> list[Cue]:
    cues, spare = [], length - _length(texts)
    for text in texts:
        slower = spare * reading_ms(text) // _length(texts) // TICK_MS * TICK_MS  # To keep step with a voice.
        cues.append(Cue(start, start + reading_ms(text) + slower, text))
        start = cues[-1].end + GAP_MS
    last = cues[-1]
    room = int(min(last.end + _LINGER_MS, last.start + LONGEST_MS, limit - GAP_MS)) // TICK_MS * TICK_MS
    return [*cues[:-1], Cue(last.start, max(last.end, room), last.text)]
