"""The pitch as seen from above, and its lines wherever they are drawn."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from touchline.match.pitch import Homography, Point, Size, painted_lines, to_picture
from touchline_app.player.layers import PictureView
from touchline_app.theme import faded

_MARGIN_M = 3
_GRASS = "#2c6b3f"


@dataclass(frozen=True)
class Plan:
    """A pitch, as large as fits in the middle of a box."""

    box: QRectF
    size: Size

    @property
    def scale(self) -> float:
        length, width = (side + 2 * _MARGIN_M for side in self.size)
        return min(self.box.width() / length, self.box.height() / width)

    def to_widget(self, place: Point) -> QPointF:
        return (
            self.box.center() + QPointF(place[0] - self.size[0] / 2, place[1] - self.size[1] / 2) * self.scale
        )

    def to_place(self, point: QPointF) -> Point:
        """The nearest on the pitch."""
        metres = (point - self.to_widget((0, 0))) / self.scale
        return min(max(metres.x(), 0), self.size[0]), min(max(metres.y(), 0), self.size[1])

    def paint(self, painter: QPainter, opacity: float = 1) -> None:
        margin = _MARGIN_M * self.scale
        ground = QRectF(self.to_widget((0, 0)), self.to_widget(self.size)).adjusted(
            -margin, -margin, margin, margin
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(ground, faded(_GRASS, opacity))
        painter.setPen(QPen(faded("white", 0.75), 1))
        origin = self.to_widget((0, 0))
        _draw_lines(painter, painted_lines(self.size) * self.scale + (origin.x(), origin.y()))

    def dot(self, painter: QPainter, place: Point, fill: QColor, radius: float) -> None:
        painter.setPen(QPen(faded("black" if fill.lightness() > 50 else "white", 0.7), 0.8))
        painter.setBrush(fill)
        painter.drawEllipse(self.to_widget(place), radius, radius)


def paint_fit(painter: QPainter, view: PictureView, homography: Homography, size: Size) -> None:
    """The markings, where a fit puts them in the picture."""
    points, box = to_picture(homography, painted_lines(size)), view.box
    points[~(np.abs(points) < 4).all(2)] = np.nan
    painter.setPen(QPen(faded("#35e0ff", 0.8), 1.3))
    _draw_lines(painter, points * (box.width(), box.height()) + (box.left(), box.top()))


def _draw_lines(painter: QPainter, lines: np.ndarray) -> None:
    for line in lines:
        painter.drawPolyline([QPointF(x, y) for x, y in line[~np.isnan(line[:, 0])].tolist()])
