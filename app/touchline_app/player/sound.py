"""The sound track, which is all that Qt Multimedia plays. Imported at the first play."""

from pathlib import Path

from PySide6.QtCore import QObject, QUrl
from PySide6.QtMultimedia import QAudioOutput, QMediaDevices, QMediaPlayer

from touchline.match.match import Match

_AUDIBLE = (0.5, 2.0)
_LOST_MS = 700


def has_speakers() -> bool:
    return bool(QMediaDevices.audioOutputs())


class Sound(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.player = QMediaPlayer(self)
        self.player.setAudioOutput(QAudioOutput(self))
        self._path: Path | None = None

    def follow(self, match: Match, position: int, rate: float, jumped: bool) -> int:
        """Play along, or fall silent at a rate of 0. Returns how far the sound is ahead of `position`."""
        place = match.locate(position)
        if place is None or not _AUDIBLE[0] <= rate <= _AUDIBLE[1]:
            self.player.pause()
            return 0
        path, ms = match.videos[place[0]].path, place[1]
        if path != self._path:
            self._path = path
            self.player.setSource(QUrl.fromLocalFile(path))
        if not self.player.hasAudio() or ms >= self.player.duration() - _LOST_MS:
            return 0
        ahead = self.player.position() - ms
        if jumped or abs(ahead) > _LOST_MS or not self.player.isPlaying():
            self.player.setPlaybackRate(rate)
            self.player.setPosition(ms)
            self.player.play()
            return 0
        return ahead
