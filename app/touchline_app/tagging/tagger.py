"""Turns tag keys into edits."""

import time

from PySide6.QtCore import QObject, Signal

from touchline.editing.editor import clock_on_axis
from touchline.match.events import Event
from touchline_app.player.playback import Playback
from touchline_app.review.reviewer import Reviewer
from touchline_app.tagging.tags import Tag, number_role

_SAME_NUMBER_S = 1.5


class Tagger(QObject):
    hinted = Signal(str)

    def __init__(self, parent: QObject, playback: Playback, reviewer: Reviewer) -> None:
        super().__init__(parent)
        self._reviewer = reviewer
        self._playback, self._session = playback, playback.session
        self._digits, self._typed_at, self._second = "", 0.0, False
        self._just_tagged = False
        """Whether the selected event was made by the last tag key, so that its details join its undo."""
        self._session.selection_changed.connect(self._reset)

    def apply(self, tag: Tag) -> None:
        self._digits = ""
        if tag.makes_event and self._reviewer.active:
            self._reviewer.retype(tag.value)
        elif tag.makes_event:
            self._add(tag)
        elif event_id := self._target():
            label = f"Set {tag.label.lower()}"
            detail = {tag.fact: tag.value}
            self._session.change(label, event_id, lambda event: event.with_facts(**detail), self._just_tagged)

    def digit(self, digit: str) -> None:
        if not (event_id := self._target()):
            return
        continued = len(self._digits) == 1 and time.monotonic() - self._typed_at < _SAME_NUMBER_S
        self._digits, self._typed_at = self._digits + digit if continued else digit, time.monotonic()
        number = str(int(self._digits))

        def numbered(event: Event) -> Event:
            return event.with_facts(**{number_role(event.type, self._second): number})

        self._session.change("Set shirt number", event_id, numbered, amend=continued or self._just_tagged)

    def second_player(self) -> None:
        self._digits, self._second = "", not self._second
        self.hinted.emit(f"Type the shirt number of the {'second' if self._second else 'first'} player")

    def _add(self, tag: Tag) -> None:
        playback, snapshot = self._playback, self._session.snapshot
        # A lead makes up for reaction time; a paused frame was chosen.
        lead = tag.lead_ms if playback.playing and playback.rate > 0 else 0
        position = max(0, playback.position - lead)
        by_clock = not snapshot.match.videos and snapshot.periods and not snapshot.report.timeline.kickoffs
        event = Event(clock_on_axis(snapshot.report.timeline, position) if by_clock else position)
        self._session.add(
            f"Tag {tag.label.lower()}", event.with_facts(type=tag.value) if tag.value else event
        )
        self._just_tagged = True

    def _target(self) -> int | None:
        if self._session.selected_id is None:
            self.hinted.emit("Tag or select an event first")
        return self._session.selected_id

    def _reset(self) -> None:
        self._digits, self._second, self._just_tagged = "", False, False
