"""How other events of the match bear on who took part in this one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from touchline.match.clock import SECOND
from touchline.match.event_types import CARDS, GOALS
from touchline.match.match import Match
from touchline.match.state import Moment

_FAMILIES = (
    {"corner", "free_kick"}, {"shot", "penalty", "offside", *GOALS}, {"cross", "pass", "dribble"},
    {"foul", "tackle", *CARDS}, {"injury"},
)  # fmt: skip
_MOST_TOLD = 400


@dataclass(frozen=True)
class Told:
    """Events whose player or team a source gives."""

    moments: Sequence[Moment]
    players: np.ndarray
    """Events by players: one-hot, or spread over the team where only that is known."""
    visible: np.ndarray | None = None
    """Asked events by told ones, for measuring with only the past in view."""


def told_events(match: Match, moments: Sequence[Moment], asked: Sequence[Moment]) -> Told:
    open_ids = {moment.event.id for moment in asked}
    told = [
        moment
        for moment in moments
        if moment.counted and moment.event.narrated and "team" in moment.known
        and moment.type != "substitution" and moment.event.id not in open_ids
    ]  # fmt: skip
    middle = asked[len(asked) // 2].position
    told = sorted(told, key=lambda moment: abs(moment.position - middle))[:_MOST_TOLD]
    return Told(told, shares(match, [(m.known["team"], m.known.get("player")) for m in told]))


def shares(match: Match, people: Sequence[tuple[str | None, str | None]]) -> np.ndarray:
    rows = np.zeros((len(people), len(match.squad)), np.float32)
    for row, (side, name) in zip(rows, people, strict=True):
        team = [player.side == side for player in match.squad]
        exact = [player.side == side and player.name == name for player in match.squad]
        row[:] = exact if any(exact) else team
    return rows / np.maximum(rows.sum(1, keepdims=True), 1)


def ties(asked: Sequence[Moment], others: Sequence[Moment]) -> np.ndarray:
    """Asked events by other events by ways in which one can bear on the other."""

    def column(moments: Sequence[Moment], fact: str) -> np.ndarray:
        return np.array([moment.facts.get(fact, "") for moment in moments], str)

    def family(moments: Sequence[Moment]) -> np.ndarray:
        rows = [[moment.type in kinds for kinds in _FAMILIES] for moment in moments]
        return np.array(rows, np.float32).reshape(-1, len(_FAMILIES))

    gap = np.subtract.outer(*(np.array([m.position / SECOND for m in ms]) for ms in (asked, others)))
    kind, their_kind = column(asked, "type")[:, None], column(others, "type")
    same, theirs = kind == their_kind, family(others)
    earlier, later = (np.exp(-np.abs(gap) / 45) * side for side in (gap >= 0, gap < 0))
    attack, offence = theirs[:, :3].max(1), theirs[:, 3]
    channels = [
        same,
        same * np.exp(-np.abs(gap) / 600),
        same * np.exp(-np.abs(gap) / 60),
        *(np.broadcast_to(member, gap.shape) for member in theirs.T[:4]),
        *(near * which for near in (earlier, later) for which in (attack, offence)),
        np.exp(-np.abs(gap) / 12),
        np.exp(-np.abs(gap) / 300) * attack,
        np.exp(-np.abs(gap) / 180) * theirs[:, 4],
        (gap > 0) * (gap < 120) * (column(others, "restart") == kind) * (kind != ""),
        (gap < 0) * (gap > -120) * (column(asked, "restart")[:, None] == their_kind) * (their_kind != ""),
        (gap > 0) * (their_kind == "yellow_card"),
    ]
    distinct = np.not_equal.outer(*(np.array([m.event.id for m in ms]) for ms in (asked, others)))
    return np.stack(channels, -1, dtype=np.float32) * distinct[..., None]
