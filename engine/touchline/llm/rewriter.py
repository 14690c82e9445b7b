"""A model's rewording of a description. It is used only if it says exactly what ours says."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache

from touchline.commentary.checker import faults, omissions
from touchline.commentary.event_brief import describe
from touchline.commentary.fluency import SHORT_RUN, Fluency
from touchline.commentary.mentions import surname
from touchline.languages.brief import Brief
from touchline.languages.en.vocabulary import SLOT, words_of
from touchline.llm.client import Client
from touchline.match.event_types import DETAILS, ROLES
from touchline.match.lines import Sentence
from touchline.match.match import Match
from touchline.match.state import Moment
from touchline.runtime.chat import Prompt
from touchline.runtime.weights import Weights

_SYSTEM = (
    "Reword the soccer commentary as a television commentator would say it. Keep every name, number and "
    "fact, add none, and reply with the new line alone. Besides the names, use only these words: {words}"
)
_EXAMPLES = (
    (
        "Oakmere's Ada Quill is shown a yellow card.",
        "The referee shows a yellow card to Oakmere's Ada Quill.",
    ),
    ("Oakmere have a corner, and Kai Rusk takes it.", "Kai Rusk takes the corner for Oakmere."),
)
_LONGEST = 500
_PLAIN = re.compile(r"(?:\[[A-Z_]+\]|[a-z ,.!:;'()-])+")
_HEDGE = re.compile(
    r"not?|never|nobody|nothing|none|without|cannot|\w+n't|fail\w*|unable|almost|nearly|if|could|would|should|"
    r"might|may|will|escap\w+|avoid\w*|instead|tr(?:y|ies|ied)|against|own|again|another"
)
"""Words that the facts may license, but that turn a statement's sense where ours did not have them."""
_MASCULINE = {"she": "he", "her": "his", "herself": "himself"}


def rewritten(client: Client, sentence: Sentence, moment: Moment, match: Match) -> Sentence:
    """Only the text changes. Ours stays stored as the key, so that turning the model off brings it back."""
    brief = brief_of(sentence, moment, match)
    if brief is None:
        return sentence
    ours = brief.fill(sentence.wording)
    words = " ".join(sorted(word for word in brief.words if not SLOT.match(word)))
    reply = client.ask(Prompt(ours, _SYSTEM.format(words=words), _EXAMPLES, most_tokens=64), match.id)
    text = reply and accepted(reply.text, sentence.wording, brief)
    reworded = text and text + sentence.text.removeprefix(ours)
    return replace(sentence, text=reworded, key=sentence.text) if reworded else sentence


def brief_of(sentence: Sentence, moment: Moment, match: Match) -> Brief | None:
    """None for text that our English generator did not write, such as imported live text."""
    said = dict(sentence.facts)
    people = {role: said[role] for role in ROLES if role in said and role not in moment.facts}
    details = {name: value for name, value in said.items() if name in DETAILS}

    def as_written(name: str) -> str:
        return name if name in sentence.text else surname(name, ())

    brief = describe(moment, match, people | details, as_written, "[TEAM]" not in sentence.wording)
    brief = replace(brief, details={name: said[name] for name in (*details, *brief.details) if name in said})
    fits = (
        match.language == "en"
        and sentence.wording
        and set(SLOT.findall(sentence.wording)) <= brief.slots.keys()
    )
    return brief if fits and sentence.text.startswith(brief.fill(sentence.wording)) else None


def accepted(text: str, ours: str, brief: Brief) -> str | None:
    """The finished text, if it has the names and numbers of our wording and passes the checker."""
    wording = _with_slots(" ".join(text.replace("’", "'").strip().strip('"“”').split()), ours, brief)
    if wording is None or not _PLAIN.fullmatch(wording) or faults(wording, brief):
        return None
    # The checker reads roles only in the turns of phrase that it knows, and would let a new one swap them.
    if not _fluency().passes(wording, SHORT_RUN):
        return None
    added = Counter(words_of(wording)) - Counter(words_of(ours))
    if any(map(_HEDGE.fullmatch, added)) or not set(omissions(wording, brief)) <= set(omissions(ours, brief)):
        return None
    return brief.fill(wording)


@cache
def _fluency() -> Fluency:
    return Fluency(Weights.load().folder / "describer")


def _with_slots(text: str, ours: str, brief: Brief) -> str | None:
    """In lower case with slots for names and numbers, provided that each occurs as often as in ours."""
    if len(text) > _LONGEST:
        return None
    waiting = defaultdict(list)
    for slot in SLOT.findall(ours):
        waiting[brief.said(slot).replace("’", "'").lower()].append(slot)
    names = "|".join(map(re.escape, sorted(waiting, key=len, reverse=True))) or "(?!)"

    def slot_for(found: re.Match[str]) -> str:
        slots = waiting[found[1]]
        return (slots.pop(0) if slots else "[?]") + ("'s" if found[2] else "")

    wording = re.sub(rf"(?<![\w-])({names})(?![\w-])('(?!\w))?", slot_for, text.lower())
    if brief.pronouns == "she":
        wording = re.sub(r"\b(?:she|her|herself)\b", lambda found: _MASCULINE[found[0]], wording)
    return None if any(waiting.values()) else wording
