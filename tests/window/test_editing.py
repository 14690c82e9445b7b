from dataclasses import replace
from pathlib import Path

import pytest

from touchline.editing.editor import Editor, nudged, recording, retimed
from touchline.editing.set_up import save_set_up
from touchline.errors import InputError
from touchline.library import Library
from touchline.library.drawings import drawings, save_drawing
from touchline.library.playlists import playlists, save_playlist
from touchline.match.clock import Clock
from touchline.match.drawings import Drawing, Shape
from touchline.match.events import Event
from touchline.match.facts import Fact
from touchline.match.match import Match, VideoPart
from touchline.match.playlists import Clip, Playlist
from touchline.match.review import accept, spotted_label
from touchline.match.speech import Transcript, Utterance
from touchline.match.timeline import Timeline

PARTS = (VideoPart(Path("a.mp4"), 10_000, "a"), VideoPart(Path("b.mp4"), 20_000, "b"))


@pytest.fixture
def editor(library):
    return Editor(library, library.save_match(Match(videos=PARTS, kickoffs={1: 1000})).id)


def state(editor):
    return editor.library.match(editor.match_id), editor.library.events(editor.match_id)


def test_undo_and_redo_pass_through_every_state(editor, library):
    states = [state(editor)]
    shot = editor.add("Tag", Event(1000).with_facts(type="shot"))
    states.append(state(editor))
    editor.change("Team", shot.id, lambda event: event.with_facts(team="away", type="goal"))
    states.append(state(editor))
    with recording(library, editor.match_id, "Import") as step:
        library.save_events(editor.match_id, [Event(5), replace(state(editor)[1][0], text="Live")])
        library.save_match(replace(state(editor)[0], home="Northfield"))
    editor.record(step)
    states.append(state(editor))
    editor.delete(shot.id)
    states.append(state(editor))

    for expected in reversed(states[:-1]):
        editor.undo()
        assert state(editor) == expected
    for expected in states[1:]:
        editor.redo()
        assert state(editor) == expected


def test_undo_keeps_what_another_window_and_analysis_did_meanwhile(editor, library):
    shot = editor.add("Tag", Event(1000).with_facts(type="shot"))
    editor.change("Team", shot.id, lambda event: event.with_facts(team="away"))
    with Library() as second:
        Editor(second, editor.match_id).change(
            "Both", shot.id, lambda e: replace(e.with_facts(player="Ada"), at=7)
        )
        second.save_readings("picture", {shot.id: [Fact("view", "close", "picture")]})
    editor.undo()
    [event] = library.events(editor.match_id)
    assert (event.at, event.values) == (7, {"type": "shot", "player": "Ada", "view": "close"})


def test_a_deleted_import_stays_as_rejected(editor):
    editor.delete(editor.add("Import", Event(1, origins={"a.csv": "row"})).id)
    assert [event.status for event in state(editor)[1]] == ["rejected"]


def test_editing_what_another_window_deleted_is_refused(editor, library):
    event = editor.add("Tag", Event(1))
    library.delete_events([event.id])
    with pytest.raises(InputError, match="deleted"):
        editor.change("Team", event.id, lambda e: e.with_facts(team="home"))


def test_a_failed_bulk_change_stores_nothing(editor, library):
    with pytest.raises(InputError), recording(library, editor.match_id, "Import"):
        library.save_events(editor.match_id, [Event(5)])
        raise InputError("bad row")
    assert state(editor)[1] == []


def test_moving_keeps_the_way_an_event_was_placed(editor):
    timeline = Timeline(state(editor)[0], [])
    assert retimed(Event(Clock(1, 0)), 4000, timeline).at == Clock(1, 3000)
    assert retimed(Event(0), 4000, timeline).at == 4000
    assert nudged(Event(Clock(2, 400)), -1000, 30_000).at == Clock(2, 0)
    assert nudged(Event(29_500), 1000, 30_000).at == 30_000


def test_events_stay_with_their_pictures_when_parts_are_reordered(editor, library):
    library.save_events(editor.match_id, [Event(2000), Event(13_000), Event(Clock(1, 5))])
    before = state(editor)[0]
    save_set_up(library, before, replace(before, videos=PARTS[::-1]))
    assert [event.at for event in state(editor)[1]] == [22_000, 3000, Clock(1, 5)]


def test_a_decision_outlasts_analysis_withdrawing_the_suggestion(editor, library):
    guess = Event(5000, (Fact("type", "foul", "spotter", 0.6),), status="suggested")
    [guess] = library.save_events(editor.match_id, [replace(guess, labels=(spotted_label("foul", 5000),))])
    editor.change("Accept", guess.id, accept)
    editor.undo()
    library.delete_events([guess.id])
    editor.redo()
    assert [(event.type, event.status) for event in state(editor)[1]] == [("foul", "confirmed")]
    editor.delete(guess.id)
    assert [event.status for event in state(editor)[1]] == ["rejected"]


def test_speech_stays_with_its_video_file_and_comes_back_with_undo(editor, library):
    match = library.match(editor.match_id)
    for part, ms in ((1, 2000), (2, 13_000)):
        source = Transcript(f"{part}.srt", "", part=part)
        library.save_transcript(match.id, source, [Utterance(ms, ms + 500, f"In file {part}")])
    before = library.transcripts(match.id), library.transcript(match.id)
    for videos, heard in (
        (PARTS[::-1], [(3000, "In file 2"), (22_000, "In file 1")]),
        (PARTS[1:], [(3000, "In file 2")]),
    ):
        with recording(library, match.id, "Set-up") as step:
            save_set_up(library, match, replace(match, videos=videos))
        editor.record(step)
        assert [(said.start_ms, said.text) for said in library.transcript(match.id)] == heard
        assert library.transcripts(match.id)[0] == Transcript("2.srt", "", part=1)
        editor.undo()
        assert (library.transcripts(match.id), library.transcript(match.id)) == before


def test_drawings_and_clips_stay_with_their_pictures_when_videos_change_order(library):
    parts = VideoPart(Path("a.mp4"), 10_000, "a"), VideoPart(Path("b.mp4"), 20_000, "b")
    match = library.save_match(Match(videos=parts))
    editor = Editor(library, match.id)
    save_drawing(library, match.id, Drawing(4000, (Shape("ring", ((0.5, 0.5),), path=((4000, 0.5, 0.5),)),)))
    save_playlist(library, Playlist("Talk", (Clip(match.id, 12_000, 15_000),)))

    def places():
        [drawing], [playlist] = drawings(library, match.id), playlists(library)
        return drawing.at_ms, drawing.followed[0], playlist.items[0].start_ms

    with recording(library, match.id, "Set-up") as step:
        save_set_up(library, match, replace(match, videos=parts[::-1]))
    editor.record(step)
    assert places() == (24_000, 24_000, 2000)
    editor.undo()
    assert places() == (4000, 4000, 12_000)
