"""Each fault gives a message that names its cause, and loses nothing."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from generated import timed_video
from matches import FIXTURE, events_of
from touchline.errors import LibraryError, VideoError
from touchline.library import Library, connection, schema
from touchline.match.events import Event
from touchline.video.probe import probe
from touchline.video.windows import sample_windows

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")
LOG = "time,type,team\n" + "".join(f"{20 * n + 5},corner,Northfield\n" for n in range(8))
RUN = ("run", "match.mp4", "--events", "log.csv", "--away", "Eastbrook", "-o", "out.json")


def touchline(folder, *arguments, prelude=""):
    program = f"{prelude}\nfrom touchline.cli import main\nmain()"
    return subprocess.run(
        [sys.executable, "-c", program, *arguments], cwd=folder, capture_output=True, text=True
    )


@pytest.fixture
def filled(library):
    match = library.save_match(FIXTURE)
    library.save_events(match.id, [replace(e, id=0) for e in events_of("v 5 corner home\nv 50 foul away")])
    return library


@posix
def test_a_run_killed_midway_resumes_to_the_same_result(tmp_path, library):
    timed_video(tmp_path / "match.mp4", 160, 2, keyframe_every=30)
    (tmp_path / "log.csv").write_text(LOG)
    kill_on_third_save = """
import itertools, os
from touchline.perception.vision import clips
save, count = clips.save_sights, itertools.count()
def dying(*batch):
    save(*batch)
    if next(count) == 2:
        os.kill(os.getpid(), 9)
clips.save_sights = dying
clips._SAVED_TOGETHER = 1
"""
    assert touchline(tmp_path, *RUN, prelude=kill_on_third_save).returncode == -9
    assert (library.db.table("sights").count, (tmp_path / "out.json").exists()) == (2, False)
    assert touchline(tmp_path, *RUN).returncode == 0
    resumed = (tmp_path / "out.json").read_text("utf-8")
    assert touchline(tmp_path, *RUN, "--library", "other.db").returncode == 0
    assert resumed == (tmp_path / "out.json").read_text("utf-8")


def test_a_full_disk_refuses_the_change_and_keeps_the_rest(filled):
    before = filled.events(1)
    filled.db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(LibraryError, match="disk is full"):
        filled.save_events(1, [Event(ms, text="x" * 999) for ms in range(500)])
    with Library(filled.path) as reopened:
        assert reopened.events(1) == before


@posix
def test_an_export_that_runs_out_of_room_keeps_the_old_file_and_the_analysis(tmp_path, library):
    (tmp_path / "log.csv").write_text(LOG)
    (tmp_path / "out.json").write_text("earlier")
    no_room_for_exports = """
import resource
from touchline import exporting
export = exporting.export
def cramped(*arguments):
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
    return export(*arguments)
exporting.export = cramped
"""
    failed = touchline(tmp_path, "run", *RUN[2:], prelude=no_room_for_exports)
    assert failed.returncode == 1
    assert failed.stderr.splitlines()[-1].startswith("touchline: out.json: cannot be written")
    assert [path.read_text("utf-8") for path in tmp_path.glob("*.json")] == ["earlier"]
    assert len(library.lines(1)) == 8


def test_a_drive_that_goes_while_it_is_read_is_not_taken_for_the_end_of_the_video(tmp_path):
    path = timed_video(tmp_path / "match.mkv", 200)
    windows = sample_windows(path, [10_000, 180_000], 48)
    next(windows)
    os.truncate(path, 1000)
    with pytest.raises(VideoError, match=r"match\.mkv: it went away"):
        next(windows)


def test_another_video_at_the_same_path_is_not_read(tmp_path, library, analyser):
    part = probe(timed_video(tmp_path / "match.mp4", 20, 2)).part
    match = library.save_match(replace(FIXTURE, videos=(part,)))
    library.save_events(match.id, [Event(5000).with_facts(type="corner")])
    timed_video(part.path, 20, 2, first_drawn_ms=7)
    analysis = analyser.analyse(library, match.id)
    assert "no longer the video" in analysis.notices[0].text
    assert (analysis.frames_encoded, bool(analysis.report.entries[0].commentary)) == (0, True)


def test_a_locked_library_can_be_read_and_says_why_it_cannot_be_written(filled, monkeypatch):
    monkeypatch.setattr(connection, "_WAIT_S", 0.05)
    with filled.writing(), Library(filled.path) as other:
        assert len(other.events(1)) == 2
        with pytest.raises(LibraryError, match="locked by another program"):
            other.save_setting("style", "brief")


@pytest.mark.parametrize("kept", [0, 100, 4096])
def test_a_damaged_library_is_named_and_left_as_it_is(filled, kept):
    filled.close()
    content = filled.path.read_bytes()
    damaged = content[:kept] + b"\xff" * (len(content) - kept)
    filled.path.write_bytes(damaged)
    with pytest.raises(LibraryError, match="is damaged"), Library(filled.path) as library:
        library.report(1)
    assert filled.path.read_bytes() == damaged


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def release(script):
        folder = shutil.copytree(schema._MIGRATIONS, tmp_path / "migrations")
        monkeypatch.setattr(schema, "_MIGRATIONS", folder)
        monkeypatch.setattr(schema, "FORMAT_VERSION", schema.FORMAT_VERSION + 1)
        (folder / str(schema.FORMAT_VERSION)).mkdir()
        (folder / str(schema.FORMAT_VERSION) / "change.sql").write_text(script)

    return release


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], sorted(db.iterdump())


def test_a_library_is_backed_up_before_it_is_migrated(filled, next_release):
    version, rows = contents(filled.path)
    next_release("CREATE TABLE novelties (name TEXT);")
    with Library(filled.path) as migrated:
        assert (len(migrated.events(1)), migrated.db.table("novelties").exists()) == (2, True)
    assert contents(filled.path.with_name(f"library.format-{version}.db")) == (version, rows)


def test_a_migration_that_fails_changes_nothing(filled, next_release):
    before = contents(filled.path)
    next_release("DELETE FROM events;\nINSERT INTO nowhere VALUES (1);")
    with pytest.raises(LibraryError, match="nowhere"):
        Library(filled.path)
    assert contents(filled.path) == before
