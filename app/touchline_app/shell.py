"""The parts of the main window that its pages and its actions share."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSettings, Qt, Signal
from PySide6.QtWidgets import QMainWindow

from touchline.library import Library
from touchline_app.background import Background
from touchline_app.commands import bind, build_actions
from touchline_app.home import Home
from touchline_app.player.decoder import Thumbnails
from touchline_app.session import Session
from touchline_app.status import Status
from touchline_app.theme import apply_theme
from touchline_app.toast import Toast
from touchline_app.worker.scheduler import Scheduler
from touchline_app.workspace import Workspace

_NEED_PANELS = (
    "edit",
    "facts",
    "similar",
    "find",
    "commentary",
    "speech",
    "review",
    "unnamed",
    "playlist",
    "add_card",
    "numbers",
)


class Shell(QMainWindow):
    closing = Signal()
    clips_wanted = Signal(object)
    """Rows that name events by `match_id` and `event_id`, for the playlist."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._follow_theme()
        self._before_full_screen = Qt.WindowState.WindowNoState
        self._player_only = False  # Qt drops its own full-screen state on a screen narrower than the window.
        self.commands = build_actions(self)
        # Leaving full screen is connected before the commands themselves are.
        bind(
            self.commands,
            dict.fromkeys(_NEED_PANELS, lambda: self._full_screen(False)),
        )
        self.session = session = Session(self, library)
        self.scheduler = Scheduler(self, session)
        self.background = Background(self, library.path)
        self.thumbnails = Thumbnails(self)
        self.banner = Toast()
        self.home = Home(self.background, self.thumbnails, self.commands)
        self.workspace = Workspace(self.scheduler, self.background, self.thumbnails, self.commands)
        self.status = Status(self.scheduler, self.commands)

    def open_match(self, match_id: int) -> None:
        """0 goes to the library."""
        self.workspace.finish_editing()
        self.banner.hide()
        self.status.clearMessage()
        self.session.open(match_id)

    def start(self, long_job: Callable[[], object]) -> None:
        self.banner.hide()
        long_job()
        self.status.show_progress()

    def tell(self, notices: Sequence[str]) -> None:
        if notices:
            self.banner.say_all(notices)

    def _follow_theme(self) -> None:
        apply_theme(str(QSettings().value("theme", "system")))

    def _full_screen(self, wanted: bool) -> None:
        if wanted == self._player_only:
            return
        self._player_only = wanted
        if wanted:
            self._before_full_screen = self.windowState()
        for bar in (self.menuBar(), self.status):
            bar.setVisible(not wanted)
        self.workspace.show_only_player(wanted)
        self.setWindowState(Qt.WindowState.WindowFullScreen if wanted else self._before_full_screen)
