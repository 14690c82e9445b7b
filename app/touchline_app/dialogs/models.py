"""The settings for one optional model: off, on this computer, or on a server."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from touchline.errors import InputError
from touchline.library import Library
from touchline.llm import choice as choices
from touchline.llm.choice import KEY_VARIABLES, SUGGESTED, ModelRole
from touchline_app.widgets import Choice, column, form, label, text_field

_PLACES = (("Off", ""), ("On this computer", "local"), ("On an OpenAI-compatible server", "server"))
_SENT: dict[ModelRole, str] = {
    "language": "names, commentary and your questions",
    "reasoner": "names, commentary, speech and frames of the video",
}


class ModelFields(QWidget):
    def __init__(self, library: Library, job: ModelRole, title: str, purpose: str) -> None:
        super().__init__()
        self._job, self._title, self._stored = job, title, choices.chosen(library, job)
        stored = self._stored
        self._in_use = stored if stored and choices.chosen_here(job, stored) else None
        place = "" if not self._in_use else "server" if self._in_use.server else "local"
        self.place = Choice(title, _PLACES, place)
        self.model = text_field(f"{title}: name", text=stored.model if stored else "")
        self.server = text_field(
            f"{title}: server", "http://localhost:11434/v1", (stored and stored.server) or ""
        )
        self.note = label(role="muted", wrap=True)
        self._form = form(("Runs", self.place), ("Server", self.server), ("Model", self.model))
        heading = label(title.upper(), "section")
        self.setLayout(column(heading, label(purpose, "muted", wrap=True), self._form, self.note))
        self.place.currentIndexChanged.connect(self._show)
        self._show()

    def value(self) -> choices.Choice | None:
        if not (place := self.place.value()):
            return None
        model, server = self.model.text().strip(), self.server.text().strip() if place == "server" else None
        try:
            if server == "":
                raise InputError("Give the server's address")
            typed = choices.Choice(model or ("" if server else SUGGESTED[self._job]), server)
        except InputError as error:
            raise InputError(f"{self._title}: {error}") from error
        return replace(self._stored, model=typed.model, server=typed.server) if self._stored else typed

    def save(self, library: Library) -> None:
        """A colleague's choice that is left off stays in the library, unused."""
        if (wanted := self.value()) != self._in_use:
            choices.choose(library, self._job, wanted)

    def _show(self) -> None:
        place = self.place.value()
        self._form.setRowVisible(self.server, place == "server")
        self._form.setRowVisible(self.model, bool(place))
        self.model.setPlaceholderText("Its name on the server" if place == "server" else SUGGESTED[self._job])
        foreign = self._stored and not self._in_use
        note = {
            "": f"This library names {self._stored}, which was not chosen on this computer."
            if foreign
            else "",
            "local": "A Hugging Face name or a folder. It is downloaded once, and nothing is sent anywhere.",
            "server": f"The server is sent {_SENT[self._job]}. If it needs a key, set "
            f"{KEY_VARIABLES[self._job]} before starting Touchline; keys are never stored.",
        }[place]
        self.note.setText(note)
        self.note.setVisible(bool(note))
