"""Threads that turn positions into pictures. Every picture in the window comes from the engine's decoder."""

import threading
import time
from collections import OrderedDict
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtCore import QObject, QSize, Signal
from PySide6.QtGui import QImage

from touchline.errors import VideoError
from touchline.match.match import Match

if TYPE_CHECKING:
    from touchline.video.frames import MatchFrames, Still

Item = TypeVar("Item")
_PATIENCE_S = 0.05
_THUMBNAIL = QSize(400, 225)
_MOST_THUMBNAILS = 200


@dataclass(frozen=True)
class FrameRequest:
    match: Match
    position: int
    size: QSize
    steps: int = 0
    may_hurry: bool = False
    """Whether an earlier frame will do when the next request is already waiting."""


@dataclass(frozen=True)
class Picture:
    request: FrameRequest
    position: int
    image: QImage | None
    failure: str = ""


class _Stack(Generic[Item]):
    """The newest item comes out first, and the oldest are dropped beyond a depth."""

    def __init__(self, depth: int) -> None:
        self.items: list[Item] = []
        self.closed = False
        self._depth = depth
        self._changed = threading.Condition()

    def put(self, item: Item) -> None:
        with self._changed:
            self.items = [*(other for other in self.items if other != item), item][-self._depth :]
            self._changed.notify()

    def take(self) -> Item | None:
        with self._changed:
            self._changed.wait_for(lambda: self.items or self.closed)
            return None if self.closed else self.items.pop()

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify()


class Decoder(QObject):
    decoded = Signal(object)

    def __init__(self, parent: QObject, depth: int = 1, memory_bytes: int = 160 << 20) -> None:
        super().__init__(parent)
        self._requests: _Stack[FrameRequest] = _Stack(depth)
        self._memory_bytes = memory_bytes
        self._thread = threading.Thread(target=self._serve, name="pictures", daemon=True)
        self._thread.start()

    def ask(self, request: FrameRequest) -> None:
        self._requests.put(request)

    def close(self) -> None:
        self._requests.close()
        self._thread.join()

    def _serve(self) -> None:
        frames = None
        while request := self._requests.take():
            if frames is None or frames.match.videos != request.match.videos:
                from touchline.video.frames import MatchFrames

                if frames:
                    frames.close()
                frames = MatchFrames(request.match, self._memory_bytes)
            try:
                self.decoded.emit(_picture(request, self._find(frames, request)))
            except VideoError as error:
                self.decoded.emit(Picture(request, request.position, None, str(error)))
        if frames:
            frames.close()

    def _find(self, frames: "MatchFrames", request: FrameRequest) -> "Still | None":
        if request.steps:
            return frames.step(request.position, request.steps)
        deadline = time.monotonic() + _PATIENCE_S

        def hurry() -> bool:
            overtaken = request.may_hurry and bool(self._requests.items) and time.monotonic() > deadline
            return overtaken or self._requests.closed

        return frames.at(request.position, hurry)


def _picture(request: FrameRequest, still: "Still | None") -> Picture:
    if still is None:
        return Picture(request, request.position, None)
    pixels = still.pixels(request.size.width(), request.size.height())
    height, width, _ = pixels.shape
    image = QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_RGB888)
    return Picture(request, still.ms, image.convertToFormat(QImage.Format.Format_RGB32))


class Thumbnails(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._held: OrderedDict[object, QImage | None] = OrderedDict()
        self._decoder = Decoder(self, depth=12, memory_bytes=0)
        self._decoder.decoded.connect(self._keep)

    def get(self, match: Match, position: int | None) -> QImage | None:
        """None until it has been decoded; ask again when one has `arrived`."""
        if position is None or not match.videos:
            return None
        if (match.videos, position) in self._held:
            self._held.move_to_end((match.videos, position))
            return self._held[match.videos, position]
        self._decoder.ask(FrameRequest(Match(videos=match.videos), position, _THUMBNAIL))
        return None

    def close(self) -> None:
        self._decoder.close()

    def _keep(self, picture: Picture) -> None:
        self._held[picture.request.match.videos, picture.request.position] = picture.image
        if len(self._held) > _MOST_THUMBNAILS:
            self._held.popitem(last=False)
        self.arrived.emit()
