"""A brief: everything that one generated sentence may say, and the text of its slots."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

from touchline.commentary.vocabulary import SLOT, allowed_words, supported
from touchline.match.match import Pronouns

LIVE, PLAIN = "live", "plain"
"""Styles: that of real live text, and that of our own sentences, which cover every set of facts."""

SMALL_STARTS = ("the ", "van ", "von ", "de ", "di ", "da ", "del ", "der ", "den ", "dos ", "ter ", "ten ")
"""A name that starts so takes a capital when it opens a sentence."""
_RUNNING_TEXT = ("[TYPE]", "[WHEN]", "[GAP]", "[NTH]")
_OWN_ARTICLE = ("the ", "]'s ", "(", "injured ")
_FEMININE = {"he": "she", "his": "her", "him": "her", "himself": "herself"}


@dataclass(frozen=True)
class Brief:
    kind: str
    details: dict[str, str] = field(default_factory=dict)
    """Facts with a closed set of values. The generator puts them into words."""
    slots: dict[str, str] = field(default_factory=dict)
    """Names and numbers by slot, such as `[PLAYER]`. The generator sees only which slots there are."""
    pronouns: Pronouns | None = None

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
        """The finished text. Slots are filled last and in one pass, so names are never rewritten."""
        if self.pronouns == "she":
            wording = re.sub(r"\b(?:he|his|him|himself)\b", lambda found: _FEMININE[found[0]], wording)
        wording = re.sub(r"\ba(?= (?:[aeiou])(?!ne\b))", "an", re.sub(r"\ban\b", "a", wording.strip()))

        def finish(found: re.Match[str]) -> str:
            opens, word, possessive = found["opens"] is not None, found["word"], found["possessive"] or ""
            if SLOT.fullmatch(word):
                text = self.slots[word]
                if wording.endswith(_OWN_ARTICLE, 0, found.start("word")):
                    text = text.removeprefix("the ")  # "the home side", "the number 7"
                word, opens = text, opens and (word in _RUNNING_TEXT or text.startswith(SMALL_STARTS))
                possessive = "'" if possessive and word.endswith("s") else possessive
            return (found["opens"] or "") + (word[0].upper() + word[1:] if opens else word) + possessive

        return re.sub(
            rf"(?P<opens>^|[.!?] )?(?P<word>{SLOT.pattern}|[\w-]+)(?P<possessive>'s)?", finish, wording
        )
