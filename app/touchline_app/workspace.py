"""The page for one match, and the commands that act on it."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from touchline.match.clock import SECOND
from touchline.match.lines import Entry
from touchline_app.background import Background
from touchline_app.commands import Actions, bind
from touchline_app.navigation import Navigator
from touchline_app.pages import Pages
from touchline_app.panels import FOLDS, Panels
from touchline_app.player.decoder import Thumbnails
from touchline_app.player.panel import PlayerPanel
from touchline_app.player.playback import Playback
from touchline_app.player.scrubber import Preview
from touchline_app.review.inspector import Inspector
from touchline_app.review.panel import CommentaryPanel
from touchline_app.review.reviewer import Reviewer
from touchline_app.snapshot import Filter
from touchline_app.speech.panel import SpeechPage
from touchline_app.tagging.panel import TagPanel
from touchline_app.tagging.tagger import Tagger
from touchline_app.timeline.panel import TimelinePanel
from touchline_app.top_bar import TopBar
from touchline_app.widgets import column, framed
from touchline_app.worker.scheduler import Scheduler


class Workspace(QWidget):
    hinted = Signal(str)

    def __init__(
        self, scheduler: Scheduler, background: Background, thumbnails: Thumbnails, actions: Actions
    ) -> None:
        super().__init__()
        self.session = session = scheduler.session
        self.playback = playback = Playback(self, session)
        self.navigator = navigator = Navigator(self, playback)
        self.reviewer = reviewer = Reviewer(self, playback)
        self.tagger = Tagger(self, playback, reviewer)
        self.preview = Preview(session, thumbnails, self)
        self.player = PlayerPanel(playback, self.preview, actions)
        speech = SpeechPage(playback, navigator, background, actions)
        self.commentary = CommentaryPanel(scheduler, playback, reviewer, speech, actions)
        self.inspector = Inspector(scheduler, reviewer, thumbnails, actions)
        self.tags = TagPanel(session, self.tagger, actions, self)
        self.timeline = TimelinePanel(playback, self.preview, actions)
        self.stage = Pages("Video or another page")
        """The middle of the window."""
        self.stage.add("Video", lambda: self.player)
        self.stage.tabs.hide()
        self.lists = self.commentary.pages
        self.top = TopBar(scheduler, actions, self.stage.tabs, self.commentary.attention)
        folding = self.tags, self.timeline, self.commentary, self.inspector
        self.panels = Panels(self.stage, dict(zip(FOLDS, folding, strict=True)), actions)
        self._tall: set[str] = set()
        self._layout = column(self.top, self.panels.widget, grow=self.panels.widget)
        self.setLayout(self._layout)
        self.show_only_player(False)

        self.timeline.height_wanted.connect(self.panels.size_timeline)
        self.timeline.view.chosen.connect(navigator.go_to)
        self.commentary.list.chosen.connect(lambda id_: reviewer.carry_on(partial(navigator.go_to, id_)))
        self.inspector.line.followed.connect(lambda event_id: navigator.follow(session.match_id, event_id))
        self.inspector.similar.followed.connect(navigator.follow)
        reviewer.changed.connect(self._take_keys)
        self.lists.wanted.connect(partial(self.panels.unfold, "show_lists"))
        self.inspector.wanted.connect(self._show_inspector)
        for pages in (self.stage, self.lists):
            pages.turned.connect(self._make_room)
        playback.state_changed.connect(lambda: playback.playing and self.stage.open("Video"))
        for source in (self.session.opened, self.timeline.view.chosen, self.commentary.list.chosen):
            source.connect(lambda *_: self.stage.open("Video"))
        self._bind(actions)

    def add_page(self, name: str, make: Callable[[], QWidget]) -> None:
        """A page that takes the place of the video and the tags, until something is played."""
        self.stage.add(name, lambda: framed(column(make(), margin=8), "panel"))
        self.stage.tabs.show()

    def add_list(self, name: str, make: Callable[[], QWidget], tall: bool = False) -> None:
        """A tab beside the commentary. A tall one takes the selected event's room too."""
        self._tall |= {name} if tall else set()
        self.lists.add(name, make)

    def show_clips(self, title: str, event_ids: Iterable[int]) -> None:
        """Filter for these events of the open match, and play them in a row."""
        self.session.set_filter(Filter(ids=frozenset(event_ids), title=title))
        self.commentary.show_commentary()
        self.playback.play_in_a_row(self.session.shown.listed)

    def show_only_player(self, only: bool) -> None:
        self.top.setVisible(not only)
        self.player.clip_row.setVisible(not only)
        self.panels.set_aside("full screen", FOLDS if only else ())
        if only:
            self.stage.open("Video")
        self._layout.setContentsMargins(*((0, 0, 0, 0) if only else (8, 2, 8, 0)))

    def finish_editing(self) -> None:
        self.commentary.list.finish_editing()
        self.inspector.facts.finish_editing()

    def _make_room(self) -> None:
        self.panels.set_aside("page", () if self.stage.current == "Video" else ("show_tags",))
        self.panels.set_aside("list", ("show_event",) if self.lists.current in self._tall else ())

    def _show_inspector(self) -> None:
        self.panels.unfold("show_event")
        if self.lists.current in self._tall:
            self.commentary.show_commentary()

    def _take_keys(self) -> None:
        """A review may be started by its button while a field has the keys."""
        if self.reviewer.active:
            self.player.screen_.setFocus()

    def _step(self, direction: int) -> None:
        (self.reviewer if self.reviewer.active else self.navigator).step(direction)

    def _next_unnamed(self) -> None:
        """The next event, round and round, that has players on offer."""
        session = self.session
        offered = session.library.ranking_keys(session.match_id)
        listed, start = session.shown.listed, bisect_left(session.shown.positions, self.playback.position)
        if (selected := session.selected) and selected.moment.position == self.playback.position:
            start = session.shown.rows.get(selected.event.id, start - 1) + 1
        for entry in (*listed[start:], *listed[:start]):
            if entry.event.id in offered and "player" not in entry.moment.known and entry.moment.counted:
                self.navigator.go_to(entry.event.id)
                self.inspector.show_line()
                self._show_inspector()
                return
        self.hinted.emit(
            "No event has players on offer"
            if session.match.squad
            else "Naming players needs line-ups: see Set-up"
        )

    def _bind(self, actions: Actions) -> None:
        session, playback, view = self.session, self.playback, self.timeline.view

        def skip(seconds: int) -> Callable[[], None]:
            return lambda: playback.seek(playback.position + seconds * SECOND)

        def on_selected(run: Callable[[Entry], object]) -> Callable[[], object]:
            return lambda: session.selected and run(session.selected)

        def reword(entry: Entry) -> None:
            session.change("Another wording", entry.event.id, lambda e: replace(e, variant=e.variant + 1))

        def follow(entry: Entry) -> None:
            if entry.links:
                self.navigator.follow(session.match_id, entry.links[0].event)

        bind(
            actions,
            {
                "undo": lambda: self.reviewer.carry_on(session.undo),
                "redo": session.redo,
                "previous": lambda: self._step(-1),
                "next": lambda: self._step(1),
                "edit": self.commentary.edit_selected,
                "commentary": self.commentary.show_commentary,
                "speech": self.commentary.search_speech,
                "numbers": lambda: self.stage.open("Video" if self.stage.current == "Numbers" else "Numbers"),
                "review": self.reviewer.start,
                "accept": self.reviewer.accept,
                "reject": self.reviewer.reject,
                "unnamed": self._next_unnamed,
                **{f"player_{n + 1}": partial(self.inspector.confirm_player, n) for n in range(3)},
                "reword": on_selected(reword),
                "facts": self.inspector.correct_facts,
                "second_player": self.tagger.second_player,
                "earlier": lambda: session.nudge(-SECOND),
                "later": lambda: session.nudge(SECOND),
                "snap": on_selected(lambda entry: session.retime(entry.event.id, playback.position)),
                "delete": session.delete_selected,
                "follow": on_selected(follow),
                "return": self.navigator.back,
                "similar": self.inspector.find_similar,
                "play": playback.toggle,
                "reverse": lambda: playback.shuttle(-1),
                "forward": lambda: playback.shuttle(1),
                "slower": lambda: playback.change_speed(-1),
                "faster": lambda: playback.change_speed(1),
                "step_back": lambda: playback.step(-1),
                "step_on": lambda: playback.step(1),
                "skip_back": skip(-5),
                "skip_on": skip(5),
                "leap_back": skip(-30),
                "leap_on": skip(30),
                "play_results": lambda: playback.play_in_a_row(session.shown.listed),
                "clip_in": partial(self.player.trim_bar.set_end, 0),
                "clip_out": partial(self.player.trim_bar.set_end, 1),
                "sound": lambda: playback.set_audible(actions["sound"].isChecked()),
                "subtitles": lambda: self.player.screen_.show_subtitles(actions["subtitles"].isChecked()),
                "zoom_in": lambda: view.zoom(2),
                "zoom_out": lambda: view.zoom(0.5),
                "zoom_fit": view.fit,
            },
        )
