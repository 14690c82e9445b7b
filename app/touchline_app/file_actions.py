"""The commands that involve files or dialogs. Dialogs are imported when first used, to start up quickly."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from touchline.editing.editor import Step
from touchline.library import Library
from touchline.match.match import Match, VideoPart
from touchline_app.broadcast_actions import BroadcastActions
from touchline_app.commands import bind
from touchline_app.dialogs.base import VIDEO_FILES, ListDialog, Question, choose_event_files, choose_files
from touchline_app.dialogs.go_to import GoToDialog
from touchline_app.dialogs.keys import KeysDialog
from touchline_app.dialogs.set_up import SetUpDialog
from touchline_app.dialogs.tags import TagsDialog
from touchline_app.notices import worded
from touchline_app.shell import Shell
from touchline_app.videos import match_for_videos, relinked
from touchline_app.worker.client import Worker

if TYPE_CHECKING:
    from touchline.exporting import Exported
    from touchline.importing import Imported
    from touchline_app.dialogs.batch import BatchDialog
    from touchline_app.files import Sorted
    from touchline_app.statistics.ask import AskDialog


class FileActions(QObject):
    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window, self._session, self._background = window, window.session, window.background
        self.batch_worker = Worker(self, niceness=19)
        self._batch: BatchDialog | None = None
        self._ask: AskDialog | None = None
        self.broadcast = BroadcastActions(window)
        self._once_open: Callable[[], object] | None = None
        self._session.opened.connect(self._opened)
        playback = window.workspace.playback
        bind(
            window.commands,
            {
                "open": lambda: choose_files(
                    window, "Open the videos of one match", VIDEO_FILES, self.open_any
                ),
                "demo": self.open_demo,
                "import": lambda: choose_event_files(
                    window, "Import events", partial(self.open_any, videos=False)
                ),
                "export": self.export,
                "batch": self.show_batch,
                "settings": self._settings,
                "ask": self._show_ask,
                "statistics": self._show_statistics,
                "warnings": lambda: ListDialog(window, "Warnings", window.scheduler.notices.warnings).open(),
                "setup": self._set_up,
                "add_video": lambda: choose_files(window, "Add videos", VIDEO_FILES, self.add_videos),
                "relink": self._relink,
                "tags": self._edit_tags,
                "go": lambda: GoToDialog(window, playback).open(),
                "help": lambda: KeysDialog(window, window.workspace.tags.tags).open(),
            },
        )

    def open_any(self, paths: Sequence[Path], videos: bool = True) -> None:
        """Folders join the batch queue, videos make one match, and the rest is imported into it."""

        def sort(_: Library) -> "Sorted":
            from touchline_app.files import sort_files

            return sort_files(paths)

        def use(files: "Sorted") -> None:
            for folder in files.folders:
                self.show_batch().add(folder)
            if videos and files.others:
                self.open_videos(files.others, lambda: self.import_files(files.events, files.transcripts))
            else:
                self.import_files([*files.events, *files.others], files.transcripts)

        self._background.run(self, sort, use)

    def open_videos(self, paths: Sequence[Path], then: Callable[[], object] | None = None) -> None:
        def found(result: tuple[int, list[str]]) -> None:
            self._once_open = then
            self._window.open_match(result[0])
            self._window.tell(result[1])
            if result[0] == self._session.match.id:
                self._opened()

        self._window.status.say("Opening the video…")
        self._background.run(self, lambda library: match_for_videos(library, paths), found)

    def add_videos(self, paths: Sequence[Path]) -> None:
        """Through Match set-up, since new video usually needs its kick-offs."""
        from touchline.batch.names import in_playing_order

        dialog = self._set_up()
        dialog.tabs.setCurrentWidget(dialog.parts)
        dialog.parts.add(in_playing_order(paths))

    def open_demo(self) -> None:
        self._window.scheduler.prepare_demo(self._window.open_match)
        self._window.status.say("Preparing the demo match. The first time takes about a minute")
        self._window.status.show_progress()

    def import_files(self, paths: Sequence[Path], transcripts: Sequence[Path] = ()) -> None:
        from touchline_app.dialogs.event_import import ImportDialog

        def then() -> None:
            if transcripts:
                self.broadcast.import_transcripts(transcripts)

        if not paths:
            then()
            return
        dialog = ImportDialog(self._window, self._session, self._background, paths)
        dialog.imported.connect(self._imported)
        dialog.imported.connect(then)
        dialog.rejected.connect(then)
        dialog.open()

    def export(self) -> None:
        from touchline_app.dialogs.export import ExportDialog

        self._window.workspace.finish_editing()
        dialog = ExportDialog(self._window, self._window.scheduler)
        dialog.exported.connect(self._exported)
        dialog.finished.connect(self._window.scheduler.update_lines)  # It may have counted suggestions.
        dialog.open()

    def show_batch(self) -> "BatchDialog":
        from touchline_app.dialogs.batch import BatchDialog

        if self._batch is None:
            self._batch = BatchDialog(
                self._window, self._session.library, self._background, self.batch_worker
            )
            self._batch.open_wanted.connect(self._window.open_match)
        self._batch.show()
        self._batch.raise_()
        return self._batch

    def remove(self, match: Match) -> None:
        def delete() -> None:
            self._background.run(
                self, lambda library: library.delete_match(match.id), lambda _: self._window.home.reload()
            )

        text = f"The events and commentary of {match.title} are deleted for good. Its video files stay."
        Question(self._window, "Remove this match?", text, "Remove", delete).open()

    def _opened(self) -> None:
        then, self._once_open = self._once_open, None
        if then:
            then()

    def _settings(self) -> None:
        from touchline_app.dialogs.settings import SettingsDialog

        SettingsDialog(self._window, self._window.scheduler, self._background).open()

    def _show_ask(self) -> None:
        from touchline_app.statistics.ask import AskDialog

        window = self._window
        self._ask = self._ask or AskDialog(
            window, self._session, self._window.scheduler.knowledge, window.commands
        )
        self._ask.show()
        self._ask.raise_()
        self._ask.activateWindow()

    def _show_statistics(self) -> None:
        from touchline_app.statistics.tables import StatisticsDialog

        dialog = StatisticsDialog(
            self._window, self._session.library.path, self._background, self._window.scheduler.knowledge
        )
        dialog.finished.connect(self._window.scheduler.update_lines)  # Its remarks come from the statistics.
        dialog.open()

    def _imported(self, imported: "Imported", step: Step) -> None:
        if imported.match.id != self._session.match_id:
            self._window.open_match(imported.match.id)
        self._session.record(step, imported.match.id)
        self._window.status.say(
            f"Imported: {imported.added:,} added, {imported.updated:,} updated, {imported.removed:,} removed"
        )
        self._window.tell(worded(imported.notices))

    def _exported(self, exported: "Exported") -> None:
        self._window.status.say(f"Exported {', '.join(map(str, exported.paths))}")
        self._window.tell(worded(exported.notices))

    def _set_up(self) -> SetUpDialog:
        self._window.workspace.playback.pause()
        dialog = SetUpDialog(self._window, self._window.workspace.playback, self._background)
        dialog.open()
        return dialog

    def _edit_tags(self) -> None:
        dialog = TagsDialog(self._window, self._session.library)
        dialog.accepted.connect(self._window.workspace.tags.reload)
        dialog.open()

    def _relink(self) -> None:
        match = self._session.match

        def found(videos: tuple[VideoPart, ...]) -> None:
            if match.id == self._session.match_id:
                self._window.banner.hide()
                self._session.change_match("Relink video", lambda stored: replace(stored, videos=videos))

        def chosen(paths: list[Path]) -> None:
            def find(_: Library) -> tuple[VideoPart, ...]:
                return relinked(match.videos, paths[0])

            self._background.run(self, find, found)

        missing = next((part.path.name for part in match.videos if not part.path.is_file()), "the video")
        choose_files(self._window, f"Find {missing}", VIDEO_FILES, chosen, QFileDialog.FileMode.ExistingFile)
