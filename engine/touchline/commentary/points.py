"""A point worth making, and the choice of words for it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from touchline.commentary.event_brief import slot_of
from touchline.commentary.grammar import allowed
from touchline.languages import language_file
from touchline.languages.en.finish import finish
from touchline.languages.en.vocabulary import SLOT
from touchline.match.events import digest
from touchline.match.lines import Sentence
from touchline.match.match import Pronouns

TELLING = 50
"""From this weight up, the live style makes a point."""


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


def topics() -> dict[str, dict[str, Any]]:
    return language_file("remarks")


def is_comment(sentence: Sentence) -> bool:
    """Whether a remark weighs the match up, rather than adding a fact."""
    return bool(topics().get(sentence.key, {}).get("comment"))


class Wording:
    """Makes each point once, in its least used wording. It looks only backwards."""

    def __init__(self, pronouns: Pronouns | None) -> None:
        self._pronouns = pronouns
        self._made: set[tuple[object, ...]] = set()
        self._uses: Counter[str] = Counter()

    def is_new(self, point: Point) -> bool:
        return (point.topic, *point.about) not in self._made

    def note(self, point: Point) -> None:
        self._made.add((point.topic, *point.about))

    def say(self, point: Point, seed: object) -> Sentence:
        slots = {slot_of(name): text for name, text in point.slots.items()}
        true = ["pronouns"] if self._pronouns else []
        offered = filter(None, (allowed(wording, true) for wording in topics()[point.topic]["say"]))
        usable = [wording for wording in offered if set(SLOT.findall(wording)) <= slots.keys()]
        wording = min(usable, key=lambda wording: (self._uses[wording], digest(seed, wording)))
        self._uses[wording] += 1
        self.note(point)
        stated = [(slot[1:-1].lower(), slots[slot]) for slot in SLOT.findall(wording)]
        facts = (("point", point.topic), *stated, *([("query", point.query)] if point.query else []))
        return Sentence(finish(wording, slots, self._pronouns), facts, point.events, wording, point.topic)
