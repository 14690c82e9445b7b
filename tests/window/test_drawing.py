import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from touchline.library.drawings import drawings

FROM_ABOVE = ((105.0, 0.0, 0.0), (0.0, 68.0, 0.0), (0.0, 0.0, 1.0))
YELLOW = QColor("#ffd60a")


@pytest.fixture
def eyes(user, monkeypatch):
    """The test's video holds no pitch, so what the worker would find is given."""
    found = {"pitch_in_frame": None, "follow_player": ()}
    monkeypatch.setattr(
        user.window.scheduler.frames, "submit", lambda job: job.done(found[job.function.__name__])
    )
    user.press("Right")
    user.until(lambda: user.shown_ms() == 5000)
    return found


def yellow_at(user, x, y):
    seen = user.workspace.player.screen_.grab().toImage().pixelColor(user.on_picture(x, y))
    return max(abs(a - b) for a, b in zip(seen.getRgb(), YELLOW.getRgb(), strict=True)) < 40


def test_every_shape_is_drawn_moved_removed_and_undone(user, eyes, library, ids):
    screen, at = user.workspace.player.screen_, user.on_picture

    def stored():
        return [shape for drawing in drawings(library, user.session.match_id) for shape in drawing.shapes]

    user.select(ids["corner"])
    user.press("B")
    user.drag(screen, at(0.1, 0.8), at(0.4, 0.8))
    user.click(screen, at(0.5, 0.5))
    for key, point in (("3", (0.6, 0.6)), ("4", (0.3, 0.7))):
        user.press(key)
        user.click(screen, at(*point))
    user.press("5")
    for corner in ((0.7, 0.2), (0.9, 0.2), (0.8, 0.4), (0.7, 0.2)):
        user.click(screen, at(*corner))
    user.press("6")
    user.click(screen, at(0.3, 0.3))
    user.type("Gap of 5 & more")
    user.press("Return", "4", "Ctrl+Z", "Ctrl+Y")
    assert [(s.kind, len(s.points)) for s in stored()] == [
        ("arrow", 2), ("ring", 1), ("spotlight", 1), ("zone", 3), ("text", 1),
    ]  # fmt: skip
    assert stored()[-1].text == "Gap of 5 & more" and yellow_at(user, 0.15, 0.8)

    user.press("8")
    user.drag(screen, at(0.15, 0.8), at(0.15, 0.9))
    assert yellow_at(user, 0.15, 0.9) and not yellow_at(user, 0.15, 0.8)
    user.press("Del")
    QTest.mouseClick(screen, Qt.MouseButton.RightButton, pos=at(0.6, 0.6))
    assert [shape.kind for shape in stored()] == ["spotlight", "zone", "text"]
    assert user.stored().player == "Cleo Dunn"

    user.press("Ctrl+Z", "Ctrl+Z", "Esc", "Right")
    user.until(lambda: user.shown_ms() == 10_000)
    assert not yellow_at(user, 0.15, 0.9)
    user.press("Alt+B")
    user.until(lambda: user.shown_ms() == 5000)
    assert yellow_at(user, 0.15, 0.9)


def test_shapes_lie_on_the_grass_and_a_ring_follows_its_player(user, eyes, library):
    eyes.update(pitch_in_frame=FROM_ABOVE, follow_player=((5000, 0.2, 0.5), (15_000, 0.8, 0.5)))
    screen = user.workspace.player.screen_
    user.press("B", "2")
    user.drag(screen, user.on_picture(0.2, 0.8), user.on_picture(0.4, 0.8))
    user.until(lambda: "on the grass" in user.window.status.currentMessage())
    user.press("7")
    user.click(screen, user.on_picture(0.2, 0.48))
    [drawing] = drawings(library, user.session.match_id)
    line, ring = drawing.shapes
    assert line.on_pitch and line.points[1][0] - line.points[0][0] == pytest.approx(21, abs=0.3)
    assert ring.points == ((21, 34),)
    user.press("B", "Right")
    user.until(lambda: user.shown_ms() == 10_000)
    assert any(yellow_at(user, 0.5 + step / 1000, 0.5) for step in range(8, 16)) and not yellow_at(
        user, 0.3, 0.8
    )
