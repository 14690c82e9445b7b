"""Everything about the selected event."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabWidget, QWidget

from touchline_app.commands import Actions
from touchline_app.player.decoder import Thumbnails
from touchline_app.review.facts import FactsPage
from touchline_app.review.line import LinePage
from touchline_app.review.reviewer import Reviewer
from touchline_app.review.similar import SimilarPage
from touchline_app.widgets import ElidedLabel, EmptyState, column, row, scrolling, tool
from touchline_app.worker.scheduler import Scheduler


class Inspector(QFrame):
    wanted = Signal()
    """A command needs this panel on screen."""

    def __init__(
        self, scheduler: Scheduler, reviewer: Reviewer, thumbnails: Thumbnails, actions: Actions
    ) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.setMinimumWidth(310)
        self._session = session = scheduler.session
        self.heading = ElidedLabel(role="strong")
        self.line = LinePage(session, reviewer, thumbnails, actions)
        self.facts = FactsPage(session)
        self.similar = SimilarPage(scheduler)
        self._pages = [_when_selected(self.line), _when_selected(scrolling(self.facts))]
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Selected event")
        self.tabs.tabBar().setAccessibleName("Pages of the selected event")
        for page, name in zip((*self._pages, self.similar), ("Line", "Facts", "Similar"), strict=True):
            self.tabs.addTab(page, name)
        self.tabs.currentChanged.connect(self._refresh)
        top = row(
            tool(actions["return"]), self.heading, tool(actions["delete"]), spacing=4, grow=self.heading
        )
        top.setContentsMargins(4, 3, 4, 0)
        self.setLayout(column(top, self.tabs, spacing=0, margin=1, grow=self.tabs))
        session.changed.connect(self._refresh)
        session.selection_changed.connect(self._refresh)
        reviewer.changed.connect(self.show_line)

    def show_line(self) -> None:
        self.tabs.setCurrentIndex(0)
        self._refresh()

    def confirm_player(self, place: int) -> None:
        """From another page, the first press only shows who is on offer."""
        if self.tabs.currentIndex() or not self.isVisible():
            self.wanted.emit()
            self.show_line()
        elif self._session.selected and place < len(self.line.candidates):
            self.line.confirm_player(place)

    def correct_facts(self) -> None:
        self._session.catch_up()
        self.wanted.emit()
        self.tabs.setCurrentIndex(1)
        self.facts.fields["player"].setFocus(Qt.FocusReason.ShortcutFocusReason)

    def find_similar(self) -> None:
        self.wanted.emit()
        self.tabs.setCurrentWidget(self.similar)
        self.similar.find_like_selected()

    def _refresh(self) -> None:
        entry, snapshot = self._session.selected, self._session.snapshot
        self.heading.setText(f"{snapshot.time_of(entry)}  {snapshot.heading(entry)}" if entry else "")
        for page in self._pages:
            page.setCurrentIndex(int(entry is not None))
        if entry and self.tabs.currentIndex() < len(self._pages):
            (self.line, self.facts)[self.tabs.currentIndex()].show_entry(entry)


def _when_selected(page: QWidget) -> QStackedWidget:
    hint = "Click one, or press Up or Down, to see what supports its line and what led to it."
    stack = QStackedWidget()
    stack.addWidget(EmptyState("No event selected", hint))
    stack.addWidget(page)
    return stack
