"""The line-ups page of Match set-up."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem, QWidget

from touchline.errors import InputError
from touchline.match.facts import SIDES, Side
from touchline.match.lineups import Player
from touchline.match.match import Match
from touchline_app.snapshot import team_name
from touchline_app.widgets import add_row, cell_text, column, label, row, table

_STARTS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked, None: Qt.CheckState.PartiallyChecked}
_HINT = (
    "Type in the empty row to add a player; clear a name to remove one. With a line-up, a shirt number "
    "becomes a name. To read line-ups from a file, use Import."
)


class LineUpsPage(QWidget):
    def __init__(self, match: Match) -> None:
        super().__init__()
        self._match = match
        self.tables = {side: self._table(side) for side in SIDES}
        teams = (column(label(team_name(match, side), "strong"), self.tables[side]) for side in SIDES)
        self.setLayout(column(row(*teams, spacing=12), label(_HINT, "muted", wrap=True), margin=10))

    def squad(self) -> tuple[Player, ...]:
        players = [player for side in SIDES for player in self._read(side)]
        return self._match.squad if set(players) == set(self._match.squad) else tuple(players)

    def _table(self, side: Side) -> QTableWidget:
        grid = table(
            f"Line-up of {team_name(self._match, side)}", ("No.", "Name", "Position", "Starts"), stretch=1
        )
        grid.setTabKeyNavigation(True)
        for place, width in ((0, 44), (2, 86), (3, 52)):
            grid.setColumnWidth(place, width)
        for player in (*(p for p in self._match.squad if p.side == side), Player(side, "")):
            _append(grid, player)

        def keep_an_empty_row(item: QTableWidgetItem) -> None:
            if item.row() == grid.rowCount() - 1 and item.text():
                _append(grid, Player(side, ""))

        grid.itemChanged.connect(keep_an_empty_row)
        return grid

    def _read(self, side: Side) -> Iterable[Player]:
        grid, worn = self.tables[side], dict[str, str]()
        for index in range(grid.rowCount()):
            number, name, position = (cell_text(grid, index, place) for place in range(3))
            if not name:
                continue
            if number and not (number.isdecimal() and len(number) <= 3):
                raise InputError(f"Line-ups, {name}: {number!r} is not a shirt number")
            if number and worn.setdefault(number, name) != name:
                raise InputError(f"Line-ups: {worn[number]} and {name} both wear {number}")
            mark = grid.item(index, 3)
            starter = next(value for value, state in _STARTS.items() if mark and state == mark.checkState())
            yield Player(side, name, int(number) if number else None, position or None, starter)


def _append(grid: QTableWidget, player: Player) -> None:
    add_row(
        grid,
        "" if player.number is None else str(player.number),
        player.name,
        player.position or "",
        editable=True,
    )
    starts = QTableWidgetItem()
    starts.setFlags(starts.flags() & ~Qt.ItemFlag.ItemIsEditable)
    starts.setCheckState(_STARTS[player.starter])
    grid.setItem(grid.rowCount() - 1, 3, starts)
