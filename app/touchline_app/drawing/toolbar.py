"""The drawing tools, which float at the top of the picture."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QIcon, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QButtonGroup, QFrame, QToolButton, QWidget

from touchline_app.widgets import row, seconds_field, small_tool

TOOLS = {
    "arrow": "Arrow: drag",
    "line": "Line: drag",
    "ring": "Ring: click at a player's feet, or drag for a larger one",
    "spotlight": "Spotlight: click at a player's feet, or drag for a larger one",
    "zone": "Zone: drag, or click each corner and then the first again",
    "text": "Text: click, then type",
    "follow": "Ring that follows: click a player",
    "move": "Move: drag a shape or one of its points. Del removes it",
}
COLOURS = {"Yellow": "#ffd60a", "White": "#ffffff", "Red": "#ff453a", "Blue": "#40c8ff"}


class Toolbar(QFrame):
    tool_changed = Signal()
    colour_changed = Signal()

    def __init__(self, parent: QWidget, clear: Callable[[], object], done: Callable[[], object]) -> None:
        super().__init__(parent)
        self.setProperty("role", "panel")
        self.setAccessibleName("Drawing tools")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.tool, self.colour = "arrow", COLOURS["Yellow"]
        self.tools = {
            tool: small_tool(f"draw_{tool}", f"{words} ({key})", partial(self.choose, tool))
            for key, (tool, words) in enumerate(TOOLS.items(), 1)
        }
        swatches = [
            small_tool("marker", name, partial(self._tint, colour)) for name, colour in COLOURS.items()
        ]
        for swatch, colour in zip(swatches, COLOURS.values(), strict=True):
            swatch.setIcon(_dot(colour))
        self.hold = seconds_field("How long the picture stands still when presented or exported")
        self.hold.setPrefix("Hold ")
        ends = small_tool("delete", "Clear this frame", clear), small_tool("close", "Done (B)", done)
        groups = self._one_of(list(self.tools.values())), self._one_of(swatches)
        self.setLayout(row(*(row(*g, spacing=0) for g in groups), self.hold, row(*ends, spacing=0), margin=3))
        self.adjustSize()

    def choose(self, tool: str) -> None:
        self.tool = tool
        self.tools[tool].setChecked(True)
        self.tool_changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()  # A click between two buttons is no click on the picture.

    def _tint(self, colour: str) -> None:
        self.colour = colour
        self.colour_changed.emit()

    def _one_of(self, buttons: list[QToolButton]) -> list[QToolButton]:
        group = QButtonGroup(self)
        for each in buttons:
            each.setCheckable(True)
            group.addButton(each)
        buttons[0].setChecked(True)
        return buttons


def _dot(colour: str) -> QIcon:
    pixmap = QPixmap(56, 56)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for fill, inset in (("gray", 2), (colour, 5)):
            painter.setBrush(QColor(fill))
            painter.drawEllipse(pixmap.rect().adjusted(inset, inset, -inset, -inset))
    return QIcon(pixmap)
