"""From a wording with slots to finished English: pronouns, articles, capitals and possessives."""

import re
from collections.abc import Mapping

from touchline.languages.en.vocabulary import SLOT
from touchline.match.event_types import OFFICIALS, ROLES
from touchline.match.match import Pronouns

_SMALL_STARTS = ("the ", "van ", "von ", "de ", "di ", "da ", "del ", "der ", "den ", "dos ", "ter ", "ten ")
"""A name that starts so takes a capital when it opens a sentence."""
_NAMES = {
    f"[{name.upper()}]" for name in (*ROLES, *OFFICIALS, "team", "next", "scorers", "rival", "scoreline")
}
_OWN_ARTICLE = ("the ", "]'s ", "(", "injured ")
_FEMININE = {"he": "she", "his": "her", "him": "her", "himself": "herself"}


def finish(wording: str, slots: Mapping[str, str], pronouns: Pronouns | None) -> str:
    """Slots are filled last and in one pass, so names are never rewritten."""
    if pronouns == "she":
        wording = re.sub(r"\b(?:he|his|him|himself)\b", lambda found: _FEMININE[found[0]], wording)
    wording = re.sub(r"\ba(?= (?:[aeiou])(?!ne\b))", "an", re.sub(r"\ban\b", "a", wording.strip()))

    def filled(found: re.Match[str]) -> str:
        opens, word, possessive = found["opens"] is not None, found["word"], found["possessive"] or ""
        if SLOT.fullmatch(word):
            text = slots[word]
            if wording.endswith(_OWN_ARTICLE, 0, found.start("word")):
                text = text.removeprefix("the ")  # "the home side", "the number 7"
            word, opens = text, opens and (word not in _NAMES or text.startswith(_SMALL_STARTS))
            possessive = "'" if possessive and word.endswith("s") else possessive
        return (found["opens"] or "") + (word[0].upper() + word[1:] if opens else word) + possessive

    return re.sub(rf"(?P<opens>^|[.!?] )?(?P<word>{SLOT.pattern}|[\w-]+)(?P<possessive>'s)?", filled, wording)
