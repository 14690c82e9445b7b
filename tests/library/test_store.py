import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from stored import EVENTS, MATCH
from touchline.errors import LibraryError
from touchline.library import Library
from touchline.match.events import Event
from touchline.match.lines import Commentary, Link, Sentence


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
    assert not [
        t.name for t in library.db.tables if t.count and not t.name.startswith(("sqlite_", "spoken_"))
    ]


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
