"""A point worth making, and the choice of words for it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from touchline.commentary.grammar import allowed
from touchline.commentary.mentions import Mentions
from touchline.languages import language_file
from touchline.languages.slots import Phrase, Value, amount, person, slot_of, slots_in, team
from touchline.languages.wordbook import Wordbook
from touchline.match.events import digest
from touchline.match.facts import Side, other
from touchline.match.lines import Sentence
from touchline.match.match import Match

TELLING, MINOR = 50, 20
"""The weights from which the live style makes a point, and the broadcast style."""
_PEOPLE = ("player", "players", "assist", "opponent", "keeper", "through")
"""The slots that hold people, by their full names."""


@dataclass(frozen=True)
class Point:
    """Something true. Its weight says whether it is worth saying; at 0 it is only kept if it was said."""

    topic: str
    """Its entry in `remarks.toml` or `report.toml`."""
    slots: Mapping[str, Value] = field(default_factory=dict)
    events: tuple[int, ...] = ()
    weight: int = TELLING
    once: tuple[object, ...] | None = None
    """With the topic, what makes it the same point again, if it is to be made only once."""
    query: str = ""
    """For a season fact, the SQL that gave it."""
    known: bool = False
    """Whether the reader knows its player's team."""


def best_of(points: Iterable[Point]) -> Iterator[Point]:
    """Several true ways to make one point, the best first."""
    return (replace(point, weight=0) if rank else point for rank, point in enumerate(points))


def sides(match: Match, side: Side, lead: int | None = None) -> dict[str, Value]:
    """The slots of a point about one side."""
    slots = {"team": team(match, side), "rival": team(match, other(side))}
    return slots | ({"margin": amount(abs(lead), "goal")} if lead else {})


def given(**slots: Value | None) -> dict[str, Value]:
    return {name: value for name, value in slots.items() if value}


def topic_of(sentence: Sentence) -> str:
    return dict(sentence.facts).get("point", "")


@cache
def wordings(language: str) -> dict[str, list[str]]:
    return language_file("remarks", language) | language_file("report", language)


@cache
def _stated(wording: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(slot[1:-1].lower() for slot in slots_in(wording)))


def _named(value: Value, name: Callable[[str], str], people: bool) -> Value:
    if isinstance(value, tuple):
        return tuple(_named(item, name, people) for item in value)
    if isinstance(value, Phrase):
        return Phrase(value.key, **{slot: _named(part, name, slot in _PEOPLE) for slot, part in value.slots})
    return person(name(value)) if people and isinstance(value, str) else value


class Wording:
    """Words each point in its least used way, unless a stored sentence still makes it."""

    def __init__(self, match: Match, mentions: Mentions) -> None:
        self._words, self._mentions = Wordbook(match.language, match.pronouns), mentions
        self._made: set[tuple[object, ...]] = set()
        self._uses: Counter[str] = Counter()

    def is_new(self, point: Point) -> bool:
        return point.once is None or (point.topic, *point.once) not in self._made

    def made_by(self, sentence: Sentence, points: Iterable[Point]) -> Point | None:
        """The point that a stored sentence makes, if every name and number in it still holds."""
        topic = topic_of(sentence)
        same = (point for point in points if point.topic == topic)
        return next((point for point in same if self._key(point, sentence.wording) == sentence.key), None)

    def say(self, point: Point, seed: object, stored: Sequence[Sentence] = ()) -> Sentence:
        self._made.add((point.topic, *(point.once or ())))
        for sentence in sorted(stored, key=lambda sentence: sentence.events != point.events):
            if self.made_by(sentence, [point]):
                self._uses[sentence.wording] += 1
                self._filled(point, sentence.wording, self._introduced)
                return replace(sentence, events=point.events)
        true = [
            *map(slot_of, point.slots),
            *["pronouns"] * bool(self._words.pronouns),
            *["known"] * point.known,
        ]
        offered = filter(None, (allowed(text, true) for text in wordings(self._words.language)[point.topic]))
        usable = [wording for wording in offered if set(_stated(wording)) <= point.slots.keys()]
        wording = min(usable, key=lambda wording: (self._uses[wording], digest(seed, wording)))
        self._uses[wording] += 1
        stated = [
            (name, self._words.words(value)) for name, value in self._filled(point, wording, str).items()
        ]
        return Sentence(
            self._words.fill(wording, self._filled(point, wording, self._mentions.mention)),
            (
                ("point", point.topic),
                *((name, text) for name, text in stated if text),
                *([("query", point.query)] if point.query else []),
            ),
            point.events,
            wording,
            self._key(point, wording),
        )

    def _introduced(self, name: str) -> str:
        self._mentions.add([name])
        return name

    def _filled(self, point: Point, wording: str, name: Callable[[str], str]) -> dict[str, Value]:
        return {slot: _named(point.slots[slot], name, slot in _PEOPLE) for slot in _stated(wording)}

    def _key(self, point: Point, wording: str) -> str:
        """A wording that names nobody states that the player is not known."""
        stated = [point.slots.get(slot) for slot in _stated(wording)]
        return digest(self._words.language, self._words.pronouns, "player" in point.slots, stated)
