"""The panel beside the player: the commentary, the speech, and the pages that features add."""

from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from touchline_app.commands import Actions
from touchline_app.dialogs.base import ProgressLine
from touchline_app.pages import Pages
from touchline_app.player.playback import Playback
from touchline_app.review.commentary import CommentaryList
from touchline_app.review.reviewer import Reviewer
from touchline_app.speech.panel import SpeechPage
from touchline_app.widgets import ElidedLabel, EmptyState, action_button, button, column, row
from touchline_app.worker.scheduler import Scheduler

_TAG = "Press Space to play, then a key from the tag panel when something happens."


class _Reading(QWidget):
    """Stands in for the list while a broadcast with no events yet is being read."""

    def __init__(self, scheduler: Scheduler, actions: Actions) -> None:
        super().__init__()
        hint = "Goals and suggestions appear here when it is done. You can play and tag meanwhile."
        self.progress = ProgressLine()
        note = EmptyState("Reading the broadcast", hint, action_button(actions["cancel"], "Cancel"))
        note.show_also(row(None, self.progress, None))
        self.setLayout(column(note))
        self.progress.report("", 0, 0)
        scheduler.pictures.progressed.connect(lambda _, done, total: self.progress.report("", done, total))


class CommentaryPanel(QFrame):
    def __init__(
        self,
        scheduler: Scheduler,
        playback: Playback,
        reviewer: Reviewer,
        speech: SpeechPage,
        actions: Actions,
    ) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.setMinimumWidth(300)
        self._scheduler, self._session, self._reviewer = scheduler, scheduler.session, reviewer
        self.list, self.speech = CommentaryList(playback), speech
        self.read = action_button(actions["read"], "Read the broadcast", primary=True)
        self._import = action_button(actions["import"], "Import…")
        self.empty = EmptyState("", "", self.read, self._import)
        self._reading = _Reading(scheduler, actions)
        self._lists = QStackedWidget()
        for page in (self.empty, self._reading, self.list):
            self._lists.addWidget(page)
        self.pages = Pages("Lists")
        self.pages.add("Commentary", lambda: self._lists)
        self.pages.add("Speech", lambda: speech)
        self.tabs = self.pages.tabs
        self._flagged = ElidedLabel(role="warning")
        self.review = button("", actions["review"].trigger)
        self.review.setProperty("role", "guess")
        self.review.setToolTip(actions["review"].toolTip())
        self.attention = row(self._flagged, self.review)
        """For the top bar, where it shows even while this panel is folded."""
        self.setLayout(column(row(self.tabs, None), self.pages, spacing=2, margin=1, grow=self.pages))
        for source in (self._session.changed, scheduler.pictures.changed, reviewer.changed):
            source.connect(self._refresh)

    def show_commentary(self) -> None:
        self.pages.open("Commentary")

    def show_speech(self) -> None:
        self.pages.open("Speech")

    def search_speech(self) -> None:
        self.show_speech()
        self.speech.words.setFocus()
        self.speech.words.selectAll()

    def edit_selected(self) -> None:
        self.show_commentary()
        self.list.edit_selected()

    def _refresh(self) -> None:
        shown, snapshot = self._session.shown, self._session.snapshot
        unread = bool(snapshot.match.videos) and not snapshot.entries and not snapshot.broadcast.scan
        if snapshot.entries:
            self.empty.say("Nothing to list", "No event passes the filter above the timeline.")
        elif unread:
            read = "Read the broadcast to find its kick-offs and goals, and to have other events suggested."
            self.empty.say("No events yet", f"{read}\n\nOr tag them yourself. {_TAG}")
        elif snapshot.broadcast.scan:
            more = "" if snapshot.broadcast.speech else "A transcript gives more to go on: see Speech.\n\n"
            self.empty.say("The broadcast gave no events", more + _TAG)
        else:
            self.empty.say("No events yet", f"{_TAG} Each tag gets its line at once.")
        self.read.setVisible(unread)
        self.speech.set_listening(self._scheduler.transcribing)
        self._import.setVisible(not snapshot.entries)
        reading = self._scheduler.reading and not snapshot.entries
        self._lists.setCurrentWidget(self.list if shown.listed else self._reading if reading else self.empty)
        outdated, waiting = sum(entry.outdated for entry in shown.listed), len(snapshot.waiting)
        self._flagged.setText(f"{outdated} to check" if outdated else "")
        self.review.setText(f"{waiting:,} left" if self._reviewer.active else f"Review {waiting:,}")
        self.review.setVisible(bool(waiting))
