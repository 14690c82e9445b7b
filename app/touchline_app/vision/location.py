"""Where the selected event happened, to correct with a click, and what the pictures propose for it."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from touchline.match.event_types import KINDS, kind_of
from touchline.match.events import Event
from touchline.match.pitch import STANDARD, Point
from touchline.match.plays import event_zone, location_text, proposed, turned
from touchline_app.commands import Actions
from touchline_app.icons import team_colour
from touchline_app.review.fact_labels import fact_source, fact_text
from touchline_app.session import Session
from touchline_app.vision.plan import Plan
from touchline_app.widgets import action_button, column, label, row


class PitchPicker(QWidget):
    picked = Signal(float, float)

    def __init__(self) -> None:
        super().__init__()
        self.place: Point | None = None
        self.colour, self.guessed = QColor(), False
        self.setAccessibleName("Where it happened")
        self.setMinimumHeight(90)
        self.setCursor(Qt.CursorShape.CrossCursor)

    @property
    def plan(self) -> Plan:
        return Plan(QRectF(self.rect()), STANDARD)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(*self.plan.to_place(event.position()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.plan.paint(painter)
            if self.place and self.guessed:
                painter.setPen(QPen(QColor("white"), 1.5, Qt.PenStyle.DotLine))
                painter.drawEllipse(self.plan.to_widget(self.place), 7, 7)
            elif self.place:
                self.plan.dot(painter, self.place, self.colour, 5.5)


class LocationPage(QWidget):
    """The pitch lies as it does on screen where that is known. Otherwise the team attacks to the right."""

    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self.picker, self.caption, self.offer = (
            PitchPicker(),
            label(role="muted", wrap=True),
            label(wrap=True),
        )
        self._accept = action_button(actions["accept_seen"], "Accept")
        offered = row(self.offer, self._accept, grow=self.offer)
        self.setLayout(column(self.picker, self.caption, offered, margin=8, grow=self.picker))
        self.picker.picked.connect(self._place)
        session.changed.connect(self._refresh)
        session.selection_changed.connect(self._refresh)
        self._refresh()

    def accept(self) -> None:
        if (entry := self._session.selected) and (facts := proposed(entry.event)):
            self._session.change("Accept what was seen", entry.event.id, lambda e: _vouched(e, facts))

    def _place(self, x: float, y: float) -> None:
        def placed(event: Event) -> Event:
            location = turned((x, y), event.values.get("attack"))
            facts = {"location": location_text(location)}
            if "zone" in KINDS[kind := kind_of(event.type)].speaks:
                facts["zone"] = event_zone(kind, location) or ""
            return _vouched(event, facts)

        if self._session.selected_id:
            self._session.change("Set location", self._session.selected_id, placed)

    def _refresh(self) -> None:
        entry, match, picker = self._session.selected, self._session.match, self.picker
        event = entry.event if entry else Event(0)
        offered, attack = proposed(event), event.values.get("attack")
        location = event.with_facts(**offered).location
        picker.place, picker.guessed = turned(location, attack) if location else None, "location" in offered
        picker.colour = QColor(team_colour(match, entry.moment.side if entry else None))
        picker.setEnabled(entry is not None)
        picker.update()
        source = fact_source(entry, "location") if entry and event.location else ""
        as_seen = (
            not attack and location and ("location" in offered or event.best["location"].source == "vision")
        )
        way = "As the camera sees it." if as_seen else f"The team attacks to the {attack or 'right'}."
        hint = f"Source: {source}. Click to correct it." if source else "Click where it happened."
        self.caption.setText(f"{way} {hint}" if entry else "Select an event to see where it happened.")
        words = [
            "this place" if name == "location" else fact_text(match, name, value)
            for name, value in offered.items()
        ]
        self.offer.setText(f"Not sure: {', '.join(words)}" if words else "")
        self._accept.setVisible(bool(words))


def _vouched(event: Event, facts: dict[str, str]) -> Event:
    """A location means nothing without the direction that it was turned to."""
    attack = event.values.get("attack")
    return event.with_facts(**facts, **({"attack": attack} if attack and "location" in facts else {}))
