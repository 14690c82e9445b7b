"""The playhead: its position and speed, and the picture under it."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSize, Qt, QTimer, Signal

from touchline.match.clips import Span
from touchline.match.clock import SECOND
from touchline.match.lines import Entry
from touchline_app.player.decoder import Decoder, FrameRequest, Picture
from touchline_app.session import Session

if TYPE_CHECKING:
    from touchline_app.player.sound import Sound

SPEEDS = (0.25, 0.5, 1.0, 1.5, 2.0, 4.0, 8.0)
_TICK_MS = 16
_IN_SYNC_MS = 80


class Playback(QObject):
    moved = Signal()
    advanced = Signal(int)
    """Playing has carried the playhead on from this position."""
    state_changed = Signal()
    picture_changed = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self.session = session
        self.position = 0
        self.rate = 1.0
        """Negative in reverse."""
        self.audible = True
        self.picture: Picture | None = None
        self.playlist: deque[Entry] = deque()
        self._around_ms: Span | None = None
        self._size = QSize(640, 360)
        self._asked: FrameRequest | None = None
        self._origin = 0, 0.0
        """A position, and the time at which the playhead was there."""
        self._sound: Sound | None = None
        self._decoder = Decoder(self)
        self._decoder.decoded.connect(self._show)
        self._ticker = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._ticker.timeout.connect(self._tick)
        self._wait = QTimer(self, singleShot=True)
        self._after_wait: Callable[[], object] = self.play
        self._wait.timeout.connect(lambda: self._after_wait())
        session.opened.connect(self._rewind)
        session.changed.connect(self._follow_videos)

    @property
    def playing(self) -> bool:
        return self._ticker.isActive()

    @property
    def waiting(self) -> bool:
        return self._wait.isActive()

    def wait(self, ms: int, then: Callable[[], object]) -> None:
        """Stand still for a while. Any other command to the player ends the wait, without `then`."""
        self.pause()
        self._after_wait = then
        self._wait.start(ms)
        self.state_changed.emit()

    def close(self) -> None:
        self.pause()
        self._decoder.close()

    def play(self) -> None:
        if self.position >= self.session.snapshot.span and self.rate > 0:
            self.position = 0
        if self._sound is None:
            from touchline_app.player.sound import Sound, has_speakers

            self._sound = Sound(self) if has_speakers() else None
        self._ticker.start()
        self._jump(self.position)
        self.state_changed.emit()

    def pause(self) -> None:
        self._ticker.stop()
        self.rate = abs(self.rate)
        self._jump(self.position)
        self.state_changed.emit()

    def toggle(self) -> None:
        self.pause() if self.playing or self.waiting else self.play()

    def set_rate(self, rate: float) -> None:
        self.rate = rate
        self._jump(self.position)
        self.state_changed.emit()

    def change_speed(self, notches: int) -> None:
        index = min(max(SPEEDS.index(abs(self.rate)) + notches, 0), len(SPEEDS) - 1)
        self.set_rate(SPEEDS[index] if self.rate > 0 else -SPEEDS[index])

    def shuttle(self, direction: int) -> None:
        """Play that way, or twice as fast if already doing so."""
        going = self.playing and self.rate * direction > 0
        doubled = max(speed for speed in SPEEDS if speed <= 2 * abs(self.rate))
        self.rate = direction * (doubled if going else 1.0)
        self.playlist.clear()
        self.play()

    def set_audible(self, audible: bool) -> None:
        self.audible = audible
        self._jump(self.position)

    def seek(self, position: int) -> None:
        self.playlist.clear()
        self._jump(position)

    def step(self, frames: int) -> None:
        if self.playing or self.waiting:
            self.pause()
        # Steps pressed faster than they decode add up from the same start.
        waiting = self._asked.steps if self._asked else 0
        self._ask(steps=waiting + frames)

    def play_in_a_row(self, entries: Iterable[Entry], around_ms: Span | None = None) -> None:
        """Each event's clip, or else so long before and after it."""
        self.playlist = deque(entries)
        self._around_ms = around_ms
        if self.playlist:
            self.rate = abs(self.rate)
            self._jump(self._clip()[0])
            self.session.select(self.playlist[0].event.id)
            self.play()

    def resize(self, size: QSize) -> None:
        self._size = size
        self._ask()

    def _rewind(self) -> None:
        self.position, self.rate, self.picture = 0, 1.0, None
        self.playlist.clear()
        self.pause()
        self.picture_changed.emit()

    def _follow_videos(self) -> None:
        if self.picture and self.picture.request.match.videos != self.session.match.videos:
            self._jump(self.position)

    def _jump(self, position: int) -> None:
        self._wait.stop()
        self._move(position)
        self._origin = self.position, time.monotonic()
        self._sound_along(jumped=True)

    def _move(self, position: int) -> None:
        self.position = min(max(position, 0), self.session.snapshot.span)
        self._ask()
        self.moved.emit()

    def _tick(self) -> None:
        start, since = self._origin
        before = self.position
        self._move(start + round((time.monotonic() - since) * SECOND * self.rate))
        self.advanced.emit(before)
        if self._origin != (start, since):
            return  # A listener has sent the playhead elsewhere.
        if abs(ahead := self._sound_along(jumped=False)) > _IN_SYNC_MS:
            self._origin = (
                start + ahead // 8,
                since,
            )  # Sound cannot bend unheard, so the picture drifts to it.
        ended = self.position == (self.session.snapshot.span if self.rate > 0 else 0)
        if self.playlist and (ended or self.position >= self._clip()[1]):
            self._next_clip()
        elif ended:
            self.pause()

    def _next_clip(self) -> None:
        self.playlist.popleft()
        if not self.playlist:
            self.pause()
            return
        self.session.select(self.playlist[0].event.id)
        start, end = self._clip()
        if not start <= self.position < end:
            self._jump(start)

    def _clip(self) -> Span:
        entry = self.playlist[0]
        if self._around_ms is None:
            return self.session.snapshot.clip_of(entry)
        return entry.moment.position - self._around_ms[0], entry.moment.position + self._around_ms[1]

    def _sound_along(self, jumped: bool) -> int:
        rate = self.rate if self.playing and self.audible else 0
        return self._sound.follow(self.session.match, self.position, rate, jumped) if self._sound else 0

    def _ask(self, steps: int = 0) -> None:
        if self.session.match.videos or self.picture:
            self._asked = FrameRequest(self.session.match, self.position, self._size, steps, self.rate > 0)
            self._decoder.ask(self._asked)

    def _show(self, picture: Picture) -> None:
        if picture.request.match.id != self.session.match.id:
            return
        self.picture = picture
        if picture.request == self._asked:
            self._asked = None
            if picture.request.steps:
                self.position = picture.position
                self.moved.emit()
        self.picture_changed.emit()
