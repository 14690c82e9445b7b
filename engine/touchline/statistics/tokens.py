"""A question as tokens: dates, seasons, names, numbers and the phrases of the lexicon."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from touchline.errors import InputError
from touchline.formats.dates import DATE, MONTH
from touchline.languages import language_file
from touchline.library import Library
from touchline.match.names import plain
from touchline.statistics.competitions import named_season
from touchline.statistics.limits import Limit, last_minutes, minutes
from touchline.statistics.mentions import Directory

LONGEST_QUESTION = 500
_LONGEST_PHRASE, _UNKNOWN_COST = 9, 100
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_MINUTES = r"(?:minutes?|mins?)"
_PIECES = re.compile(
    rf"(?<![\w/-])(?:(?P<minutes>(?:(?:first|opening|last|final|closing|after|before|inside) (?:the )?"
    rf"|(?:between|from) (?:the )?(?:{_MINUTES} )?{_DAY} (?:and|to) (?:the )?){_DAY} ?{_MINUTES}"
    rf"|(?:after|before) minute \d\d?|between {_MINUTES} \d\d? and \d\d?)"
    rf"|(?P<date>{DATE})|(?P<season>'?(?:\d\d)?\d\d ?[-/] ?'?(?:\d\d)?\d\d)"
    rf"|(?P<day>{_DAY} (?:of )?{MONTH}|{MONTH} (?:the )?{_DAY})"
    rf"|(?P<month>{MONTH},? (?:of )?\d{{4}}))(?![\w/-])"
    r"|(?P<comma>[,;:()?!]| - |\.(?= [^\W\d]{3})(?<=\w{4}\.))|(?P<word>\w+|&)|(?P<symbol>[^\w\s'\"./-])"
)
_INITIAL = re.compile(r"(?<![\w'])\w\b")  # Not the `s` of `what's`.
_NUMBERS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
_REWORDINGS = {
    r"\b([^\W\d])\.(?=\w\b)": r"\1",  # F.C.
    "%": " percentage ",
    r"\bhow long(?= .{2,40} (?:play|played|on the pitch|on for)\b)": "how many minutes",
    r"\bwho (?:was|is) (?=in the (?:team|side)\b)": "",
    r"\bg ?[+/] ?a\b": "goals and assists",
    r"\bquarter of an hour\b": "15 minutes",
    r"\b(first|last|opening|final) half an? ?hour\b": r"\1 30 minutes",
    r"\bafter the hour(?: mark)?\b": "after 60 minutes",
    r"\b(?:was|were|is|are|gets?|got)((?: [\w']+){0,3}) fouled\b": r"\1 been fouled",
    r"\b(?:not|fail(?:ed)? to) scored? in(?=\W*$| this| so far)": "failed to score",
    r"(?<=goals )(?:were|have been|are) (?:penalties|pens)\b": "from penalties",
    r"\b(since|before|after) christmas\b": r"\1 25 december",
    r"\bpre-(?=\d)": "before ",
    r"\b(yellows?)/(reds?)\b": r"\1 and \2",
    r"\b(\d{4}) to (\d{4})(?= season)": r"\1-\2",
    r" ?[(,] ?((?:but |and )?(?:not )?(?:in|ex)cluding)[),]": r" \1",
    r"\bagainst( [^,]{3,40}'s?) name\b": r"\1",
    r"\bwhen ([^,]{6,60}?) (?:came a?round|rolled a?round|kicked off|arrived)\b": r"before \1",
    r"\b(?:who|what) (?:were|was|are) ([^,]{2,40}?)'s? opponents\b": r"who did \1 face",
    r"\bwhat (?:was|were)( [\w .-]{2,30}) like\b": r"how were\1",
}
_SPELT_MINUTES = re.compile(rf"\b(?:{'|'.join(_NUMBERS)})(?= {_MINUTES}\b)")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_TYPOGRAPHY = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "‑": "-", "—": " - ", "`": "'"}
)


@dataclass(frozen=True)
class Token:
    kind: str
    value: Any
    text: str


@cache
def lexicon() -> dict[str, Any]:
    return language_file("questions")


@cache
def _phrases() -> dict[str, list[tuple[str, str]]]:
    return {
        " ".join(phrase.split()): [meaning.partition(" ")[::2] for meaning in heading.split(", ")]
        for heading, phrases in lexicon()["tokens"].items()
        for phrase in phrases.split(",")
    }


def tokenise(library: Library, text: str) -> list[Token]:
    """Every word is in some token; one that means nothing here is of the kind `unknown`."""
    if len(text) > LONGEST_QUESTION:
        raise InputError(f"a question may have at most {LONGEST_QUESTION} characters")
    typed = " ".join(text.translate(_TYPOGRAPHY).lower().split())
    typed = _SPELT_MINUTES.sub(lambda found: str(_NUMBERS.index(found[0]) + 1), _dated(typed))
    for pattern, plainer in _REWORDINGS.items():
        typed = re.sub(pattern, plainer, typed)
    pieces = [(found.lastgroup or "", found[0]) for found in _PIECES.finditer(typed)]
    directory = Directory(
        library,
        [*(said := plain(typed).split()), *(w.removesuffix("s") for w in said)],
        _INITIAL.findall(typed),
    )
    tokens: list[Token] = []
    words: list[str] = []
    for kind, piece in (*pieces, ("comma", "")):
        if kind == "word":
            words += plain(piece).split() if piece != "&" else ["and"]
            continue
        tokens += _read(words, directory)
        words = []
        if kind == "minutes":
            tokens.append(Token("limit", _minutes(piece), piece))
            continue
        value = named_season(piece) if kind == "season" else piece
        tokens.append(Token("unknown" if kind == "symbol" or value is None else kind, value, piece))
    return tokens[:-1]


def _dated(typed: str) -> str:
    """`yesterday`, `on Saturday` and `last month` by the calendar."""
    today, day = datetime.date.today(), datetime.timedelta(days=1)
    monday = today - today.weekday() * day
    spans = {
        "yesterday(?:'s)?|last night": f"on {today - day}",
        "today(?:'s)?|tonight": f"on {today}",
        "this week": f"between {monday} and {today}",
        "last week": f"between {monday - 7 * day} and {monday - day}",
        "(?:at|over) the weekend|last weekend": f"between {monday - 2 * day} and {monday - day}",
        "this month": f"between {today.replace(day=1)} and {today}",
        "last month": f"between {(end := today.replace(day=1) - day).replace(day=1)} and {end}",
    }
    for number, name in enumerate(_WEEKDAYS):
        back = (today.weekday() - number - 1) % 7 + 1
        spans[rf"(?:on|last) {name}(?!,? (?:the )?(?:\d|{MONTH}))"] = f"on {today - back * day}"
    for pattern, dates in spans.items():
        typed = re.sub(rf"(?<!since )(?<!before )(?<!until )\b(?:{pattern})\b", dates, typed)
    return typed


def _minutes(piece: str) -> Limit:
    first, *second = map(int, re.findall(r"\d+", piece))
    if second:
        return minutes(max(0, first - 1), second[0])
    if piece.startswith(("last", "final", "closing")):
        return last_minutes(first)
    if piece.startswith("after"):
        return minutes(first)
    return minutes(0, first - bool(re.match(r"before (?:minute|.*\d(?:st|nd|rd|th))", piece)))


def names_in(library: Library, text: str) -> dict[str, str]:
    """The name that each run of words surely stands for."""
    named = (token for token in tokenise(library, text) if isinstance(token.value, frozenset))
    return {token.text: next(iter(token.value)) for token in named if len(token.value) == 1}


def _read(words: Sequence[str], directory: Directory) -> list[Token]:
    """The reading with the fewest unknown words and then the longest phrases."""
    best: list[tuple[int, list[Token]]] = [(0, [])]
    for end in range(1, len(words) + 1):
        options = [(best[-1][0] - _UNKNOWN_COST, [*best[-1][1], Token("unknown", None, words[end - 1])])]
        for start in range(max(0, end - _LONGEST_PHRASE), end):
            if meanings := _meanings(words[start:end], directory):
                tokens = [Token(kind, value, " ".join(words[start:end])) for kind, value in meanings]
                options.append((best[start][0] + (end - start) ** 2, best[start][1] + tokens))
        best.append(max(options, key=lambda option: option[0]))
    return best[-1][1]


def _meanings(words: Sequence[str], directory: Directory) -> Sequence[tuple[str, Any]]:
    typed, phrases = " ".join(words), _phrases()
    if typed in phrases:
        return phrases[typed]
    if mention := directory.exact(words):
        return [mention]
    if re.fullmatch(r"(19|20)\d\d", typed):
        return [("year", typed)]
    if re.fullmatch(MONTH, typed):
        return [("month", typed)]
    if re.fullmatch(r"[0-9]{1,3}", typed) or typed in _NUMBERS:
        return [("number", int(typed) if typed.isdecimal() else _NUMBERS.index(typed) + 1)]
    mention = None if words[-1] in phrases else directory.partial(words)
    if not mention and len(words[-1]) > 3 and words[-1].endswith("s") and words[-1] not in phrases:
        owner = [*words[:-1], words[-1][:-1]]  # A possessive typed without its apostrophe.
        mention = None if owner[-1] in phrases else directory.exact(owner) or directory.partial(owner)
    return [mention] if mention else _inflected(words)


def _inflected(words: Sequence[str]) -> Sequence[tuple[str, Any]]:
    """`amasses` and `racking up` mean what `amass` and `rack up` do."""
    stem = re.sub(r"(?:ing|ed|es|s)$", "", words[0])
    for base in (stem, f"{stem}e", stem[:-1] if stem[-2:] == stem[-1:] * 2 else stem):
        meanings = _phrases().get(" ".join((base, *words[1:])), ())
        if (
            stem != words[0]
            and len(base) > 3
            and meanings
            and meanings[0][0] in ("filler", "verb", "play", "list")
        ):
            return meanings
    return ()
