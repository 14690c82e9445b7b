"""Squads, and finding a player by the name or number that someone typed."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from touchline.match.facts import Side


@dataclass(frozen=True, slots=True)
class Player:
    side: Side
    name: str
    number: int | None = None
    position: str | None = None
    starter: bool | None = None


@lru_cache(maxsize=8192)
def name_words(name: str) -> tuple[str, ...]:
    """The words of a name, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return tuple(re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c))))


def find_player(squad: Iterable[Player], typed: str, side: Side | None = None) -> Player | None:
    """The one player that a full name, part of a name, `A. Example` or a shirt number can mean."""
    players = [player for player in squad if side in (None, player.side)]
    words = name_words(typed)
    if len(words) == 1 and words[0].isdecimal():
        found = [player for player in players if str(player.number) == (words[0].lstrip("0") or "0")]
    else:
        found = [player for player in players if name_words(player.name) == words] or [
            player for player in players if _abbreviates(words, name_words(player.name))
        ]
    return found[0] if len(found) == 1 else None


def _abbreviates(typed: tuple[str, ...], full: tuple[str, ...]) -> bool:
    whole = {word for word in typed if len(word) > 1}
    initials = {word[0] for word in full if word not in whole}
    return bool(whole) and whole <= set(full) and set(typed) - whole <= initials
