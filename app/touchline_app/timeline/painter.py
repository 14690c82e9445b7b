"""Paints the part of the timeline that stays still during playback. The work follows pixels, not events."""

from bisect import bisect_left, bisect_right
from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from touchline.match.clock import SECOND, Clock, format_time
from touchline.match.facts import SIDES
from touchline.match.lines import Entry
from touchline.match.scoreboard.screen import Stretch
from touchline_app.icons import draw_team_shape, event_mark, team_colour
from touchline_app.snapshot import PERIOD_NAMES, Snapshot
from touchline_app.theme import colours, faded, font
from touchline_app.timeline.axis import Axis
from touchline_app.timeline.rows import GUTTER, MARK, MOMENTUM, RIGHT_MARGIN, RULER, Row, Sheet, mark_box
from touchline_app.widgets import RIGHT, draw_line

Mark = tuple[QRectF, Entry]
_CLIPS_SHOW_MS = 600
"""To a pixel. Further out, a clip is no wider than its icon."""


def paint_backdrop(painter: QPainter, sheet: Sheet, axis: Axis, snapshot: Snapshot) -> list[Mark]:
    """Returns the events that got an icon, and where."""
    size = QSize(sheet.width, sheet.height)
    _paint_gutter(painter, sheet, snapshot)
    painter.setClipRect(GUTTER - MARK // 2, 0, size.width(), size.height())
    _paint_ruler(painter, size, axis, snapshot)
    _paint_momentum(painter, size, axis, snapshot)
    painter.setClipRect(sheet.area, Qt.ClipOperation.IntersectClip)
    marks = [mark for row, box in sheet.visible() for mark in _paint_lane(painter, box, axis, snapshot, row)]
    if sheet.by != "team" and axis.length / axis.width < _CLIPS_SHOW_MS:
        for box, entry in marks:
            left, right = map(axis.x, snapshot.clip_of(entry))
            colour = faded(team_colour(snapshot.match, entry.moment.side), 0.35)
            painter.fillRect(QRectF(left, box.top() + 4, right - left, MARK - 8), colour)
    ratio = painter.device().devicePixelRatioF()
    for box, entry in reversed(marks):
        painter.drawPixmap(box.topLeft(), event_mark(snapshot.match, entry.moment, MARK, ratio))
    return marks


def _paint_gutter(painter: QPainter, sheet: Sheet, snapshot: Snapshot) -> None:
    theme = colours()
    painter.setFont(font(12))
    draw_line(painter, QRect(22, sheet.height - MOMENTUM, GUTTER - 36, MOMENTUM), "Momentum", theme.muted)
    painter.setClipRect(sheet.area)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for row, box in sheet.visible():
        painter.fillRect(
            box.adjusted(GUTTER - MARK // 2, 1, -RIGHT_MARGIN + MARK // 2, -1), QColor(theme.raised)
        )
        name = QRect(22, round(box.top()), GUTTER - 36, round(box.height()))
        if row.side:
            painter.setPen(faded(theme.text, 0.3))
            painter.setBrush(QColor(team_colour(snapshot.match, row.side)))
            draw_team_shape(painter, QRectF(6, box.center().y() - 5, 10, 10), row.side)
        elif sheet.by == "code":
            draw_line(painter, name, count := f"{len(row.lane.entries):,}", theme.muted, RIGHT)
            name.adjust(-16, 0, -painter.fontMetrics().horizontalAdvance(count) - 4, 0)
        draw_line(painter, name, row.name, theme.text if row.side or sheet.by == "code" else theme.muted)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


def _stretches(snapshot: Snapshot) -> list[Stretch]:
    """The runs of match clock, each up to the next. Period 0 is the video before the first."""
    edited, runs = snapshot.report.timeline.cuts.periods, [Stretch(0, 0, 0, 0)]
    for period, start in snapshot.periods.items():
        runs += edited.get(period) or [Stretch(period, start, start, start)]
    ends = (*(run.start_ms for run in runs[1:]), snapshot.span + 1)
    return [replace(run, end_ms=end) for run, end in zip(runs, ends, strict=True)]


def _paint_ruler(painter: QPainter, size: QSize, axis: Axis, snapshot: Snapshot) -> None:
    """Within a period the ticks fall on the match clock; before the first, on video time."""
    theme, step, bottom = colours(), axis.tick_step(76), size.height() - MOMENTUM
    period = 0
    for stretch in _stretches(snapshot):
        opens, period = stretch.period != period, stretch.period
        start, end, origin = max(stretch.start_ms, 0), stretch.end_ms, stretch.origin_ms
        free = axis.x(start)
        if period and axis.start <= start <= axis.end and start < end:
            painter.setPen(
                QPen(QColor(theme.muted), 1, Qt.PenStyle.SolidLine if opens else Qt.PenStyle.DotLine)
            )
            painter.drawLine(QLineF(free, 3, free, size.height()))
            painter.setFont(font(11, bold=opens))
            name = PERIOD_NAMES[period] if opens else "Cut"
            room = QRect(round(free) + 5, 0, min(100, round(axis.x(end) - free) - 8), RULER - 2)
            draw_line(painter, room, name, theme.text)
            free += painter.fontMetrics().horizontalAdvance(name) + 10
        painter.setFont(font(11))
        first = origin + max(0, int(max(axis.start, start) - origin) // step) * step
        for position in range(first, min(end, int(axis.end) + 1), step):
            x = axis.x(position)
            if x < max(free, GUTTER) or x + 56 > min(
                axis.x(end) + RIGHT_MARGIN * (end > snapshot.span), size.width()
            ):
                continue
            painter.setPen(QColor(theme.border))
            painter.drawLine(QLineF(x, 6, x, bottom))
            ms = position - origin
            if period and snapshot.clock_at(position) is None:
                continue
            text = snapshot.match.periods.display(Clock(period, ms)) if period else format_time(ms)
            fraction = f".{ms % SECOND // 10:02}" if step < SECOND else ""
            draw_line(painter, QRect(round(x) + 4, 0, 72, RULER - 2), text + fraction, theme.muted)


def _paint_momentum(painter: QPainter, size: QSize, axis: Axis, snapshot: Snapshot) -> None:
    middle, values = size.height() - MOMENTUM / 2, snapshot.momentum
    painter.setPen(QColor(colours().border))
    painter.drawLine(QLineF(GUTTER, middle, GUTTER + axis.width, middle))
    grain = snapshot.span / len(values) or 1
    steps = range(max(0, int(axis.start / grain) - 1), min(len(values), int(axis.end / grain) + 2))
    if not steps or not any(values):
        return
    xs = [min(max(axis.x((step + 0.5) * grain), GUTTER), GUTTER + axis.width) for step in steps]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    for side, clip in zip(SIDES, (max, min), strict=True):
        curve = (
            QPointF(x, middle - clip(values[step], 0) * (MOMENTUM / 2 - 1))
            for x, step in zip(xs, steps, strict=True)
        )
        painter.setBrush(faded(team_colour(snapshot.match, side), 0.85))
        painter.drawPolygon(QPolygonF([QPointF(xs[0], middle), *curve, QPointF(xs[-1], middle)]))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


def _paint_lane(painter: QPainter, row_box: QRectF, axis: Axis, snapshot: Snapshot, row: Row) -> list[Mark]:
    """Every event gets a tick. Icons go to those that matter most, as far as there is room."""
    lane, middle, ms_per_pixel = row.lane, row_box.center().y(), axis.length / axis.width
    ticks = _spaced(lane.positions, axis, 2 * ms_per_pixel)
    for side in (*SIDES, None):
        painter.setPen(QPen(faded(team_colour(snapshot.match, side), 0.6), 1))
        own = (axis.x(lane.positions[index]) for index in ticks if lane.entries[index].moment.side == side)
        painter.drawLines([QLineF(x, middle - 5, x, middle + 5) for x in own])

    taken: list[float] = []
    marks: list[Mark] = []
    for tier, (positions, entries) in enumerate(lane.tiers):
        bulk = tier == len(lane.tiers) - 1
        visible = bisect_right(lane.positions, axis.end) - bisect_left(lane.positions, axis.start)
        if bulk and visible * MARK > axis.width:
            continue
        room = MARK * 0.55 if tier < 2 else MARK + 1  # Only goals and cards may overlap.
        for index in _spaced(positions, axis, MARK / 2 * ms_per_pixel):
            x = axis.x(positions[index])
            place = bisect_left(taken, x)
            if all(abs(x - other) >= room for other in taken[max(0, place - 1) : place + 1]):
                taken.insert(place, x)
                marks.append((mark_box(row_box, x), entries[index]))
    return marks


def _spaced(positions: list[int], axis: Axis, least_ms: float) -> list[int]:
    """The indices of visible positions, skipping those closer than `least_ms` to the one before."""
    index, end = bisect_left(positions, axis.start), bisect_right(positions, axis.end)
    found = []
    while index < end:
        found.append(index)
        index = bisect_left(positions, positions[index] + least_ms, index + 1, end)
    return found
