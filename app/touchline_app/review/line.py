"""The selected event's line with what supports it, what is still to decide, and its links."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from touchline.editing.editor import with_pinned_link, without_link
from touchline.match.event_types import kind_of
from touchline.match.lines import Entry, Link
from touchline.match.players import Candidate
from touchline.match.review import awaits_review
from touchline_app.commands import Actions
from touchline_app.player.decoder import Thumbnails
from touchline_app.review.cards import Card, Thumbnail
from touchline_app.review.fact_labels import worked_out
from touchline_app.review.players import CandidateCard
from touchline_app.review.reviewer import Reviewer
from touchline_app.review.support import suggestion_card, supported
from touchline_app.session import Session
from touchline_app.snapshot import type_name
from touchline_app.widgets import Part, action_button, button, column, framed, label, row, small_tool

_OWN_TYPE = "A code is not published. Give this event a note, another type or a line of your own."


class LinePage(QScrollArea):
    followed = Signal(int)

    def __init__(
        self, session: Session, reviewer: Reviewer, thumbnails: Thumbnails, actions: Actions
    ) -> None:
        super().__init__()
        self._session, self._thumbnails, self._actions = session, thumbnails, actions
        self._reviewer = reviewer
        self._drawn: object = None
        self._event_id = 0
        self.candidates: tuple[Candidate, ...] = ()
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
        ranking = None if "player" in entry.moment.known else self._session.library.ranking(entry.event.id)
        state = entry, self._session.match, [by_id[k.event] for k in links], ranking, self._reviewer.active
        if state == self._drawn:
            return
        self._drawn, self._event_id = state, entry.event.id
        self.candidates = ranking.candidates if ranking else ()
        self.cards = [self._card(entry, link) for link in links]
        if old := self.takeWidget():
            old.deleteLater()  # Not at once: this may be running inside one of its buttons.
        asked = (
            [suggestion_card(entry, self._session.snapshot.match, self._reviewer)]
            if awaits_review(entry.event)
            else []
        )
        parts = *asked, *self._line(entry), *self._players(entry), *self._links(entry)
        self.setWidget(framed(column(*parts, None, spacing=8, margin=10)))

    def confirm_player(self, place: int) -> None:
        """The candidate that is on show, whatever has been ranked since."""
        player = self.candidates[place].player
        self._session.change(
            "Confirm player",
            self._event_id,
            lambda event: event.with_facts(player=player.name, team=player.side),
        )

    def _line(self, entry: Entry) -> Iterator[Part]:
        event, generated, session = entry.event, entry.generated, self._session
        edit = action_button(self._actions["edit"], "Edit")
        edit.setEnabled(not self._reviewer.active)
        snapshot = session.snapshot
        if snapshot.report.timeline.cuts.stretches and entry.moment.video_ms is None:
            yield label("By the scoreboard, the video does not hold this moment.", "muted", wrap=True)
        if event.status == "suggested":
            yield _section("DRAFT LINE")
        if event.edited_line is not None:
            if entry.outdated:
                keep = button("It is still right", partial(session.write_line, entry, event.edited_line))
                changed = "The language has" if entry.untranslated else "The facts have"
                yield _notice(f"{changed} changed since you edited this line.", keep)
            yield label(event.edited_line, wrap=True)
            yield label("Your own words. Analysis never overwrites them.", "support", wrap=True)
            if generated:
                written = " ".join(s.text for s in generated.sentences)
                yield label(f"Generated: {written}", "muted", wrap=True)
            yield row(
                edit, button("Use generated line", partial(session.write_line, entry, None), "undo"), None
            )
        elif generated and event.narrated:
            yield from (supported(snapshot, entry, sentence) for sentence in generated.sentences)
            if awaits_review(event):
                return
            mute = partial(session.change, "Leave out line", event.id, lambda e: replace(e, narrated=False))
            leave_out = button("Leave out", mute)
            leave_out.setToolTip("Count this event, but give it no line")
            yield row(edit, action_button(self._actions["reword"], "Reword"), leave_out, None, spacing=4)
        elif event.narrated:
            own_type = kind_of(entry.moment.type) == "custom"
            yield label(_OWN_TYPE if own_type else "No line yet.", "muted", wrap=True)
            yield row(edit, None)
        else:
            narrate = partial(session.change, "Give a line", event.id, lambda e: replace(e, narrated=True))
            yield label("This event is counted, but has no line.", "muted", wrap=True)
            yield row(button("Give it a line", narrate, "add"), None)

    def _players(self, entry: Entry) -> Iterator[Part]:
        if not self.candidates:
            return
        yield _section("WHO WAS IT?")
        if note := worked_out(entry):
            yield label(note, "muted", wrap=True)
        for place, candidate in enumerate(self.candidates):
            yield CandidateCard(self._session.match, candidate, place, partial(self.confirm_player, place))

    def _links(self, entry: Entry) -> Iterator[Part]:
        yield _section("LINKED EVENTS")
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


def _section(title: str) -> QWidget:
    heading = label(title, "section")
    heading.setContentsMargins(0, 6, 0, 0)
    return heading


def _notice(text: str, answer: QWidget) -> QWidget:
    return framed(column(label(text, "warning", wrap=True), row(answer, None), margin=8), "notice")
