"""The timeline's rows: one for each team, code or player."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QRectF

from touchline.match.event_types import EVENT_TYPES
from touchline.match.facts import SIDES, Side
from touchline.match.lines import Entry
from touchline_app.snapshot import Lane, Shown, Snapshot, shown_player, team_name, type_name

Grouping = Literal["team", "code", "player"]
GUTTER, RIGHT_MARGIN, RULER, MOMENTUM, MARK = 128, 16, 22, 26, 20
_LOWEST, _HIGHEST = MARK + 2, 2 * MARK
_TYPE_ORDER = {kind: rank for rank, kind in enumerate(EVENT_TYPES)}


@dataclass(frozen=True)
class Row:
    name: str
    side: Side | None
    lane: Lane


def row_key(entry: Entry, by: Grouping) -> Hashable:
    moment = entry.moment
    if by == "player":
        return (moment.side, moment.player) if moment.player else None
    return moment.side if by == "team" else moment.type


def grouped(snapshot: Snapshot, shown: Shown, by: Grouping) -> dict[Hashable, Row]:
    """From top to bottom."""
    if by == "team":
        teams: dict[Hashable, Row] = {s: Row(team_name(snapshot.match, s), s, shown.lanes[s]) for s in SIDES}
        return teams | {None: Row("No team", None, shown.lanes[None])}
    lanes: dict[Hashable, Lane] = defaultdict(Lane)
    for entry in shown.entries:
        lanes[row_key(entry, by)].add(entry)
    ranked = []
    for key, lane in lanes.items():
        first = lane.entries[0].moment
        if by == "code":
            rank, row = (
                _TYPE_ORDER.get(first.type or "", len(_TYPE_ORDER)),
                Row(type_name(first.type), None, lane),
            )
        elif first.player:
            rank, row = (*SIDES, None).index(first.side), Row(shown_player(first.player), first.side, lane)
        else:
            rank, row = 3, Row("No player", None, lane)
        ranked.append(((rank, row.name.casefold()), key, row))
    return {key: row for _, key, row in sorted(ranked, key=lambda each: each[0])}


@dataclass(frozen=True)
class Sheet:
    """Where the rows lie, between the ruler and the momentum."""

    rows: dict[Hashable, Row]
    by: Grouping
    width: int
    height: int
    scrolled: int = 0

    @property
    def area(self) -> QRectF:
        return QRectF(0, RULER, self.width, self.height - RULER - MOMENTUM)

    @property
    def row_height(self) -> float:
        shared = max(self.area.height() / max(len(self.rows), 1), _LOWEST)
        return shared if self.by == "team" else min(shared, _HIGHEST)

    @property
    def spare(self) -> int:
        """The height beyond what the rows need to be read easily; negative if they need more."""
        return round(self.area.height()) - len(self.rows) * (_LOWEST + 2)

    @property
    def overflow(self) -> int:
        return max(0, round(self.row_height * len(self.rows) - self.area.height()))

    def box(self, index: int) -> QRectF:
        return QRectF(0, RULER + index * self.row_height - self.scrolled, self.width, self.row_height)

    def box_of(self, entry: Entry) -> QRectF | None:
        key = row_key(entry, self.by)
        return self.box(list(self.rows).index(key)) if key in self.rows else None

    def visible(self) -> list[tuple[Row, QRectF]]:
        boxes = ((row, self.box(index)) for index, row in enumerate(self.rows.values()))
        return [(row, box) for row, box in boxes if box.intersects(self.area)]


def mark_box(row: QRectF, x: float) -> QRectF:
    return QRectF(round(x - MARK / 2), round(row.center().y() - MARK / 2), MARK, MARK)
