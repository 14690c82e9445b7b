"""A question as tokens: dates, seasons, names, numbers and the phrases of the lexicon."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from touchline.errors import InputError
from touchline.formats.dates import DATE, MONTH
from touchline.knowledge.mentions import Directory
from touchline.knowledge.names import named_season, plain
from touchline.library import Library

LONGEST_QUESTION = 500
_LONGEST_PHRASE = 7
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_PIECES = re.compile(
    rf"(?<![\w/-])(?:(?P<date>{DATE})|(?P<season>'?(?:\d\d)?\d\d ?[-/] ?'?(?:\d\d)?\d\d)"
    rf"|(?P<day>{_DAY} (?:of )?{MONTH}|{MONTH} (?:the )?{_DAY})|(?P<month>{MONTH},? (?:of )?\d{{4}}))(?![\w/-])"
    r"|(?P<comma>[,;:()?!]| - |\.(?= [^\W\d]{3})(?<=\w{4}\.))|(?P<word>\w+|&)|(?P<symbol>[^\w\s'\"./-])"
)
_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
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
    return tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text("utf-8"))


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
    typed = re.sub(r"\b(\w)\.(?=\w\b)(?<!\d\.)", r"\1", typed)  # F.C.
    typed = re.sub(r"\bpre-(?=\d)", "before ", re.sub(r"\b(\d{4}) to (\d{4})(?= season)", r"\1-\2", typed))
    pieces = [(found.lastgroup or "", found[0]) for found in _PIECES.finditer(typed)]
    directory = Directory(library, plain(typed).split())
    tokens: list[Token] = []
    words: list[str] = []
    for kind, piece in (*pieces, ("comma", "")):
        if kind == "word":
            words += plain(piece).split() if piece != "&" else ["and"]
            continue
        tokens += _read(words, directory)
        words = []
        value = named_season(piece) if kind == "season" else piece
        tokens.append(Token("unknown" if kind == "symbol" or value is None else kind, value, piece))
    return tokens[:-1]


def names_in(library: Library, text: str) -> dict[str, str]:
    """The name that each run of words surely stands for."""
    named = (token for token in tokenise(library, text) if isinstance(token.value, frozenset))
    return {token.text: next(iter(token.value)) for token in named if len(token.value) == 1}


def _read(words: Sequence[str], directory: Directory) -> Iterator[Token]:
    start = 0
    while start < len(words):
        size, meanings = _longest(words[start : start + _LONGEST_PHRASE], directory)
        yield from (Token(kind, value, " ".join(words[start : start + size])) for kind, value in meanings)
        start += size


def _longest(words: Sequence[str], directory: Directory) -> tuple[int, Sequence[tuple[str, Any]]]:
    phrases = _phrases()
    for size in range(len(words), 0, -1):
        run = words[:size]
        if (typed := " ".join(run)) in phrases and not _splits_a_name(words, size, directory):
            return size, phrases[typed]
        if mention := directory.exact(run):
            return size, [mention]
        if re.fullmatch(r"(19|20)\d\d", typed):
            return size, [("year", typed)]
        if re.fullmatch(MONTH, typed) and typed != "may":
            return size, [("month", typed)]
        if re.fullmatch(r"[0-9]{1,3}", typed) or typed in _NUMBERS.split():
            return size, [("number", int(typed) if typed.isdecimal() else _NUMBERS.split().index(typed) + 1)]
        if run[-1] not in phrases and (mention := directory.partial(run)):
            return size, [mention]
    return 1, [("unknown", None)]


def _splits_a_name(words: Sequence[str], size: int, directory: Directory) -> bool:
    """Whether a phrase of several words ends within a name, as `which club` would in `which Club Brugge`."""
    return size > 1 and any(directory.exact(words[size - 1 : end]) for end in range(size + 1, len(words) + 1))
