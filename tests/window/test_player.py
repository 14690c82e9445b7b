import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from driving import image_ms
from generated import timed_video
from touchline.errors import InputError
from touchline.match.clock import Clock
from touchline.match.events import Event
from touchline.match.match import Match
from touchline.match.report import build_report
from touchline.video.probe import probe
from touchline_app.dialogs.go_to import GoToDialog
from touchline_app.snapshot import Broadcast, Snapshot
from touchline_app.times import find_position


def test_frames_step_exactly_both_ways_across_a_keyframe(user):
    user.press("Right", "Right")
    user.until(lambda: user.shown_ms() == 10_000)
    user.press(",", ",", ",")
    user.until(lambda: user.shown_ms() == user.playback.position == 9880)
    user.press(".")
    user.until(lambda: user.shown_ms() == user.playback.position == 9920)


def test_shuttle_keys_and_the_range_of_speeds(user):
    playback = user.playback
    user.press("Shift+Right", "J")
    user.until(lambda: user.shown_ms() and 20_000 < user.shown_ms() < 29_900)
    assert playback.rate == -1
    user.press("L", "L", "L", "L", "L")
    assert (playback.playing, playback.rate) == (True, 8)
    user.until(lambda: user.shown_ms() > 31_000)
    user.press(*"[" * 9, "K")
    assert (playback.playing, playback.rate) == (False, 0.25)
    user.until(lambda: user.shown_ms() == min(playback.position // 40 * 40, 59_960))


def test_the_scrubber_previews_and_seeks(user):
    bar, preview = user.workspace.player.scrubber, user.workspace.preview
    QTest.mouseMove(bar, QPoint(bar.width() // 4, 8))
    user.until(lambda: preview.isVisible() and preview.image is not None)
    assert abs(image_ms(preview.image) - 15_000) < 1000
    user.click(bar)
    assert abs(user.playback.position - 30_000) < 200


def test_go_to_a_match_clock_shows_clock_score_and_video_time(user):
    user.press("G")
    dialog = user.dialog(GoToDialog)
    user.type("9:00")
    user.press("Return")
    assert "past the end" in dialog.banner.message.text()
    user.fill(dialog.time, "0:44")
    user.press("Return")
    user.closed()
    assert user.workspace.player.readout.texts() == ("0:44", "1–0", "0:46.000 / 1:00")


def test_typed_clocks_find_their_period():
    report = build_report(Match(kickoffs={1: 60_000, 2: 3_600_000}), [Event(Clock(1, 0))], {})
    typed = {"10": 660_000, "45+2": 2_880_000, "45:00": 3_600_000, "67:12": 4_932_000, "90+1:30": 6_390_000}
    assert {
        text: find_position(Snapshot(report, Broadcast()), text, by_clock=True) for text in typed
    } == typed
    with pytest.raises(InputError, match="no kick-off"):
        find_position(Snapshot(report, Broadcast()), "100", by_clock=True)


def test_full_screen_keeps_the_keys(user):
    user.press("F11")
    assert user.window.isFullScreen() and not user.workspace.timeline.isVisible()
    user.press("S")
    assert user.stored().type == "shot"
    user.press("Esc")
    assert not user.window.isFullScreen() and user.workspace.timeline.isVisible()


def test_sound_joins_at_the_playhead_and_is_silent_in_reverse(qtbot, tmp_path):
    from touchline_app.player.sound import Sound

    match, sound = Match(videos=(probe(timed_video(tmp_path / "a.mp4", 30, sound=True)).part,)), Sound(None)

    def joined():
        sound.follow(match, 12_000, 2.0, jumped=False)
        return sound.player.isPlaying()

    qtbot.waitUntil(joined, timeout=30_000)
    assert sound.player.position() >= 12_000 and sound.player.playbackRate() == 2
    sound.follow(match, 12_000, -1.0, jumped=True)
    assert not sound.player.isPlaying()
    sound.player.stop()


def test_the_full_screen_key_goes_in_and_out_repeatedly(user, qtbot):
    for wanted in (True, False, True, False):
        user.press("F11")
        qtbot.wait(50)
        assert user.window.menuBar().isVisible() != wanted
