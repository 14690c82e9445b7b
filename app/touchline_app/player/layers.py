"""What is painted over the picture, and may take the pointer."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QMouseEvent, QPainter

from touchline.match.drawings import Point


@dataclass(frozen=True)
class PictureView:
    """The frame on screen, and where it lies in the widget. A point is shares of the picture's sides."""

    box: QRectF
    position: int
    playing: bool

    def to_widget(self, point: Point) -> QPointF:
        return self.box.topLeft() + QPointF(point[0] * self.box.width(), point[1] * self.box.height())

    def to_picture(self, point: QPointF) -> Point:
        inside = point - self.box.topLeft()
        return inside.x() / self.box.width(), inside.y() / self.box.height()


class Layer:
    """Give one to `Screen.add_layer`, and call `Screen.update` when it has something new to show."""

    def paint(self, painter: QPainter, view: PictureView) -> None:
        """At every frame, so it must be quick."""

    def press(self, event: QMouseEvent, view: PictureView) -> bool:
        """True takes the press from the layers beneath, and the drag and release with it."""
        return False

    def drag(self, event: QMouseEvent, view: PictureView) -> None:
        pass

    def release(self, event: QMouseEvent, view: PictureView) -> None:
        pass

    def hover(self, event: QMouseEvent, view: PictureView) -> None:
        pass
