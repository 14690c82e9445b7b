"""Shows a match's drawings over the picture, and switches drawing on and off."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPainter

from touchline_app.drawing.grass import Grass
from touchline_app.player.layers import Layer, PictureView
from touchline_app.player.screen import Screen

if TYPE_CHECKING:
    from touchline_app.drawing.pen import Pen


class Board(QObject, Layer):
    toggled = Signal(bool)
    hinted = Signal(str)

    def __init__(self, screen: Screen, grass: Grass) -> None:
        super().__init__(screen)
        self._screen, self._playback, self._grass = screen, screen.playback, grass
        self.pen: Pen | None = None
        """Made at the first use, as it needs NumPy."""
        screen.add_layer(self)
        self._playback.state_changed.connect(
            lambda: self.set_active(False) if self._playback.playing else None
        )
        screen.session.opened.connect(lambda: self.set_active(False))

    @property
    def active(self) -> bool:
        return self.pen is not None and self.pen.active

    def set_active(self, active: bool) -> None:
        active = active and self._screen.view is not None
        if active and self.pen is None:
            from touchline_app.drawing.pen import Pen

            self.pen = Pen(self._screen, self._grass, lambda: self.set_active(False))
            self.pen.hinted.connect(self.hinted)
            self._screen.add_layer(self.pen)
        if self.pen and active != self.active:
            if active and (self._playback.playing or self._playback.waiting):
                self._playback.pause()
            self.pen.set_active(active)
        self.toggled.emit(active)

    def go_to_next(self) -> None:
        """Round and round."""
        drawn, position = list(self._screen.session.drawings), self._playback.position
        if drawn:
            self._playback.pause()
            self._playback.seek(next((at for at in drawn if at > position), drawn[0]))
        else:
            self.hinted.emit("This match has no drawing yet. Pause, and press B")

    def paint(self, painter: QPainter, view: PictureView) -> None:
        session = self._screen.session
        for drawing in session.drawings.values():
            whole = drawing.at_ms == view.position and not view.playing
            if (whole and not self.active) or (
                not whole and (span := drawing.followed) and span[0] <= view.position <= span[1]
            ):
                from touchline_app.drawing.figures import paint_drawing

                paint_drawing(painter, drawing, view, session.match.pitch_m, whole)
