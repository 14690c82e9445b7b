from PySide6.QtWidgets import QApplication

from touchline_app.commands import COMMANDS
from touchline_app.dialogs.tags import TagsDialog
from touchline_app.tagging.tags import DEFAULT_TAGS


def test_no_two_things_share_a_key():
    keys = [
        *(key for command in COMMANDS.values() if command.needs != "review" for key in command.keys),
        *(tag.key for tag in DEFAULT_TAGS),
    ]
    assert len(keys) == len(set(keys))
    assert (COMMANDS["accept"].keys, COMMANDS["reject"].keys) == (
        COMMANDS["edit"].keys,
        COMMANDS["delete"].keys,
    )


def test_a_tag_takes_its_lead_and_playback_goes_on(user):
    user.press("Shift+Right", "Space")
    user.until(lambda: user.playback.position > 30_100)
    placed = []
    user.session.saved.connect(lambda: placed.append(user.playback.position - 2000))
    user.press("O", "H", "1", "0", "/", "9", "Shift+H")
    assert user.playback.playing and user.stored().at == placed[0]
    user.settle(lines=False)
    assert user.session.selected.moment.facts == {
        "type": "goal", "team": "home", "player": "Cleo Dunn", "assist": "Ada Brook", "body_part": "head",
    }  # fmt: skip
    tagged = user.stored()
    assert user.window.commands["undo"].text() == "Undo tag goal"
    user.press("Ctrl+Z")
    assert user.stored(tagged.id) is None and not user.session.editor.done
    user.press("Ctrl+Y")
    assert user.stored().values == tagged.values

    user.settle(lines=False)
    user.press("Up")
    user.select(tagged.id)
    user.press("Shift+L", "Ctrl+Z")
    assert user.stored().values == tagged.values


def test_the_panel_works_by_mouse(user):
    user.click(user.button("Tag Sub"))
    user.click(user.button("Tag Home"))
    user.press("9", "/", "1", "4")
    assert user.stored().values == {
        "type": "substitution",
        "team": "home",
        "player_off": "9",
        "player_on": "14",
    }


def test_letter_keys_are_off_while_typing(user, library, match):
    before = library.events(match.id)
    user.press("Down", "Ctrl+F")
    user.type("so 9, k.")
    user.press("Up", "Backspace", "Del")
    assert library.events(match.id) == before and not user.playback.playing
    user.press("Esc", "M")
    assert len(library.events(match.id)) == len(before) + 1


def test_typing_straight_after_a_tag_goes_into_its_line(user, library, match):
    user.press("M", "Return")
    user.type("so close")
    user.press("Return")
    assert user.stored().edited_line == "so close" and len(library.events(match.id)) == 6


def test_an_own_type_gets_a_key_that_is_free_and_is_remembered(user, launch, match):
    user.press("Ctrl+T")
    dialog = user.dialog(TagsDialog)
    user.click(dialog.add)
    user.type("High press")
    user.press("Tab")
    QApplication.processEvents()
    key = dialog.table.item(dialog.table.rowCount() - 1, 1)
    key.setText("k")
    user.click(dialog.main_button)
    assert "already the key for Play or pause" in dialog.banner.message.text()
    key.setText("shift+g")
    user.click(dialog.main_button)
    user.closed()
    user.press("Shift+G")
    assert user.stored().type == "high_press"
    assert launch().workspace.tags.tags[-1].label == "High press"
