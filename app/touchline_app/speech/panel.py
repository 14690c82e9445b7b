"""The speech page. It follows playback until words are typed, and then lists where they were said."""

from bisect import bisect_right
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from touchline.library import Library
from touchline.match.clock import Clock, format_time
from touchline.match.speech import Utterance, positioned
from touchline.match.timeline import Timeline
from touchline_app.background import Background
from touchline_app.commands import Actions
from touchline_app.navigation import Navigator
from touchline_app.player.playback import Playback
from touchline_app.speech.lines import Elsewhere, Line, SpeechList
from touchline_app.widgets import Choice, EmptyState, action_button, column, label, row, search_field

_MOST_FOUND = 200
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Return: 1, Qt.Key.Key_Enter: 1}


def _search(library: Library, words: str, timeline: Timeline, everywhere: bool) -> list[Line]:
    """The open match comes first."""
    own = timeline.match.id
    found: list[Line] = [
        *positioned([u for _, u in library.search_speech(words, own, _MOST_FOUND)], timeline)
    ]
    hits = library.search_speech(words, None, _MOST_FOUND + len(found)) if everywhere else []
    matches = {id_: library.match(id_) for id_ in {id_ for id_, _ in hits} - {own}}
    for match, said in ((matches[id_], said) for id_, said in hits if id_ != own):
        time = match.periods.display(said.at) if isinstance(said.at, Clock) else format_time(said.start_ms)
        found.append(Elsewhere(said, match.id, match.title, time))
    return found[:_MOST_FOUND]


class SpeechPage(QWidget):
    def __init__(
        self, playback: Playback, navigator: Navigator, background: Background, actions: Actions
    ) -> None:
        super().__init__()
        self._playback, self._session = playback, playback.session
        self._navigator, self._background = navigator, background
        self._speech: Sequence[Utterance] = ()
        self._searches = self._answered = 0
        self._going = False
        self._listening = False
        self.words = search_field("Search the speech")
        self.words.installEventFilter(self)
        self.scope = Choice("Where to search", [("This match", False), ("All matches", True)])
        self.scope.setMinimumContentsLength(8)
        self.list = SpeechList(self._session)
        self.count = label(role="fine")
        self.count.setContentsMargins(10, 0, 0, 4)
        self._transcribe = action_button(actions["transcribe"], "Transcribe…")
        self._import = action_button(actions["import_transcript"], "Import…")
        self.empty = EmptyState("", "", self._transcribe, self._import)
        self._pages = QStackedLayout()
        self._pages.addWidget(self.empty)
        self._pages.addWidget(self.list)
        bar = row(self.words, self.scope, margin=6, grow=self.words)
        self.setLayout(column(bar, self.count, self._pages, spacing=0, grow=self._pages))
        self._lull = QTimer(self, singleShot=True, interval=150)
        self._lull.timeout.connect(lambda: self._find())
        self.words.textChanged.connect(lambda: self._lull.start())
        self.scope.currentIndexChanged.connect(lambda: self._find())
        self.list.chosen.connect(self._go)
        self._session.opened.connect(self._opened)
        self._session.changed.connect(self._refresh)
        playback.moved.connect(self._follow)

    @property
    def _typed(self) -> str:
        return self.words.text().strip()

    def set_listening(self, listening: bool) -> None:
        if listening != self._listening:
            self._listening = listening
            if not self.list.lines:
                self._show(self.list.lines)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Up, Down and Enter walk the lines while the words stay ready for typing."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _STEPS:
            if self._lull.isActive() or self._answered != self._searches:
                self._going = True  # The lines on show are not yet those of the words.
                self._find()
            elif self.list.lines:
                self._go((max(self.list.current + _STEPS[event.key()], -1)) % len(self.list.lines))
            return True
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self.list.mark(self.list.current)
        self._follow()

    def _opened(self) -> None:
        if not (self.scope.value() and self._session.match.id):
            self.words.clear()
        self._speech = ()

    def _refresh(self) -> None:
        if (speech := self._session.snapshot.broadcast.speech) is not self._speech:
            self._speech = speech
            self._find()

    def _find(self) -> None:
        self._lull.stop()
        self._searches = number = self._searches + 1
        words, timeline, everywhere = self._typed, self._session.snapshot.report.timeline, self.scope.value()

        def found(lines: Sequence[Line]) -> None:
            if number == self._searches:
                going, self._going, self._answered = self._going, False, number
                self._show(lines)
                if going and lines:
                    self._go(0)

        if words and timeline.match.id:
            self._background.run(self, lambda library: _search(library, words, timeline, everywhere), found)
        else:
            found(self._speech)

    def _show(self, lines: Sequence[Line]) -> None:
        searched = bool(self._typed and (self._speech or self.scope.value()))
        if searched:
            self.empty.say("Nobody says that", "A line must hold every word. Double quotes make a phrase.")
        elif self._listening:
            self.empty.say("Listening", "Lines appear here as Whisper hears them.")
        else:
            self.empty.say(
                "No transcript yet",
                "With the broadcast's speech, events are suggested and players are named. "
                "Make a transcript on this computer, or import one.",
            )
        self._import.setVisible(offering := not (searched or self._listening))
        self._transcribe.setVisible(offering and bool(self._session.match.videos))
        many = f"The first {_MOST_FOUND}" if len(lines) == _MOST_FOUND else len(lines)
        self.count.setText(f"{many} line{'s' * (len(lines) > 1)}. Enter goes to the next")
        self.count.setVisible(searched and bool(lines))
        self._pages.setCurrentWidget(self.list if lines else self.empty)
        self.list.show_lines(lines)
        self._follow()

    def _follow(self) -> None:
        if self.list.lines is self._speech and self.isVisible():
            index = bisect_right(self._speech, self._playback.position, key=lambda said: said.start_ms) - 1
            if index != self.list.current:
                self.list.mark(index)

    def _go(self, index: int) -> None:
        line = self.list.lines[index]
        if isinstance(line, Elsewhere):
            self._navigator.follow(line.match_id, None, line.said.at)
        else:
            self._playback.seek(line.start_ms)
        self.list.mark(index)
