"""Turns the pointer's presses and drags on a paused frame into shapes."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPolygonF

from touchline.match.clock import SECOND
from touchline.match.drawings import KINDS, Drawing, Homography, Kind, Point, Shape
from touchline.match.figures import drawn, figures, handles
from touchline_app.drawing.figures import paint_drawing
from touchline_app.drawing.grass import Grass
from touchline_app.drawing.toolbar import TOOLS, Toolbar
from touchline_app.player.layers import Layer, PictureView
from touchline_app.player.screen import Screen
from touchline_app.widgets import text_field

_REACH = 9
"""In pixels: how near a press must be to a point, and how far a drag must go."""
_TOOL_KEYS = {Qt.Key.Key_1 + index: tool for index, tool in enumerate(TOOLS)}
_REMOVE = Qt.Key.Key_Delete, Qt.Key.Key_Backspace


class Pen(QObject, Layer):
    hinted = Signal(str)

    def __init__(self, screen: Screen, grass: Grass, done: Callable[[], object]) -> None:
        super().__init__(screen)
        self._screen, self._session, self._grass = screen, screen.session, grass
        self.active = False
        self._frame = Drawing(-1)
        """The frame on screen, without shapes, and how its pitch lies once that is known."""
        self._began_blank = False
        self._points: list[Point] = []
        """Of the shape being made. The last follows the pointer."""
        self._selected: int | None = None
        self._held: tuple[int | None, Point] | None = None
        """Which point of the selected shape is held (None for all of them), and where it was pressed."""
        self._moved: Shape | None = None
        self.toolbar = Toolbar(screen, lambda: self._save("Clear drawing", ()), done)
        self.toolbar.tool_changed.connect(self._start_afresh)
        self.toolbar.colour_changed.connect(self._recolour)
        self.toolbar.hold.valueChanged.connect(self._set_hold)
        self.words = text_field("Text on the picture", "Type, then press Enter")
        self.words.setParent(screen)
        self.words.setMaxLength(80)
        self.words.hide()
        self.words.editingFinished.connect(self._add_text)
        screen.installEventFilter(self)
        screen.playback.picture_changed.connect(self._follow_frame)
        self._session.kept.connect(self._show_hold)

    @property
    def drawing(self) -> Drawing:
        stored = self._session.drawings.get(self._frame.at_ms, self._frame)
        return replace(stored, homography=stored.homography or self._frame.homography)

    def set_active(self, active: bool) -> None:
        self._start_afresh()
        self.active, self._frame = active, Drawing(-1, hold_ms=self._frame.hold_ms)
        self._screen.being_drawn_on = active
        self.toolbar.setVisible(active)
        self._place_toolbar()
        self._screen.setCursor(Qt.CursorShape.CrossCursor if active else Qt.CursorShape.ArrowCursor)
        self._screen.setFocus()
        self._follow_frame()

    def paint(self, painter: QPainter, view: PictureView) -> None:
        if not self.active or view.position != self._frame.at_ms:
            return
        drawing = self.drawing
        shapes = [
            self._moved if self._moved and n == self._selected else s for n, s in enumerate(drawing.shapes)
        ]
        kind, points = self.toolbar.tool, self._points
        if points and kind in KINDS and kind != "text":
            cornered = kind == "zone" and len(points) == 2 and not self._held
            shapes.append(self._shape("line" if cornered else kind, points))
        paint_drawing(
            painter, replace(drawing, shapes=tuple(shapes)), view, self._session.match.pitch_m, True
        )
        if self._selected is not None and self._selected < len(shapes):
            painter.setPen(QColor("black"))
            painter.setBrush(QColor("white"))
            for point in handles(shapes[self._selected], drawing):
                painter.drawEllipse(view.to_widget(point), 4, 4)

    def press(self, event: QMouseEvent, view: PictureView) -> bool:
        if not self.active:
            return False
        self._add_text()
        point, tool = _inside(view, event), self.toolbar.tool
        if event.button() == Qt.MouseButton.RightButton:
            self._selected = None if self._points else self._shape_at(event.position(), view)
            self._remove()
        elif tool == "move":
            self._grab(event.position(), view)
        elif tool == "follow":
            self._follow_player(point)
        elif tool == "text":
            self._points = [point]
            self.words.setGeometry(
                round(event.position().x()) - 90, round(event.position().y()) - 14, 180, 28
            )
            self.words.show()
            self.words.setFocus()
        elif not self._points:
            self._points, self._held = [point, point], (None, point)
        self._screen.update()
        return True

    def drag(self, event: QMouseEvent, view: PictureView) -> None:
        if self._held and self._selected is not None and not _near(view, self._held[1], event.position(), 2):
            shape, (index, start) = self.drawing.shapes[self._selected], self._held
            across, down = (now - then for now, then in zip(_inside(view, event), start, strict=True))
            points = [
                (x + across, y + down) if index in (None, n) else (x, y)
                for n, (x, y) in enumerate(handles(shape, self.drawing))
            ]
            self._moved = self._placed(shape, tuple(points))
            self._screen.update()
        self.hover(event, view)

    def hover(self, event: QMouseEvent, view: PictureView) -> None:
        if len(self._points) > 1:
            self._points[-1] = _inside(view, event)
            self._screen.update()

    def release(self, event: QMouseEvent, view: PictureView) -> None:
        self.drag(event, view)
        held, moved, self._held, self._moved = self._held, self._moved, None, None
        kind, points = self.toolbar.tool, self._points
        if moved:
            self._change_selected("Move shape", moved)
        if len(points) < 2 or kind not in KINDS:
            return
        still = any(_near(view, corner, event.position()) for corner in (points[0], points[-2]))
        if held and not still:
            self._add(kind, points)
        elif kind in ("ring", "spotlight"):
            self._add(kind, points[:1])
        elif kind != "zone":
            self._start_afresh()
        elif still and len(points) > 3:
            self._add(kind, points[:-1])
        elif not still:
            points.append(points[-1])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place_toolbar()
        if not (self.active and isinstance(event, QKeyEvent) and event.key() in (*_TOOL_KEYS, *_REMOVE)):
            return False
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            return False
        event.accept()  # Else a digit would be a shirt number, and Del would delete the event.
        if event.type() == QEvent.Type.KeyPress:
            self._remove() if event.key() in _REMOVE else self.toolbar.choose(_TOOL_KEYS[event.key()])
        return True

    def _place_toolbar(self) -> None:
        self.toolbar.move(max((self._screen.width() - self.toolbar.width()) // 2, 0), 6)

    def _start_afresh(self) -> None:
        self._add_text()
        self._points, self._selected, self._held, self._moved = [], None, None, None
        self._screen.update()

    def _follow_frame(self) -> None:
        view = self._screen.view
        if self.active and view and view.position != self._frame.at_ms:
            self._start_afresh()
            self._frame = frame = Drawing(view.position, hold_ms=self._frame.hold_ms)
            self._began_blank = not self.drawing.shapes
            self._show_hold()
            if self.drawing.homography is None:
                self._grass.register(self, self._session.match, frame.at_ms, self._registered)

    def _registered(self, at_ms: int, homography: Homography | None) -> None:
        if self.active and at_ms == self._frame.at_ms:
            self._frame, flat = replace(self._frame, homography=homography), self.drawing
            if homography and self._began_blank:  # What was drawn while the pitch was being looked for.
                self._save("Lay on the grass", tuple(self._placed(s, handles(s, flat)) for s in flat.shapes))
            self.hinted.emit(
                "The pitch is found: shapes lie on the grass, and lines give metres"
                if homography
                else "The pitch is not found in this frame, so shapes lie flat on the picture"
            )

    def _shape(self, kind: Kind, points: list[Point], text: str = "") -> Shape:
        return drawn(kind, tuple(points), self.drawing, self.toolbar.colour, text)

    def _placed(self, shape: Shape, points: tuple[Point, ...]) -> Shape:
        return replace(drawn(shape.kind, points, self.drawing, shape.colour, shape.text), path=shape.path)

    def _add(self, kind: Kind, points: list[Point], text: str = "") -> None:
        self._points = []
        self._save(f"Draw {kind}", (*self.drawing.shapes, self._shape(kind, points, text)))

    def _add_text(self) -> None:
        if self.words.isHidden() or not self._points:
            return
        text, points, self._points = " ".join(self.words.text().split()), self._points, []
        self.words.clear()
        self._screen.setFocus()
        self.words.hide()
        if text:
            self._add("text", points, text)

    def _follow_player(self, point: Point) -> None:
        at_ms, match_id, colour = self._frame.at_ms, self._session.match.id, self.toolbar.colour
        frame = self.drawing

        def tracked(path: tuple[tuple[int, float, float], ...]) -> None:
            if not path:
                self.hinted.emit("No player can be followed from there. Click on one, in a wide view")
            elif match_id == self._session.match.id:
                drawing = self._session.drawings.get(at_ms, replace(frame, shapes=()))
                ring = replace(drawn("ring", (path[0][1:],), drawing, colour), path=path)
                self._session.draw("Draw ring", replace(drawing, shapes=(*drawing.shapes, ring)))
                self.hinted.emit(f"The ring follows the player for {(path[-1][0] - at_ms) / SECOND:.0f} s")

        self.hinted.emit("Following the player…")
        self._grass.follow(self, self._session.match, at_ms, point, tracked)

    def _shape_at(self, where: QPointF, view: PictureView) -> int | None:
        """The topmost."""
        drawing, spot = self.drawing, where - view.box.topLeft()
        for index, shape in reversed(list(enumerate(drawing.shapes))):
            alone = replace(drawing, shapes=(shape,))
            for figure in figures(alone, (view.box.width(), view.box.height()), self._session.match.pitch_m):
                outline = QPolygonF([QPointF(*point) for point in figure.points])
                wide = figure.size * len(figure.text) / 3 + _REACH
                if outline.boundingRect().adjusted(-wide, -_REACH, wide, _REACH).contains(spot):
                    return index
        return None

    def _grab(self, where: QPointF, view: PictureView) -> None:
        self._selected = self._shape_at(where, view)
        if self._selected is not None:
            shape = self.drawing.shapes[self._selected]
            points = enumerate(handles(shape, self.drawing))
            index = next((n for n, point in points if _near(view, point, where)), None)
            centre = index == 0 and shape.kind in ("ring", "spotlight")
            self._held = None if centre else index, view.to_picture(where)

    def _change_selected(self, label: str, shape: Shape | None) -> None:
        shapes = (shape if n == self._selected else old for n, old in enumerate(self.drawing.shapes))
        self._save(label, tuple(filter(None, shapes)))

    def _remove(self) -> None:
        if self._selected is not None:
            self._change_selected("Remove shape", None)
        self._start_afresh()

    def _recolour(self) -> None:
        if self._selected is not None:
            self._change_selected(
                "Colour shape", replace(self.drawing.shapes[self._selected], colour=self.toolbar.colour)
            )

    def _set_hold(self, seconds: float) -> None:
        self._frame = replace(self._frame, hold_ms=round(seconds * SECOND))
        if self.drawing.hold_ms != self._frame.hold_ms:
            self._session.draw("Set hold", replace(self.drawing, hold_ms=self._frame.hold_ms))

    def _show_hold(self) -> None:
        """An undo may also have taken the selected shape away."""
        self.toolbar.hold.setValue(self.drawing.hold_ms / SECOND)
        if self._selected is not None and self._selected >= len(self.drawing.shapes):
            self._selected = None

    def _save(self, label: str, shapes: tuple[Shape, ...]) -> None:
        if shapes != self.drawing.shapes:
            self._session.draw(label, replace(self.drawing, shapes=shapes))


def _inside(view: PictureView, event: QMouseEvent) -> Point:
    x, y = (min(max(share, 0.0), 1.0) for share in view.to_picture(event.position()))
    return x, y


def _near(view: PictureView, point: Point, where: QPointF, reach: int = _REACH) -> bool:
    return QLineF(view.to_widget(point), where).length() <= reach
