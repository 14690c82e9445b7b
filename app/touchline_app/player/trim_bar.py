"""The bar that trims a clip: the selected event's, or a playlist's."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from touchline.match.clips import SHORTEST_CLIP_MS, Span, with_clip
from touchline.match.clock import SECOND
from touchline_app.player.playback import Playback
from touchline_app.player.scrubber import drawing_near, paint_drawings
from touchline_app.theme import colours, faded, font
from touchline_app.timeline.axis import Axis
from touchline_app.widgets import CENTRE, RIGHT, draw_line

_LEAST_MARGIN_MS = 4 * SECOND
_GRIP, _LENGTH_WIDTH = 9, 48


@dataclass(frozen=True)
class Trim:
    span: Span
    event_ms: int | None
    save: Callable[[Span], object]


class TrimBar(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback, self._session = playback, playback.session
        self.instead: Callable[[], Trim | None] = lambda: None
        """A clip that takes the place of the selected event's."""
        self._dragged: Span | None = None
        self._end: int | None = None
        """Which end is held: 0 for in, 1 for out."""
        self.setAccessibleName("In and out points of the clip")
        self.setFixedHeight(24)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMouseTracking(True)
        session = self._session
        for source in (playback.moved, session.changed, session.selection_changed, session.kept):
            source.connect(self.update)

    @property
    def trim(self) -> Trim | None:
        session = self._session
        if (other := self.instead()) or (entry := session.selected) is None:
            return other
        position = entry.moment.position

        def save(span: Span) -> None:
            session.change("Trim clip", entry.event.id, lambda event: with_clip(event, position, span))

        return Trim(session.snapshot.clip_of(entry), position, save)

    def set_end(self, end: int) -> None:
        """At the playhead. Beyond the other end, the whole clip moves there."""
        self._session.catch_up()
        if trim := self.trim:
            (start, stop), here = trim.span, self._playback.position
            if end:
                trim.save((start if start < here else max(0, here - stop + start), here))
            else:
                trim.save(
                    (here, stop if here < stop else min(here + stop - start, self._session.snapshot.span))
                )

    def axis(self, trim: Trim) -> Axis:
        start, end = trim.span
        margin = max(_LEAST_MARGIN_MS, (end - start) // 3)
        width = max(self.width() - _LENGTH_WIDTH - _GRIP, 1)
        return replace(Axis(), start=start - margin, length=end - start + 2 * margin, left=_GRIP, width=width)

    def _end_at(self, trim: Trim, x: float) -> int | None:
        return next((end for end in (0, 1) if abs(self.axis(trim).x(trim.span[end]) - x) <= _GRIP), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._session.catch_up()
        if (trim := self.trim) and event.button() == Qt.MouseButton.LeftButton:
            x, axis = event.position().x(), self.axis(trim)
            self._end = self._end_at(trim, x)
            drawn = drawing_near(self._session, axis, x)
            if self._end is not None or drawn is not None:
                self._playback.pause()
            if self._end is None:
                self._playback.seek(axis.position(x) if drawn is None else drawn)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        trim, x = self.trim, event.position().x()
        if trim is None or not event.buttons() & Qt.MouseButton.LeftButton:
            on_end = trim and self._end_at(trim, x) is not None
            self.setCursor(Qt.CursorShape.SizeHorCursor if on_end else Qt.CursorShape.ArrowCursor)
            return
        (start, end), here = trim.span, min(max(self.axis(trim).position(x), 0), self._session.snapshot.span)
        if self._end is not None:
            here = max(here, start + SHORTEST_CLIP_MS) if self._end else min(here, end - SHORTEST_CLIP_MS)
            self._dragged = (start, here) if self._end else (here, end)
        self._playback.seek(here)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        span, self._dragged, self._end = self._dragged, None, None
        if span and (trim := self.trim):
            trim.save(span)
            self._session.catch_up()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, trim = colours(), self.trim
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(11))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.raised))
            track = QRectF(0, 4, self.width() - (_LENGTH_WIDTH if trim else 0), 16)
            painter.drawRoundedRect(track, 4, 4)
            if trim is None:
                draw_line(painter, self.rect(), "Select an event to trim its clip", theme.muted, CENTRE)
                return
            axis, (start, end) = self.axis(trim), self._dragged or trim.span
            length = QRect(self.width() - _LENGTH_WIDTH, 0, _LENGTH_WIDTH - 2, self.height())
            draw_line(painter, length, f"{(end - start) / SECOND:.1f} s", theme.muted, RIGHT)
            painter.setClipRect(track.adjusted(0, -4, 0, 4))
            left, right = axis.x(start), axis.x(end)
            painter.fillRect(QRectF(left, 4, right - left, 16), faded(theme.accent, 0.25))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.accent))
            for x in (left, right):
                painter.drawRoundedRect(QRectF(x - 3, 2, 6, 20), 2, 2)
            if trim.event_ms is not None:
                painter.drawEllipse(QPointF(axis.x(trim.event_ms), 12), 3, 3)
            paint_drawings(painter, self._session, axis, 12)
            painter.setPen(QColor(theme.text))
            x = axis.x(self._playback.position)
            painter.drawLine(QLineF(x, 0, x, self.height()))
