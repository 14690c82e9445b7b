"""A point worth making, and the choice of words for it."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from touchline.commentary.brief import SMALL_STARTS
from touchline.match.events import digest
from touchline.match.match import Pronouns
from touchline.match.report import Sentence

TELLING = 50
"""From this weight up, the live style makes a point."""
_SLOT = re.compile(r"\{(\w+)\}('s)?")


@dataclass(frozen=True)
class Point:
    topic: str
    """Its entry in `remarks.toml`."""
    about: tuple[object, ...] = ()
    """With the topic, what makes it the same point again."""
    slots: dict[str, str] = field(default_factory=dict)
    events: tuple[int, ...] = ()
    query: str = ""
    """For a season fact, the SQL that gave it."""
    weight: int | None = None

    @property
    def worth(self) -> int:
        return int(topics()[self.topic]["weight"]) if self.weight is None else self.weight


@cache
def topics() -> dict[str, dict[str, Any]]:
    return tomllib.loads(files(__package__).joinpath("remarks.toml").read_text("utf-8"))


def is_comment(sentence: Sentence) -> bool:
    """Whether a remark weighs the match up, rather than adding a fact."""
    return bool(topics().get(sentence.key, {}).get("comment"))


class Wording:
    """Makes each point once, in its least used wording. It looks only backwards."""

    def __init__(self, pronouns: Pronouns | None) -> None:
        self._pronouns = {"he": {"he": "he", "his": "his"}, "she": {"he": "she", "his": "her"}, None: {}}[
            pronouns
        ]
        self._made: set[tuple[object, ...]] = set()
        self._uses: Counter[str] = Counter()

    def is_new(self, point: Point) -> bool:
        return (point.topic, *point.about) not in self._made

    def note(self, point: Point) -> None:
        self._made.add((point.topic, *point.about))

    def say(self, point: Point, seed: object) -> Sentence:
        slots = point.slots | self._pronouns
        usable = [
            wording
            for wording in topics()[point.topic]["say"]
            if all(name in slots for name, _ in _SLOT.findall(wording))
        ]
        wording = min(usable, key=lambda wording: (self._uses[wording], digest(seed, wording)))
        self._uses[wording] += 1
        self.note(point)

        def fill(found: re.Match[str]) -> str:
            text = slots[found[1]]
            if found.start() == 0 and (
                text.startswith(SMALL_STARTS) or found[1] not in ("player", "team", "rival")
            ):
                text = text[0].upper() + text[1:]
            return text + ("'" if found[2] and text.endswith("s") else found[2] or "")

        stated = [(name, point.slots[name]) for name, _ in _SLOT.findall(wording) if name in point.slots]
        facts = (("point", point.topic), *stated, *([("query", point.query)] if point.query else []))
        return Sentence(_SLOT.sub(fill, wording), facts, point.events, wording, point.topic)
