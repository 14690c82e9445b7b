"""The child process of `language.local`: a prompt a line in, a reply a line out, until its input closes."""

import json
import os
import sys
from dataclasses import asdict

from touchline.errors import TouchlineError
from touchline.language.chat import Prompt


def main() -> None:
    parent = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="ascii")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Libraries print.

    def tell(**message: object) -> None:
        print(json.dumps(message), file=parent, flush=True)

    from touchline.training.chat_model import ChatModel

    try:
        model = ChatModel(sys.argv[1], lambda *progress: tell(progress=progress))
    except TouchlineError as error:
        tell(error=str(error).splitlines()[0])
        return
    tell(loaded=True)
    for line in sys.stdin.buffer:
        try:
            tell(**asdict(model.reply(Prompt.from_json(json.loads(line)))))
        except (TouchlineError, ValueError) as error:  # A processor refuses text that looks like a picture.
            tell(error=str(error).splitlines()[0])


if __name__ == "__main__":
    main()
