"""Names without their case and accents, and whether two spellings mean one team or one person."""

import re
import unicodedata
from functools import lru_cache

MAYBE, SURE = 1, 2
CLUB_WORDS = frozenset(
    "fc afc cf sc ac as us fk sk nk cd ud sd ca rc rcd sl sv ss ssc pfc vfb vfl calcio de the".split()  # noqa: SIM905
)
_SPELT_OUT = {"utd": "united", "st": "saint"}
_UNACCENTED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "þ": "th", "_": " "}
)
SAME_TEAM, PART_TEAM, _SHORT = 3, 2, 1
_LONGEST_NAME = 80


@lru_cache(maxsize=8192)
def name_words(name: str) -> tuple[str, ...]:
    """The words of a name, without case, accents or punctuation."""
    spelt = unicodedata.normalize("NFKD", name.casefold()).translate(_UNACCENTED)
    return tuple(re.findall(r"\w+", "".join(c for c in spelt if not unicodedata.combining(c))))


def plain(name: str) -> str:
    return " ".join(name_words(name))


def squash(text: str) -> str:
    """`Free-Kick`, `free_kick` and `freekick` are one word."""
    return "".join(name_words(text))


def abbreviates(typed: str, full: str) -> bool:
    """Whether each word typed is a word of the full name, or the initial of another."""
    words, all_words = set(name_words(typed)), set(name_words(full))
    whole = {word for word in words if len(word) > 1}
    return bool(whole) and whole <= all_words and words - whole <= {word[0] for word in all_words - whole}


def person_likeness(first: str, second: str) -> int:
    """`A Okafor`, `Okafor A` and `Okafor` are surely `Ada Okafor`; `Ada` and `Adaeze Okafor` may be."""
    first, second = sorted((first, second), key=lambda name: len(squash(name)))
    short, long = name_words(first), name_words(second)
    if abbreviates(first, second):
        whole = [word for word in short if len(word) > 1]
        return SURE if long[-1] in whole or len(whole) > 1 else MAYBE
    return MAYBE * (len(short) > 1 and short[-1] == long[-1] and short[0][:3] == long[0][:3])


def slip(first: str, second: str) -> int:
    """Whether one key stroke parts two names. A swap, or a letter doubled or lost, is surely one."""
    short, long = sorted((squash(first), squash(second)), key=len)
    if short == long or len(long) - len(short) > 1 or len(long) < 5 or short[0] != long[0]:
        return 0
    at = next((i for i, letter in enumerate(short) if letter != long[i]), len(short))
    if not long[at].isalpha() or any(
        len(word) < 3 for word in set(name_words(first)) ^ set(name_words(second))
    ):
        return 0  # U14 and U15, Team A and Team B
    if len(short) < len(long):
        inside = at < len(short) and len(long) >= 8
        return (SURE if inside or long[at] == long[at - 1] else MAYBE) * (short[at:] == long[at + 1 :])
    if short[at : at + 2] == long[at : at + 2][::-1] and short[at + 2 :] == long[at + 2 :]:
        return SURE
    return MAYBE * (short[at + 1 :] == long[at + 1 :])  # Iceland and Ireland


def same_person(first: str | None, second: str | None) -> bool:
    """Whether two sources can mean one player. No name, or a number against a name, contradicts nothing."""
    ours, theirs = name_words(first or ""), name_words(second or "")
    if not ours or not theirs or ours[0].isdecimal() != theirs[0].isdecimal():
        return True
    ours, theirs = sorted((ours, theirs), key=len)
    fitting = (
        any(word == other or word == other[0] or word[0] == other for other in theirs) for word in ours
    )
    return all(fitting) and bool(set(ours) & set(theirs))


@lru_cache(maxsize=8192)
def team_key(name: str) -> str:
    name = re.sub(r"\s\((?!RES)[A-Z]{3}\)$", "", name)  # A country code
    words = plain(re.sub(r"\b(\w)\.(?=\w\b)", r"\1", name)).split()
    return " ".join([_SPELT_OUT.get(word, word) for word in words if word not in CLUB_WORDS] or words) or name


def team_likeness(first: str, second: str) -> int:
    """How surely two spellings are one team; 0 if they are not."""
    ours, theirs = sorted((_words(first), _words(second)), key=lambda words: len("".join(words)))
    if "".join(ours) == "".join(theirs):
        return SAME_TEAM
    if set(ours) <= set(theirs):
        return PART_TEAM
    if len("".join(theirs)) > _LONGEST_NAME:
        return 0
    if len(ours) == len(theirs) > 1:
        return _SHORT * all(_shortens(*sorted(pair, key=len)) for pair in zip(ours, theirs, strict=True))
    short, long = "".join(ours), "".join(theirs)
    if 1 < len(short) <= 4 and min(first, second, key=len).isupper():  # PSG, MUN
        return _SHORT * _shortens(short, long)
    nickname = 3 * len(short) <= 2 * len(theirs[0]) and _shortens(short, theirs[0])  # Wolves
    return _SHORT * (len(short) > 1 and (theirs[0].startswith(short) or nickname))


def _words(team: str) -> list[str]:
    return [word for word in team_key(team).split() if word != "club"] or [team]


def _shortens(short: str, long: str) -> bool:
    letters = iter(long)
    return short[0] == long[0] and all(letter in letters for letter in short)
