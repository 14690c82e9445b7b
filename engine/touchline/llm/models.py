"""The models of one command or window job. With none chosen, each call gives back what it was given."""

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Self

from touchline.errors import InputError, ModelError
from touchline.library import Library
from touchline.llm.choice import ModelRole, Overrides, chosen, chosen_here
from touchline.llm.client import Client
from touchline.match.lines import Commentary
from touchline.match.match import Match
from touchline.match.players import Reasoner
from touchline.match.report import Report
from touchline.notices import Notice
from touchline.progress import Progress, silent

if TYPE_CHECKING:
    from touchline.llm.queries import ModelAnswer


class Models:
    def __init__(
        self, library: Library, overrides: Overrides | None = None, progress: Progress = silent
    ) -> None:
        self._library, self._overrides, self._progress = library, overrides or {}, progress
        self._clients: dict[ModelRole, Client | None] = {}
        self._notices: list[Notice] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_all()

    @property
    def notices(self) -> list[Notice]:
        failures = (client.failure for client in self._clients.values() if client and client.failure)
        return self._notices + [
            Notice(f"{failure}. Touchline's own results stand", "warning") for failure in failures
        ]

    def client(self, job: ModelRole) -> Client | None:
        if job not in self._clients:
            choice = self._overrides[job] if job in self._overrides else chosen(self._library, job)
            if choice and job not in self._overrides and not chosen_here(job, choice):
                self._notices.append(
                    Notice(
                        f"This library names {choice}, which was not chosen on this computer and is off. "
                        "To use it, choose it in the settings or with `touchline models`",
                        "warning",
                    )
                )
                choice = None
            self._clients[job] = Client(self._library, job, choice, self._progress) if choice else None
        return self._clients[job]

    def reasoner(self, match: Match) -> Reasoner | None:
        if not (client := self.client("reasoner")):
            return None
        from touchline.llm.reasoner import ModelReasoner

        try:
            return ModelReasoner(client, match)
        except ModelError as error:
            self._notices.append(Notice(f"{error}. The reasoner was not used", "warning"))
            return None

    def refined(
        self, report: Report, lines: Mapping[int, Commentary], style: str = "live"
    ) -> Mapping[int, Commentary]:
        """With statistics that the model asked for, and its rewordings where they pass the checker."""
        if not (client := self.client("language")):
            return lines
        from touchline.llm.refiner import refined

        self._stop_all()  # Two local models need not share the memory.
        return refined(client, report, lines, style != "brief", self._progress)

    def answer(self, question: str, before: datetime.date | None = None) -> "ModelAnswer | None":
        if not (client := self.client("language")):
            return None
        from touchline.llm.queries import model_answer

        try:
            return model_answer(client, question, before)
        except InputError as error:
            self._notices.append(
                Notice(f"The language model ({client.choice}) could not answer: {error}", "warning")
            )
            return None

    def _stop_all(self) -> None:
        for client in filter(None, self._clients.values()):
            client.close()
