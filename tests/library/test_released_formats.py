"""format-1.db is a library as the first release wrote it. Never change it, nor the values expected of it."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from stored import EVENTS, MATCH
from touchline.library import Library, schema
from touchline.library.replies import stored_reply
from touchline.match.broadcast import Scan, Shot, Sound
from touchline.match.lines import Commentary, Link, Sentence
from touchline.match.players import Candidate, CloseUp, Evidence, Ranking, Sighting
from touchline.match.scoreboard.readings import Board, Reading
from touchline.match.scoreboard.screen import Level, Screen, Stretch
from touchline.match.speech import Transcript, Utterance
from touchline.statistics.ask import ask

RELEASED = Path(__file__).with_name("format-1.db")
LINE = Commentary(
    Sentence("Foul."), Sentence("Again."), (Link(1, "why"),), ("e", b"ab"), remarks=(Sentence("So."),)
)
SCAN = Scan((Shot(0, 5000, "long", False),), (Sound("whistle", 100, 400, 0.5),))
BOARD = Board((Reading(1000, 61, (1, 0), ("BRI", "BES")),), ((0.0, 0.0, 0.25, 0.125),), True)
SCREEN = Screen((Stretch(1, 0, 5000, -60_000),), (Level((1, 0), 1000, 5000),))
CLOSE_UP = CloseUp(2000, 1500, (Sighting("number", "9", 0.5, 0.25, 0.5, None, b"jpeg"),))
RANKING = Ranking(
    (Candidate(MATCH.squad[0], 0.75, (Evidence("number", "9", 2000, b"jpeg"),)),), 0.5, "home", 0.75
)
SOURCE, SAID = Transcript("1.srt", "d", 1), Utterance(0, 900, "What a goal", 1)


@pytest.fixture
def released(tmp_path):
    with Library(shutil.copy(RELEASED, tmp_path)) as library:
        yield library


def test_a_library_of_format_1_opens_whole(released):
    (match,) = released.matches()
    assert match == replace(MATCH, id=1, screen=SCREEN)
    assert released.events(1) == [replace(event, id=id_) for id_, event in enumerate(EVENTS, 1)]
    assert released.lines(1) == {2: LINE}
    assert (released.windows("f1", "e"), released.features("f1", "e")) == ({5: [0]}, {0: b"ab"})
    assert (released.scan(match), released.board("f1")) == (SCAN, BOARD)
    assert (released.close_ups("f1"), released.ranking(1)) == ([CLOSE_UP], RANKING)
    assert (released.transcripts(1), released.search_speech("goals")) == ([SOURCE], [(1, SAID)])
    assert (released.setting("tags"), stored_reply(released, "k")) == (["x"], "reply")


def test_its_statistics_still_answer(released):
    assert ask(released, "How many corners has Northfield taken?").value == 7
    assert ask(released, "How tall is Ada Okafor?").value == 174


def test_the_scripts_of_format_1_are_as_released(tmp_path, monkeypatch):
    def tables(path):
        with closing(sqlite3.connect(path)) as db:
            return set(db.execute("SELECT name, sql FROM sqlite_master"))

    monkeypatch.setattr(schema, "FORMAT_VERSION", 1)
    Library(tmp_path / "new.db").close()
    assert tables(tmp_path / "new.db") == tables(shutil.copy(RELEASED, tmp_path))
