"""The tag panel: a button and a key for each tag."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QWidget

from touchline_app.commands import key_text
from touchline_app.session import Session
from touchline_app.snapshot import team_name
from touchline_app.tagging.tagger import Tagger
from touchline_app.tagging.tags import Tag, load_tags
from touchline_app.theme import colours, font
from touchline_app.widgets import CENTRE, draw_line, label, row, tip, tool

_HEIGHT, _GAP = 26, 4


class TagButton(QAbstractButton):
    def __init__(self, tag: Tag, parent: QWidget) -> None:
        super().__init__(parent)
        self.tag = tag
        self.caption = tag.label
        self.lit = False
        self._key = key_text(tag.key).replace("Shift+", "⇧")
        lead = f", placed {tag.lead_ms / 1000:g} s earlier while playing" if tag.lead_ms else ""
        self.setToolTip(tip(f"{tag.label} ({key_text(tag.key) or 'no key'}){lead}"))
        self.setAccessibleName(f"Tag {tag.label}")
        self.setFont(font(12))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def _key_width(self) -> int:
        return max(16, self.fontMetrics().horizontalAdvance(self._key) + 5) if self._key else 0

    def sizeHint(self) -> QSize:
        text = min(self.fontMetrics().horizontalAdvance(self.caption), 130)
        return QSize(self._key_width() + text + 17, _HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, lit = colours(), self.lit or self.isDown()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(
                QColor(theme.accent if lit or self.hasFocus() or self.underMouse() else theme.border)
            )
            painter.setBrush(
                QColor(theme.selection if lit else theme.raised if self.tag.makes_event else theme.panel)
            )
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            cap = QRect(5, 5, self._key_width(), _HEIGHT - 10)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.border))
            painter.drawRoundedRect(cap, 3, 3)
            draw_line(painter, self.rect().adjusted(cap.width() + 10, 0, -4, 0), self.caption, theme.text)
            painter.setFont(font(10, bold=True))
            draw_line(painter, cap, self._key, theme.text, CENTRE)


class _Flow(QWidget):
    """Groups of widgets that wrap at the edge. A group starts a new line unless that would cost one."""

    def __init__(self) -> None:
        super().__init__()
        self.groups: list[list[QWidget]] = []

    def arrange(self) -> None:
        places = min(self._places(True), self._places(False), key=lambda boxes: boxes[-1].bottom())
        for widget, box in zip(chain(*self.groups), places, strict=True):
            widget.setGeometry(box)
            widget.show()
        self.setFixedHeight(places[-1].bottom() + 1)

    def _places(self, breaks: bool) -> list[QRect]:
        boxes, left, top = [], 0, 0
        for group in self.groups:
            for index, widget in enumerate(group):
                width = widget.sizeHint().width()
                left += 3 * _GAP if left and not index else 0
                if left and (left + width > self.width() or (breaks and not index)):
                    left, top = 0, top + _HEIGHT + _GAP
                boxes.append(QRect(left, top, width, _HEIGHT))
                left += width + _GAP
        return boxes

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()


class TagPanel(QFrame):
    def __init__(self, session: Session, tagger: Tagger, edit: QAction, keys_in: QWidget) -> None:
        """The keys work while `keys_in` is visible, even if the panel is not."""
        super().__init__()
        self.setProperty("role", "panel")
        self.setAccessibleName("Tag panel")
        self._session, self._tagger, self._keys_in = session, tagger, keys_in
        self.tags: tuple[Tag, ...] = ()
        self._built = False
        self.buttons: list[TagButton] = []
        self._keys: list[QAction] = []
        self._flow = _Flow()
        self._digits = label(" 0–9 shirt number  ", "muted")
        self._digits.setParent(self._flow)
        self.setLayout(row(self._flow, tool(edit), margin=5, grow=self._flow))
        for digit in "0123456789":
            self._key(digit, partial(tagger.digit, digit))
        session.changed.connect(self.reload)  # Another window may have edited the tags.
        session.changed.connect(self._light)
        session.selection_changed.connect(self._light)
        self.reload()

    def reload(self) -> None:
        if (tags := load_tags(self._session.library)) == self.tags and self._built:
            return
        self._built = True
        for action in self._keys:
            self._keys_in.removeAction(action)
        for old in (*self.buttons, *self._keys):
            old.deleteLater()
        self.tags = tags
        self.buttons = [TagButton(tag, self._flow) for tag in tags]
        for button in self.buttons:
            button.clicked.connect(lambda _checked=False, tag=button.tag: self._tagger.apply(tag))
        self._keys = [self._key(tag.key, partial(self._tagger.apply, tag)) for tag in tags if tag.key]
        teams = [button for button in self.buttons if button.tag.fact == "team"]
        details = [button for button in self.buttons if button.tag.fact not in ("type", "team")]
        self._flow.groups = [[b for b in self.buttons if b.tag.makes_event], [*teams, self._digits, *details]]
        self._light()

    def _key(self, key: str, run: Callable[[], object]) -> QAction:
        action = QAction(self._keys_in)
        action.setShortcut(QKeySequence(key))
        action.setAutoRepeat(False)
        action.triggered.connect(lambda: run())
        self._keys_in.addAction(action)
        return action

    def _light(self) -> None:
        entry = self._session.selected
        for button in self.buttons:
            tag = button.tag
            button.lit = entry is not None and entry.moment.facts.get(tag.fact, "") == tag.value
            if tag.fact == "team":
                button.caption = team_name(self._session.match, "home" if tag.value == "home" else "away")
            button.update()
        self._flow.arrange()
