import pytest
from PySide6.QtWidgets import QMenu

from seen import RED, VIEW, person, sight
from touchline.library.sights import clicked_landmarks, save_sights
from touchline.match.facts import Fact
from touchline.match.pitch import STANDARD, landmarks, to_picture
from touchline_app.vision.feed import SightFeed
from touchline_app.vision.landmarks import LandmarksDialog
from touchline_app.vision.location import PitchPicker

CLEO = person((88, 60), RED, number=10)


def test_a_proposal_is_accepted_and_a_click_corrects_it(user, ids, library):
    seen = [Fact("attack", "left", "vision", 0.95), Fact("location", "92.0,30.0", "vision", 0.7)]
    user.settle()
    user.window.scheduler.session.saved.disconnect()  # No frames back these readings.
    library.save_readings("vision", {ids["shot"]: seen})
    user.session.reload()
    user.settle(lines=False)
    user.select(ids["shot"])
    user.press("Alt+Return")
    assert user.stored().location is None
    user.press("Alt+Return")
    assert user.stored().location == (92, 30)
    picker = user.window.findChild(PitchPicker)
    user.until(picker.isVisible)
    user.click(picker, picker.plan.to_widget((3, 36)).toPoint())
    assert user.stored().location == pytest.approx((102, 32), abs=1)
    assert user.stored().values["zone"] == "close_range"


def test_one_click_on_a_player_ties_the_kits_and_names_her(user, ids, library, match):
    save_sights(
        library,
        match.videos[0].fingerprint,
        STANDARD,
        [sight(ms, others=[CLEO]) for ms in range(0, 60_000, 200)],
    )
    user.select(ids["foul"])
    user.press("Alt+V", "Alt+R")
    feed, screen = user.window.findChild(SightFeed), user.workspace.player.screen_
    user.until(lambda: screen.view and feed.tracks_at(screen.view.position))
    user.click(screen, user.on_picture(*CLEO.feet))
    screen.findChild(QMenu).actions()[0].trigger()
    assert (user.stored().side, user.stored().player) == ("home", "Cleo Dunn")
    colours = library.match(match.id).colours
    assert colours["home"][3:5] < "50" < colours["away"][3:5]


def test_landmarks_are_saved_once_they_fit(user, library, match):
    user.until(lambda: user.workspace.player.screen_.view)
    user.window.commands["landmarks"].trigger()
    dialog = user.dialog(LandmarksDialog)
    for index in (17, 20, 25, 28):
        assert not dialog.main_button.isEnabled()
        place = landmarks()[index]
        user.click(dialog.pitch, dialog.plan.to_widget(place).toPoint())
        user.click(dialog.picture, dialog.view.to_widget(to_picture(VIEW, place)).toPoint())
    user.click(dialog.main_button)
    (clicks,) = clicked_landmarks(library, match.videos[0].fingerprint).values()
    assert clicks[20] == pytest.approx(to_picture(VIEW, landmarks()[20]), abs=0.005)
