"""Remakes the manual's picture of the demo match: `python -m touchline_app.screenshot docs/window.png`."""

import os
import sys
import tempfile
from pathlib import Path

from touchline.errors import OutputError
from touchline_app.bench import wait
from touchline_app.main import start
from touchline_app.preferences import Preferences


def take(path: Path) -> None:
    from touchline_app.review.cards import Thumbnail
    from touchline_app.theme import apply_theme

    with tempfile.TemporaryDirectory() as folder:
        _, window = start(Path(folder) / "library.db", settings_folder=Path(folder))
        session, workspace = window.session, window.workspace
        try:
            apply_theme("dark")
            Preferences(pictures=False).save(session.library)
            window.resize(1600, 940)
            window.files.open_demo()
            wait(window, lambda: session.snapshot.entries and session.snapshot.entries[-1].commentary)
            window.scheduler.read_broadcast()
            wait(window, lambda: session.snapshot.broadcast.scan and not window.scheduler.reading)
            wait(window, lambda: not (window.scheduler.lines.busy or session.loading))
            window.status.clearMessage()
            goal = next(entry for entry in reversed(session.snapshot.entries) if entry.moment.scores)
            workspace.navigator.go_to(goal.event.id)
            playback = workspace.playback
            playback.seek(goal.moment.position + 400)
            wait(window, lambda: playback.picture and playback.picture.request.position == playback.position)
            wait(window, lambda: all(each.image() for each in window.findChildren(Thumbnail)))
            if not window.grab().save(str(path)):
                raise OutputError(f"{path}: cannot be written")
        finally:
            window.close()


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    take(Path(sys.argv[1]))
