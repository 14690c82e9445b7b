"""A playlist on the whole screen. It has a player of its own, so no key here can tag or delete an event."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QDialog, QWidget

from touchline.library import Library
from touchline.match.playlists import Clip, Playlist
from touchline_app.drawing.board import Board
from touchline_app.drawing.grass import Grass
from touchline_app.player.playback import Playback
from touchline_app.player.screen import Screen
from touchline_app.playlists.captions import CardView
from touchline_app.playlists.runner import Runner
from touchline_app.session import Session
from touchline_app.theme import THEMES, font
from touchline_app.widgets import RIGHT, column, draw_line

_STAGE = THEMES["dark"]
_KEYS = "Space play   ← → clip   R again   , . frame   [ ] speed   B draw   C commentary   Esc leave"


class _Strip(QWidget):
    """Beneath the picture: how far the playlist has got, and the keys while it is paused."""

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self._runner = runner
        self.setFixedHeight(30)
        for source in (runner.changed, runner.playback.moved, runner.playback.state_changed):
            source.connect(self.update)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._runner.cue(int(event.position().x() / self.width() * len(self._runner.items)), play=True)

    def paintEvent(self, event: QPaintEvent) -> None:
        runner, playback, item = self._runner, self._runner.playback, self._runner.item
        index, width = runner.index or 0, self.width() / len(runner.items)
        clip = item if isinstance(item, Clip) and not runner.arriving else None
        played = min(max((playback.position - clip.start_ms) / clip.length_ms, 0), 1) if clip else 0
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("black"))
            for each in range(len(runner.items)):
                part = QRectF(each * width, 0, max(width - 3, 1), 3)
                painter.fillRect(part, QColor(_STAGE.accent if each < index else _STAGE.border))
            painter.fillRect(QRectF(index * width, 0, played * (width - 3), 3), QColor(_STAGE.accent))
            painter.setFont(font(13))
            words = QRect(12, 4, self.width() - 24, 26)
            aside = (
                f"{playback.rate:g}×" * (playback.rate != 1)
                if playback.playing or playback.waiting
                else _KEYS
            )
            draw_line(painter, words, aside, _STAGE.muted, RIGHT)
            words.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(aside) - 20, 0)
            title = item.title if isinstance(item, Clip) else ""
            draw_line(painter, words, f"{index + 1} / {len(runner.items)}   {title}", _STAGE.text)


class Presenter(QDialog):
    def __init__(self, parent: QWidget, library: Library, grass: Grass, playlist: Playlist) -> None:
        super().__init__(parent, Qt.WindowType.Window, modal=True)
        self.setWindowTitle(playlist.name)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.session = Session(self, Library(library.path))
        self.playback = playback = Playback(self, self.session)
        self.screen_ = screen = Screen(playback)
        screen.show_subtitles(False)
        self.runner = runner = Runner(self, playback)
        runner.items = playlist.items
        self.board = Board(screen, grass)
        self.card = CardView(screen, runner)
        self.setLayout(column(screen, _Strip(runner), spacing=0, grow=screen))
        keys: dict[str, Callable[[], object]] = {
            "Space K": playback.toggle,
            "Right Down PgDown": partial(self._skip, 1),
            "Left Up PgUp": partial(self._skip, -1),
            "R": partial(self._skip, 0),
            "J": partial(playback.shuttle, -1),
            "L": partial(playback.shuttle, 1),
            ",": partial(playback.step, -1),
            ".": partial(playback.step, 1),
            "[": partial(playback.change_speed, -1),
            "]": partial(playback.change_speed, 1),
            "B": lambda: self.board.set_active(not self.board.active),
            "C": lambda: screen.show_subtitles(not screen.subtitles),
            "Ctrl+Z": self.session.undo,
        }
        for names, run in keys.items():
            shortcut = QShortcut(self)
            shortcut.setKeys([QKeySequence(name) for name in names.split()])
            shortcut.activated.connect(run)
        self.session.opened.connect(self._keep_card)
        self.finished.connect(self._close)

    def start(self, index: int) -> None:
        self.showFullScreen()
        self.screen_.setFocus()
        if first := next((item for item in self.runner.items[index:] if isinstance(item, Clip)), None):
            self.session.open(first.match_id)  # It loads while a title card shows.
        self.runner.cue(index, play=True)

    def reject(self) -> None:
        self.board.set_active(False) if self.board.active else super().reject()

    def _keep_card(self) -> None:
        """Loading a match stops the player, and with it the card's wait."""
        if not isinstance(self.runner.item, Clip):
            self._skip(0)

    def _skip(self, by: int) -> None:
        if 0 <= (index := (self.runner.index or 0) + by) < len(self.runner.items):
            self.runner.cue(index, play=True)

    def _close(self) -> None:
        self.runner.release()
        self.playback.close()
        self.session.close()
