"""A team as it is remembered from match to match."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from touchline.match.facts import Side
from touchline.match.lineups import Player, find_player
from touchline.match.names import name_words


@dataclass(frozen=True)
class Club:
    name: str
    colour: str | None = None
    players: tuple[Player, ...] = ()
    """Their side, and who starts, belong to a match and mean nothing here."""
    crest: bytes | None = None
    """A PNG."""

    def squad(self, side: Side) -> tuple[Player, ...]:
        return tuple(replace(player, side=side, starter=None) for player in self.players)

    def with_sheet(self, sheet: Iterable[Player]) -> "Club":
        """Those who are absent stay in the squad, unless somebody has taken their number."""
        listed = completed(sheet, self.players)
        names, worn = {name_words(p.name) for p in listed}, {p.number for p in listed} - {None}
        absent = (p for p in self.players if name_words(p.name) not in names and p.number not in worn)
        return replace(self, players=(*listed, *absent))


def completed(sheet: Iterable[Player], squad: Iterable[Player]) -> tuple[Player, ...]:
    """A sheet of surnames takes full names, numbers and positions from the squad."""
    listed, known = list(sheet), list(squad)
    worn = {player.number for player in listed}
    meant = [find_player(known, player.name) for player in listed]

    def complete(player: Player, old: Player | None) -> Player:
        if old is None or meant.count(old) > 1:
            return player
        number = old.number if player.number is None and old.number not in worn else player.number
        return replace(player, name=old.name, number=number, position=player.position or old.position)

    return tuple(map(complete, listed, meant))
