"""The tag panel: a button and a key for each tag."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QWidget

from touchline_app.commands import Actions, give_way, key_text
from touchline_app.session import Session
from touchline_app.snapshot import team_name
from touchline_app.tagging.tagger import Tagger
from touchline_app.tagging.tags import Tag, load_tags
from touchline_app.theme import colours, font
from touchline_app.widgets import CENTRE, column, draw_line, label, row, scrolling, tip, tool

_HEIGHT, _GAP, _NARROWEST = 24, 3, 96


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
            cap = QRect(4, 4, self._key_width(), _HEIGHT - 8)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.border))
            painter.drawRoundedRect(cap, 3, 3)
            draw_line(painter, self.rect().adjusted(cap.width() + 8, 0, -1, 0), self.caption, theme.text)
            painter.setFont(font(10, bold=True))
            draw_line(painter, cap, self._key, theme.text, CENTRE)


class _Pad(QWidget):
    """Groups of widgets in as many equal columns as fit. What is not a button takes a whole line."""

    def __init__(self) -> None:
        super().__init__()
        self.groups: list[Sequence[QWidget]] = []

    def arrange(self) -> None:
        across = max(1, (self.width() + _GAP) // (_NARROWEST + _GAP))
        width, top = (self.width() + _GAP) // across, 0
        for group in filter(None, self.groups):
            for index, widget in enumerate(group):
                line, place = divmod(index, across)
                if isinstance(widget, TagButton):
                    widget.setGeometry(place * width, top + line * (_HEIGHT + _GAP), width - _GAP, _HEIGHT)
                else:
                    widget.setGeometry(0, top - _GAP, self.width(), 16)
                widget.show()
            top = group[-1].geometry().bottom() + 3 * _GAP
        self.setMinimumHeight(top - 2 * _GAP)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()


class TagPanel(QFrame):
    def __init__(self, session: Session, tagger: Tagger, actions: Actions, keys_in: QWidget) -> None:
        """The keys work while `keys_in` is visible, even if the panel is not."""
        super().__init__()
        self.setProperty("role", "panel")
        self.setAccessibleName("Tag panel")
        self._session, self._tagger, self._keys_in = session, tagger, keys_in
        self._actions = actions
        self.tags: tuple[Tag, ...] = ()
        self._built = False
        self.buttons: list[TagButton] = []
        self._keys: list[QAction] = []
        self._pad = _Pad()
        self._digits = label("0–9 is the shirt number", "fine")
        self._digits.setParent(self._pad)
        heading, pad = row(label(" TAGS", "section"), None, tool(actions["tags"])), scrolling(self._pad)
        self.setLayout(column(heading, pad, spacing=0, margin=5, grow=pad))
        self.setMinimumWidth(_NARROWEST + 24)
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
        give_way(self._actions, (tag.key for tag in tags))
        self.buttons = [TagButton(tag, self._pad) for tag in tags]
        for button in self.buttons:
            button.clicked.connect(lambda _checked=False, tag=button.tag: self._tagger.apply(tag))
        self._keys = [self._key(tag.key, partial(self._tagger.apply, tag)) for tag in tags if tag.key]
        teams = [button for button in self.buttons if button.tag.fact == "team"]
        details = [button for button in self.buttons if button.tag.fact not in ("type", "team")]
        self._pad.groups = [[b for b in self.buttons if b.tag.makes_event], teams, [self._digits], details]
        self._pad.arrange()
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
