"""The player: picture, scrubber, buttons and clocks."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from touchline.match.clock import format_time
from touchline_app.commands import Actions
from touchline_app.icons import icon
from touchline_app.player.playback import SPEEDS, Playback
from touchline_app.player.screen import Screen
from touchline_app.player.scrubber import Preview, Scrubber
from touchline_app.player.trim_bar import TrimBar
from touchline_app.theme import colours, font
from touchline_app.times import exact_time
from touchline_app.widgets import Choice, column, draw_line, framed, row, tool


class Readout(QWidget):
    """Painted, because a label would lay the window out again at every frame."""

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self.setAccessibleName("Match clock, score and video time")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        playback.moved.connect(self.update)
        playback.session.changed.connect(self.update)

    def texts(self) -> tuple[str, str, str]:
        snapshot, position = self._playback.session.snapshot, self._playback.position
        clock, score = snapshot.clock_at(position), snapshot.score_at(position)
        now = format_time(position) if self._playback.playing else exact_time(position)
        return (
            snapshot.match.periods.display(clock) if clock else "––:––",
            f"{score[0]}–{score[1]}" if score else "?–?",
            f"{now} / {format_time(snapshot.span)}",
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, left = colours(), 8
        styles = (
            (font(14, bold=True), theme.text),
            (font(14, bold=True), theme.accent),
            (font(12), theme.muted),
        )
        with QPainter(self) as painter:
            for text, (face, colour) in zip(self.texts(), styles, strict=True):
                painter.setFont(face)
                draw_line(painter, QRect(left, 0, self.width() - left, self.height()), text, colour)
                left += painter.fontMetrics().horizontalAdvance("0" * len(text)) + 8


class PlayerPanel(QFrame):
    def __init__(self, playback: Playback, preview: Preview, actions: Actions) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._playback, self._play = playback, actions["play"]
        self.screen_ = Screen(playback, actions["relink"].trigger, actions["add_video"].trigger)
        self.screen_.double_clicked.connect(actions["full_screen"].trigger)
        self.scrubber = Scrubber(playback, preview)
        self.readout = Readout(playback)
        self.speed = Choice("Speed")
        self.speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.speed.setFixedWidth(70)
        self.speed.activated.connect(lambda: playback.set_rate(self.speed.value()))
        transport = (tool(actions[name]) for name in ("previous", "step_back", "play", "step_on", "next"))
        options = (
            tool(actions[name]) for name in ("draw", "overlay", "radar", "sound", "subtitles", "full_screen")
        )
        controls = row(*transport, self.readout, self.speed, *options, spacing=2, grow=self.readout)
        self.trim_bar = TrimBar(playback)
        ends = tool(actions["clip_in"]), self.trim_bar, tool(actions["clip_out"])
        self.clip_row = framed(row(*ends, tool(actions["play_clip"]), tool(actions["add_clip"]), spacing=2))
        parts = self.screen_, self.scrubber, controls, self.clip_row
        self.setLayout(column(*parts, spacing=0, margin=5, grow=self.screen_))
        playback.state_changed.connect(self._show_state)
        self._show_state()

    def _show_state(self) -> None:
        playback = self._playback
        self._play.setIcon(icon("pause" if playback.playing or playback.waiting else "play"))
        rates = [speed if playback.rate > 0 else -speed for speed in SPEEDS]
        self.speed.offer([(f"{rate:g}×", rate) for rate in rates], playback.rate)
        self.readout.update()
