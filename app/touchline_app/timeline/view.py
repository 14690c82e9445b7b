"""The timeline: scrub, zoom, pan, select and drag."""

from bisect import bisect_left
from dataclasses import dataclass, replace

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPixmap,
    QPolygonF,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from touchline.match.clock import SECOND
from touchline.match.lines import Entry
from touchline_app.icons import draw_team_shape, event_mark
from touchline_app.player.playback import Playback
from touchline_app.player.scrubber import Preview
from touchline_app.review.fact_labels import guess_text
from touchline_app.theme import colours, faded
from touchline_app.timeline.axis import Axis
from touchline_app.timeline.painter import Mark, paint_backdrop
from touchline_app.timeline.rows import (
    GUTTER,
    MARK,
    RIGHT_MARGIN,
    RULER,
    Grouping,
    Row,
    Sheet,
    grouped,
    mark_box,
)
from touchline_app.timeline.strips import STRIPS, paint_strips, strip_words
from touchline_app.widgets import tip

_LEAST_HEIGHT = 120


@dataclass
class _Drag:
    entry: Entry
    pressed_x: float
    position: int | None = None
    """None until the pointer has really moved, so that a click retimes nothing."""


class TimelineView(QWidget):
    chosen = Signal(int)
    axis_changed = Signal()
    rows_changed = Signal()

    def __init__(self, playback: Playback, preview: Preview) -> None:
        super().__init__()
        self._playback, self._session, self._preview = playback, playback.session, preview
        self.axis = Axis()
        self.sheet = Sheet({}, "team", 0, 0)
        self._lanes: object = None
        self._backdrop = QPixmap()
        self._painted: tuple[object, ...] = ()
        self._marks: list[Mark] = []
        self._drag: _Drag | None = None
        self._grabbed: int | None = None
        self._scrubbing = False
        self._playhead_x = 0
        self.setAccessibleName("Timeline")
        self.setAccessibleDescription("Up and Down move between events. Plus and minus zoom.")
        self.setMinimumHeight(_LEAST_HEIGHT)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._session.opened.connect(self.fit)
        self._session.changed.connect(self._take_events)
        self._session.selection_changed.connect(self._reveal_selection)
        playback.moved.connect(self._follow)

    def set_axis(self, axis: Axis) -> None:
        if axis != self.axis:
            self.axis = axis
            self.axis_changed.emit()
            self.update()

    def group_by(self, by: Grouping) -> None:
        self.sheet = replace(self.sheet, by=by, rows=grouped(self._session.snapshot, self._session.shown, by))
        self._measure()

    def _take_events(self) -> None:
        """New lines alone move nothing here."""
        if self._session.shown.lanes is not self._lanes:
            self._lanes, self._painted = self._session.shown.lanes, ()
            self.group_by(self.sheet.by)
        self.update()

    def scroll_to(self, pixels: float) -> None:
        self.sheet = replace(self.sheet, scrolled=min(max(round(pixels), 0), self.sheet.overflow))
        self.rows_changed.emit()
        self.update()

    def fit(self) -> None:
        self.set_axis(self.axis.showing(0, self.axis.span))

    def zoom(self, factor: float) -> None:
        position = self._playback.position
        self.set_axis(self.axis.including(position).zoomed(factor, position))

    def box_of(self, entry: Entry) -> QRectF:
        drag = self._drag
        dragged = drag.position if drag and drag.entry.event.id == entry.event.id else None
        x = self.axis.x(entry.moment.position if dragged is None else dragged)
        return mark_box(self.sheet.box_of(entry) or self.sheet.box(-2), x)

    def _reveal_selection(self) -> None:
        sheet, selected = self.sheet, self._session.selected
        if selected and (box := sheet.box_of(selected)):
            hidden = min(0, box.top() - sheet.area.top()) or max(0, box.bottom() - sheet.area.bottom())
            self.scroll_to(sheet.scrolled + hidden)
        self.update()

    def _row_at(self, point: QPointF) -> Row | None:
        return next(
            (row for row, box in self.sheet.visible() if (box & self.sheet.area).contains(point)), None
        )

    def _lanes_size(self) -> QSize:
        return self.size() - QSize(0, STRIPS if self._session.snapshot.broadcast.scan else 0)

    def _measure(self) -> None:
        self.setMinimumHeight(_LEAST_HEIGHT + self.height() - self._lanes_size().height())
        span, width = max(self._session.snapshot.span, SECOND), max(self.width() - GUTTER - RIGHT_MARGIN, 1)
        length = span if self.axis.whole else self.axis.length
        self.set_axis(
            replace(self.axis, span=span, left=GUTTER, width=width).showing(self.axis.start, length)
        )
        self.sheet = replace(self.sheet, width=self.width(), height=self._lanes_size().height())
        self.scroll_to(self.sheet.scrolled)

    def _follow(self) -> None:
        position = self._playback.position
        was_in_view = GUTTER <= self._playhead_x <= GUTTER + self.axis.width
        # While playing, a view that the user has panned elsewhere is left there.
        if not self._drag and (was_in_view or not self._playback.playing):
            self.set_axis(self.axis.including(position))
        x = round(min(max(self.axis.x(position), -MARK), self.width() + MARK))
        if x != self._playhead_x:
            for column in (x, self._playhead_x):
                self.update(column - 7, 0, 15, self.height())
            self._playhead_x = x

    def _entry_at(self, point: QPointF) -> Entry | None:
        hits = [
            (abs(box.center().x() - point.x()), entry) for box, entry in self._marks if box.contains(point)
        ]
        if (row := self._row_at(point)) is None or point.x() < GUTTER - MARK / 2:
            return None
        if not hits:
            index = bisect_left(row.lane.positions, self.axis.position(point.x()))
            near = row.lane.entries[max(0, index - 1) : index + 1]
            hits = [(d, e) for e in near if (d := abs(self.axis.x(e.moment.position) - point.x())) <= 3]
        return min(hits, key=lambda hit: hit[0])[1] if hits else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def wheelEvent(self, event: QWheelEvent) -> None:
        across, down = event.angleDelta().x(), event.angleDelta().y()
        if event.position().x() < GUTTER and self.sheet.overflow:
            self.scroll_to(self.sheet.scrolled - down / 120 * self.sheet.row_height)
        elif abs(across) > abs(down) or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            shift = (across or down) / 120 * self.axis.length / 10
            self.set_axis(self.axis.showing(self.axis.start - shift, self.axis.length))
        else:
            self.set_axis(self.axis.zoomed(1.4 ** (down / 120), self.axis.position(event.position().x())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        self._preview.hide()
        if event.button() != Qt.MouseButton.LeftButton:
            self._grabbed = self.axis.position(point.x())
        elif (entry := self._entry_at(point)) and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._session.mark(entry.event.id)
        elif entry:
            self._drag = _Drag(entry, point.x())
            self.chosen.emit(entry.event.id)
        elif point.x() >= GUTTER - MARK / 2:
            self._scrubbing = True
            self._playback.seek(self.axis.position(point.x()))
        elif row := self._row_at(point):
            self._playback.play_in_a_row(row.lane.entries)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, axis = event.position().x(), self.axis
        if self._grabbed is not None:
            self.set_axis(axis.showing(axis.start + self._grabbed - axis.position(x), axis.length))
        elif drag := self._drag:
            if drag.position is not None or abs(x - drag.pressed_x) >= QApplication.startDragDistance() / 2:
                self._playback.seek(
                    drag.entry.moment.position + axis.position(x) - axis.position(drag.pressed_x)
                )
                drag.position = self._playback.position
                self.update()
        elif self._scrubbing:
            self._playback.seek(axis.position(min(max(x, GUTTER), GUTTER + axis.width)))
        else:
            self._hover(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag, self._grabbed, self._scrubbing = self._drag, None, None, False
        if drag and drag.position is not None:
            self._session.retime(drag.entry.event.id, drag.position)

    def leaveEvent(self, event: QEvent) -> None:
        self._preview.hide()

    def _hover(self, point: QPointF) -> None:
        entry, snapshot = self._entry_at(point), self._session.snapshot
        self.setCursor(Qt.CursorShape.PointingHandCursor if entry else Qt.CursorShape.ArrowCursor)
        words = f"{snapshot.time_of(entry)}  {snapshot.heading(entry)}  {guess_text(entry)}" if entry else ""
        if (scan := snapshot.broadcast.scan) and (below := point.y() - self._lanes_size().height()) >= 0:
            words = strip_words(point.x(), below, self.axis, scan)
        if point.x() < GUTTER - MARK / 2 and (row := self._row_at(point)):
            words = f"{row.name}: click to play its clips"
        self.setToolTip(tip(words.strip()) if words else "")
        if point.y() < RULER and GUTTER <= point.x() <= GUTTER + self.axis.width:
            self._preview.show_at(self.axis.position(point.x()), self, round(point.x()))
        else:
            self._preview.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        session, ratio = self._session, self.devicePixelRatioF()
        state = (
            session.snapshot.broadcast,
            self.sheet.by,
            self.sheet.scrolled,
            self.axis,
            self.size(),
            ratio,
            colours(),
        )
        if state != self._painted:
            self._painted, self._backdrop = state, QPixmap(self.size() * ratio)
            self._backdrop.setDevicePixelRatio(ratio)
            self._backdrop.fill(QColor(colours().panel))
            with QPainter(self._backdrop) as painter:
                lanes = self._lanes_size()
                self._marks = paint_backdrop(painter, self.sheet, self.axis, session.snapshot)
                if scan := session.snapshot.broadcast.scan:
                    paint_strips(painter, lanes.height(), self.axis, scan)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop)
            painter.setClipRect(GUTTER - MARK // 2 - 3, 0, self.width(), self.height())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_playhead(painter)
            painter.setClipRect(QRectF(0, RULER, self.width(), self.height()), Qt.ClipOperation.IntersectClip)
            if self.sheet.overflow:
                painter.setClipRect(self.sheet.area, Qt.ClipOperation.IntersectClip)
            for entry in filter(None, map(session.snapshot.by_id.get, session.marked)):
                self._paint_ringed(painter, entry, 2.5)
            if session.selected:
                self._paint_selection(painter, session.selected)

    def _paint_playhead(self, painter: QPainter) -> None:
        self._playhead_x = x = round(
            min(max(self.axis.x(self._playback.position), -MARK), self.width() + MARK)
        )
        painter.setPen(QPen(QColor(colours().text), 1))
        painter.drawLine(QLineF(x + 0.5, RULER - 4, x + 0.5, self.height()))
        painter.setBrush(QColor(colours().text))
        painter.drawPolygon(
            QPolygonF([QPointF(x - 3.5, RULER - 5), QPointF(x + 4.5, RULER - 5), QPointF(x + 0.5, RULER)])
        )

    def _paint_selection(self, painter: QPainter, selected: Entry) -> None:
        by_id, accent = self._session.snapshot.by_id, colours().accent
        linked = [by_id[link.event] for link in selected.links if link.event in by_id]
        if (row := self.sheet.box_of(selected)) is None:
            return
        linked = [entry for entry in linked if self.sheet.box_of(entry)]
        left, right = (self.axis.x(ms) for ms in self._session.snapshot.clip_of(selected))
        painter.fillRect(QRectF(left, row.top() + 1, right - left, row.height() - 2), faded(accent, 0.22))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for rank, entry in enumerate(linked):
            ends = [self.box_of(each).center() for each in (entry, selected)]
            for end in ends:
                end.setX(min(max(end.x(), -4 * self.width()), 5 * self.width()))
            # Arcs hang below the lanes that they join, clear of the ruler.
            lowest = max(end.y() for end in ends)
            low = lowest + min(24 + abs(ends[1].x() - ends[0].x()) / 16, self.height() - lowest)
            arc = QPainterPath(ends[0])
            arc.cubicTo(QPointF(ends[0].x(), low), QPointF(ends[1].x(), low), ends[1])
            painter.setPen(QPen(faded(accent, 0.5 if rank else 1), 1.2 if rank else 2))
            painter.drawPath(arc)
        for entry in (*linked, selected):
            self._paint_ringed(painter, entry, 2.5 if entry is selected else 1)

    def _paint_ringed(self, painter: QPainter, entry: Entry, width: float) -> None:
        box, moment = self.box_of(entry), entry.moment
        painter.drawPixmap(
            box.topLeft(), event_mark(self._session.match, moment, MARK, self.devicePixelRatioF())
        )
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(colours().accent), width))
        draw_team_shape(painter, box.adjusted(-2, -2, 2, 2), moment.side)
