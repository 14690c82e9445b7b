import datetime
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from touchline.errors import LibraryError
from touchline.library import Library
from touchline.match.clock import Clock, Periods
from touchline.match.events import Event
from touchline.match.facts import Fact
from touchline.match.lineups import Player
from touchline.match.match import Match, VideoPart
from touchline.match.report import Commentary, Link, Sentence

MATCH = Match(
    0,
    "Brighton & Hove'); DROP TABLE events;--",
    "Beşiktaş",
    datetime.date(2026, 3, 1),
    "she",
    Periods(1_800_000, 600_000),
    (VideoPart(Path("a.mp4"), 5000, "f1"),),
    {1: 10, 2: 4000},
    (Player("home", "Ada Okafor", 9, "striker", True),),
    (2, 1),
    frozenset({"corner"}),
    {"home": "#ff0000"},
    {"log.csv": "abc"},
)
EVENTS = (
    Event(1234, (Fact("type", "goal"), Fact("zone", "box", "picture", 0.97))),
    Event(
        Clock(2, 50),
        (Fact("type", "foul", "feed", 1.0, "log.csv"),),
        0,
        "suggested",
        0.5,
        False,
        (("a", "b"),),
        {"log.csv": "k"},
        "Text.",
        2,
        "Mine.",
        "basis",
        (1,),
        (7,),
    ),
)


def test_everything_stored_comes_back_after_reopening(library):
    match = library.save_match(MATCH)
    first, second = library.save_events(match.id, EVENTS)
    context = Sentence("Again.", (("relation", "reply"),), (first.id,), "again.", "k2")
    lines = {
        second.id: Commentary(Sentence("Foul."), context, (Link(first.id, "why"),), ("encoder", b"\x01\x02"))
    }
    library.save_lines(match.id, lines)
    with Library(library.path) as again:
        assert again.matches() == [replace(MATCH, id=match.id)]
        assert again.events(match.id) == [first, second]
        assert again.events(match.id, [second.id]) == [second]
        assert again.lines(match.id) == lines


def test_a_library_of_format_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(Path(__file__).with_name("format-1.sql").read_text("utf-8"))
    with Library(tmp_path / "old.db") as library:
        assert library.matches() == [replace(MATCH, id=1)]
        assert library.events(1) == [replace(event, id=id_) for id_, event in enumerate(EVENTS, 1)]
        assert library.lines(1) == {2: Commentary(Sentence("Foul."), None, (Link(1, "why"),), ("e", b"ab"))}
        assert (library.windows("f1", "e"), library.features("f1", "e")) == ({5: [0]}, {0: b"ab"})
        assert library.setting("tags") == ["x"]


def test_a_reader_sees_every_change_by_another_connection(library):
    match = library.save_match(MATCH)
    first, second = library.save_events(match.id, EVENTS)
    with Library(library.path) as reader:
        reader.events(match.id)
        library.save_readings("picture", {first.id: []})
        library.save_events(match.id, [second.with_facts(type="corner")])
        assert [event.values for event in reader.events(match.id)] == [{"type": "goal"}, {"type": "corner"}]
        library.delete_events([first.id])
        assert [event.id for event in reader.events(match.id)] == [second.id]


def test_a_failed_block_stores_nothing(library):
    with pytest.raises(KeyError), library.writing():
        library.save_events(library.save_match(MATCH).id, EVENTS)
        raise KeyError
    assert library.matches() == []


def test_deleting_takes_dependent_rows_and_ids_are_not_reused(library):
    match = library.save_match(MATCH)
    first, second = library.save_events(match.id, EVENTS)
    lines = {
        first.id: Commentary(Sentence("Goal.")),
        second.id: Commentary(Sentence("Foul."), None, (Link(first.id, ""),)),
    }
    library.save_lines(match.id, lines)
    library.delete_events([first.id])
    library.save_lines(match.id, lines)  # As an analysis that began before the deletion would.
    assert library.lines(match.id) == {second.id: Commentary(Sentence("Foul."))}
    library.delete_events([second.id])
    assert library.save_events(match.id, [Event(1)])[0].id > second.id
    library.save_window("f1", "encoder", 0, [0], {0: b"ab"})
    library.delete_match(match.id)
    assert {table.name for table in library.db.tables if table.count} == {"sqlite_sequence"}


def test_a_newer_format_is_refused_and_left_alone(library):
    library.db.execute("PRAGMA user_version = 99")
    library.close()
    before = library.path.read_bytes()
    with pytest.raises(LibraryError, match="newer Touchline"):
        Library(library.path)
    assert library.path.read_bytes() == before


def test_files_that_are_no_library_are_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    (tmp_path / "notes.db").write_text("not a database, but long enough to be read as one" * 9)
    for name in ("other.db", "notes.db", "notes.db/inside.db"):
        with pytest.raises(LibraryError, match=name.partition("/")[0]):
            Library(tmp_path / name)
