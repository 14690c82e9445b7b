"""Plays a playlist: its clips from match to match, its cards, and a hold at each drawing."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from touchline.match.playlists import Card, Clip, Item
from touchline_app.player.playback import Playback


class Runner(QObject):
    changed = Signal()
    """Another item, or none, is on the screen."""
    finished = Signal()

    def __init__(self, parent: QObject, playback: Playback) -> None:
        super().__init__(parent)
        self.playback, self._session = playback, playback.session
        self.items: Sequence[Item] = ()
        self.index: int | None = None
        self.arriving = False
        """True from a cue until the playhead is at the item, which may need another match."""
        self._play = self._alone = False
        self._session.changed.connect(self._arrive)
        playback.advanced.connect(self._advanced)
        playback.state_changed.connect(self._leave_card)

    @property
    def item(self) -> Item | None:
        item = None if self.index is None else self.items[self.index]
        if isinstance(item, Clip) and item.match_id == self._session.match.id:
            return item.placed(self._session.snapshot.report)
        return item

    def cue(self, index: int, play: bool = False, alone: bool = False) -> None:
        """Go to an item's start. Playing goes on to the next, unless it is to play `alone`."""
        self.index, self._play, self._alone, self.arriving = index, play, alone, True
        self.playback.pause()
        item = self.items[index]
        if isinstance(item, Clip) and item.match_id != self._session.match_id:
            self._session.open(item.match_id)
        self._arrive()
        self.changed.emit()

    def release(self) -> None:
        if self.index is not None:
            self.index, self.arriving = None, False
            if self.playback.waiting:
                self.playback.pause()
            self.changed.emit()

    def advance(self) -> None:
        if self.index is not None and self.index + 1 < len(self.items) and not self._alone:
            self.cue(self.index + 1, play=True)
        else:
            self.playback.pause()
            self._alone = False
            self.finished.emit()

    def _arrive(self) -> None:
        item = self.item
        if not self.arriving or item is None:
            return
        if isinstance(item, Card):
            if self._play:
                self.playback.wait(item.length_ms, self.advance)
        elif item.match_id != self._session.match.id:
            return
        else:
            self.playback.seek(item.start_ms)
            if self._play and item.start_ms >= self._session.snapshot.span:
                self.playback.wait(0, self.advance)
            elif self._play and not self._hold(item.start_ms - 1, item.start_ms):
                self.playback.play()
        self.arriving = False

    def _advanced(self, before: int) -> None:
        if isinstance(clip := self.item, Clip) and not self.arriving:
            position, end = self.playback.position, min(clip.end_ms, self._session.snapshot.span)
            if (
                not self._hold(max(before, clip.start_ms - 1), min(position, end - 1))
                and before < end <= position
            ):
                self.advance()

    def _hold(self, after: int, until: int) -> bool:
        drawn = self._session.drawings.values()
        drawing = next((each for each in drawn if after < each.at_ms <= until and each.hold_ms), None)
        if drawing:
            self.playback.seek(drawing.at_ms)
            self.playback.wait(drawing.hold_ms, self.playback.play)
        return drawing is not None

    def _leave_card(self) -> None:
        """To play a card that stands still is to go on from it."""
        if self.playback.playing and isinstance(self.item, Card):
            self.advance()
