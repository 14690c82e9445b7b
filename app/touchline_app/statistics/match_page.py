"""The Numbers page: the teams, the shot map, xG over time and the players. Figures play their clips."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QShowEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QHeaderView,
    QScrollArea,
    QSizePolicy,
    QTableWidget,
    QTableWidgetItem,
    QToolTip,
    QWidget,
)

from touchline.formats.charts import HEIGHT, WIDTH, Chart, Mark
from touchline.match.facts import SIDES, Side
from touchline.match.number_tables import Figure
from touchline_app.icons import team_colour
from touchline_app.shell import Shell
from touchline_app.theme import colours
from touchline_app.widgets import EmptyState, column, framed, label, row, table, tip

if TYPE_CHECKING:
    from touchline.formats.number_page import NumberPage

PAGE = "Numbers"
Play = Callable[[str, Sequence[int]], None]
_CLIPS = Qt.ItemDataRole.UserRole
_REACH, _WIDEST_CHART, _WIDEST_COLUMN = 8, 560, 85


def add_match_page(window: Shell) -> None:
    window.workspace.add_page(PAGE, lambda: MatchPage(window))


class ChartView(QWidget):
    def __init__(self, name: str, chart: Chart, titles: dict[int, str], play: Play) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setMinimumSize(WIDTH // 2, HEIGHT // 2)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.marks, self._titles, self._play = chart.marks, titles, play
        self._picture = QSvgRenderer(chart.svg.encode(), self)

    def point_of(self, mark: Mark) -> QPointF:
        box = self._box()
        return box.topLeft() + QPointF(mark.x, mark.y) * (box.width() / WIDTH)

    def heightForWidth(self, width: int) -> int:
        return min(width, _WIDEST_CHART) * HEIGHT // WIDTH

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._picture.render(painter, self._box())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        mark = self._mark_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if mark else Qt.CursorShape.ArrowCursor)
        text = tip(self._titles[mark.shot.event]) if mark else ""
        QToolTip.showText(event.globalPosition().toPoint(), text, self)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if mark := self._mark_at(event.position()):
            self._play(self._titles[mark.shot.event], [mark.shot.event])

    def _box(self) -> QRectF:
        scale = min(self.width() / WIDTH, self.height() / HEIGHT)
        return QRectF((self.width() - WIDTH * scale) / 2, 0, WIDTH * scale, HEIGHT * scale)

    def _mark_at(self, point: QPointF) -> Mark | None:
        def away(mark: Mark) -> float:
            return math.hypot((gap := self.point_of(mark) - point).x(), gap.y())

        nearest = min(self.marks, key=away)
        return nearest if away(nearest) <= max(_REACH, nearest.radius) else None


class MatchPage(QScrollArea):
    def __init__(self, window: Shell) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setAccessibleName("The match in numbers")
        self._session, self._play = window.session, window.workspace.show_clips
        self._shown: tuple[object, object] = None, None
        self._session.changed.connect(self._update)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._update()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._update()

    def _update(self) -> None:
        """Only while it shows, so that tagging never waits for it."""
        from touchline.formats.number_page import NumberPage

        if not self.isVisible():
            return
        report = self._session.snapshot.report
        if self._shown[0] is report and self._shown[1] is colours():
            return
        self._shown, scrolled = (report, colours()), self.verticalScrollBar().value()
        page = NumberPage(report)
        if old := self.takeWidget():
            old.deleteLater()  # One of its figures may be in the middle of a click.
        hint = "Goals, shots, corners and cards are counted here once they are tagged with a team."
        self.setWidget(self._laid_out(page) if page.tables.teams else EmptyState("No numbers yet", hint))
        self.verticalScrollBar().setValue(scrolled)

    def _laid_out(self, page: "NumberPage") -> QWidget:
        ink = {"rule": colours().border, "soft": colours().muted}
        ink |= {side: team_colour(self._session.match, side) for side in SIDES}
        charts = [
            framed(column(
                label(panel.heading, "strong"),
                ChartView(panel.heading, panel.chart, page.titles, self._play),
                label(panel.key, "muted", wrap=True), None, margin=10,
            ), "panel")
            for panel in page.panels(ink)
        ]  # fmt: skip
        notes = [label("Click a figure or a shot to play its clips.", "muted", wrap=True)]
        notes += [label(page.words["partial"], "warning", wrap=True)] if page.tables.partial else []
        top = row(spacing=10)
        teams = framed(column(self._teams(page), *notes, None))
        teams.setFixedWidth(350)
        for part in (teams, *charts):
            top.addWidget(part, 1)
        top.addStretch(0)
        squads = [self._players(page, side) for side in SIDES if page.squad(side)]
        return framed(column(top, *squads, None, spacing=10))

    def _teams(self, page: "NumberPage") -> QTableWidget:
        rows = [
            (
                page.label(each),
                [
                    (f"{page.words['rows'][each.name]}: {page.teams[side]}", getattr(each, side))
                    for side in SIDES
                ],
            )
            for each in page.tables.teams
        ]
        grid = self._table("The teams' numbers", ["", *page.teams.values()], rows)
        for place, side in enumerate(SIDES, 1):
            grid.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Fixed)
            grid.setColumnWidth(place, 102)
            self._colour_heading(grid, place, side)
        return grid

    def _players(self, page: "NumberPage", side: Side) -> QTableWidget:
        headings = {name: page.words["columns"][name] for name in page.tables.columns}
        rows = [
            (
                player.name,
                [(f"{words}: {player.name}", player.figures.get(name)) for name, words in headings.items()],
            )
            for player in page.squad(side)
        ]
        grid = self._table(f"The players of {page.teams[side]}", [page.teams[side], *headings.values()], rows)
        self._colour_heading(grid, 0, side)
        grid.setMaximumWidth(240 + _WIDEST_COLUMN * len(headings))
        return grid

    def _table(
        self, name: str, headings: list[str], rows: list[tuple[str, list[tuple[str, Figure | None]]]]
    ) -> QTableWidget:
        grid = table(name, headings, stretch=0)
        grid.setRowCount(len(rows))
        grid.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectItems)
        grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        grid.setShowGrid(False)
        grid.setAlternatingRowColors(True)
        grid.verticalHeader().setDefaultSectionSize(24)
        for index, (first, cells) in enumerate(rows):
            grid.setItem(index, 0, QTableWidgetItem(first))
            for place, (title, figure) in enumerate(cells, 1):
                item = QTableWidgetItem(str(figure or ""))
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                item.setData(_CLIPS, (title, figure.events) if figure and figure.events else None)
                grid.setItem(index, place, item)
        for place in range(1, len(headings)):
            grid.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.ResizeToContents)
            if heading := grid.horizontalHeaderItem(place):
                heading.setToolTip(tip(heading.text()))
                heading.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        grid.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        grid.ensurePolished()
        grid.setFixedHeight(grid.horizontalHeader().sizeHint().height() + grid.verticalHeader().length() + 4)
        grid.itemClicked.connect(self._open)
        grid.itemActivated.connect(self._open)
        return grid

    def _open(self, item: QTableWidgetItem) -> None:
        if clips := item.data(_CLIPS):
            self._play(*clips)

    def _colour_heading(self, grid: QTableWidget, place: int, side: Side) -> None:
        """A swatch, which is the charts' key too."""
        if heading := grid.horizontalHeaderItem(place):
            swatch = QPixmap(10, 10)
            swatch.fill(QColor(team_colour(self._session.match, side)))
            heading.setIcon(swatch)
