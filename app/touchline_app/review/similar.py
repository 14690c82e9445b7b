"""Moments like the selected one, or like some words, from the whole library."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from touchline_app.review.cards import Card
from touchline_app.widgets import EmptyState, button, column, framed, row, scrolling, search_field
from touchline_app.worker.jobs import Moment
from touchline_app.worker.scheduler import Scheduler


class SimilarPage(QWidget):
    followed = Signal(int, int)

    def __init__(self, scheduler: Scheduler) -> None:
        super().__init__()
        self._scheduler = scheduler
        self.cards: list[Card] = []
        self.words = search_field("Describe a moment")
        self.words.returnPressed.connect(self._find_words)
        self._results = scrolling(
            EmptyState(
                "Search every match", "Find moments like the selected event, or describe one in words."
            )
        )
        like = button("Like this", self.find_like_selected)
        self.pictures = QCheckBox("Search the pictures")
        self.pictures.setToolTip(
            "By what is on screen. The first search downloads a model and reads the videos."
        )
        self.setLayout(
            column(row(self.words, like), self.pictures, self._results, margin=10, grow=self._results)
        )

    def find_like_selected(self) -> None:
        if event_id := self._scheduler.session.selected_id:
            self.words.clear()
            self._find(event_id, None)

    def _find_words(self) -> None:
        if words := self.words.text().strip():
            self._find(None, words)

    def _find(self, event_id: int | None, words: str | None) -> None:
        self.cards = []
        self._results.setWidget(EmptyState("", "Searching…"))
        self._scheduler.find_similar(event_id, words, self._show, self.pictures.isChecked())

    def _show(self, moments: list[Moment]) -> None:
        self.cards = [
            Card(f"{m.clock}  {m.title}", m.text, None, partial(self.followed.emit, m.match_id, m.event_id))
            for m in moments
        ]
        nothing = partial(
            EmptyState, "Nothing similar", "Only analysed matches in this library are searched."
        )
        self._results.setWidget(framed(column(*self.cards, None)) if moments else nothing())
