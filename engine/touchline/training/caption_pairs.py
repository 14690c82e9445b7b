"""Turns a real caption into training pairs whose target holds nothing that its input lacks."""

# ruff: noqa: E501
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from touchline.commentary.additions import slotted
from touchline.commentary.checker import blemishes, faults, omissions, stated
from touchline.commentary.event_brief import brief_from_facts
from touchline.commentary.grammar import own_ending
from touchline.languages.brief import Brief
from touchline.languages.en.live_text import read, restart_in, sentences
from touchline.languages.en.masks import TEAM, mask
from touchline.languages.en.vocabulary import SLOT, words_of
from touchline.match.event_types import DETAILS
from touchline.match.match import Match

_PRONOUN = re.compile(r"\b(?:he|his|him|himself|he's)\b")
_TAGGED = re.compile(r"(\[[A-Z_]+\]) \(\[TEAM\]\)")
_GOES_OUT = re.compile(r"the ball (?:is|goes|has) (?:out|off|behind|crossed)[\w ]*\.")
_MAIN_SLOTS = ("[PLAYER]", "[PLAYER_ON]", "[PLAYER_OFF]")
_ORNAMENTS = re.compile(
    r"(?<![\w-])(?:\w+ly|very|really|quite|far|just|well|quick|promising|dangerous|teasing|beautiful|wonderful|brilliant|superb|perfect"
    r"|great|fine|good|nice|lovely|precise|accurate|sweet|clever|quality|decent|poor|amazing|fabulous|magnificent|fantastic|stunning"
    r"|blatant|clear|minor|resulting|attacking|offensive|timely|long|main|tired|crossfield|well-organized|direct|neat|wild|sublime|few|too|rather|still|golden|inch-perfect|delightful|free(?= inside))(?: |(?=[.,]))"
)
_CLAUSE_JOINT = re.compile(
    r", (?:so|leaving|as|allowing) |,? and the (?:referee|score|physio) | as (?:he|it|they|the) | instead of |, who isn't "
)
_BROKEN = re.compile(
    "|".join((
        # What is left when the source lost a name, or we dropped a word that the sentence needed.
        r"^[^\w\[]|^(?:gets|picks|shows|sends|takes|makes|receives|has|is|latches|in|for him)\b|, picks up|has replaced\.|^[^[]* in, |!!|,\.|\)'s",
        r"\b(?:an?|the|is|with|and|but|too|was|by|for|to|of|from)[.,!]|\b(?:does to|from out|a taken|is and|weak and|powerful of|it fires|he flies)\b",
        r"\b(?:in a|from a) position|a finish by|with an effort\.|it's close to|holding foul|player from \[PLAYER|deals with it with|but ball|fails to get a shot|makes a call|^goal \[",
        r"\[TEAM\] \[|^\[TEAM\] (?!have|are|will|force|get|take|win|earn|enjoy|hold|keep|make)|referee has decided",
        # Filler, and all that remains of praise.
        r"will have an opportunity|opportunity from|chance to score from|^they have|^(?:decision|effort|work|save|skill)\b|^(?:chance|close|challenge|defending|attempt)[.!]",
        # Claims in neutral words, which no fact of ours records.
        r"off the post into|headed pass|the first defender|after one of the defenders",
    ))
)  # fmt: skip
_PLAINER = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\blinesman\b", "assistant referee"),
        (r"\b(?:the )?(?:main )?(referee|manager),? (the \1|\[[A-Z]+\](?<=\[REFEREE\]|\[MANAGER\]))", r"\2"),
        (r"\bthe (?=\[MANAGER\])", ""),
        (r"\bcomes off his line to (gather|collect)\b", r"\1s"),
        (r"\bwalks off\b", "goes off"),
        (
            r"\b(?:brilliant|superb|delightful|clever|great)( (?:low |lofted )?(?:pass|cross|ball))\b",
            r"fine\1",
        ),
        (r"\bfinds himself in a (?:promising|good) position after (?:receiving|collecting)\b", "receives"),
        (r"\b(blows (?:his|the) whistle), (?=\[[A-Z]+\])", r"\1 and "),
        (r"\bis awarded a (yellow|second yellow)\b", r"is shown a \1"),
        (
            r" there is no panic from the opposition and they (?:easily )?clear",
            " the opposition clear it to safety",
        ),
        (r" when making his run", ""),
        (r"\bhacks down (?:one of his opponents|an opponent)", "makes a reckless challenge"),
        (r"\bbrings (?:one of his opponents|his opponent) down with a", "makes a"),
        (r"\bdinks a cross\b", "sends a cross"),
        (r"\bslaloms his way past challenges\b", "goes on a solo run"),
        (r"\binch-perfect\b", "perfect"),
        (r"\bthe the\b", "the"),
        (r"\b(blows|blew|blow|raises|puts) his (whistle|flag)\b", r"\1 the \2"),
        (r"\bone of his assistants|his assistant\b", "an assistant"),
        (r"\bsubsitution\b", "substitution"),
        (r" who, ", ", who "),
        (r"\b(?:amazing|wonderful|fabulous|magnificent|fantastic|stunning|remarkable)( save)\b", r"superb\1"),
        (r"\bthe first man\b", "the first defender"),
        (r"\b(long|close) range(?= (?:shot|effort|strike|header|free|finish|attempt))", r"\1-range"),
        (r"\bfirst time(?= shot| effort| strike)", "first-time"),
        (r"\b(mid(?= range)|throw(?= in\b)|half(?= time)|one(?= two)) ", r"\1-"),
        (
            r"\bone of the (?:defenders|defending players)\b|\ban (?:opposing|opposition) (?:player|defender)\b",
            "a defender",
        ),
        (r"\bthe (?:opposition|opponent)'s defence", "the defence"),
        (r"\bmanages? to (clear|intercept|cut)\b", r"\1s"),
        (r"\baverts the (?:danger|threat)\b", "deals with it"),
        (r"\bproduces(?= an? (?:\w+ ){0,2}(?:cross|pass|ball))", "delivers"),
        (r"\bin order to\b", "to"),
        (r"\bone on one\b", "one-on-one"),
        (r"\bcorner kick\b", "corner"),
        (r"(?:^|(?<=\. ))(?:however|nevertheless), ", "but "),
        (r"\b(?:unloads|blazes|drags|blasts)\b", "fires"),
        (r"\b(?:thunderous|bullet|ferocious)\b", "powerful"),
        (r"\bflashes\b", "flies"),
        (
            r" who didn't hesitate to blow the whistle| at the last minute|, making him redundant",
            "",
        ),
        (r"\b(?:didn't|doesn't) hesitate to (show|blow)\b", r"\1s"),
        (r"\bthe referee and an assistant signal\b", "the referee signals"),
        (
            r"\bthe (?:assistant )?referee(?: and an assistant both)? points? (?:at|to) the corner flag",
            "the referee signals a corner",
        ),
        (r"\bjust outside the (box|area)", r"on the edge of the \1"),
        (r"\bfrom on the edge", "from the edge"),
        (r"\bis the one to unleash\b", "unleashes"),
        (r"(signals a corner and \S+ will take) a corner", r"\1 it"),
        (r" +", " "),
    )
]
_WITHOUT_PRONOUNS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\b(?:one|any|some) of his teammates\b|\bhis teammate\b", "a teammate"),
        (r"\bone of his opponents\b|\bhis opponent\b", "an opponent"),
        (r"\b(finds|makes|creates|gets) himself (some space|on)", r"\1 \2"),
        (
            r"\bhis (?=(?:[\w-]+ ){0,2}(?:effort|shot|header|strike|attempt|pass|cross|drive|volley|ball)\b)",
            "the ",
        ),
        (r"\b(for|with) his (?=(?:\w+ )?(?:tackle|foul|challenge)\b)", r"\1 a "),
        (r"(?<![^.!] )(\[PLAYER\] (?:\(\[TEAM\]\) )?[^[.!]*\b(?:but|and)) he(?= \w+s\b)(?! is)", r"\1"),
    )
]


_SWAPS = (
    ("left", "right"),
    ("top left", "bottom left", "top right", "bottom right"),
    ("bottom left corner", "middle of the goal", "right side of the goal", "roof of the net"),
    ("wide of the left post", "wide of the right post", "over the bar"),
    ("just wide", "narrowly wide", "well wide", "wide"),
    (
        "from inside the box",
        "from the edge of the box",
        "from close range",
        "from long range",
        "from 20 metres out",
    ),
    ("a precise pass", "a nice pass", "a pass", "a cross", "a fine cross", "a through ball", "a rebound"),
    ("a superb save", "a save", "a comfortable save"),
    ("a low", "a"),
    ("a dangerous", "a lovely", "a promising", "a fine", "a"),
)


def varied(text: str, chance: random.Random) -> str:
    """The caption with some details swapped for others of their kind; its facts are then read anew."""
    for phrases in _SWAPS:
        if chance.random() < 0.6:
            swappable = "|".join(phrase for phrase in phrases if phrase != "a")
            text = re.sub(rf"\b(?:{swappable})\b", chance.choice(phrases), text, count=1)
    return text


def pairs(text: str, teams: Sequence[str] = ()) -> Iterator[tuple[Brief, str]]:
    """The caption and its sparser forms, each with the brief that it states in full."""
    masked = mask(text, teams)
    reading = read(masked)
    if "type" not in reading.details:
        return
    wording = _rewrite(slotted(masked, reading), _PLAINER)
    seen = set()
    for spoken in (_rewrite(wording, _WITHOUT_PRONOUNS), wording):
        kept = _supported_part(spoken, _brief(spoken, reading.details, pronouns=spoken == wording))
        for target in _in_our_style(kept, reading.details):
            whole = all(slot in target for slot in _MAIN_SLOTS if slot in wording)
            if (
                whole
                and len(words_of(target)) > 2
                and target not in seen
                and (brief := _brief_of(target, reading.details))
            ):
                seen.add(target)
                yield brief, target


def _in_our_style(wording: str, details: dict[str, str]) -> Iterator[str]:
    """With the team before the name or left out, and with the restart in one short sentence or left out."""
    parts = sentences(wording.replace("[REFEREE]", "the referee"))
    if "restart" in details:
        parts = parts[:1] + [part for part in parts[1:] if not (_awards(part) or _GOES_OUT.fullmatch(part))]
    play = " ".join(part for part in parts if "[MANAGER]" not in part).replace(". but ", ", but ")
    ending = own_ending(_brief("[TEAM]", details, pronouns=False), random.Random(play))
    for told in (_TAGGED.sub(r"[TEAM]'s \1", play, count=1), play):
        told = _TAGGED.sub(r"\1", told)
        yield from (told, f"{told} {ending}".strip())


def _rewrite(text: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    for pattern, plain in rules:
        text = pattern.sub(plain, text)
    return text


def _brief(wording: str, details: dict[str, str], pronouns: bool) -> Brief:
    slots = set(SLOT.findall(wording))
    facts = {name: value for name, value in details.items() if name == "type" or name in DETAILS}
    facts |= {slot.strip("[]").lower(): "home" for slot in slots}
    brief = brief_from_facts(facts, Match(pronouns="he" if pronouns else None))
    return replace(brief, slots={**brief.slots, **dict.fromkeys(slots & {"[SCORE]"}, "")})


def _supported_part(wording: str, brief: Brief) -> str:
    """Drop ornaments that no fact allows, then the sentences that still say too much."""
    kept: list[str] = []
    for part in sentences(wording):
        part = _ORNAMENTS.sub(lambda found: found[0] if found[0].strip() in brief.words else "", part)
        part = re.sub(r"\ban?(?= ([a-z]))", lambda found: "an" if found[1] in "aeiou" else "a", part)
        part = re.sub(r" (?=[.,])", "", part)
        follows_on = re.match(r"(?:he|his|they|and|it goes)\b", part) and not (
            kept and "[PLAYER]" in kept[-1]
        )
        awards_again = _awards(part) and any(map(_awards, kept))
        part = _without_unsupported_ending(part, brief)
        if set(words_of(part)) <= brief.words and not (follows_on or awards_again or _BROKEN.search(part)):
            kept.append(part)
    return " ".join(kept)


def _awards(sentence: str) -> bool:
    return "[PLAYER" not in sentence and bool(restart_in(re.sub(r"\[(?:NEXT|TEAM)\]", TEAM, sentence)))


def _without_unsupported_ending(sentence: str, brief: Brief) -> str:
    for joint in reversed(list(_CLAUSE_JOINT.finditer(sentence))):
        if set(words_of(sentence)) <= brief.words:
            break
        sentence = sentence[: joint.start()] + "."
    return sentence


def _brief_of(target: str, details: dict[str, str]) -> Brief | None:
    """What is left of the caption is read again, so the input is exactly what the target states."""
    pronouns = bool(_PRONOUN.search(target))
    still_said = set(stated(target, _brief(target, details, pronouns)))
    brief = _brief(
        target,
        {name: value for name, value in details.items() if name == "type" or (name, value) in still_said},
        pronouns,
    )
    return None if any(check(target, brief) for check in (faults, omissions, blemishes)) else brief
