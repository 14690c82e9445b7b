"""The commands of the Broadcast menu that change a match: transcripts and snapping."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from PySide6.QtCore import QObject

from touchline.editing.editor import Step, recording
from touchline.library import Library
from touchline_app.commands import bind
from touchline_app.dialogs.base import choose_files
from touchline_app.preferences import Preferences
from touchline_app.shell import Shell
from touchline_app.snapshot import Filter


class BroadcastActions(QObject):
    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        bind(
            window.commands,
            {
                "transcribe": self._transcribe,
                "import_transcript": self._choose_transcripts,
                "remove_transcript": self._remove_transcript,
                "snap_event": lambda: self._snap([self._session.selected_id or 0]),
                "snap_loose": self._snap_loose,
            },
        )

    def import_transcripts(self, paths: Sequence[Path]) -> None:
        from touchline_app.speech.transcript_dialog import TranscriptDialog

        dialog = TranscriptDialog(self._window, self._session, self._window.background, paths)
        dialog.imported.connect(self._imported)
        dialog.open()

    def _choose_transcripts(self) -> None:
        from touchline.batch.names import in_playing_order
        from touchline.formats.transcripts import TRANSCRIPT_PATTERNS

        choose_files(
            self._window,
            "Import a transcript",
            f"Transcripts ({' '.join(TRANSCRIPT_PATTERNS)});;All files (*)",
            lambda paths: self.import_transcripts(in_playing_order(paths)),
        )

    def _imported(self, match_id: int, step: Step, notices: list[str]) -> None:
        if match_id != self._session.match_id:
            self._window.open_match(match_id)
        self._session.record(step, match_id)
        self._window.tell(notices)

    def _transcribe(self) -> None:
        from touchline_app.speech.whisper_dialog import TranscribeDialog

        window = self._window

        def start(model: str) -> None:
            window.start(lambda: window.scheduler.transcribe(model))
            window.workspace.commentary.show_speech()

        TranscribeDialog(window, start).open()

    def _remove_transcript(self) -> None:
        self._change(
            "Remove transcript",
            lambda library, match_id: library.delete_transcripts(match_id, library.transcripts(match_id)),
        )

    def _snap_loose(self) -> None:
        """Under a filter, all that it lists; otherwise only what still lies where an import put it."""
        shown = self._session.shown
        self._snap(None if shown.filter == Filter() else list(shown.rows))

    def _snap(self, chosen: Collection[int] | None) -> None:
        scan = self._session.snapshot.broadcast.scan
        if scan is None:
            self._window.banner.say(
                "Snapping needs the camera work and the sound. Choose Broadcast > Read the broadcast."
            )
            return

        def snap(library: Library, match_id: int) -> None:
            from touchline.syncing.snap import snap_stored

            weights = Preferences.load(library).weights
            snap_stored(library, match_id, chosen, Path(weights) if weights else None)

        def report(step: Step) -> None:
            if count := len(step.events):
                self._window.status.say(f"Snapped {count:,} event{'s' * (count > 1)}: saved")
            elif chosen is None:
                self._window.status.say(
                    "No imported event has any play to move to. To snap tags, filter for them"
                )
            else:
                self._window.status.say("Nothing moved: no fitting play, whistle or roar is near")

        self._change("Snap to sound", snap, report)

    def _change(
        self,
        label: str,
        change: Callable[[Library, int], object],
        then: Callable[[Step], object] = lambda step: None,
    ) -> None:
        match_id = self._session.match_id

        def store(library: Library) -> Step:
            with recording(library, match_id, label) as step:
                change(library, match_id)
            return step

        def stored(step: Step) -> None:
            self._session.record(step, match_id)
            then(step)

        self._window.background.run(self, store, stored)
