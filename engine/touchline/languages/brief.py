"""A brief: everything that one generated sentence may say, and the text of its slots."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from touchline.languages.en.vocabulary import allowed_words, supported
from touchline.languages.slots import Value
from touchline.languages.wordbook import Wordbook
from touchline.match.match import Language, Pronouns

LIVE, PLAIN = "live", "plain"
"""Styles: that of real live text, and that of our own sentences, which cover every set of facts."""


@dataclass(frozen=True)
class Brief:
    kind: str
    details: dict[str, str] = field(default_factory=dict)
    """Facts with a closed set of values. The generator puts them into words."""
    slots: Mapping[str, Value] = field(default_factory=dict)
    """Names and numbers by slot, such as `[PLAYER]`. The generator sees only which slots there are."""
    pronouns: Pronouns | None = None
    language: Language = "en"
    follows_on: bool = False
    """Whether a sentence on the build-up comes first."""

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        details = (f"{name}={value}" for name, value in sorted(self.details.items()))
        return (f"type={self.kind}", *details, *sorted(self.slots), *(["pronouns"] if self.pronouns else []))

    @cached_property
    def licences(self) -> frozenset[str]:
        """In a context sentence the event's type licenses nothing; its relation does."""
        return supported(self.tokens[1:] if "relation" in self.details else self.tokens)

    @cached_property
    def words(self) -> frozenset[str]:
        return allowed_words(self.licences)

    def without(self, names: Collection[str]) -> "Brief":
        return replace(
            self, details={name: value for name, value in self.details.items() if name not in names}
        )

    def prompt(self, style: str) -> str:
        return " ".join(("", *self.tokens, f"style={style}", ":"))

    def fill(self, wording: str) -> str:
        return Wordbook(self.language, self.pronouns).fill(wording, self.slots)

    def said(self, slot: str) -> str:
        return Wordbook(self.language, self.pronouns).words(self.slots[slot])
