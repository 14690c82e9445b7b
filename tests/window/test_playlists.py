"""Clips, playlists and drawings, with real keys and clicks."""

import av
import pytest
from PySide6.QtCore import QPoint, Qt

from generated import drawn_ms, timed_video
from touchline.library.playlists import playlists
from touchline.match.events import Event
from touchline.match.match import Match
from touchline.match.playlists import Card
from touchline.video.probe import probe
from touchline_app.dialogs.base import NameDialog
from touchline_app.dialogs.export import PlaylistExportDialog
from touchline_app.export_queue import ExportQueue
from touchline_app.playlists.best_moments import BestMomentsDialog
from touchline_app.playlists.presenter import Presenter


@pytest.fixture
def second(library, tmp_path):
    video = timed_video(tmp_path / "second.mp4", seconds=20)
    match = library.save_match(Match(home="Westmoor", away="Northfield", videos=(probe(video).part,)))
    library.save_events(match.id, [Event(12_000).with_facts(type="goal", team="away", player="Ada Brook")])
    return match


def spans(library):
    [playlist] = playlists(library)
    return [item.title if isinstance(item, Card) else (item.start_ms, item.end_ms) for item in playlist.items]


def row_centre(page, index):
    return page.list.visualItemRect(page.list.item(index)).center()


def test_an_event_is_trimmed_by_key_and_by_drag(user, ids):
    bar = user.workspace.player.trim_bar
    user.select(ids["goal"])
    assert bar.trim.span == (35_000, 53_000)
    user.press("Left", "<", "Right", "Right", ">")
    assert user.stored().values["clip"] == "-5000,5000"
    user.settle(lines=False)
    axis = bar.axis(bar.trim)
    user.drag(bar, QPoint(round(axis.x(50_000)), 12), QPoint(round(axis.x(47_000)), 12))
    assert (
        bar.trim.span == (40_000, pytest.approx(47_000, abs=50))
        and user.playback.position == bar.trim.span[1]
    )
    user.drag(bar, QPoint(round(bar.axis(bar.trim).x(40_000)), 12), QPoint(bar.width(), 12))
    assert bar.trim.span[1] - bar.trim.span[0] == 500
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.stored().values["clip"] == "-5000,5000"


def test_a_playlist_fills_from_a_selection_a_filter_an_answer_and_a_player(user, ids, library, second):
    user.select(ids["corner"])
    user.select(ids["foul"], Qt.KeyboardModifier.ControlModifier)
    user.press("Q")
    assert spans(library) == [(1000, 15_000), (14_000, 24_000)]

    user.workspace.timeline.team.setFocus()
    user.press("Down", "Down", "Esc", "Shift+Q")
    assert len(spans(library)) == 3 and "1 already there" in user.window.status.currentMessage()

    rows = [{"match_id": user.session.match_id, "event_id": ids["shot"]}, {"match_id": 9, "event_id": None}]
    user.window.clips_wanted.emit(rows)
    user.until(lambda: len(spans(library)) == 4)
    assert "1 not in a video" in user.window.status.currentMessage()

    user.playback.seek(58_000)
    user.press("Esc", "Esc", "Q")
    assert spans(library)[-1] == (53_000, 60_000)
    user.press("Ctrl+Z")

    user.click(user.button("New playlist"))
    user.dialog(NameDialog)
    user.type("Brook")
    user.press("Return")
    user.closed()
    user.window.commands["add_best"].trigger()
    dialog = user.dialog(BestMomentsDialog)
    dialog.player.setCurrentText("Ada Brook")
    dialog.everywhere.choose(True)
    user.click(dialog.main_button)
    user.closed()
    best = playlists(library)[1]
    assert best.name == "Brook" and [clip.event_ms for clip in best.items] == [12_000, 45_000, 12_000]

    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert len(spans(library)) == 3 == user.window.playlists.page.list.count()


def test_keys_in_the_playlist_act_on_it_and_never_on_events(user, ids, library):
    user.press("Shift+Q", "Ctrl+3")
    page, before = user.window.playlists.page, spans(library)
    user.click(page.list.viewport(), row_centre(page, 0))
    user.press("Down", "Alt+Down", "Alt+Down")
    assert spans(library) == [before[n] for n in (0, 2, 3, 1, 4)] and user.playback.position == before[1][0]
    user.press("Del")
    assert spans(library) == [before[n] for n in (0, 2, 3, 4)]
    assert len(library.events(user.session.match_id)) == len(ids)

    user.click(page.list.viewport(), row_centre(page, 1))
    user.fill(page.note, "Late")
    user.click(page.list.viewport(), row_centre(page, 2))
    assert [item.note for item in playlists(library)[0].items] == [
        "",
        "Late",
        "",
        "",
    ] and not page.note.text()


def test_from_two_matches_to_a_presented_and_exported_playlist(launch, match, second, ids, library, tmp_path):
    user = launch()
    user.open(match.id)
    user.select(ids["goal"])
    user.press("Q")
    user.open(second.id)
    user.press("Down", "Q", "Ctrl+3")
    page, screen = user.window.playlists.page, user.workspace.player.screen_

    user.click(page.list.viewport(), row_centre(page, 0))
    user.until(lambda: user.session.match.id == match.id and user.shown_ms() == 35_000)
    user.playback.seek(44_000)
    user.press("<")
    user.playback.seek(46_000)
    user.press(">")
    user.playback.seek(45_000)
    user.until(lambda: user.shown_ms() == 45_000)
    user.press("B")
    user.drag(screen, user.on_picture(0.2, 0.7), user.on_picture(0.8, 0.7))
    user.fill(user.window.playlists.board.pen.toolbar.hold, "1")
    user.press("Return", "Esc")
    user.fill(page.note, "Watch the <b>run</b>")
    user.press("Return", "Down")
    user.until(lambda: user.session.match.id == second.id)
    user.playback.seek(3000)
    user.press(">")
    user.drag(page.list.viewport(), row_centre(page, 1), QPoint(50, 2))
    user.window.commands["add_card"].trigger()
    user.type("Our goals")
    user.press("Return")
    user.fill(page.length, "1")
    user.press("Return")
    assert spans(library) == ["Our goals", (2000, 3000), (44_000, 46_000)]
    user.window.close()

    again = launch()
    again.press("Ctrl+3")
    again.until(lambda: again.session.match.id == second.id)
    page = again.window.playlists.page
    assert page.list.count() == 3 and page.summary.text() == "2 clips · 0:04"
    again.click(again.button("Present"))
    shown, seen = again.dialog(Presenter), []
    assert shown.isFullScreen() and shown.card.isVisible()
    shown.playback.state_changed.connect(
        lambda: shown.playback.waiting and seen.append((shown.session.match.id, shown.playback.position))
    )
    again.press("O", "Del")
    with again.qtbot.waitSignal(shown.runner.finished, timeout=60_000):
        pass
    assert seen[-1] == (match.id, 45_000) and shown.runner.item.note == "Watch the <b>run</b>"
    again.press("Esc")
    again.closed()
    assert len(library.events(second.id)) == 1

    again.click(again.button("Export", page))
    dialog = again.dialog(PlaylistExportDialog)
    again.fill(dialog.path, str(tmp_path / "talk.mp4"))
    again.click(dialog.main_button)
    again.closed()
    again.until(lambda: not ExportQueue.of(again.window).targets)
    with av.open(str(tmp_path / "talk.mp4")) as written:
        frames = [frame.to_ndarray(format="rgb24") for frame in written.decode(video=0)]
    assert len(frames) == 125  # The card, a clip of 1 s, one of 2 s, and the drawing's hold.
    moments = [frames[round(25 * second)] for second in (1.48, 2.6, 3.5, 4.4)]
    assert [drawn_ms(frame) for frame in moments] == [2480, 44_600, 45_000, 45_400]
    arrows = [frame[round(0.7 * len(frame)), frame.shape[1] // 2].tolist() for frame in moments]
    assert [red - blue > 100 for red, _, blue in arrows] == [False, False, True, False]
