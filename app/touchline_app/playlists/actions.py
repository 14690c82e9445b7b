"""The commands of the Clips menu."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QObject

from touchline.library import Library
from touchline.match.clock import SECOND
from touchline.match.lines import Entry
from touchline.match.playlists import Card, Clip, Item
from touchline_app.commands import bind
from touchline_app.drawing.board import Board
from touchline_app.drawing.grass import Grass
from touchline_app.player.trim_bar import Trim
from touchline_app.playlists.captions import CardView
from touchline_app.playlists.runner import Runner
from touchline_app.playlists.shelf import Shelf
from touchline_app.shell import Shell

if TYPE_CHECKING:
    from touchline_app.playlists.page import PlaylistPage

_TAB = "Playlist"
_AROUND_PLAYHEAD_MS = 5 * SECOND
_STILL_AT_THE_CLIP_MS = 60 * SECOND


class PlaylistActions(QObject):
    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window, self._session, self._workspace = window, window.session, window.workspace
        self._playback, player = window.workspace.playback, window.workspace.player
        self._card_at = 0
        self._shown_id: int | None = None
        self.shelf = Shelf(self, self._session)
        self.runner = Runner(self, self._playback)
        self._grass = Grass(window.scheduler)
        self.board = Board(player.screen_, self._grass)
        self.card = CardView(player.screen_, self.runner)
        player.trim_bar.instead = self._trim
        self._workspace.add_list(_TAB, self._make_page, tall=True)
        self._connect()

    @property
    def page(self) -> "PlaylistPage":
        return cast("PlaylistPage", self._workspace.lists.page(_TAB))

    def _make_page(self) -> "PlaylistPage":
        from touchline_app.playlists.page import PlaylistPage

        page = PlaylistPage(self.shelf, self.runner, self._window.thumbnails, self._window.commands)
        self._window.closing.connect(page.finish_editing)
        return page

    def _connect(self) -> None:
        window, session, runner = self._window, self._session, self.runner
        window.clips_wanted.connect(self.add_rows)
        self.shelf.changed.connect(self._follow_shelf)
        runner.changed.connect(self._cued)
        for source in (self._playback.moved, session.opened):
            source.connect(self._check_place)
        session.selection_changed.connect(lambda: runner.release() if session.selected_id else None)
        self._workspace.lists.turned.connect(runner.release)
        self.board.toggled.connect(window.commands["draw"].setChecked)
        self.board.hinted.connect(window.status.say)
        bind(
            window.commands,
            {
                "play_clip": self._play_clip,
                "draw": self._draw,
                "next_drawing": self.board.go_to_next,
                "playlist": self._show,
                "add_clip": self._add_selected,
                "add_listed": lambda: self._add_entries(session.shown.listed),
                "add_best": self._add_best,
                "add_card": self._add_card,
                "present": self.present,
                "export_playlist": self._export,
            },
        )

    def add(self, clips: Sequence[Clip], left_out: int = 0) -> None:
        """At the end. A clip that is there already is not added again, unless it is the only one."""
        held = {(item.match_id, item.event_id) for item in self.shelf.items if isinstance(item, Clip)}
        new = [clip for clip in clips if len(clips) == 1 or (clip.match_id, clip.event_id) not in held]
        if new and not self.shelf.change("Add to playlist", lambda playlist: playlist.with_items(new)):
            return
        name = self.shelf.current.name if self.shelf.current else ""
        said = [f"Added {len(new):,} clip{'s' * (len(new) > 1)} to {name}" if new else "Nothing was added"]
        for count, why in ((len(clips) - len(new), "already there"), (left_out, "not in a video")):
            said += [f"{count:,} {why}"] if count else []
        self._window.status.say("; ".join(said))

    def add_rows(self, rows: Sequence[Mapping[str, Any]]) -> None:
        """The events behind an answer of Ask."""

        def find(library: Library) -> list[Clip]:
            from touchline.exporting.selections import clips_of_rows, in_video

            clips = clips_of_rows(library, rows)
            reports = {match_id: library.report(match_id) for match_id in {clip.match_id for clip in clips}}
            return [
                c for c in clips if in_video(reports[c.match_id].by_id[c.event_id or 0], reports[c.match_id])
            ]

        def found(clips: list[Clip]) -> None:
            self.add(clips, len(rows) - len(clips))
            if clips:
                self._show()

        self._window.background.run(self, find, found)

    def present(self) -> None:
        from touchline_app.playlists.presenter import Presenter

        self.shelf.reload()
        self.page.finish_editing()
        if (playlist := self.shelf.current) and playlist.items:
            self._playback.pause()
            Presenter(self._window, self._session.library, self._grass, playlist).start(0)
        else:
            self._window.status.say("The playlist is empty. Select an event and press Q to add its clip")

    def _export(self) -> None:
        from touchline_app.dialogs.export import PlaylistExportDialog

        self.page.finish_editing()
        if self.shelf.current and self.shelf.current.match_ids:
            PlaylistExportDialog(self._window, self.shelf.current).open()
        else:
            self._window.status.say("The playlist has no clip to export")

    def _show(self) -> None:
        """From the library's page, by way of the match of its first clip."""
        self.shelf.reload()
        if not self._session.match_id:
            if not (self.shelf.current and (match_ids := self.shelf.current.match_ids)):
                self._window.status.say("There is no playlist yet. Open a match, and add its clips with Q")
                return
            self._window.open_match(match_ids[0])
        self._workspace.lists.open(_TAB)
        self.page.list.setFocus()

    def _add_selected(self) -> None:
        """With nothing selected, the seconds around the playhead."""
        session, position = self._session, self._playback.position
        session.catch_up()
        if session.marked:
            self._add_entries(entry for entry in session.snapshot.entries if entry.event.id in session.marked)
        elif session.selected:
            self._add_entries([session.selected])
        else:
            end = min(position + _AROUND_PLAYHEAD_MS, session.match.duration_ms)
            clip = Clip(session.match.id, 0, 0, f"At {session.snapshot.time_at(position)}")
            self.add([clip.trimmed((position - _AROUND_PLAYHEAD_MS, end))])

    def _add_entries(self, entries: Iterable[Entry]) -> None:
        from touchline.exporting.selections import clips_of, in_video

        report, wanted = self._session.snapshot.report, list(entries)
        clips = clips_of(report, (entry for entry in wanted if in_video(entry, report)))
        self.add(clips, len(wanted) - len(clips))

    def _add_best(self) -> None:
        from touchline_app.playlists.best_moments import BestMomentsDialog

        BestMomentsDialog(self._window, self._session, self._window.background, self.add).open()

    def _add_card(self) -> None:
        """Before the selected item, which it introduces."""
        self._show()
        self.page.finish_editing()
        at = next(iter(self.page.list.rows), 0)
        if self.shelf.change("Add title card", lambda p: p.with_items([Card("Title" if at else p.name)], at)):
            self.runner.cue(at)
            self.page.name_selected()

    def _play_clip(self) -> None:
        if self.runner.index is not None:
            self.runner.cue(self.runner.index, play=True, alone=True)
        elif self._session.selected:
            self._playback.play_in_a_row([self._session.selected])

    def _draw(self) -> None:
        if isinstance(self.runner.item, Card):
            self.runner.release()
        self._workspace.stage.open("Video")
        self.board.set_active(self._window.commands["draw"].isChecked())

    def _trim(self) -> Trim | None:
        clip, index = self.runner.item, self.runner.index
        if not isinstance(clip, Clip) or index is None or self.runner.arriving:
            return None
        return Trim(
            (clip.start_ms, clip.end_ms),
            clip.event_ms,
            lambda span: self.shelf.change_item("Trim clip", index, clip.trimmed(span)),
        )

    def _follow_shelf(self) -> None:
        """The item on screen stays there if it was only trimmed or reworded."""
        runner, items, index = self.runner, self.shelf.items, self.runner.index
        shown_id, self._shown_id = self._shown_id, self.shelf.current.id if self.shelf.current else None
        if index is not None and (
            shown_id != self._shown_id
            or index >= len(items)
            or _subject(items[index]) != _subject(runner.items[index])
        ):
            runner.release()
        runner.items = items
        self._workspace.lists.set_count(_TAB, len(items))
        self._workspace.player.screen_.update()

    def _cued(self) -> None:
        if self.runner.index is not None:
            self._session.select(None)
            self._card_at = self._playback.position
            self._workspace.stage.open("Video")
        self._workspace.player.trim_bar.update()

    def _check_place(self) -> None:
        """Whoever has gone elsewhere in the video has left the playlist."""
        item, position, reach = self.runner.item, self._playback.position, _STILL_AT_THE_CLIP_MS
        if item is None or self.runner.arriving:
            return
        if isinstance(item, Clip):
            here = (
                item.match_id == self._session.match.id
                and item.start_ms - reach < position < item.end_ms + reach
            )
        else:
            here = position == self._card_at
        if not here:
            self.runner.release()


def _subject(item: Item) -> object:
    return (item.match_id, item.event_id) if isinstance(item, Clip) else None
