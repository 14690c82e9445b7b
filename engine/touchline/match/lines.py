"""An event with its commentary."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from touchline.match.event_types import DATA
from touchline.match.events import Event, digest
from touchline.match.state import Moment

MOST_LINKS = 5


@dataclass(frozen=True, slots=True)
class Link:
    event: int
    why: str


@dataclass(frozen=True, slots=True)
class Sentence:
    """Generated text, with what supports it."""

    text: str
    facts: tuple[tuple[str, str], ...] = ()
    """(name, value) pairs that it states."""
    events: tuple[int, ...] = ()
    """Earlier events that it speaks of."""
    wording: str = ""
    """The text with slots in place of names and numbers."""
    key: str = ""
    """For a remark, a digest of its names and numbers. For a reworded description, our own text."""


@dataclass(frozen=True, slots=True)
class Stamp:
    """What a line was written for. It is not written again until this, or a fact that it states, changes."""

    language: str = "en"
    variant: int = 0
    basis: str = ""
    """A digest of what the user and imports said of the event; empty for a line from release 0.1."""
    style: str = ""


@dataclass(frozen=True)
class Article:
    """The match report."""

    headline: str
    paragraphs: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Commentary:
    description: Sentence
    context: Sentence | None = None
    links: tuple[Link, ...] = ()
    picture: tuple[str, bytes] | None = None
    """An encoder's name and its float16 vector of the event's window, for finding moments that look alike."""
    remarks: tuple[Sentence, ...] = ()
    """What match state and the season's statistics add."""
    preface: tuple[Sentence, ...] = ()
    summary: tuple[Sentence, ...] = ()
    """The opening, half-time and full-time passages that stand before and after this event's line."""
    build_up: tuple[Sentence, ...] = ()
    """How the move came about. It opens the description."""
    article: tuple[Sentence, ...] = ()
    """The match report, kept with the last line. Each sentence has a `paragraph`, 0 for the headline."""
    stamp: Stamp = field(default=Stamp(), compare=False)

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        """In the order in which they are read."""
        parts = *self.preface, *self.build_up, self.description, self.context, *self.remarks, *self.summary
        return tuple(filter(None, parts))


@dataclass(frozen=True)
class Entry:
    moment: Moment
    generated: Commentary | None
    """None until the event has been analysed, and for events that get no line."""

    @property
    def event(self) -> Event:
        return self.moment.event

    @property
    def description(self) -> str | None:
        if self.event.edited_line is not None:
            return self.event.edited_line
        line = self.generated
        return " ".join(sentence.text for sentence in (*line.build_up, line.description)) if line else None

    @property
    def context(self) -> str | None:
        """None for an edited line, which stands for the whole text."""
        if self.event.edited_line is not None or not self.generated or not self.generated.context:
            return None
        return self.generated.context.text

    def passage(self, part: Literal["preface", "build_up", "remarks", "summary"]) -> str | None:
        """None for an edited line, like `context`."""
        if self.event.edited_line is not None or not self.generated:
            return None
        return " ".join(sentence.text for sentence in getattr(self.generated, part)) or None

    @property
    def commentary(self) -> str | None:
        before, after = self.passage("preface"), (self.passage("remarks"), self.passage("summary"))
        return " ".join(filter(None, (before, self.description, self.context, *after))) or None

    @property
    def links(self) -> tuple[Link, ...]:
        return self.generated.links if self.generated else ()

    @property
    def basis(self) -> str:
        """A digest of what a line about this event could state, pictures aside."""
        seen = {name for name, fact in self.event.best.items() if fact.source == "vision"}
        unspoken = {"view", "seen", *DATA, *(seen - {"type", "team"})}
        facts = sorted(item for item in self.moment.facts.items() if item[0] not in unspoken)
        states_score = self.moment.scores or self.moment.type == "period_end"
        return self._language_mark + digest(facts, self.moment.score if states_score else None)

    @property
    def _language_mark(self) -> str:
        """Empty for English, the only language of release 0.1."""
        language = self.generated.stamp.language if self.generated else "en"
        return "" if language == "en" else f"{language}:"

    @property
    def untranslated(self) -> bool:
        """Whether the user edited the line in another language than the commentary's."""
        language, colon, _ = self.event.edited_basis.rpartition(":")
        edited = self.event.edited_line is not None and self.generated is not None
        return edited and language + colon != self._language_mark

    @property
    def outdated(self) -> bool:
        """Whether the facts or the language have changed since the user edited the line."""
        return self.event.edited_line is not None and self.event.edited_basis != self.basis


def article_of(entries: Iterable[Entry]) -> Article | None:
    written = (entry.generated.article for entry in entries if entry.generated and entry.generated.article)
    paragraphs = groupby(next(written, ()), key=lambda sentence: dict(sentence.facts)["paragraph"])
    texts = [" ".join(sentence.text for sentence in sentences) for _, sentences in paragraphs]
    return Article(texts[0], tuple(texts[1:])) if texts else None
