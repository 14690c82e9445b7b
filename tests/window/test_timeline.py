from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from touchline.match.events import Event
from touchline_app.timeline import painter


def centre(user, event_id):
    view = user.workspace.timeline.view
    view.repaint()
    return view.box_of(user.session.snapshot.by_id[event_id]).center().toPoint()


def test_a_click_selects_and_only_a_drag_retimes(user, ids):
    view, start = user.workspace.timeline.view, centre(user, ids["foul"])
    user.click(view, start + QPoint(4, 0))
    assert (user.session.selected_id, user.playback.position, user.stored().at) == (
        ids["foul"],
        20_000,
        20_000,
    )
    end = QPoint(round(view.axis.x(25_000)), start.y())
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(view, end)
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=end)
    assert abs(user.stored().at - 25_000) < 150
    user.press("Ctrl+Z", "Ctrl+Right", "Ctrl+Right")
    assert user.stored().at == 22_000


def test_zoom_reaches_single_frames_and_keeps_the_point_under_the_wheel(user):
    view = user.workspace.timeline.view
    point = QPointF(view.axis.x(40_000), 40)
    wheel = QWheelEvent(
        point, point, QPoint(), QPoint(0, 480), Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False
    )
    QApplication.sendEvent(view, wheel)
    assert view.axis.length < 20_000 and abs(view.axis.position(point.x()) - 40_000) <= 1
    user.press(*"+" * 10)
    assert view.axis.x(40) - view.axis.x(0) > 50
    user.press("Ctrl+0")
    assert view.axis.whole


def test_filters_combine_and_their_results_play_in_a_row(user, ids):
    panel = user.workspace.timeline
    panel.team.setFocus()
    user.press("Down")
    assert [e.moment.type for e in user.session.shown.listed] == ["corner", "shot", "goal"]
    user.fill(panel.text, "BROOK ada")
    assert panel.count.text() == "2 of 5 events"
    visited, positions = [], []
    user.session.selection_changed.connect(lambda: visited.append(user.session.selected_id))
    user.playback.moved.connect(lambda: positions.append(user.playback.position))
    user.press("Esc", *"]" * 4, "Ctrl+P")
    user.until(lambda: not user.playback.playing)
    assert visited == [ids["shot"], ids["goal"]] and 35_000 in positions
    user.click(user.button("Clear"))
    assert len(user.session.shown.listed) == 5 and not panel.text.text()


def test_momentum_follows_the_attacking_side(user):
    momentum = user.session.snapshot.momentum
    assert momentum.index(1) == len(momentum) * 45 // 60 and min(momentum) == 0


def test_the_selected_event_gets_arcs_to_its_links(user, ids):
    user.settle()
    view, foul, card = (
        user.workspace.timeline.view,
        centre(user, ids["foul"]),
        centre(user, ids["yellow_card"]),
    )

    def colours_between():
        image = view.grab().toImage()
        return [image.pixel((foul.x() + card.x()) // 2, y) for y in range(image.height())]

    before = colours_between()
    user.select(ids["yellow_card"])
    assert ids["foul"] in [link.event for link in user.session.selected.links]
    assert colours_between() != before


def test_painting_a_feed_draws_no_more_icons_than_fit(launch, library, match, monkeypatch):
    passes = [Event(12 * n, narrated=n % 2 == 0).with_facts(type="pass", team="home") for n in range(5000)]
    library.save_events(match.id, passes)
    user = launch()
    user.open(match.id)
    view, drawn, real = user.workspace.timeline.view, [], painter.event_mark
    monkeypatch.setattr(painter, "event_mark", lambda *mark: drawn.append(mark[1].type) or real(*mark))
    view.set_axis(view.axis.showing(0, 59_000))
    view.repaint()
    assert "goal" in drawn and len(drawn) < view.width() / 10
