"""One model for one job: started only when needed, asked nothing twice, and never a reason to fail."""

from dataclasses import asdict
from typing import Self

from touchline.errors import ModelError
from touchline.library import Library
from touchline.library.replies import save_reply, stored_reply
from touchline.llm.choice import KEY_VARIABLES, Choice, ModelRole
from touchline.match.events import digest
from touchline.progress import Progress, silent
from touchline.runtime.chat import Backend, BadReply, Prompt, Reply

_MOST_BAD_IN_A_ROW = 5


class Client:
    def __init__(self, library: Library, job: ModelRole, choice: Choice, progress: Progress = silent) -> None:
        self.library, self.job, self.choice = library, job, choice
        self.identity = choice.identity
        self._progress = progress
        self._backend: Backend | None = None
        self._cause = ""
        self._bad_in_a_row = self._unanswered = 0
        self.given_up = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._backend:
            self._backend.close()
        self._backend = None

    @property
    def failure(self) -> str:
        """One message for all that has gone wrong; empty if nothing has."""
        if not self._cause:
            return ""
        requests = "one request" if self._unanswered == 1 else f"{self._unanswered} requests"
        name = "reasoner" if self.job == "reasoner" else "language model"
        return f"The {name} ({self.choice}) left {requests} unanswered: {self._cause}"

    def ask(self, prompt: Prompt, match_id: int | None = None) -> Reply | None:
        """None if the model failed. Failures are not stored, so the next run asks again."""
        key = digest(self.identity, prompt)
        if stored := stored_reply(self.library, key):
            return Reply(**stored)
        if not self.given_up:
            try:
                reply = self._started().reply(prompt)
            except ModelError as error:
                self._fail(error)
            else:
                self._bad_in_a_row = 0
                save_reply(self.library, key, match_id, asdict(reply))
                return reply
        self._unanswered += 1
        return None

    def _fail(self, error: ModelError) -> None:
        self._cause = str(error).rstrip(".")
        self._bad_in_a_row += 1
        if not isinstance(error, BadReply) or self._bad_in_a_row >= _MOST_BAD_IN_A_ROW:
            self.given_up = True
            self.close()

    def _started(self) -> Backend:
        if self._backend is None and self.choice.server:
            from touchline.llm.server import Server

            self._backend = Server(self.choice, KEY_VARIABLES[self.job], self._progress)
        elif self._backend is None:
            from touchline.llm.local import Local

            self._backend = Local(self.choice, self._progress)
        return self._backend
