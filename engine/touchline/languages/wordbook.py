"""From a wording with slots to finished text in one language: numbers, gender, spelling and capitals."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from touchline.languages import has_file, language_file
from touchline.languages.slots import FORMED_SLOT, Nth, Number, Phrase, Value
from touchline.match.match import Pronouns

_GENDERED = re.compile(r"<([^<>~]*)~([^<>~]*)(?:~([^<>~]*))?>")
_OPENING = re.compile(r"(^|[.!?] )([¡¿]?)(\w)")
_HELD = "\ue000"
_HELD_TEXT = re.compile(rf"(^¡?|[.!?] ¡?)?{_HELD}('s)?")


@dataclass(frozen=True)
class Wordbook:
    language: str = "en"
    pronouns: Pronouns | None = None

    def fill(self, wording: str, slots: Mapping[str, Value]) -> str:
        """Whole sentences. A slot's key is `[PLAYER]` or `player`."""
        return self._finish(wording, slots, capitals=True)

    def words(self, value: Value) -> str:
        """One value, as it would stand inside a sentence."""
        return self._finish("[IT]", {"it": value}, capitals=False)

    def _finish(self, wording: str, slots: Mapping[str, Value], capitals: bool) -> str:
        # Names are held aside and put in last, so that no rule ever rewrites one.
        held: list[str] = []
        text = " ".join(self._expand(wording, slots, held).split())
        for pattern, spelling in _spellings(self.language, self.pronouns == "she"):
            text = pattern.sub(spelling, text)
        if capitals:
            text = _OPENING.sub(lambda found: found[1] + found[2] + found[3].upper(), text)
        names, rules = iter(held), language_file("language", self.language)

        def put(found: re.Match[str]) -> str:
            name = next(names)
            if capitals and found[1] is not None and name.partition(" ")[0].islower():
                name = name[0].upper() + name[1:]
            if found[2]:
                name += "'" if name[-1:] in rules["possessive"]["after"] else rules["possessive"]["plain"]
            return (found[1] or "") + name

        text = _HELD_TEXT.sub(put, text)
        for last_pattern, spelling in rules.get("last_spellings", ()):
            text = re.sub(last_pattern, spelling, text)
        return text

    def _expand(self, wording: str, slots: Mapping[str, Value], held: list[str]) -> str:
        values = {name.strip("[]").upper(): value for name, value in slots.items()}
        return FORMED_SLOT.sub(
            lambda found: self._say(values[found[1]], found[2], held), _GENDERED.sub(self._gender, wording)
        )

    def _gender(self, forms: re.Match[str]) -> str:
        """`<men~women>`, or `<men~women~either>` for a match that does not say which it is."""
        if self.pronouns is None and forms[3] is not None:
            return forms[3]
        return forms[2 if self.pronouns == "she" else 1]

    def _say(self, value: Value, form: str | None, held: list[str]) -> str:
        rules = language_file("language", self.language)
        if isinstance(value, str):
            held.append(value)
            return _HELD
        if isinstance(value, tuple):
            *first, last = [self._say(item, form, held) for item in value]
            return f"{', '.join(first)} {rules['and']} {last}" if first else last
        if isinstance(value, Phrase):
            slots = dict(value.slots)
            return self._expand(_form(_phrases(self.language)[value.key], form, slots.get("n")), slots, held)
        if form == "digits":
            return str(value.value)
        listed = _form(rules["ordinals" if isinstance(value, Nth) else "numbers"], form, None).split()
        word = listed[value.value] if 0 <= value.value < len(listed) else listed[-1]
        return _GENDERED.sub(self._gender, word.replace("#", str(value.value)))


def _form(entry: Any, form: str | None, count: Value | None) -> str:
    """An entry is text, or a table of forms, and of `none`, `one` and `other`, nested in any order."""
    size = {0: "none", 1: "one"}.get(count.value) if isinstance(count, Number) else None
    while isinstance(entry, dict):
        entry = next(entry[key] for key in (form, size, "other") if key in entry)
    return str(entry)


@cache
def _phrases(language: str) -> dict[str, Any]:
    files = (name for name in ("phrases", "fragments") if has_file(name, language))
    return {key: entry for name in files for key, entry in language_file(name, language).items()}


@cache
def _spellings(language: str, women: bool) -> list[tuple[re.Pattern[str], str]]:
    rules = language_file("language", language)
    pairs = [*(rules.get("feminine", ()) if women else ()), *rules["spellings"]]
    return [(re.compile(pattern), spelling) for pattern, spelling in pairs]
