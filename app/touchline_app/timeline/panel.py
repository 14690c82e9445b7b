"""The timeline with its filter and zoom controls."""

from dataclasses import replace
from typing import Any, get_args

from PySide6.QtCore import QSettings, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollBar

from touchline.match.facts import SIDES
from touchline_app.commands import Actions
from touchline_app.player.playback import Playback
from touchline_app.player.scrubber import Preview
from touchline_app.snapshot import TO_REVIEW, Filter, shown_player, team_name, type_name
from touchline_app.timeline.rows import Grouping
from touchline_app.timeline.type_filter import TypeFilter
from touchline_app.timeline.view import TimelineView
from touchline_app.widgets import Choice, ElidedLabel, button, column, row, search_field, tool


class TimelinePanel(QFrame):
    height_wanted = Signal(int)

    def __init__(self, playback: Playback, preview: Preview, actions: Actions) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._session = session = playback.session
        self.view = TimelineView(playback, preview)
        self.text = search_field("Filter by text")
        self.text.setMaximumWidth(150)
        self.type = TypeFilter()
        self.team, self.player = choices = [Choice(f"Filter by {name}") for name in ("team", "player")]
        for choice in choices:
            choice.setMinimumContentsLength(7)
        self.type.chosen.connect(lambda types: self._filter(types=types))
        self.team.activated.connect(lambda: self._filter(side=self.team.value()))
        self.player.activated.connect(lambda: self._filter(player=self.player.value()))
        self.text.textChanged.connect(lambda text: self._filter(text=text))
        self.text.returnPressed.connect(self.view.setFocus)
        self.count = ElidedLabel(role="muted")
        self._clear = button("Clear", lambda: session.set_filter(Filter()))
        self._scroll = QScrollBar(Qt.Orientation.Horizontal)
        self._scroll.setAccessibleName("Pan the timeline")
        self._scroll.valueChanged.connect(
            lambda ms: self.view.set_axis(self.view.axis.showing(ms, self.view.axis.length))
        )
        self._down = QScrollBar(Qt.Orientation.Vertical)
        self._down.setAccessibleName("Scroll the timeline's rows")
        self._down.valueChanged.connect(self.view.scroll_to)
        groupings = [(f"By {name}", name) for name in get_args(Grouping)]
        self.grouping = Choice("A row for each", groupings, QSettings().value("rows"))
        self.grouping.setToolTip("A row for each team, code or player")
        self.grouping.currentIndexChanged.connect(self._group)
        for control in (self.text, self.type, *choices, self.grouping):
            control.setMinimumWidth(56)  # They give way on a small screen.
        play = tool(actions["play_results"])
        zoom = (tool(actions[name]) for name in ("zoom_out", "zoom_in", "zoom_fit"))
        bar = row(
            self.text,
            self.type,
            *choices,
            play,
            self._clear,
            self.count,
            None,
            self.grouping,
            *zoom,
            spacing=4,
        )
        body = row(self.view, self._down, spacing=0, grow=self.view)
        self.setLayout(column(bar, body, self._scroll, spacing=1, margin=5, grow=body))
        self.view.rows_changed.connect(self._show_rows)
        self.view.group_by(self.grouping.value())
        self.view.axis_changed.connect(self._show_axis)
        session.changed.connect(self._refresh)

    def _group(self) -> None:
        QSettings().setValue("rows", self.grouping.value())
        self.view.group_by(self.grouping.value())
        self.height_wanted.emit(self.height() - self.view.sheet.spare)

    def _show_rows(self) -> None:
        sheet = self.view.sheet
        self._down.setEnabled(sheet.overflow > 0)
        with QSignalBlocker(self._down):
            self._down.setRange(0, sheet.overflow)
            self._down.setPageStep(round(sheet.area.height()))
            self._down.setValue(sheet.scrolled)

    def _filter(self, **changes: Any) -> None:
        self._session.set_filter(replace(self._session.shown.filter, **changes))

    def _refresh(self) -> None:
        snapshot, shown = self._session.snapshot, self._session.shown
        wanted = shown.filter
        # What is filtered by stays on offer even when its last event has gone.
        kinds = filter(None, (TO_REVIEW if snapshot.waiting else None, *snapshot.types, *wanted.types))
        types = {kind: "To review" if kind == TO_REVIEW else type_name(kind) for kind in kinds}
        players = dict.fromkeys(filter(None, (*snapshot.players, wanted.player)))
        self.type.offer(types, wanted.types)
        self.team.offer(
            [("Both teams", None), *((team_name(snapshot.match, s), s) for s in SIDES)], wanted.side
        )
        self.player.offer([("All players", None), *((shown_player(n), n) for n in players)], wanted.player)
        if self.text.text() != wanted.text:
            self.text.setText(wanted.text)
        filtered, total = wanted != Filter(), len(snapshot.entries)
        self._clear.setVisible(filtered)
        share = f"{len(shown.entries):,} of " if filtered else ""
        title = f"{wanted.title}: " if wanted.title else ""
        self.count.setText(f"{title}{share}{total:,} event{'' if total == 1 else 's'}")

    def _show_axis(self) -> None:
        axis = self.view.axis
        self._scroll.setEnabled(not axis.whole)
        with QSignalBlocker(self._scroll):
            self._scroll.setRange(0, round(axis.span - axis.length))
            self._scroll.setPageStep(round(axis.length))
            self._scroll.setSingleStep(round(axis.length / 10))
            self._scroll.setValue(round(axis.start))
