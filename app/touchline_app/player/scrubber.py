"""The bar under the picture, and the preview that floats above the pointer."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from touchline.match.clock import format_time
from touchline_app.player.decoder import Thumbnails
from touchline_app.player.playback import Playback
from touchline_app.session import Session
from touchline_app.theme import colours, font
from touchline_app.timeline.axis import Axis
from touchline_app.widgets import CENTRE, draw_line, draw_thumbnail

_MARGIN = 7
_PREVIEWS = 400


def paint_drawings(painter: QPainter, session: Session, axis: Axis, y: float) -> None:
    """A diamond for each frame that is drawn on."""
    painter.setPen(QColor(colours().panel))
    painter.setBrush(QColor(colours().warning))
    for x in map(axis.x, session.drawings):
        corners = QPointF(x - 5, y), QPointF(x, y - 5), QPointF(x + 5, y), QPointF(x, y + 5)
        painter.drawPolygon(QPolygonF(corners))


def drawing_near(session: Session, axis: Axis, x: float) -> int | None:
    nearest = min(session.drawings, key=lambda position: abs(axis.x(position) - x), default=None)
    return nearest if nearest is not None and abs(axis.x(nearest) - x) <= 4 else None


class Preview(QWidget):
    def __init__(self, session: Session, thumbnails: Thumbnails, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._thumbnails = session, thumbnails
        self._position = 0
        self.image: QImage | None = None
        self.setFixedSize(184, 126)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        thumbnails.arrived.connect(self._fetch)

    def show_at(self, position: int, over: QWidget, x: int) -> None:
        parent = self.parentWidget()
        if parent and self._session.match.videos:
            self._position = position
            point = over.mapTo(parent, QPoint(x - self.width() // 2, -self.height() - 2))
            self.move(min(max(point.x(), 0), parent.width() - self.width()), point.y())
            self.show()
            self.raise_()
            self._fetch()

    def _fetch(self) -> None:
        if self.isVisible():
            grain = max(self._session.snapshot.span // _PREVIEWS, 1)
            found = self._thumbnails.get(self._session.match, self._position // grain * grain)
            self.image = self.image if found is None else found  # The last one stays until the next is ready.
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        snapshot = self._session.snapshot
        clock, text = snapshot.clock_at(self._position), format_time(self._position)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours().border))
            painter.setBrush(QColor(colours().raised))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
            draw_thumbnail(painter, QRect(4, 4, 176, 99), self.image)
            painter.setFont(font(11))
            text = f"{snapshot.match.periods.display(clock)}  ·  video {text}" if clock else text
            draw_line(painter, QRect(4, 104, 176, 20), text, colours().text, CENTRE)


class Scrubber(QWidget):
    def __init__(self, playback: Playback, preview: Preview) -> None:
        super().__init__()
        self._playback, self._preview = playback, preview
        self.setAccessibleName("Position in the video")
        self.setFixedHeight(16)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        playback.moved.connect(self.update)
        playback.session.changed.connect(self.update)
        playback.session.kept.connect(self.update)

    @property
    def _axis(self) -> Axis:
        span = max(self._playback.session.snapshot.span, 1)
        return Axis(span, 0, span, _MARGIN, self.width() - 2 * _MARGIN)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (drawn := drawing_near(self._playback.session, self._axis, event.position().x())) is None:
            self.mouseMoveEvent(event)
        else:
            self._playback.pause()
            self._playback.seek(drawn)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = min(max(self._axis.position(event.position().x()), 0), self._axis.span)
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._preview.hide()
            self._playback.seek(position)
        else:
            self._preview.show_at(position, self, round(event.position().x()))

    def leaveEvent(self, event: QEvent) -> None:
        self._preview.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        track = QRectF(_MARGIN, 6, self.width() - 2 * _MARGIN, 4)
        played = track.width() * self._playback.position / max(self._playback.session.snapshot.span, 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours().border))
            painter.drawRoundedRect(track, 2, 2)
            painter.setBrush(QColor(colours().accent))
            painter.drawRoundedRect(QRectF(_MARGIN, 6, played, 4), 2, 2)
            painter.drawEllipse(QPointF(_MARGIN + played, 8), 6, 6)
            paint_drawings(painter, self._playback.session, self._axis, 8)
