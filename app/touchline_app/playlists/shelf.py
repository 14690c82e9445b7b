"""The library's playlists, and the one that is being worked on."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, QSettings, Signal

from touchline.errors import TouchlineError
from touchline.library.playlists import playlists
from touchline.match.match import Match
from touchline.match.playlists import Item, Playlist
from touchline_app.session import Session


class Shelf(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self.session = session
        self.playlists: list[Playlist] = []
        self._current_id = int(str(QSettings().value("playlist", 0)))
        self._matches: dict[int, Match] = {}
        for source in (session.playlists_changed, session.opened, session.library_changed):
            source.connect(self.reload)
        session.opened.connect(self._matches.clear)

    @property
    def current(self) -> Playlist | None:
        last = self.playlists[-1] if self.playlists else None
        return next((each for each in self.playlists if each.id == self._current_id), last)

    @property
    def items(self) -> tuple[Item, ...]:
        return self.current.items if self.current else ()

    def match(self, match_id: int) -> Match:
        if match_id == self.session.match.id:
            return self.session.match
        if match_id not in self._matches:
            try:
                self._matches[match_id] = self.session.library.match(match_id)
            except TouchlineError:  # Another window has just removed it, and its clips go at the next reload.
                return Match()
        return self._matches[match_id]

    def reload(self) -> None:
        """An undo may have changed another playlist than the one on show, which then takes its place."""
        stored = playlists(self.session.library)
        if stored != self.playlists:
            different = [each for each in stored if each not in self.playlists]
            if self.playlists and len(different) == 1:
                self._current_id = different[0].id
            self.playlists = stored
            self.changed.emit()

    def choose(self, playlist_id: int) -> None:
        self._current_id = playlist_id
        QSettings().setValue("playlist", playlist_id)
        self.changed.emit()

    def create(self, name: str = "", items: Sequence[Item] = ()) -> None:
        self._save("New playlist", None, Playlist(name or self.free_name(), tuple(items)))

    def free_name(self) -> str:
        names = {each.name for each in self.playlists}
        return next(name for n in range(1, len(names) + 2) if (name := f"Playlist {n}") not in names)

    def change(self, label: str, edit: Callable[[Playlist], Playlist]) -> bool:
        """The first change makes a playlist, if there is none."""
        chosen = self.current
        self.reload()  # Another window may have changed it.
        self._current_id = chosen.id if chosen else 0
        return self._save(label, self.current, edit(self.current or Playlist(self.free_name())))

    def change_item(self, label: str, index: int, item: Item) -> None:
        self.change(label, lambda playlist: playlist.changed(index, item))

    def rename(self, name: str) -> None:
        self.change("Rename playlist", lambda playlist: replace(playlist, name=name))

    def delete(self) -> None:
        self._save("Delete playlist", self.current, None)

    def _save(self, label: str, before: Playlist | None, after: Playlist | None) -> bool:
        def store() -> None:
            if saved := self.session.playlist_editor.change_playlist(label, before, after):
                self._current_id = saved.id
                QSettings().setValue("playlist", saved.id)
            self.reload()

        return self.session.keep(label, store)
