from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from touchline.exporting.selections import best_moments, clips_of, clips_of_rows
from touchline.library.drawings import drawings, save_drawing
from touchline.library.playlists import delete_playlist, playlist, playlists, save_playlist
from touchline.match.clips import clip_of, with_clip
from touchline.match.clock import Clock
from touchline.match.drawings import KINDS, Drawing, Shape
from touchline.match.events import Event
from touchline.match.figures import drawn, figures, handles, in_shares
from touchline.match.match import Match, VideoPart
from touchline.match.playlists import Card, Playlist

OVERHEAD = in_shares(np.diag([0.1, 0.1, 1]), 1050, 680)


def stored(library, *events):
    videos = (VideoPart(Path("a.mp4"), 600_000, "a"),)
    match = library.save_match(Match(home="Oak", away="Elm", videos=videos, kickoffs={1: 0}))
    library.save_events(match.id, [Event(Clock(1, s * 1000)).with_facts(**facts) for s, facts in events])
    return library.report(match.id)


def test_a_stated_clip_beats_the_lead_and_lag_and_stays_in_the_video(library):
    report = stored(
        library,
        (4, {"type": "goal"}),
        (100, {"type": "goal", "clip": "-40000,12000"}),
        (598, {"type": "shot"}),
    )
    spans = [clip_of(entry, report) for entry in report.entries]
    assert spans == [(0, 12_000), (60_000, 112_000), (590_000, 600_000)]
    assert with_clip(report.entries[0].event, 4000, (1000, 9000)).values["clip"] == "-3000,5000"


def test_a_playlist_is_kept_in_order_and_follows_a_corrected_kick_off(library):
    first, second = (stored(library, (60, {"type": "goal", "team": "home"})) for _ in range(2))
    made = Playlist("Goals", (*clips_of(first, first.entries), *clips_of(second, second.entries)))
    saved = save_playlist(library, made.with_items([Card("Our goals", "Week 3")]).moved(2, 0))
    assert playlists(library) == [saved] and saved.items[0].title == "Our goals"
    library.save_match(replace(first.match, kickoffs={1: 7000}))
    assert saved.items[1].placed(library.report(first.match.id)).start_ms == 57_000
    delete_playlist(library, saved.id)
    library.delete_match(second.match.id)
    save_playlist(library, saved)
    assert playlist(library, saved.id).items == saved.items[:2]


def test_best_moments_are_to_the_players_credit(library):
    report = stored(
        library,
        (30, {"type": "yellow_card", "player": "Ann Lee"}),
        (96, {"type": "pass", "player": "Ann Lee"}),
        (100, {"type": "goal", "player": "Bo Ray", "assist": "Ann Lee"}),
        (200, {"type": "own_goal", "player": "Ann Lee"}),
        (300, {"type": "shot", "player": "Ann Lee"}),
    )
    assert [clip.event_ms for clip in best_moments([report], "Lee")] == [100_000, 300_000]
    rows = [{"match_id": report.match.id, "event_id": report.entries[0].event.id}, {"goals": 2}]
    assert [clip.event_ms for clip in clips_of_rows(library, rows)] == [30_000]


def test_drawings_are_kept_and_an_empty_one_removes_them(library):
    match = stored(library).match
    ring = Shape("ring", ((0.5, 0.5),), path=((0, 0.5, 0.5), (1000, 0.6, 0.5)))
    drawing = Drawing(0, (ring,), 2000, OVERHEAD)
    save_drawing(library, match.id, drawing)
    assert drawings(library, match.id) == [drawing]
    save_drawing(library, match.id, Drawing(0))
    assert drawings(library, match.id) == []


def test_shapes_on_the_grass_are_measured_on_the_real_pitch():
    frame = Drawing(0, homography=OVERHEAD)
    arrow = drawn("arrow", ((0.2, 0.5), (0.4, 0.5)), frame, "#ffffff")
    assert arrow.on_pitch and np.allclose(handles(arrow, frame), ((0.2, 0.5), (0.4, 0.5)))
    frame = replace(frame, shapes=(arrow,))
    assert figures(frame, (1050, 680))[-1].text == "21 m"
    assert figures(frame, (1050, 680), (60, 40))[-1].text == "12 m"


@pytest.mark.parametrize("kind", KINDS)
def test_only_what_follows_a_player_shows_while_playing(kind):
    shape = Shape(kind, ((0.5, 0.5), (0.55, 0.55)), text="Press")
    assert figures(Drawing(0, (shape,)), (100, 100))
    assert not figures(Drawing(0, (shape,)), (100, 100), playing_ms=500)
    ring = Shape("ring", ((0.5, 0.5),), path=((0, 0.5, 0.5), (1000, 0.7, 0.5)))
    [moved] = figures(Drawing(0, (shape, ring)), (100, 100), playing_ms=500)
    assert np.allclose(np.mean(moved.points[:-1], 0), (60, 50))


def test_a_goals_clip_starts_with_its_move(library):
    report = stored(
        library, (100, {"type": "corner", "team": "home"}), (112, {"type": "goal", "team": "home"})
    )
    assert clip_of(report.entries[1], report) == (97_000, 120_000)


def test_a_clip_runs_across_a_cameras_files_but_not_into_the_other_half(library):
    match = stored(library, (603, {"type": "goal"})).match
    library.save_match(replace(match, videos=match.videos * 2))
    report = library.report(match.id)
    assert clip_of(report.entries[0], report)[0] == 593_000
    library.save_match(replace(match, videos=match.videos * 2, kickoffs={1: 0, 2: 600_000}))
    [event] = library.save_events(match.id, [Event(Clock(2, 3000)).with_facts(type="shot")])
    report = library.report(match.id)
    assert clip_of(report.by_id[event.id], report)[0] == 600_000
