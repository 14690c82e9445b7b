"""Squads, and finding a player by the name or number that someone typed."""

from collections.abc import Iterable
from dataclasses import dataclass

from touchline.match.facts import Side
from touchline.match.names import abbreviates, name_words


@dataclass(frozen=True, slots=True)
class Player:
    side: Side
    name: str
    number: int | None = None
    position: str | None = None
    starter: bool | None = None


def find_player(squad: Iterable[Player], typed: str, side: Side | None = None) -> Player | None:
    """The one player that a full name, part of a name, `A. Example` or a shirt number can mean."""
    players = [player for player in squad if side in (None, player.side)]
    words = name_words(typed)
    if len(words) == 1 and words[0].isdecimal():
        found = [player for player in players if str(player.number) == (words[0].lstrip("0") or "0")]
    else:
        found = [player for player in players if name_words(player.name) == words] or [
            player for player in players if abbreviates(typed, player.name)
        ]
    return found[0] if len(found) == 1 else None
