"""The line-ups page of Match set-up."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QTableWidget, QTableWidgetItem, QWidget

from touchline.errors import InputError
from touchline.formats.team_sheet import read_team_sheet
from touchline.match.clubs import Club, completed
from touchline.match.facts import SIDES, Side
from touchline.match.lineups import Player
from touchline.match.match import Match
from touchline_app.snapshot import team_name
from touchline_app.widgets import ElidedLabel, add_row, button, cell_text, column, label, row, table

_STARTS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked, None: Qt.CheckState.PartiallyChecked}
_HINT = (
    "Copy a team sheet from a message or a spreadsheet and paste it, or type in the empty row. Clear a name "
    "to remove a player. With a line-up, a shirt number becomes a name."
)


class LineUpsPage(QWidget):
    def __init__(self, match: Match, complain: Callable[[str], object]) -> None:
        super().__init__()
        self._match, self._complain = match, complain
        self._recalled: dict[Side, tuple[Player, ...]] = dict.fromkeys(SIDES, ())
        self.tables = {side: self._table(side) for side in SIDES}
        self._names = {side: ElidedLabel(team_name(match, side), "strong") for side in SIDES}
        teams = []
        for side in SIDES:
            self._fill(side, (player for player in match.squad if player.side == side))
            paste = button("Paste a team sheet", partial(self.paste, side))
            paste.setAccessibleName(f"Paste the {side} team's sheet")
            teams.append(column(row(self._names[side], paste, grow=self._names[side]), self.tables[side]))
        self.setLayout(column(row(*teams, spacing=12), label(_HINT, "muted", wrap=True), margin=10))

    def name_team(self, side: Side, name: str) -> None:
        self._names[side].setText(name or side.capitalize())

    def recall(self, side: Side, club: Club | None) -> None:
        """A remembered squad fills an empty table, or takes the place of another remembered squad."""
        grid = self.tables[side]
        listed = [name for index in range(grid.rowCount()) if (name := cell_text(grid, index, 1))]
        if listed in ([], [player.name for player in self._recalled[side]]):
            self._recalled[side] = club.squad(side) if club else ()
            self._fill(side, self._recalled[side])

    def paste(self, side: Side) -> None:
        """It replaces the table, from which a bare surname takes its full name and number."""
        try:
            sheet = read_team_sheet(QApplication.clipboard().text(), side)
            self._fill(side, completed(sheet, self._read(side)))
        except InputError as error:
            self._complain(f"The copied team sheet: {error}")

    def _fill(self, side: Side, players: Iterable[Player]) -> None:
        grid = self.tables[side]
        with QSignalBlocker(grid):
            grid.setRowCount(0)
            for player in (*players, Player(side, "")):
                _append(grid, player)

    def squad(self) -> tuple[Player, ...]:
        players = [player for side in SIDES for player in self._read(side)]
        return self._match.squad if set(players) == set(self._match.squad) else tuple(players)

    def _table(self, side: Side) -> QTableWidget:
        grid = table(
            f"Line-up of {team_name(self._match, side)}", ("No.", "Name", "Position", "Starts"), stretch=1
        )
        grid.setTabKeyNavigation(True)
        for place, width in ((0, 44), (2, 96), (3, 52)):
            grid.setColumnWidth(place, width)
        pasting = QShortcut(QKeySequence.StandardKey.Paste, grid, partial(self.paste, side))
        pasting.setContext(Qt.ShortcutContext.WidgetShortcut)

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
