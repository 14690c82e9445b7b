"""Times the window: `python -m touchline_app.bench`. The input is the demo's video with generated events."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from touchline.errors import TouchlineError

if TYPE_CHECKING:
    from touchline.library import Library
    from touchline.match.match import Match
    from touchline_app.window import Window

_STARTS, _TAGS, _PAINTS = 5, 15, 20
_PATIENCE_S = 900
_NARRATED = ("shot", "corner", "foul", "free_kick", "offside", "cross", "save")


def measure() -> dict[str, float]:
    """Milliseconds. Each part runs in a fresh offscreen process, on a library and settings of its own."""
    from touchline.demo import prepare_demo
    from touchline.library import Library
    from touchline.progress import silent

    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "library.db"
        with Library(path) as library:
            demo = library.match(prepare_demo(library, silent))
            _generate(library, replace(demo, id=0, home="Seventy"), narrated=70, bulk=0)
            _generate(library, replace(demo, id=0, home="Feed"), narrated=100, bulk=4900)

        def run(part: str) -> tuple[float, str]:
            """The time to the child's first line, and that line."""
            command, began = [sys.executable, "-m", __spec__.name, part, str(path)], time.perf_counter()
            with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as child:
                line = child.stdout.readline() if child.stdout else ""
                elapsed = _ms_since(began)
            if child.returncode or not line:
                raise TouchlineError(f"The window's benchmark failed in its {part!r} part")
            return elapsed, line

        figures = {"window_up_ms": statistics.median(run("start")[0] for _ in range(_STARTS))}
        figures |= json.loads(run("work")[1])
    return {name: round(value, 1) for name, value in figures.items()}


def _generate(library: "Library", match: "Match", narrated: int, bulk: int) -> None:
    from touchline.match.events import Event

    chance = random.Random(narrated + bulk)
    events = []
    for index in range(narrated + bulk):
        player, kind = chance.choice(match.squad), chance.choice(_NARRATED) if index < narrated else "pass"
        event = Event(chance.randrange(match.duration_ms), narrated=index < narrated)
        events.append(event.with_facts(type=kind, team=player.side, player=player.name))
    library.save_events(library.save_match(replace(match, imports={})).id, events)


def _ms_since(began: float) -> float:
    return (time.perf_counter() - began) * 1000


def wait(window: "Window", condition: Callable[[], object]) -> None:
    from PySide6.QtCore import QEventLoop, QTimer

    loop, timer, deadline = QEventLoop(), QTimer(interval=2), time.monotonic() + _PATIENCE_S

    def look() -> None:
        if condition() or window.banner.isVisible() or time.monotonic() > deadline:
            loop.quit()

    timer.timeout.connect(look)
    timer.start()
    loop.exec()
    timer.stop()
    if not condition() or window.banner.isVisible():
        raise TouchlineError(window.banner.message.text() or "The window did not get there in time")


def _idle(window: "Window") -> bool:
    return not (window.session.loading or window.scheduler.lines.busy)


def _open(window: "Window", home: str) -> None:
    match_id = next(match.id for match in window.session.library.matches() if match.home == home)
    window.open_match(match_id)
    wait(window, lambda: window.session.match.id == match_id)


def _longest_stall(window: "Window") -> float:
    """The longest gap between the event loop's turns while the match is analysed, pictures and all."""
    turns: list[float] = []

    def finished() -> bool:
        turns.append(time.perf_counter())
        return _idle(window) and not window.scheduler.pictures.busy

    window.workspace.playback.play()
    wait(window, lambda: window.workspace.playback.position > 500)
    window.commands["analyse"].trigger()
    wait(window, finished)
    window.workspace.playback.pause()
    return max(later - earlier for earlier, later in pairwise(turns)) * 1000


def _tag_times(window: "Window") -> list[float]:
    """From the key press to the line in the list, during playback and while pictures are being read."""
    from PySide6.QtTest import QTest

    session, playback, times = window.session, window.workspace.playback, []
    for index in range(_TAGS):
        playback.seek(session.snapshot.span * (index + 1) // (_TAGS + 2))
        playback.play()
        until = playback.position + 500
        wait(window, lambda until=until: _idle(window) and playback.position > until)  # type: ignore[misc]
        began = time.perf_counter()
        QTest.keyClicks(window, "scfx"[index % 4])
        wait(window, lambda: session.selected and session.selected.commentary)
        times.append(_ms_since(began))
        window.commands["analyse"].trigger()
    window.scheduler.cancel()
    wait(window, lambda: _idle(window) and not window.scheduler.pictures.busy)
    playback.pause()
    return times


def _paint_time(window: "Window") -> float:
    """The median full repaint, with nothing cached, at the slowest of four zooms."""
    view, medians = window.workspace.timeline.view, []
    for zoom in (1, 4, 30, 200):
        times = []
        for index in range(_PAINTS):
            view.set_axis(view.axis.showing(0, view.axis.span / zoom - index))
            began = time.perf_counter()
            view.repaint()
            times.append(_ms_since(began))
        medians.append(statistics.median(times))
    return max(medians)


def _clip_times(window: "Window") -> dict[str, float]:
    """From the command to the repainted window, among the events of the open match."""
    from touchline.match.drawings import Drawing, Shape

    session, workspace = window.session, window.workspace
    arrow = (Shape("arrow", ((0.2, 0.2), (0.6, 0.7))),)

    def median(act: Callable[[int], object]) -> float:
        times = []
        for index in range(_TAGS):
            began = time.perf_counter()
            act(index)
            window.repaint()
            times.append(_ms_since(began))
        return statistics.median(times)

    def add(index: int) -> None:
        session.select(session.shown.listed[index].event.id)
        window.commands["add_clip"].trigger()

    return {
        "add_to_playlist_ms": median(add),
        "draw_shape_ms": median(lambda index: session.draw("Draw arrow", Drawing(1000 * index, arrow))),
        "regroup_timeline_5000_ms": median(
            lambda index: workspace.timeline.grouping.setCurrentIndex(index % 3)
        ),
    }


def _work(window: "Window") -> dict[str, float]:
    _open(window, "Seventy")
    stall = _longest_stall(window)
    tags = _tag_times(window)
    _open(window, "Feed")
    feed_stall = _longest_stall(window)
    return {
        "tag_to_line_ms": statistics.median(tags),
        "tag_to_line_worst_ms": max(tags),
        "timeline_paint_5000_ms": _paint_time(window),
        "longest_stall_ms": max(stall, feed_stall),
        "tag_to_line_5000_ms": statistics.median(_tag_times(window)),
        **_clip_times(window),
    }


def _child(part: str, path: Path) -> None:
    from touchline.cli import build_app
    from touchline_app.main import start

    build_app()  # The command pays for this before the window starts.
    _, window = start(path, settings_folder=path.parent)
    try:
        window.resize(1366, 768)
        window.activateWindow()
        wait(window, lambda: window.home.model.matches and window.isActiveWindow())
        window.repaint()
        print(json.dumps(_work(window) if part == "work" else {}), flush=True)
    finally:
        window.close()


if __name__ == "__main__":
    if sys.argv[1:]:
        _child(sys.argv[1], Path(sys.argv[2]))
    else:
        print(json.dumps(measure(), indent=2))
