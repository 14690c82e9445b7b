"""Paints a drawing. Its geometry is the engine's, which exports use too."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from touchline.match.drawings import Drawing, Point
from touchline.match.figures import Figure, figures
from touchline_app.player.layers import PictureView
from touchline_app.theme import faded, font
from touchline_app.widgets import CENTRE


def paint_drawing(
    painter: QPainter, drawing: Drawing, view: PictureView, pitch_m: Point, whole: bool
) -> None:
    """Unless `whole`, only the rings that follow a player."""
    size = view.box.width(), view.box.height()
    made = figures(drawing, size, pitch_m, None if whole else view.position)
    painter.save()
    painter.translate(view.box.topLeft())
    if lights := [figure for figure in made if figure.style == "light"]:
        dark = QPainterPath()
        dark.addRect(QRectF(0, 0, *size))
        for light in lights:
            lit = QPainterPath()
            lit.addPolygon(_polygon(light))
            dark -= lit
        painter.fillPath(dark, faded("black", lights[0].opacity))
    for figure in made:
        colour = faded(figure.colour, figure.opacity)
        painter.setPen(Qt.PenStyle.NoPen)
        if figure.style == "fill":
            painter.setBrush(colour)
            painter.drawPolygon(_polygon(figure))
        elif figure.style == "stroke":
            painter.setPen(QPen(colour, figure.size, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
            painter.drawPolyline(_polygon(figure))
        elif figure.style == "label":
            _paint_label(painter, figure)
    painter.restore()


def _paint_label(painter: QPainter, figure: Figure) -> None:
    painter.setFont(font(max(round(figure.size), 8), bold=True))
    plate = QRectF(
        0, 0, painter.fontMetrics().horizontalAdvance(figure.text) + figure.size, 1.5 * figure.size
    )
    plate.moveCenter(QPointF(*figure.points[0]))
    painter.setBrush(faded("black", 0.7))
    painter.drawRoundedRect(plate, figure.size / 4, figure.size / 4)
    painter.setPen(QColor(figure.colour))
    painter.drawText(plate, CENTRE, figure.text)


def _polygon(figure: Figure) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in figure.points])
