"""The Pitch menu and tab. What they show is made at the first use, as it needs NumPy."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from touchline_app.commands import bind
from touchline_app.shell import Shell
from touchline_app.widgets import column

if TYPE_CHECKING:
    from touchline_app.vision.feed import SightFeed
    from touchline_app.vision.location import LocationPage
    from touchline_app.vision.overlay import Overlay


class Vision:
    def __init__(self, window: Shell) -> None:
        self._window, self._screen = window, window.workspace.player.screen_
        self._tab, tabs = QWidget(), window.workspace.inspector.tabs
        tabs.addTab(self._tab, "Pitch")
        tabs.currentChanged.connect(lambda: tabs.currentWidget() is self._tab and self.location)
        handlers = {"overlay": self._switch, "radar": self._switch, "landmarks": self._click_landmarks}
        bind(window.commands, {**handlers, "accept_seen": self._accept})

    @cached_property
    def feed(self) -> "SightFeed":
        from touchline_app.vision.feed import SightFeed

        feed = SightFeed(self._window.scheduler)
        feed.changed.connect(self._screen.update)
        return feed

    @cached_property
    def overlay(self) -> "Overlay":
        from touchline_app.vision.overlay import Overlay

        overlay = Overlay(self._screen, self.feed, self._window.status.say)
        self._screen.add_layer(overlay, beneath=True)
        return overlay

    @cached_property
    def location(self) -> "LocationPage":
        from touchline_app.vision.location import LocationPage

        page = LocationPage(self._window.session, self._window.commands)
        self._tab.setLayout(column(page))
        return page

    def _switch(self) -> None:
        commands = self._window.commands
        self.overlay.markers, self.overlay.radar = (
            commands["overlay"].isChecked(),
            commands["radar"].isChecked(),
        )
        self.feed.retry()
        self._screen.update()

    def _accept(self) -> None:
        """From another page, the first press only shows what is on offer."""
        inspector = self._window.workspace.inspector
        if self._tab.isVisible():
            self.location.accept()
        else:
            inspector.wanted.emit()
            inspector.tabs.setCurrentWidget(self._tab)

    def _click_landmarks(self) -> None:
        from touchline_app.vision.landmarks import LandmarksDialog

        playback = self._screen.playback
        playback.pause()
        if playback.picture and playback.picture.image is not None:
            dialog = LandmarksDialog(
                self._window, playback.session, playback.picture.position, playback.picture.image
            )
            dialog.accepted.connect(self.feed.forget)
            dialog.accepted.connect(self._window.scheduler.update_lines)
            dialog.open()
