"""Where a player plays, from whatever words the line-up uses."""

import re
from dataclasses import dataclass
from functools import lru_cache

from touchline.match.names import name_words

LINES = ("goalkeeper", "defence", "holding", "midfield", "attacking", "forward")
_LINE_WORDS = {
    "goalkeeper": r"goal ?keeper|keeper|goalie|gk|g|tw|por",
    "holding": r"defensive mid\w*|holding|[lcr]?dmf?",
    "attacking": r"attacking mid\w*|[lcr]?amf?|second striker",
    "defence": r"\w*back|defen\w+|sweeper|d|df|def|[lr]?cb|[lr]w?b",
    "midfield": r"mid\w*|m|mf|[lr]?cmf?|[lr]m",
    "forward": r"forward|striker|attack\w*|wing\w*|f|fw|fwd|st|[lr]?cf|[lr]wf?",
}
_LEFT, _RIGHT = r"\b(?:left|lw?b|lm|lwf?|lam)\b", r"\b(?:right|rw?b|rm|rwf?|ram)\b"
_CENTRE = r"\b(?:cent\w+|striker|st|[lr]?c[bmf]|c[ad]m)\b"


@dataclass(frozen=True, slots=True)
class Position:
    line: str | None = None
    """One of LINES."""
    flank: str | None = None
    """`left`, `centre` or `right`."""


@lru_cache(maxsize=512)
def read_position(text: str | None) -> Position:
    words = " ".join(name_words(text or ""))
    line = next((line for line, known in _LINE_WORDS.items() if re.search(rf"\b(?:{known})\b", words)), None)
    flanks = {"centre": _CENTRE, "left": _LEFT, "right": _RIGHT}
    return Position(line, next((flank for flank, known in flanks.items() if re.search(known, words)), None))
