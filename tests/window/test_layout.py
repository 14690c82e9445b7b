"""The window's frame: its panels, its message and its keys."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

from touchline_app.commands import COMMANDS, key_on
from touchline_app.dialogs.set_up import SetUpDialog
from touchline_app.tagging.tags import Tag, save_tags
from touchline_app.window import Window


def test_folded_panels_give_the_video_their_room_and_stay_folded(user, launch, match):
    screen = user.workspace.player.screen_
    before = screen.geometry()
    user.window.banner.say("A long message. " * 40)
    user.settle(lines=False)
    assert user.window.banner.isVisible() and screen.geometry() == before

    user.press("Alt+1", "Alt+2", "Alt+3", "Alt+4")
    user.until(lambda: screen.width() > 1300 and screen.height() > 560)
    user.press("C", "Ctrl+Return")
    assert user.stored().type == "corner" and user.workspace.inspector.isVisible()
    user.window.close()

    again = launch()
    again.open(match.id)
    again.press("F11", "Esc")
    panels = (
        again.workspace.tags,
        again.workspace.timeline,
        again.workspace.commentary,
        again.workspace.inspector,
    )
    assert [panel.isVisible() for panel in panels] == [False, False, False, True]


def test_the_window_opens_no_larger_than_the_screen(launch):
    window = Window()
    room = window.screen().availableSize()
    assert window.height() < room.height() and window.width() <= max(room.width(), window.minimumWidth())
    window.close()


def test_a_page_is_built_when_wanted_and_gives_way_to_its_clips(user, ids):
    built = []
    user.workspace.add_page("Trial", lambda: built.append(QLabel()) or built[-1])
    assert not built
    user.workspace.stage.open("Trial")
    user.until(built[0].isVisible)
    user.workspace.show_clips("Fouls", [ids["foul"]])
    assert user.workspace.player.isVisible() and user.playback.playing
    assert user.workspace.timeline.count.text() == "Fouls: 1 of 5 events"


def test_macos_keeps_its_own_keys():
    keys = [key_on("darwin", key) for command in COMMANDS.values() for key in command.keys]
    assert not {"Ctrl+M", "F11", "Ctrl+H", "Ctrl+Space", "Ctrl+Tab"} & set(keys)
    assert keys.count("Ctrl+Shift+M") == keys.count("Ctrl+Meta+F") == 1


def test_a_tag_saved_with_a_commands_key_keeps_it(launch, library, match):
    save_tags(library, (Tag("Build-up", "B", "type", "build_up"),))
    user = launch()
    user.open(match.id)
    user.press("B")
    assert user.stored().type == "build_up" and not user.window.playlists.board.active


def test_rows_by_code_or_player_and_a_filter_of_several_types(user, ids):
    panel, view = user.workspace.timeline, user.workspace.timeline.view

    def rows():
        return [row.name for row in view.sheet.rows.values()]

    panel.grouping.choose("player")
    assert rows() == ["Ada Brook", "Cleo Dunn", "Gia Hart"]
    user.click(view, QPoint(40, round(view.sheet.box(2).center().y())))
    assert [entry.event.id for entry in user.playback.playlist] == [ids["foul"], ids["yellow_card"]]
    user.press("Space")

    panel.grouping.choose("code")
    user.until(lambda: not view.sheet.overflow)
    user.click(view, view.box_of(user.session.snapshot.by_id[ids["corner"]]).center().toPoint())
    assert user.session.selected_id == ids["corner"]
    menu = panel.type.options
    menu.popup(QPoint())
    for name in ("Shot", "Corner"):
        action = next(action for action in menu.actions() if action.text() == name)
        user.click(menu, menu.actionGeometry(action).center())
    menu.close()
    assert rows() == ["Goal", "Shot", "Corner"]


def test_time_fields_take_the_match_clock(user, ids):
    user.select(ids["shot"])
    user.press("Ctrl+Return")
    user.fill(user.workspace.inspector.facts.clock, "0:14")
    user.press("Return")
    assert user.stored().at == 16_000

    user.playback.seek(40_000)
    user.window.commands["setup"].trigger()
    dialog = user.dialog(SetUpDialog)
    dialog.tabs.setCurrentWidget(dialog.parts)
    user.fill(dialog.parts.clock, "45:10")
    user.click(user.button("Work out the kick-off", dialog))
    assert dialog.parts.kickoffs() == {1: 2000, 2: 30_000}
