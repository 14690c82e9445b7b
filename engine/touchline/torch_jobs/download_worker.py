"""Downloads Whisper or a chat model. It runs as a child of `touchline fetch`."""

import sys

from touchline.progress import Progress
from touchline.runtime.children import serve


def _fetch(progress: Progress, _: object) -> list[object]:
    from touchline.torch_jobs.chat_model import whole_folder
    from touchline.torch_jobs.whisper import Whisper

    kind, name = sys.argv[1:]
    (Whisper if kind == "whisper" else whole_folder)(name, progress)
    return []


if __name__ == "__main__":
    serve(_fetch, "Fetching a model")
