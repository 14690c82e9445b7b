"""The choices of a finished video, and the voice's dialog."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings, QUrl
from PySide6.QtWidgets import QCheckBox, QWidget

from touchline.exporting.speaker import chosen_voices, pronunciations, save_pronunciations, save_voice
from touchline.library import Library
from touchline.runtime.voice import VOICES
from touchline_app.dialogs.base import Dialog, ProgressLine
from touchline_app.widgets import Choice, add_row, button, cell_text, column, form, row, table, ticks
from touchline_app.worker import export_jobs
from touchline_app.worker.client import Job, Worker

_CHOICES = {
    "burn": ("Burn in the captions", False),
    "score_graphic": ("With the score and clock", True),
    "vertical": ("Vertical (9:16), following the play", False),
    "fades": ("Fade between clips", True),
    "voice": ("Speak the commentary", False),
}
_VOICE_NAMES = {
    "john": "John (American)",
    "linda": "Linda (American)",
    "cori": "Cori (British; slower to make)",
}


class VideoChoices(QWidget):
    def __init__(self, library: Library, names: Iterable[str] = ()) -> None:
        """`names` are offered for correcting how they are said."""
        super().__init__()
        self.boxes = {name: QCheckBox(text) for name, (text, _) in _CHOICES.items()}
        for name, box in self.boxes.items():
            box.setChecked(bool(QSettings().value(f"export_{name}", _CHOICES[name][1], bool)))
            box.toggled.connect(self._follow)
        listed = list(names)
        voice = button("Voice and names…", lambda: VoiceDialog(self.window(), library, listed).open())
        self.setLayout(column(ticks([*self.boxes.values(), voice], across=2)))
        self._follow()

    def values(self) -> dict[str, Any]:
        """By the fields of `ExportOptions`."""
        return {name: box.isChecked() for name, box in self.boxes.items()}

    def remember(self) -> None:
        for name, value in self.values().items():
            QSettings().setValue(f"export_{name}", value)

    def _follow(self) -> None:
        self.boxes["score_graphic"].setEnabled(self.boxes["burn"].isChecked())


class VoiceDialog(Dialog):
    def __init__(self, parent: QWidget, library: Library, names: list[str]) -> None:
        hint = "Spell a name as it sounds in English, such as Shivawn for Siobhan. It holds for every match."
        super().__init__(parent, "Voice and names", hint)
        self._library, self._worker = library, Worker(self)
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        chosen, known = chosen_voices(library)["en"], pronunciations(library)
        voices = [
            (_VOICE_NAMES.get(name) or Path(name).stem, name) for name in dict.fromkeys([*VOICES, chosen])
        ]
        self.voice = Choice("Voice", voices, chosen)
        self.names = table("Names", ("Name", "Said as"), stretch=1)
        self.names.setColumnWidth(0, 220)
        for name in dict.fromkeys([*known, *sorted(names)]):
            add_row(self.names, name, known.get(name, ""), editable=True)
        self._progress = ProgressLine()
        tools = row(button("Add a name", self._add, "add"), button("Listen", self._listen, "sound"), None)
        body = column(form(("Voice", self.voice)), self.names, tools, spacing=10, grow=self.names)
        self.lay_out(body, "Save", self._progress)
        self.resize(560, 520)
        self._worker.progressed.connect(self._progress.report)
        self.finished.connect(self._worker.stop)
        self.finished.connect(lambda: self._folder.cleanup())

    def proceed(self) -> None:
        self.names.setFocus()  # Ends an edit.
        rows = range(self.names.rowCount())
        save_pronunciations(
            self._library, {cell_text(self.names, n, 0): cell_text(self.names, n, 1) for n in rows}
        )
        save_voice(self._library, "en", self.voice.value())
        self.accept()

    def _add(self) -> None:
        add_row(self.names, "", "", editable=True)
        self.names.setCurrentCell(self.names.rowCount() - 1, 0)
        self.names.edit(self.names.currentIndex())

    def _listen(self) -> None:
        index = self.names.currentRow()
        name = cell_text(self.names, index, 1) or cell_text(self.names, index, 0) or "the captain"
        target = Path(self._folder.name, f"{len(list(Path(self._folder.name).iterdir()))}.wav")
        self._progress.report("Recording the voice", 0, 0)
        arguments = self.voice.value(), "en", f"A fine goal by {name}.", target
        self._worker.submit(Job(export_jobs.voice_sample, arguments, self._play, self._failed))

    def _play(self, path: Path) -> None:
        from PySide6.QtMultimedia import QSoundEffect

        self._progress.hide()
        sound = QSoundEffect(self)
        sound.setSource(QUrl.fromLocalFile(path))
        sound.play()

    def _failed(self, message: str | None) -> None:
        self._progress.hide()
        self.complain(message or "Cancelled")
