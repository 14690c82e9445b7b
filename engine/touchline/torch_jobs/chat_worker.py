"""The child process of `llm.local`. It answers each prompt with a reply, or with why there is none."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from touchline.errors import TouchlineError
from touchline.progress import Progress
from touchline.runtime.chat import Prompt
from touchline.runtime.children import serve


def _answer(progress: Progress, prompts: Iterable[Any]) -> Iterator[object]:
    from touchline.torch_jobs.chat_model import ChatModel

    model = ChatModel(sys.argv[1], progress)
    yield True
    for prompt in prompts:
        try:
            yield asdict(model.reply(Prompt.from_json(prompt)))
        except (TouchlineError, ValueError) as error:  # A processor refuses text that looks like a picture.
            yield str(error).splitlines()[0]


if __name__ == "__main__":
    serve(_answer, "Loading the model")
