"""Goes through what awaits review: each is played, and one key decides it and moves on."""

from bisect import bisect_left
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from touchline.match import review
from touchline.match.clock import SECOND
from touchline.match.events import Event
from touchline.match.lines import Entry
from touchline_app.player.playback import Playback

_AROUND_MS = 6 * SECOND, 10 * SECOND
"""Longer than a tag's clip, as a suggestion is less exactly placed."""
_STILL_WATCHING_MS = 45 * SECOND


class Reviewer(QObject):
    changed = Signal()
    hinted = Signal(str)

    def __init__(self, parent: QObject, playback: Playback) -> None:
        super().__init__(parent)
        self._playback, self._session = playback, playback.session
        self._current: Entry | None = None
        """Under review. It is always the selected event."""
        self._session.selection_changed.connect(self._check)
        self._session.changed.connect(self._check)
        playback.moved.connect(self._check)

    @property
    def active(self) -> bool:
        return self._current is not None

    def start(self) -> None:
        """At the selected suggestion, or else the next of the most important. Once started, skip on."""
        if self.active:
            self.step(1)
            return
        self._session.catch_up()
        queue, selected = self._queue(), self._session.selected
        if selected and selected in queue and self._near(selected):
            self._show(selected)
        elif queue:
            urgent = [e for e in queue if review.urgency(e.event) == review.urgency(queue[0].event)]
            first = bisect_left(urgent, self._playback.position, key=lambda entry: entry.moment.position)
            self._show(urgent[first % len(urgent)])
        else:
            self._finish()

    def carry_on(self, select: Callable[[], object]) -> None:
        """Run what selects another event. If that one awaits review too, the review goes on from it."""
        was_active = self.active
        select()
        if was_active and not self.active:
            self._session.catch_up()
            if (entry := self._session.selected) and review.awaits_review(entry.event):
                self._show(entry)

    def stop(self) -> None:
        if self._current:
            self._current = None
            self.changed.emit()

    def step(self, direction: int) -> None:
        """Round and round, so that what was skipped comes up again."""
        queue = self._queue()
        index = next((i for i, e in enumerate(queue) if e.event.id == self._session.selected_id), 0)
        order = [queue[(index + direction * n) % len(queue)] for n in range(1, len(queue) + 1)]
        # Keys can outrun the snapshot, so the library says what is still open.
        following = next((entry for entry in order if self._is_open(entry)), None)
        self._show(following) if following else self._finish()

    def accept(self) -> None:
        """As the type on screen, even if analysis has changed its mind meanwhile."""
        entry = self._session.selected
        kind = review.proposed_type(entry.event) if entry else None
        self._decide("Accept suggestion", lambda e: review.retype(e, kind) if kind else review.accept(e))

    def reject(self) -> None:
        entry = self._session.selected
        self._decide("Reject suggestion", review.reject)
        if entry and entry.event.status == "suggested" and entry.event.id == self._session.selected_id:
            self._session.select(None)

    def retype(self, kind: str) -> None:
        self._decide("Retype suggestion", lambda event: review.retype(event, kind))

    def _decide(self, label: str, decide: Callable[[Event], Event]) -> None:
        def decided(event: Event) -> Event:
            return decide(event) if review.awaits_review(event) else event

        event_id = self._session.selected_id
        if event_id and self._session.change(label, event_id, decided) and self.active:
            self.step(1)

    def _queue(self) -> list[Entry]:
        shown = self._session.shown
        listed = (entry for entry in self._session.snapshot.waiting if entry.event.id in shown.rows)
        return sorted(listed, key=lambda entry: review.urgency(entry.event))

    def _is_open(self, entry: Entry) -> bool:
        stored = self._session.library.events(self._session.match_id, [entry.event.id])
        return any(map(review.awaits_review, stored))

    def _near(self, entry: Entry) -> bool:
        position = min(max(entry.moment.position, 0), self._session.snapshot.span)
        return abs(position - self._playback.position) <= _STILL_WATCHING_MS

    def _show(self, entry: Entry) -> None:
        self._current = None
        self._playback.play_in_a_row([entry], _AROUND_MS)
        self._current = entry
        self.changed.emit()

    def _finish(self) -> None:
        if self.active:
            self._playback.pause()
        self.stop()
        hidden = len(self._session.snapshot.waiting) - len(self._queue())
        self.hinted.emit(f"The filter hides {hidden} to review" if hidden else "Nothing is left to review")

    def _check(self) -> None:
        """Whoever has gone elsewhere is tagging again, and a tag's key must not retype anything."""
        if self._current is None:
            return
        entry = self._session.selected
        if entry is None and self._session.selected_id == self._current.event.id:
            self.stop()  # Analysis has withdrawn it, in the light of the last decision.
            self._session.select(None)
            self.start()
            return
        here = entry and entry.event.id == self._current.event.id and self._near(entry)
        if not (entry and here and (self._session.loading or review.awaits_review(entry.event))):
            self.stop()
