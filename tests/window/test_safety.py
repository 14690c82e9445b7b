import json
import os
import random
import shutil
import signal
import subprocess
import sys
import textwrap
import time

import pytest

import editing_robot
from touchline_app.preferences import Preferences

KILLS = int(os.environ.get("TOUCHLINE_KILLS", "2"))


def test_a_worker_crash_shows_a_message_and_the_next_edit_gets_its_line(user):
    assert user.window.scheduler.lines.busy
    user.window.scheduler.lines.process.kill()
    assert "stopped unexpectedly" in user.message()
    user.press("C")
    user.settle()
    assert user.session.selected.commentary


def test_pictures_are_read_after_the_line_without_being_asked_for(launch, library, video):
    user = launch()
    Preferences(pictures=True).save(library)
    user.window.files.open_videos([video])
    user.until(lambda: user.session.match.id)
    user.press("S")
    user.until(lambda: user.session.selected and user.session.selected.commentary)
    worker = user.window.scheduler.pictures
    user.until(lambda: worker.running)
    assert worker.running.arguments[1:3] == (user.session.match_id, True)
    user.until(lambda: not worker.busy)
    assert user.session.selected.commentary and not user.window.banner.isVisible()


def test_analysis_can_be_cancelled(user, library):
    user.press("Ctrl+R")
    user.click(user.window.status.cancel)
    user.until(lambda: not user.window.scheduler.pictures.busy)
    assert user.window.status.currentMessage().startswith("Cancelled")
    assert library.db.table("features").count == 0 and not user.window.banner.isVisible()


def test_two_windows_see_each_other_and_overwrite_nothing(user, launch, match, ids):
    second = launch()
    second.open(match.id)
    second.press("Down", "Shift+H")
    user.activate()
    user.press("Down", "A", "Ctrl+Z", "Shift+X")
    assert user.stored().values.items() >= {"team": "home", "body_part": "head", "zone": "box"}.items()
    second.until(lambda: second.session.selected.moment.facts.get("zone") == "box")


def test_a_match_removed_elsewhere_leads_back_to_the_library(user, library, match):
    user.settle()
    library.delete_match(match.id)
    assert "not in the library" in user.message() and user.window.home.isVisible()


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_killing_the_app_or_its_worker_loses_no_acknowledged_edit(library, match):
    """TOUCHLINE_KILLS sets the number of rounds. Every second one kills the worker first."""
    Preferences(pictures=False).save(library)
    chance, acknowledged = random.Random(0), 0
    for number in range(KILLS):
        command = [sys.executable, editing_robot.__file__, str(library.path), str(number)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
            log = []

            def read_until(kind, app=app, log=log):
                log.append(json.loads(app.stdout.readline()))
                while log[-1][0] != kind:
                    log.append(json.loads(app.stdout.readline()))
                return log[-1][1]

            try:
                worker, until = read_until("saved"), time.monotonic() + chance.uniform(0, 3)
                while time.monotonic() < until:
                    worker = read_until("saved")
                time.sleep(chance.uniform(0, 0.03))
                if number % 2:
                    os.kill(worker, signal.SIGKILL)
                    # One that dies between two jobs loses nothing, and is replaced without a message.
                    while read_until("saved") == worker:
                        pass
                    assert all("stopped unexpectedly" in text for kind, text in log if kind == "message")
            finally:
                app.kill()
            log += [json.loads(line) for line in app.stdout if line.endswith("\n")]
        last = max(index for index, (kind, _) in enumerate(log) if kind == "saved")
        before, after = (
            [state for kind, state in part if kind == "next"] for part in (log[:last], log[last:])
        )
        assert len(after) <= 1
        assert editing_robot.state_of(library, match.id) in (before[-1], *after)
        assert library.db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        acknowledged += len(before)
    print(f"{KILLS} kills, {acknowledged} acknowledged edits")


SMOKE = """
    import sys
    from PySide6.QtCore import QTimer
    from touchline_app import main
    from touchline.cli import main as command

    def watch(library):
        app, window = start(library, main.Path(__file__).parent)
        def look():
            session, picture = window.session, window.workspace.playback.picture
            if window.banner.isVisible():
                print(window.banner.message.text())
                window.close()
            elif picture and picture.image and session.snapshot.entries[-1].commentary:
                for name in ("setup", "export", "batch", "settings", "ask", "statistics", "transcribe"):
                    window.commands[name].trigger()
                window.workspace.playback.play()
                heavy = {"cv2", "torch", "onnxruntime", "faiss"} & sys.modules.keys()
                print(app.platformName(), window.windowHandle().isExposed(), sorted(heavy))
                timer.stop()
                app.closeAllWindows()
        timer = QTimer(window, interval=50, timeout=look)
        timer.start()
        return app, window

    if __name__ == "__main__":
        start, main.start = main.start, watch
        command()
"""


@pytest.mark.parametrize("platform", ["offscreen", "xcb"])
def test_the_command_opens_a_window_that_loads_no_model_library(platform, library, match, video, tmp_path):
    if platform == "xcb" and not shutil.which("xvfb-run"):
        pytest.skip("Xvfb is not installed")
    Preferences(pictures=False).save(library)
    (tmp_path / "smoke.py").write_text(textwrap.dedent(SMOKE))
    command = [*["xvfb-run", "-a"] * (platform == "xcb"), sys.executable, tmp_path / "smoke.py", video]
    environment = {**os.environ, "QT_QPA_PLATFORM": platform}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (0, f"{platform} True []\n"), done.stderr
    assert "Traceback" not in done.stderr
