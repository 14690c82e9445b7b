"""The selected event's line: each sentence with what supports it, and its links."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from touchline.editing import with_pinned_link, without_link
from touchline.match.report import Entry, Link, Sentence
from touchline_app.commands import Actions
from touchline_app.player.decoder import Thumbnails
from touchline_app.review.cards import Card, Thumbnail
from touchline_app.review.wording import fact_source, fact_text
from touchline_app.session import Session
from touchline_app.snapshot import type_name
from touchline_app.widgets import Part, action_button, button, column, framed, label, row, small_tool

_IMPLIED = ("relation", "when", "score")
"""Shown by the earlier event or the scoreline that they follow from."""


class LinePage(QScrollArea):
    followed = Signal(int)

    def __init__(self, session: Session, thumbnails: Thumbnails, actions: Actions) -> None:
        super().__init__()
        self._session, self._thumbnails, self._actions = session, thumbnails, actions
        self._drawn: object = None
        self.cards: list[Card] = []
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_entry(self, entry: Entry) -> None:
        by_id = self._session.snapshot.by_id
        links = [
            link
            for link in entry.links
            if link.event in by_id and link.event not in entry.event.removed_links
        ]
        state = entry, self._session.match, [by_id[link.event] for link in links]
        if state == self._drawn:
            return
        self._drawn = state
        self.cards = [self._card(entry, link) for link in links]
        if old := self.takeWidget():
            old.deleteLater()  # Not at once: this may be running inside one of its buttons.
        self.setWidget(framed(column(*self._line(entry), *self._links(entry), None, spacing=8, margin=10)))

    def _line(self, entry: Entry) -> Iterator[Part]:
        event, generated, session = entry.event, entry.generated, self._session
        edit = action_button(self._actions["edit"], "Edit")
        if event.status == "suggested":
            confirm = partial(
                session.change, "Confirm event", event.id, lambda e: replace(e, status="confirmed")
            )
            yield _notice(
                "This event is only a suggestion. It is neither counted nor exported.",
                button("Confirm", confirm),
            )
        if event.edited_line is not None:
            if entry.outdated:
                keep = button("It is still right", partial(session.write_line, entry, event.edited_line))
                yield _notice("The facts have changed since you edited this line.", keep)
            yield label(event.edited_line, wrap=True)
            yield label("Your own words. Analysis never overwrites them.", "support", wrap=True)
            if generated:
                written = " ".join(s.text for s in (generated.description, generated.context) if s)
                yield label(f"Generated: {written}", "muted", wrap=True)
            yield row(
                edit, button("Use generated line", partial(session.write_line, entry, None), "undo"), None
            )
        elif generated and event.narrated:
            for sentence in filter(None, (generated.description, generated.context)):
                yield column(label(sentence.text, wrap=True), self._support(entry, sentence), spacing=5)
            mute = partial(session.change, "Leave out line", event.id, lambda e: replace(e, narrated=False))
            leave_out = button("Leave out", mute)
            leave_out.setToolTip("Count this event, but give it no line")
            yield row(edit, action_button(self._actions["reword"], "Reword"), leave_out, None, spacing=4)
        elif event.narrated:
            yield label("No line yet.", "muted")
            yield row(edit, None)
        else:
            narrate = partial(session.change, "Give a line", event.id, lambda e: replace(e, narrated=True))
            yield label("This event is counted, but has no line.", "muted", wrap=True)
            yield row(button("Give it a line", narrate, "add"), None)

    def _support(self, entry: Entry, sentence: Sentence) -> QWidget:
        """What the sentence states, under the source that vouches for it."""
        snapshot = self._session.snapshot
        stated: dict[str, list[str]] = {}
        for name, value in sentence.facts:
            if name not in _IMPLIED:
                stated.setdefault(fact_source(entry, name), []).append(fact_text(snapshot.match, name, value))
        for earlier in (snapshot.by_id[i] for i in sentence.events if i in snapshot.by_id):
            stated.setdefault("earlier", []).append(
                f"{type_name(earlier.moment.type)} at {snapshot.time_of(earlier)}"
            )
        rows = []
        for source, facts in stated.items():
            by, values = label(source.capitalize(), "support"), " · ".join(dict.fromkeys(facts))
            by.setFixedWidth(70)
            by.setAlignment(Qt.AlignmentFlag.AlignTop)
            rows.append(row(by, label(values, "fine", wrap=True), spacing=4))
        support = framed(column(*rows, spacing=2))
        support.setAccessibleName("What supports this sentence")
        return support

    def _links(self, entry: Entry) -> Iterator[Part]:
        heading = label("LINKED EVENTS", "section")
        heading.setContentsMargins(0, 6, 0, 0)
        yield heading
        yield from self.cards
        if not self.cards:
            yield label("Nothing earlier bears on this event.", "muted", wrap=True)
        if removed := len(entry.event.removed_links):
            restore = partial(
                self._session.change, "Restore links", entry.event.id, lambda e: replace(e, removed_links=())
            )
            yield row(button(f"Restore {removed} removed", restore), None)

    def _card(self, entry: Entry, link: Link) -> Card:
        snapshot, change = self._session.snapshot, self._session.change
        earlier, pinned = snapshot.by_id[link.event], link.event in entry.event.pinned_links
        name = "Unpin link" if pinned else "Pin link"
        pin = small_tool(
            "pin",
            name,
            lambda: change(name, entry.event.id, lambda e: with_pinned_link(e, link.event, not pinned)),
        )
        pin.setCheckable(True)
        pin.setChecked(pinned)
        remove = small_tool(
            "close",
            "Remove link",
            lambda: change("Remove link", entry.event.id, lambda e: without_link(e, link.event)),
        )
        picture = (
            Thumbnail(self._thumbnails, snapshot.match, earlier.moment.video_ms)
            if snapshot.match.videos
            else None
        )
        title = f"{snapshot.time_of(earlier)}  {type_name(earlier.moment.type)}"
        return Card(title, link.why, picture, lambda: self.followed.emit(link.event), pin, remove)


def _notice(text: str, answer: QWidget) -> QWidget:
    return framed(column(label(text, "warning", wrap=True), row(answer, None), margin=8), "notice")
