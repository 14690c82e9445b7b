"""Moving between events: in order, along links into other matches, and back."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from touchline.match.clock import Clock
from touchline.match.events import Event
from touchline_app.player.playback import Playback


@dataclass(frozen=True)
class Place:
    match_id: int
    event_id: int | None
    at: Clock | int | None = None
    """None for the event's own."""


class Navigator(QObject):
    trail_changed = Signal()

    def __init__(self, parent: QObject, playback: Playback) -> None:
        super().__init__(parent)
        self._playback, self._session = playback, playback.session
        self.trail: list[Place] = []
        self._arriving: Place | None = None
        self._session.opened.connect(self._arrive)

    def go_to(self, event_id: int) -> None:
        self._visit(Place(self._session.match_id, event_id))

    def step(self, direction: int) -> None:
        """To the next or previous listed event: from the selected one while the playhead is still at it."""
        shown, position = self._session.shown, self._playback.position
        index = shown.rows.get(self._session.selected_id or 0)
        following = bisect_right(shown.positions, position)
        passed = max(shown.positions[following - 1], 0) if following else None
        if index is not None and passed == max(shown.positions[index], 0):
            index += direction
        else:
            index = bisect_left(shown.positions, position) if direction > 0 else following - 1
        if 0 <= index < len(shown.listed):
            self.go_to(shown.listed[index].event.id)

    def follow(self, match_id: int, event_id: int | None, at: Clock | int | None = None) -> None:
        self.trail.append(Place(self._session.match_id, self._session.selected_id, self._playback.position))
        self.trail_changed.emit()
        self._visit(Place(match_id, event_id, at))

    def back(self) -> None:
        if self.trail:
            self._visit(self.trail.pop())
            self.trail_changed.emit()

    def _visit(self, place: Place) -> None:
        if place.match_id != self._session.match.id:
            self._arriving = place
            self._session.open(place.match_id)
            return
        entry = self._session.snapshot.by_id.get(place.event_id or 0)
        if place.at is not None:
            self._playback.seek(self._session.snapshot.report.timeline.position(Event(place.at)))
        elif entry:
            self._playback.seek(entry.moment.position)
        self._session.select(place.event_id)

    def _arrive(self) -> None:
        place, self._arriving = self._arriving, None
        if place and place.match_id == self._session.match.id:
            self._visit(place)
        else:
            self.trail.clear()
            self.trail_changed.emit()
