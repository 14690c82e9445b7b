"""Who can have taken part in each event."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from touchline.match.clock import MINUTE
from touchline.match.facts import SIDES, Side
from touchline.match.lineups import Player
from touchline.match.state import Moment, Person
from touchline.players.positions import Position, read_position

_ROUNDING_MS = MINUTE
"""Team sheets give a substitution's minute, so for this long either player may be on the pitch."""
_ENOUGH_CHANGES = 2


@dataclass(frozen=True, slots=True)
class Standing:
    """One player at one moment."""

    playing: bool
    """As far as the log tells."""
    possible: bool
    """Also true on the bench, where the log may lack the substitution that brought the player on."""
    position: Position
    came_on: bool = False
    leaves_in_ms: int | None = None


def standings(
    squad: Sequence[Player], moments: Sequence[Moment], asked: Sequence[Moment]
) -> Iterator[list[Standing]]:
    """For each asked moment, the standing of each player of the squad."""
    changes = [moment for moment in moments if moment.counted and moment.type == "substitution"]
    on, off = (
        {(change.side, change.facts[role]): change for change in changes if role in change.facts}
        for role in ("player_on", "player_off")
    )
    positions = _positions(squad, on)
    people: list[Person] = [(player.side, player.name) for player in squad]
    unsure_from = {side: _unsure_from(side, changes, set(people)) for side in SIDES}
    for moment in asked:
        row = []
        for player, person in zip(squad, people, strict=True):
            since = moment.position - on[person].position if person in on else None
            until = off[person].position - moment.position if person in off else None
            gone = person in moment.sent_off or (until is not None and until < -_ROUNDING_MS)
            if since is None:
                # A sheet that does not say who starts leaves everyone in play.
                playing = player.starter is not False or person in off
                possible = playing or moment.position >= unsure_from[player.side]
            else:
                playing, possible = since >= 0, since >= -_ROUNDING_MS
            playing = playing and not gone and (until is None or until >= 0)
            row.append(Standing(playing, possible and not gone, positions[person], since is not None, until))
        yield row


def _unsure_from(side: Side, changes: list[Moment], people: set[Person]) -> float:
    """From when someone may have come on without the log saying who."""
    own = [change for change in changes if change.side in (side, None)]
    unnamed = [
        change.position for change in own if (change.side, change.facts.get("player_on")) not in people
    ]
    if len(own) < _ENOUGH_CHANGES:
        return float("-inf")
    return min(unnamed, default=float("inf")) - _ROUNDING_MS


def _positions(squad: Sequence[Player], on: dict[Person, Moment]) -> dict[Person, Position]:
    """A substitute with no listed position takes that of the player replaced."""
    positions: dict[Person, Position] = {(p.side, p.name): read_position(p.position) for p in squad}
    for person, change in on.items():
        if person in positions and positions[person].line is None:
            positions[person] = positions.get((change.side, change.facts.get("player_off", "")), Position())
    return positions
