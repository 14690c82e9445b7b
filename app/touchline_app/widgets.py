"""Small building blocks. Labels made here show users' text as text, never as markup."""

import html
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QColor,
    QImage,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QTableWidget,
    QTableWidgetItem,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from touchline_app.icons import draw_icon, icon
from touchline_app.theme import colours

Box = TypeVar("Box", bound=QBoxLayout)
Part = QWidget | QLayout | None
"""In a row or column, None is a stretch."""
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(40)  # One long word, such as a path, must not widen the window.
    return made


class ElidedLabel(QLabel):
    """One line that gives way when space is short."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_line(painter, self.rect(), self.text(), self.palette().windowText().color().name())


def draw_line(painter: QPainter, box: QRect, text: str, colour: str, align: Qt.AlignmentFlag = LEFT) -> None:
    painter.setPen(QColor(colour))
    elided = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width() + 1)
    painter.drawText(box, align | Qt.TextFlag.TextSingleLine, elided)


def draw_thumbnail(painter: QPainter, box: QRect, image: QImage | None) -> None:
    outline = QPainterPath()
    outline.addRoundedRect(QRectF(box), 5, 5)
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.fillPath(outline, QColor(colours().border if image is None else "black"))
    if image is None:
        glyph = QRect(0, 0, 24, 24)
        glyph.moveCenter(box.center())
        draw_icon(painter, "video", glyph, colours().muted)
    else:
        painter.setClipPath(outline)
        painter.drawImage(fitted(image.size(), box), image)
    painter.restore()


def fitted(size: QSize, box: QRect) -> QRect:
    inner = QRect(box.topLeft(), size.scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
    inner.moveCenter(box.center())
    return inner


def fit_to_screen(window: QWidget) -> None:
    """With room for a title bar and a frame, whose size is unknown until the window shows."""
    window.resize(window.size().boundedTo(window.screen().availableSize() - QSize(16, 48)))


def tip(text: str) -> str:
    """Tool tips guess at markup, so users' text goes in escaped."""
    return f"<span style='white-space: pre-wrap'>{html.escape(text)}</span>"


def button(text: str, clicked: Callable[[], object], glyph: str = "", primary: bool = False) -> QPushButton:
    made = QPushButton(text)
    if glyph:
        made.setIcon(icon(glyph, "#ffffff" if primary else None))
        made.setIconSize(QSize(19, 15))  # The spare width is a gap before the text.
    made.setProperty("role", "primary" if primary else "")
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys with the match.
    made.setAutoDefault(False)
    made.clicked.connect(lambda: clicked())
    return made


def action_button(action: QAction, text: str, primary: bool = False) -> QPushButton:
    made = button(text, action.trigger, action.data() or "", primary)
    made.setToolTip(action.toolTip())
    return made


def tool(action: QAction) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    made.setAccessibleName(action.text())
    made.setIconSize(QSize(17, 17))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def small_tool(glyph: str, name: str, clicked: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(glyph))
    made.setIconSize(QSize(14, 14))
    made.setToolTip(name)
    made.setAccessibleName(name)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: clicked())
    return made


def text_field(name: str, placeholder: str = "", text: str = "") -> QLineEdit:
    made = QLineEdit(text)
    made.setAccessibleName(name)
    made.setPlaceholderText(placeholder)
    return made


def seconds_field(name: str, least_s: float = 0) -> QDoubleSpinBox:
    """It reports a value when it is whole, not at each digit."""
    made = QDoubleSpinBox(suffix=" s", decimals=1, minimum=least_s, maximum=60)
    made.setKeyboardTracking(False)
    made.setAccessibleName(name)
    made.setToolTip(name)
    return made


def search_field(name: str) -> QLineEdit:
    made = text_field(name, name)
    made.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
    return made


class Choice(QComboBox):
    """A list of (text, value) options."""

    def __init__(self, name: str, options: Iterable[tuple[str, Any]] = (), value: Any = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(18)
        self._options: list[tuple[str, Any]] = []
        self._clicked = False
        self.offer(options, value)

    def offer(self, options: Iterable[tuple[str, Any]], value: Any = None) -> None:
        if (listed := list(options)) != self._options:
            self._options = listed
            self.clear()
            self.addItems([text for text, _ in listed])
        self.choose(value)

    def choose(self, value: Any) -> None:
        self.setCurrentIndex(next((i for i, option in enumerate(self._options) if option[1] == value), 0))

    def value(self) -> Any:
        return self._options[self.currentIndex()][1]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._clicked = True
        super().mousePressEvent(event)

    def hidePopup(self) -> None:
        super().hidePopup()
        if self._clicked:
            self._clicked = False
            self.clearFocus()  # Else the next tag key would pick another option.

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past a fact must not change it.


def _filled(box: Box, parts: Sequence[Part], spacing: int, margin: int, grow: Part) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, int(part is grow))
        else:
            box.addWidget(part, int(part is grow))
    return box


def row(*parts: Part, spacing: int = 6, margin: int = 0, grow: Part = None) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin, grow)


def column(*parts: Part, spacing: int = 6, margin: int = 0, grow: Part = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin, grow)


def form(*rows: tuple[Any, QWidget | QLayout]) -> QFormLayout:
    made = QFormLayout()
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    made.setHorizontalSpacing(12)
    made.setVerticalSpacing(8)
    for name, field in rows:
        made.addRow(name, field)
    return made


def ticks(boxes: Iterable[QWidget], across: int) -> QGridLayout:
    made = QGridLayout()
    made.setHorizontalSpacing(14)
    made.setVerticalSpacing(6)
    for index, box in enumerate(boxes):
        made.addWidget(box, *divmod(index, across))
    return made


def framed(layout: QLayout, role: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def scrolling(content: QWidget | None = None) -> QScrollArea:
    made = QScrollArea()
    made.setWidgetResizable(True)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    if content:
        made.setWidget(content)
    return made


def table(name: str, headers: Sequence[str], stretch: int) -> QTableWidget:
    made = QTableWidget(0, len(headers))
    made.setAccessibleName(name)
    made.setHorizontalHeaderLabels(list(headers))
    made.verticalHeader().hide()
    made.verticalHeader().setDefaultSectionSize(28)
    made.horizontalHeader().setDefaultAlignment(LEFT)
    made.horizontalHeader().setHighlightSections(False)
    made.horizontalHeader().setSectionResizeMode(stretch, QHeaderView.ResizeMode.Stretch)
    made.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
    made.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
    made.setTabKeyNavigation(False)
    made.setWordWrap(False)
    return made


def add_row(grid: QTableWidget, *cells: str | QWidget, editable: bool = False) -> None:
    index = grid.rowCount()
    grid.insertRow(index)
    for place, cell in enumerate(cells):
        if isinstance(cell, QWidget):
            grid.setCellWidget(index, place, cell)
            continue
        item = QTableWidgetItem(cell)
        item.setToolTip(tip(cell) if len(cell) > 20 else "")
        if not editable:
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
        grid.setItem(index, place, item)


def cell_text(grid: QTableWidget, index: int, place: int) -> str:
    item = grid.item(index, place)
    return item.text().strip() if item else ""


def cell_value(grid: QTableWidget, index: int, place: int) -> Any:
    widget: Any = grid.cellWidget(index, place)
    return widget.value()


class EmptyState(QWidget):
    """Says why there is nothing here, and what to do about it."""

    def __init__(self, title: str = "", hint: str = "", *buttons: QWidget) -> None:
        super().__init__()
        self.title, self.hint = label(title, "title", wrap=True), label(hint, "muted", wrap=True)
        self.title.setAlignment(CENTRE)
        self.hint.setAlignment(CENTRE)
        self._column = column(
            None, self.title, self.hint, row(None, *buttons, None), None, spacing=10, margin=18
        )
        self.setLayout(self._column)

    def show_also(self, part: QLayout) -> None:
        """Between the hint and the buttons."""
        self._column.insertLayout(3, part)

    def say(self, title: str, hint: str) -> None:
        self.title.setText(title)
        self.hint.setText(hint)


class Banner(QFrame):
    """A message that stays until dismissed, without taking the keys away."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.setAccessibleName("Message")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.message = label(role="warning", wrap=True)
        self.message.setIndent(4)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(
            row(self.message, small_tool("close", "Dismiss", self.hide), margin=5, grow=self.message)
        )
        self.hide()

    def say(self, text: str) -> None:
        self.message.setText(text[:1200])
        self.setAccessibleDescription(text)
        self.show()

    def say_all(self, notices: Sequence[str]) -> None:
        more = [f"… and {len(notices) - 3} more"] if len(notices) > 4 else notices[3:]
        self.say("\n".join([*notices[:3], *more]))
