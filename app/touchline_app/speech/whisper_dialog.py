"""Asks which Whisper model is to listen."""

from collections.abc import Callable

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from touchline.perception.speech.transcription import DEFAULT_WHISPER
from touchline_app.dialogs.base import Dialog
from touchline_app.widgets import column, form, label, text_field

_HINT = (
    "Whisper listens on this computer and writes the speech down in English. The model is downloaded "
    "the first time. You can keep working, and if you cancel it goes on later from where it stopped."
)


def whisper_model() -> str:
    """The one that was used last."""
    return str(QSettings().value("whisper", "")) or DEFAULT_WHISPER


class TranscribeDialog(Dialog):
    def __init__(self, parent: QWidget, start: Callable[[str], object]) -> None:
        super().__init__(parent, "Transcribe", _HINT)
        self._start = start
        self.model = text_field("Whisper model", DEFAULT_WHISPER, whisper_model())
        sizes = label("A Hugging Face name or a folder. Larger models are better and slower.", "muted")
        self.lay_out(form(("Model", column(self.model, sizes))), "Transcribe")
        self.resize(600, self.heightForWidth(600))

    def proceed(self) -> None:
        QSettings().setValue("whisper", self.model.text().strip())
        self.accept()
        self._start(whisper_model())
