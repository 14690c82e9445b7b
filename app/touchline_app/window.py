"""The main window: its two pages, and what they share."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QStackedWidget

from touchline.library import Library
from touchline_app.commands import COMMANDS, bind, keeps_key
from touchline_app.features import FEATURES
from touchline_app.file_actions import FileActions
from touchline_app.icons import icon
from touchline_app.playlists.actions import PlaylistActions
from touchline_app.shell import Shell
from touchline_app.widgets import column, fit_to_screen, framed


class Window(Shell):
    def __init__(self, library_path: Path | None = None) -> None:
        super().__init__(Library(library_path))
        self.setWindowIcon(icon("touchline"))
        self.setAcceptDrops(True)
        self._closed = False
        self.playlists = PlaylistActions(self)
        self.files = FileActions(self)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.home)
        self.pages.addWidget(self.workspace)
        self.setCentralWidget(centre := framed(column(self.pages)))
        self.banner.float_over(centre)
        self.setStatusBar(self.status)
        self.features = [install(self) for install in FEATURES]
        self._connect()
        self._restore_layout()
        self._turn_page()
        self._enable_commands()

    def _connect(self) -> None:
        session, workspace = self.session, self.workspace
        for source in (session.failed, self.background.failed, self.scheduler.told):
            source.connect(self.banner.say)
        for source in (
            session.changed,
            session.saved,
            session.kept,
            session.selection_changed,
            workspace.navigator.trail_changed,
            workspace.reviewer.changed,
            self.scheduler.notices.warnings_changed,
        ):
            source.connect(self._enable_commands)
        session.opened.connect(self._turn_page)
        session.library_changed.connect(self._reload_home)
        for source in (workspace.hinted, workspace.tagger.hinted, workspace.reviewer.hinted):
            source.connect(self.status.say)
        self.scheduler.notices.news.connect(self.tell)
        self.home.open_wanted.connect(self.open_match)
        self.home.removal_wanted.connect(self.files.remove)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        bind(
            self.commands,
            {
                "library": lambda: self.open_match(0),
                "quit": self.close,
                "analyse": lambda: self.start(self.scheduler.analyse),
                "read": lambda: self.start(self.scheduler.read_broadcast),
                "cancel": self.scheduler.cancel,
                "find": self._find,
                "full_screen": lambda: self._full_screen(not self._player_only),
                "escape": self._escape,
            },
        )

    def _turn_page(self) -> None:
        match_id = self.session.match.id
        self._full_screen(False)
        self.pages.setCurrentWidget(self.workspace if match_id else self.home)
        if match_id:
            self.workspace.player.screen_.setFocus()
            self.background.run(self, lambda library: _mark_as_recent(library, match_id), lambda _: None)
        else:
            self.home.list.setFocus()
            self.home.reload()

    def _reload_home(self) -> None:
        if not self.session.match_id:
            self.home.reload()

    def _enable_commands(self) -> None:
        session, is_open = self.session, bool(self.session.match.id)
        reviewing = self.workspace.reviewer.active
        met = {
            "match": is_open,
            "video": bool(session.match.videos),
            "speech": bool(session.snapshot.broadcast.transcripts),
            "event": is_open and session.selected_id is not None,
            "review": reviewing,
        }
        enabled = {name: met[command.needs] for name, command in COMMANDS.items() if command.needs}
        enabled["return"] = is_open and bool(self.workspace.navigator.trail)
        enabled["edit"] = enabled["delete"] = met["event"] and not reviewing
        enabled["warnings"] = bool(self.scheduler.notices.warnings)
        undoer, redoer = session.next_to_undo(), session.next_to_redo()
        for name, steps in (("undo", undoer and undoer.done), ("redo", redoer and redoer.undone)):
            enabled[name] = bool(steps)
            self.commands[name].setText(
                f"{COMMANDS[name].text} {steps[-1].label.lower() if steps else ''}".strip().replace("&", "&&")
            )
        for name, state in enabled.items():
            self.commands[name].setEnabled(state)
        self.setWindowTitle(f"{session.match.title} – Touchline" if is_open else "Touchline")

    def _find(self) -> None:
        if self.session.match_id:
            self.workspace.panels.unfold("show_timeline")
        field = self.workspace.timeline.text if self.session.match_id else self.home.search
        field.setFocus()
        field.selectAll()

    def _escape(self) -> None:
        screen = self.workspace.player.screen_
        in_a_mode = self._player_only or self.workspace.reviewer.active or self.playlists.board.active
        if screen.hasFocus() and not (in_a_mode or self.banner.isVisible()):
            self.session.select(None)
        if screen.hasFocus():
            self.banner.hide()
        self.playlists.board.set_active(False)
        if not isinstance(self.focusWidget(), QLineEdit):
            self.workspace.reviewer.stop()
        screen.setFocus()
        self._full_screen(False)

    def _restore_layout(self) -> None:
        settings = QSettings()
        self.resize(QSize(1760, 1000))
        if isinstance(geometry := settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        if not self.isMaximized():
            fit_to_screen(self)
        self.workspace.panels.restore(settings)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and keeps_key(self.focusWidget(), event.key(), event.modifiers())
        ):
            event.accept()
            return True
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.open_any([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        self._closed = True
        self.workspace.finish_editing()
        self._full_screen(False)
        settings = QSettings()
        settings.setValue("geometry", self.saveGeometry())
        self.workspace.panels.save(settings)
        self.closing.emit()
        self.scheduler.stop()
        self.files.batch_worker.stop()
        for part in (self.workspace.playback, self.thumbnails, self.background, self.session):
            part.close()


def _mark_as_recent(library: Library, match_id: int) -> None:
    with library.writing():
        library.save_match(library.match(match_id))
