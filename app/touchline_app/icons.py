"""Icons in the theme's colours, and the marks that stand for events."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPen, QPixmap
from PySide6.QtSvg import QSvgRenderer

import touchline_resources
from touchline.match.event_types import CARDS, EVENT_TYPES
from touchline.match.facts import Side
from touchline.match.match import Match
from touchline.match.review import awaits_review, proposed_type
from touchline.match.state import Moment
from touchline_app.theme import ICONS, colours, faded, ink_on


@lru_cache(maxsize=512)
def _drawing(name: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer((ICONS / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode()))


def draw_icon(painter: QPainter, name: str, box: QRect | QRectF, colour: str) -> None:
    _drawing(name, colour).render(painter, QRectF(box))


class _ThemedIcon(QIconEngine):
    def __init__(self, name: str, colour: str | None) -> None:
        super().__init__()
        self._name, self._colour = name, colour

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        painter.save()
        painter.setOpacity(0.35 if mode == QIcon.Mode.Disabled else 1)
        if state == QIcon.State.Off and self._name.startswith("panel_"):
            painter.setOpacity(0.35)
        square = QRect(rect.left(), rect.top(), rect.height(), rect.height())
        draw_icon(painter, self._name, square, self._colour or colours().text)
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap

    def clone(self) -> QIconEngine:
        return _ThemedIcon(self._name, self._colour)


@lru_cache(maxsize=256)
def icon(name: str, colour: str | None = None) -> QIcon:
    return QIcon(_ThemedIcon(name, colour))


@lru_cache
def _drawn_types() -> frozenset[str]:
    return frozenset(
        EVENT_TYPES.keys() & {path.stem for path in touchline_resources.FOLDER.glob("icons/*.svg")}
    )


def type_icon(kind: str | None) -> str:
    return "marker" if kind is None else kind if kind in _drawn_types() else "tag"


def team_colour(match: Match, side: Side | None) -> str:
    if side is None:
        return colours().muted
    return match.colours.get(side) or getattr(colours(), side)


def crest_picture(crest: bytes | None) -> QPixmap:
    """Null for none."""
    picture = QPixmap()
    if crest:
        picture.loadFromData(crest)
    return picture


def draw_team_shape(painter: QPainter, box: QRectF, side: Side | None) -> None:
    """Home is round and away is square, so that colour is never the only sign of a team."""
    radius = box.width() * {"home": 0.5, "away": 0.12, None: 0.32}[side]
    painter.drawRoundedRect(box, radius, radius)


@lru_cache(maxsize=1024)
def _mark(
    kind: str | None, side: Side | None, fill: str, edge: str, guessed: bool, size: int, ratio: float
) -> QPixmap:
    pixmap = QPixmap(QSize(size, size) * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(faded(edge, 0.3), 1))  # A kit may be the colour of the panel behind it.
        if guessed:
            painter.setPen(QPen(QColor(edge), 1, Qt.PenStyle.DashLine))
        painter.setBrush(QColor(fill))
        draw_team_shape(painter, QRectF(0.5, 0.5, size - 1, size - 1), side)
        inset = size * (0.12 if kind in CARDS or kind == "goal" else 0.18)
        box = QRectF(inset, inset, size - 2 * inset, size - 2 * inset)
        draw_icon(painter, type_icon(kind), box, edge if guessed else ink_on(QColor(fill)))
    return pixmap


def event_mark(match: Match, moment: Moment, size: int, ratio: float) -> QPixmap:
    """What awaits review is an outline, so that colour is not its only sign."""
    theme, side = colours(), moment.side
    if awaits_review(moment.event):
        return _mark(proposed_type(moment.event), side, theme.guess_back, theme.guess, True, size, ratio)
    fill = team_colour(match, side) if side else theme.border
    return _mark(moment.type, side, fill, theme.text, False, size, ratio)
