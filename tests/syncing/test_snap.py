from dataclasses import replace
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from camera_work import reading_of
from imported import written
from touchline.importing.loading import Request, load
from touchline.match.broadcast import Scan, Shot, Sound
from touchline.match.clock import Clock
from touchline.match.events import Event
from touchline.match.match import Match, VideoPart
from touchline.syncing.snap import snap_events

MATCH = Match(videos=(VideoPart(Path("a.mp4"), 3_000_000, "a"),), kickoffs={1: 10_000})


def sounds(**seconds):
    found = [Sound(kind, s * 1000, s * 1000 + 500, 0.6) for kind, times in seconds.items() for s in times]
    return Scan(sounds=tuple(sorted(found, key=lambda sound: sound.start_ms)))


def snapped(scan, *placed, text=""):
    events = [Event(at, id=n, text=text).with_facts(type=kind) for n, (at, kind) in enumerate(placed, 1)]
    return {event.id: event.at for event in snap_events(MATCH, events, scan, range(100))}


def test_each_type_goes_to_its_own_kind_of_sound():
    scan = sounds(whistle=[97, 197, 297, 397], swell=[95, 195, 295])
    placed = (100_000, "foul"), (200_000, "goal"), (300_000, "pass"), (400_000, ""), (500_000, "foul")
    assert snapped(scan, *placed) == {1: 97_000, 2: 195_000, 4: 397_000}


def test_looser_times_reach_further_and_a_match_clock_stays_one():
    scan = sounds(swell=[80])
    assert snapped(scan, (Clock(1, 90_000), "goal")) == {}
    assert snapped(scan, (Clock(1, 90_000), "goal"), text="Goal!") == {1: Clock(1, 70_000)}
    assert snapped(scan, (Clock(1, 119_999), "goal")) == {1: Clock(1, 70_000)}


def test_kick_offs_of_periods_and_sounds_during_replays_are_left_alone():
    assert snapped(sounds(whistle=[8, 12]), (Clock(1, 0), "kickoff")) == {}
    assert snapped(sounds(whistle=[8]), (Clock(1, 2000), "foul")) == {}
    scan = replace(sounds(swell=[97]), shots=(Shot(90_000, 99_000, "close", replay=True),))
    assert snapped(scan, (100_000, "goal")) == {}


def test_unasked_only_times_from_a_file_move(library, tmp_path):
    path = written(tmp_path / "events.csv", "time,type\n100,foul\n200,foul\n300,\n")
    match = replace(load(library, Request(events=[path])).match, videos=MATCH.videos)
    first, second, bare = library.events(match.id)
    events = [first, replace(second, at=201_000), bare, Event(400_000, id=99).with_facts(type="foul")]
    moved = snap_events(match, events, sounds(whistle=[97, 197, 297, 397]))
    assert moved == [replace(first, at=97_000), replace(bare, at=297_000)]


@given(st.sets(st.integers(11, 70), max_size=8), st.sets(st.integers(11, 70), max_size=8))
def test_the_order_is_kept_and_what_moved_stays(marks, whistles):
    scan, times = sounds(whistle=whistles), dict(enumerate((s * 1000 + 400 for s in sorted(marks)), 1))
    moved = snapped(scan, *((ms, "foul") for ms in times.values()))
    after = list((times | moved).values())
    assert after == sorted(set(after))
    assert not snapped(scan, *((ms, "foul") for ms in after)).keys() & moved.keys()


def by_camera(reading, *rows):
    events = [Event(at, id=n).with_facts(type=kind, team=team) for n, (at, kind, team) in enumerate(rows, 1)]
    return {e.id: e.at.ms // 1000 for e in snap_events(Match(), events, Scan(), range(100), [reading])}


def test_whole_minutes_go_to_the_play_in_order_and_by_team():
    seen = [(20, "goal", 0.9, 1), (70, "shot", 0.9, 0), (90, "shot", 0.4, 1), (130, "corner", 0.5, 1)]
    reading = reading_of(*seen, (160, "corner", 0.9, 1), period=1)
    minutes = (1, "goal"), (2, "shot"), (3, "corner"), (3, "corner"), (9, "shot")
    rows = [(Clock(1, minute * 60_000 - 1), kind, "home") for minute, kind in minutes]
    assert by_camera(reading, *rows) == {1: 20, 2: 90, 3: 130, 4: 160}


def test_minutes_written_with_no_seconds_reach_into_their_minute():
    reading = reading_of(*((second, "shot", 0.9, 1) for second in (110, 275, 400)), period=1)
    rows = [(Clock(1, minute * 60_000), "shot", "") for minute in (1, 4, 6)]
    assert by_camera(reading, *rows) == {1: 110, 2: 275, 3: 400}
