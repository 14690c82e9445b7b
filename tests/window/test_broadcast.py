from dataclasses import replace

from touchline.demo.broadcasts import broadcast
from touchline.demo.render import render_match
from touchline.match.broadcast import Scan, Shot, Sound
from touchline.match.clock import Clock
from touchline.match.events import Event
from touchline.match.scoreboard.screen import Level, Screen, Stretch
from touchline.video.probe import probe
from touchline_app.dialogs.base import ListDialog
from touchline_app.dialogs.go_to import GoToDialog
from touchline_app.dialogs.set_up import SetUpDialog
from touchline_app.timeline.strips import STRIPS, strip_words


def test_a_video_alone_is_read_and_a_disagreeing_log_is_flagged_once(launch, library, tmp_path):
    script = broadcast(1, half_minutes=1)
    render_match(script, tmp_path / "match.mp4", (640, 360), fps=1)
    match = library.save_match(
        replace(script.match, kickoffs={}, videos=(probe(tmp_path / "match.mp4").part,))
    )
    user = launch()
    user.open(match.id)
    session, window = user.session, user.window
    user.click(user.button("Read the broadcast"))
    user.click(user.button("Cancel", user.workspace.commentary))
    user.button("Read the broadcast")
    user.press("Ctrl+Shift+R")
    user.until(lambda: not window.scheduler.reading)
    user.settle()
    goals = [entry for entry in session.snapshot.report.counted if entry.moment.scores]
    assert len(goals) == sum(moment.scores for moment in script.moments) > 0
    assert session.snapshot.broadcast.scan.replays and not user.workspace.top.warnings.isVisible()
    assert not session.editor.done

    user.press("Ctrl+M")
    dialog = user.dialog(SetUpDialog)
    assert all(dialog.parts.fields[half].placeholderText().endswith("from the scoreboard") for half in (1, 2))
    dialog.parts.fields[1].setText("0:25")
    user.click(dialog.main_button)
    user.closed()
    assert "By the scoreboard, period 1 kicks off" in user.message()
    user.press("Esc", "S")
    user.settle()
    assert not window.banner.isVisible() and user.workspace.top.warnings.isVisible()
    user.press("F9")
    assert "period 1 kicks off" in user.words_in(user.dialog(ListDialog))
    user.press("Esc")
    user.closed()
    user.press("Ctrl+Z", "Ctrl+Z")
    user.settle()
    assert not user.workspace.top.warnings.isVisible()
    assert [e.event.id for e in session.snapshot.report.counted] == [goal.event.id for goal in goals]


def test_sounds_are_drawn_and_events_snap_to_them(launch, library, match, ids):
    user = launch()
    user.open(match.id)
    user.select(ids["foul"])
    user.press("Ctrl+Shift+J")
    assert "Read the broadcast" in user.message()
    shots = Shot(0, 47_000, "long"), Shot(47_000, 60_000, "close", replay=True)
    scan = Scan(shots, (Sound("whistle", 17_500, 18_000, 0.9), Sound("swell", 43_000, 46_000, 1)))
    library.save_scan(match.videos[0].fingerprint, scan)
    user.until(lambda: user.session.snapshot.broadcast.scan)
    view = user.workspace.timeline.view
    assert strip_words(view.axis.x(50_000), 0, view.axis, scan) == "Close-up, replay"
    picture, row = view.grab().toImage(), view.height() - STRIPS // 4
    assert picture.pixel(round(view.axis.x(44_500)), row) != picture.pixel(round(view.axis.x(35_000)), row)

    def times():
        user.settle(lines=False)
        return user.stored(ids["foul"]).at, user.stored(ids["goal"]).at

    user.press("Ctrl+Shift+L")
    assert times() == (20_000, 45_000)
    user.press("Ctrl+Shift+J")
    assert times() == (17_500, 45_000)
    user.press("Ctrl+F")
    user.type("goal")
    user.press("Ctrl+Shift+L", "Esc")
    assert times() == (17_500, 43_000)
    user.press("Ctrl+Z", "Ctrl+Z")
    assert times() == (20_000, 45_000)


def test_the_clock_and_score_are_right_in_edited_video(launch, library, match):
    match = library.save_match(replace(match, kickoffs={}))
    library.delete_events(event.id for event in library.events(match.id))
    [corner] = library.save_events(match.id, [Event(Clock(1, 1_215_000)).with_facts(type="corner")])
    stretches = Stretch(1, 0, 30_000, -600_000), Stretch(1, 30_000, 60_000, -1_170_000)
    library.save_screen(match, Screen(stretches, (Level((1, 0), 0, 29_000), Level((1, 1), 30_000, 60_000))))
    user = launch()
    user.window.scheduler.lines.submit = lambda job: None  # This video has no scoreboard to sync with.
    user.open(match.id)
    readout = user.workspace.player.readout
    assert readout.texts()[:2] == ("10:00", "1–0")
    user.press("G")
    go = user.dialog(GoToDialog)
    user.type("15:00")
    user.press("Return")
    assert "does not hold 15:00" in go.banner.message.text()
    user.fill(go.time, "20:05")
    user.press("Return")
    user.closed()
    assert (user.playback.position, readout.texts()[:2]) == (35_000, ("20:05", "1–1"))
    user.press("Down", "Ctrl+Return")
    user.fill(user.workspace.inspector.facts.clock, "20:20")
    user.press("Return")
    assert user.stored(corner.id).at == Clock(1, 1_220_000)
