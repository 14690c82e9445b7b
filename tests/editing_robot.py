"""Edits a match in the real window until it is killed: `python editing_robot.py LIBRARY SEED`.

Before each key it prints the state that the key should lead to, worked out without the library. When the
window acknowledges the edit it prints `saved`.
"""

import copy
import json
import random
import sys
from pathlib import Path


def state_of(library, match_id):
    return {
        str(event.at): {
            name: value for name, value in {**event.values, "line": event.edited_line}.items() if value
        }
        for event in library.events(match_id)
    }


def tell(kind, value=None):
    print(json.dumps([kind, value]), flush=True)


def run(path, seed):
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtTest import QTest

    from touchline_app.main import start

    app, window = start(path, settings_folder=path.parent)
    session, chance = window.session, random.Random(seed)
    [match] = session.library.matches()
    session.saved.connect(lambda: tell("saved", window.scheduler.lines.process.pid))
    window.scheduler.told.connect(lambda message: tell("message", message))

    def press(key, expected, modifier=Qt.KeyboardModifier.NoModifier):
        tell("next", expected)
        QTest.keyClick(app.focusWidget(), key, modifier)

    def edits():
        state = state_of(session.library, match.id)
        while not (session.match.id and window.isActiveWindow()):
            yield
        while True:
            at = next(
                str(ms)
                for ms in iter(lambda: chance.randrange(match.duration_ms), None)
                if str(ms) not in state
            )
            window.workspace.playback.seek(int(at))
            key, kind = chance.choice([("s", "shot"), ("c", "corner"), ("f", "foul")])
            state[at] = {"type": kind}
            yield press(key, state)
            key, state[at]["team"] = chance.choice([("h", "home"), ("a", "away")])
            yield press(key, state)
            before = copy.deepcopy(state)
            QTest.keyClick(app.focusWidget(), Qt.Key.Key_Return)
            state[at]["line"] = f"Line {at}"
            app.focusWidget().setPlainText(state[at]["line"])
            yield press(Qt.Key.Key_Return, state)
            if chance.random() < 0.3:
                state = before
                yield press(Qt.Key.Key_Z, state, Qt.KeyboardModifier.ControlModifier)
            if chance.random() < 0.7:
                del state[at]
                yield press(Qt.Key.Key_Delete, state)

    window.activateWindow()
    window.open_match(match.id)
    script, timer = edits(), QTimer(interval=5)
    timer.timeout.connect(lambda: next(script))
    timer.start()
    app.exec()


if __name__ == "__main__":
    run(Path(sys.argv[1]), int(sys.argv[2]))
