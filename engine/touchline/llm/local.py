"""A Hugging Face model on this computer. It runs in a child process, since only that may load torch."""

from typing import Any

from touchline.errors import ModelError
from touchline.llm.choice import Choice
from touchline.progress import Progress
from touchline.runtime.chat import BadReply, Prompt, Reply
from touchline.runtime.children import Child, module_command


class Local:
    def __init__(self, choice: Choice, progress: Progress) -> None:
        command = module_command("touchline.torch_jobs.chat_worker", choice.folder or choice.model)
        self._child, self._timeout_s = Child(command, progress, "its process"), choice.timeout_s
        self._loaded = False

    def close(self) -> None:
        self._child.close()

    def reply(self, prompt: Prompt) -> Reply:
        if not self._loaded:  # A download may take any time.
            self._loaded = self._next("Loading the model", float("inf"))
        self._child.send(prompt.as_json())
        answer = self._next("Waiting for the model", self._timeout_s)
        if isinstance(answer, str):
            raise BadReply(answer)
        return Reply(**answer)

    def _next(self, stage: str, timeout_s: float) -> Any:
        for result in self._child.results(stage, timeout_s):
            return result
        raise ModelError("its process stopped")
