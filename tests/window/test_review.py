from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from driving import image_ms
from touchline.match.events import Event
from touchline_app.review.cards import Thumbnail


def correct(user, name, text):
    user.press("Ctrl+Return")
    user.fill(user.workspace.inspector.facts.fields[name], text)
    user.press("Return", "Esc")


def test_up_and_down_walk_the_events_and_the_list_follows_playback(user, ids):
    user.press("Down", "Down", "Down", "Up")
    assert (user.session.selected_id, user.playback.position) == (ids["shot"], 12_000)
    user.press("Shift+Right")
    assert user.workspace.commentary.list.painter.playing_row == 3
    user.press("Down")
    assert user.session.selected_id == ids["goal"]


def test_a_corrected_fact_updates_lines_and_flags_an_edited_one(user, ids):
    session, inspector = user.session, user.workspace.inspector
    user.settle()
    user.select(ids["goal"])
    assert "You\nGoal" in user.words_in(inspector.line)
    correct(user, "player", "10")
    user.settle()
    assert "Dunn" in session.selected.description and "Brook" not in session.selected.description

    user.press("Return", "Ctrl+A")
    user.type("<i>Dunn</i> scores.")
    user.press("Return")
    user.settle()
    assert not session.selected.outdated
    user.press("9")
    user.settle()
    assert session.selected.commentary == "<i>Dunn</i> scores." and session.selected.outdated
    assert "1 to check" in user.words_in(user.workspace.top)
    inspector.tabs.setCurrentIndex(0)
    shown = [label for label in inspector.findChildren(QLabel) if "<i>" in label.text()]
    assert shown and all(label.textFormat() == Qt.TextFormat.PlainText for label in shown)
    user.click(user.button("It is still right"))
    user.settle()
    assert not session.selected.outdated
    user.click(user.button("Use generated line"))
    user.settle()
    assert "Brook" in session.selected.description

    wordings = {session.selected.commentary}
    for _ in range(3):
        user.press("Ctrl+D")
        user.settle()
        wordings.add(session.selected.commentary)
    assert len(wordings) > 1


def test_a_line_can_be_left_out_and_given_back(user, ids):
    user.settle()
    user.select(ids["foul"])
    user.click(user.button("Leave out"))
    user.settle()
    assert user.session.selected.commentary is None and ids["foul"] not in user.session.shown.rows
    user.click(user.button("Give it a line"))
    user.settle()
    assert "Hart" in user.session.selected.commentary


def test_escape_drops_an_edit_and_closing_the_window_keeps_one(user, ids, library, match):
    user.press("Down", "Return")
    user.type("no")
    user.press("Esc")
    assert user.stored().edited_line is None
    user.press("Return", "Ctrl+A")
    user.type("Kept")
    user.window.close()
    assert library.events(match.id, [ids["corner"]])[0].edited_line == "Kept"


def test_a_half_typed_fact_goes_to_its_own_event_and_a_bad_time_is_refused(user, ids):
    user.press("Down", "Ctrl+Return", "Ctrl+A")
    user.type("Zoe Quin")
    user.workspace.navigator.go_to(ids["goal"])
    assert (user.stored(ids["corner"]).player, user.stored().player) == ("Zoe Quin", "Ada Brook")
    user.fill(user.workspace.inspector.facts.time, "soon")
    user.press("Return")
    assert "not a time" in user.message() and user.stored().at == 45_000


def test_links_have_pictures_and_can_be_pinned_removed_and_restored(user, ids):
    user.settle()
    user.select(ids["yellow_card"])
    page, earlier = user.workspace.inspector.line, user.session.selected.links[0].event
    picture = page.cards[0].findChild(Thumbnail)
    user.until(lambda: picture.image() is not None)
    assert image_ms(picture.image()) == user.stored(earlier).at
    user.click(user.button("Pin link", page.cards[0]))
    assert user.stored().pinned_links == (earlier,)
    user.settle()
    user.click(user.button("Remove link", page.cards[0]))
    user.settle()
    assert earlier not in [link.event for link in user.session.selected.links]
    user.click(user.button("Restore 1 removed"))
    user.settle()
    assert earlier in [link.event for link in user.session.selected.links]


def test_a_similar_moment_opens_its_match_and_back_returns(user, ids, library, match):
    other = library.save_match(replace(match, id=0, away="Westport"))
    [goal] = library.save_events(other.id, [Event(9000).with_facts(type="goal", team="home", player="9")])
    for each in (other, match):
        user.open(each.id)
        user.settle()
    user.select(ids["goal"])
    user.press("Ctrl+Shift+F")
    page = user.workspace.inspector.similar
    user.until(lambda: page.cards and page.cards[0].isVisible())
    user.click(next(card for card in page.cards if "Westport" in card.title))
    user.until(lambda: user.session.match.id == other.id)
    assert (user.session.selected_id, user.playback.position) == (goal.id, 9000)
    user.press("Alt+Left")
    user.until(lambda: user.session.match.id == match.id)
    assert (user.session.selected_id, user.playback.position) == (ids["goal"], 45_000)
