"""Downloads Whisper or a chat model. It runs as a child of `touchline fetch`."""

import sys

from touchline.progress import Progress
from touchline.runtime.talking import serve


def _fetch(progress: Progress) -> list[object]:
    from touchline.training.chat_model import whole_folder
    from touchline.training.whisper import Whisper

    kind, name = sys.argv[1:]
    (Whisper if kind == "whisper" else whole_folder)(name, progress)
    return []


if __name__ == "__main__":
    serve(_fetch, "Fetching a model")
