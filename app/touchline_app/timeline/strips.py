"""The two strips for a broadcast that has been read: its cameras and replays, and its sounds."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from touchline.match.broadcast import VIEWS, Scan
from touchline_app.theme import colours, faded, font
from touchline_app.timeline.axis import Axis
from touchline_app.widgets import draw_line

_STRIP = 14
STRIPS = 2 * _STRIP
_VIEW_NAMES = {
    "long": "Long view",
    "medium": "Medium view",
    "close": "Close-up",
    "off_field": "Off the pitch",
}
_VIEW_HEIGHTS = {"long": 2, "medium": 5, "close": 9, "off_field": 9}
_KEYS = (
    "The closer the camera, the thicker the bar. Faint is off the pitch, and amber is a replay",
    "Lines are whistles, and green humps are swells of the crowd",
)
_AMBER = "#e8a530"
_REACH_PIXELS = 3


def paint_strips(painter: QPainter, top: int, axis: Axis, scan: Scan) -> None:
    theme = colours()
    painter.setClipping(False)
    painter.setFont(font(11))
    for index, name in enumerate(("Camera", "Sound")):
        draw_line(painter, QRect(22, top + index * _STRIP, axis.left - 36, _STRIP), name, theme.muted)
    painter.setClipRect(axis.left, top, axis.width, STRIPS)
    painter.setPen(Qt.PenStyle.NoPen)

    def bar(start: int, end: int, middle: float, height: float) -> QRectF:
        left, right = axis.x(max(start, axis.start)), axis.x(min(end, axis.end))
        return QRectF(left, middle - height / 2, max(right - left, 1), height)

    shots = [shot for shot in scan.shots if shot.end_ms > axis.start and shot.start_ms < axis.end]
    middle = top + _STRIP / 2
    for view in VIEWS:
        painter.setBrush(faded(theme.muted, 0.3 if view == "off_field" else 0.75))
        own = (shot for shot in shots if shot.view == view and not shot.replay)
        painter.drawRects([bar(s.start_ms, s.end_ms, middle, _VIEW_HEIGHTS[view]) for s in own])
    painter.setBrush(QColor(_AMBER))
    painter.drawRects([bar(s.start_ms, s.end_ms, middle, 11) for s in shots if s.replay])

    sounds = [sound for sound in scan.sounds if sound.end_ms > axis.start and sound.start_ms < axis.end]
    middle += _STRIP
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(faded(theme.accent, 0.75))
    for swell in (sound for sound in sounds if sound.kind == "swell"):
        painter.drawRoundedRect(bar(swell.start_ms, swell.end_ms, middle, 3 + 8 * swell.strength), 4, 4)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setBrush(faded(theme.text, 0.8))
    whistles = (sound for sound in sounds if sound.kind == "whistle")
    painter.drawRects([bar(w.start_ms, w.end_ms, middle, 5 + 6 * w.strength) for w in whistles])


def strip_words(x: float, below_top: float, axis: Axis, scan: Scan) -> str:
    """What lies under the pointer; over a strip's name, how to read it."""
    is_sound = below_top >= _STRIP
    if x < axis.left:
        return _KEYS[is_sound]
    if is_sound:
        first, last = axis.position(x - _REACH_PIXELS), axis.position(x + _REACH_PIXELS)
        kinds = {sound.kind for sound in scan.sounds if sound.start_ms <= last and first <= sound.end_ms}
        return ", ".join("Whistle" if kind == "whistle" else "Crowd swell" for kind in sorted(kinds))
    shot = scan.shot_at(axis.position(x))
    return _VIEW_NAMES[shot.view] + ", replay" * shot.replay if shot else ""
