import shutil
from dataclasses import replace

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from driving import Driver
from generated import timed_video
from touchline.match.events import Event
from touchline.match.lineups import Player
from touchline.match.match import Match
from touchline.video.probe import probe
from touchline_app.main import keep_settings_in
from touchline_app.preferences import Preferences

SQUAD = (
    Player("home", "Ada Brook", 9, starter=True),
    Player("home", "Cleo Dunn", 10, starter=True),
    Player("home", "Eve Frost", 14, starter=False),
    Player("away", "Gia Hart", 4, starter=True),
    Player("away", "Ivy Jones", 9, starter=True),
)
STORY = (
    (5_000, "corner", "home", "Cleo Dunn"),
    (12_000, "shot", "home", "Ada Brook"),
    (20_000, "foul", "away", "Gia Hart"),
    (30_000, "yellow_card", "away", "Gia Hart"),
    (45_000, "goal", "home", "Ada Brook"),
)


@pytest.fixture(scope="session")
def master_video(tmp_path_factory):
    return timed_video(tmp_path_factory.mktemp("window") / "master.mp4", seconds=60)


@pytest.fixture
def video(master_video, tmp_path):
    folder = tmp_path / "Beşiktaş – Atlético"
    folder.mkdir()
    return shutil.copy(master_video, folder / "match.mp4")


@pytest.fixture
def launch(qtbot, tmp_path, library):
    """Opens windows on the test's library. Pictures are read only when a test asks for them."""
    keep_settings_in(tmp_path / "settings")
    Preferences(pictures=False).save(library)
    drivers = []

    def launch():
        drivers.append(Driver(qtbot))
        return drivers[-1]

    yield launch
    for driver in drivers:
        worker = driver.window.scheduler.lines.process
        driver.window.close()
        driver.window.deleteLater()
        if worker:
            worker.kill()  # It would go on loading its models beside the next test.
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def match(library, video):
    bare = Match(home="Northfield", away="Eastbrook", videos=(probe(video).part,), kickoffs={1: 2000})
    saved = library.save_match(replace(bare, squad=SQUAD))
    events = [Event(ms).with_facts(type=kind, team=side, player=name) for ms, kind, side, name in STORY]
    library.save_events(saved.id, events)
    return saved


@pytest.fixture
def ids(library, match):
    """The story's event ids, by type."""
    return {event.type: event.id for event in library.events(match.id)}


@pytest.fixture
def user(launch, match):
    """Someone with the story's match open."""
    driver = launch()
    driver.open(match.id)
    return driver
