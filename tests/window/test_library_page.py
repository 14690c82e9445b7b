import datetime

from generated import timed_video
from touchline.match.lineups import Player
from touchline.match.match import Match
from touchline_app.dialogs.base import Question
from touchline_app.dialogs.event_import import ImportDialog
from touchline_app.dialogs.set_up import SetUpDialog


def test_search_finds_a_match_by_player_and_removal_asks_first(launch, library, match):
    library.save_match(Match(home="Beşiktaş", away="Atlético"))
    user = launch()
    home = user.window.home
    user.until(lambda: len(home.model.matches) == 2)
    user.fill(home.search, "besik")
    assert [m.home for m in home.model.matches] == ["Beşiktaş"]
    user.press("Down", "Del")
    user.click(user.dialog(Question).main_button)
    user.closed()
    user.until(lambda: "No match found" in user.words_in(home))
    user.fill(home.search, "gia hart")
    user.press("Return")
    user.until(lambda: user.session.match.id == match.id)
    assert len(library.matches()) == 1


def test_dropped_parts_make_one_match_in_order_and_events_follow(launch, tmp_path):
    parts = [timed_video(tmp_path / f"part {n}.mp4", seconds=1, first_drawn_ms=n) for n in (10, 2)]
    (tmp_path / "EVENTS.CSV").write_text("time,type\n1,shot\n")
    user = launch()
    user.drop(*parts, tmp_path / "EVENTS.CSV")
    user.dialog(ImportDialog)
    assert [part.path.name for part in user.session.match.videos] == ["part 2.mp4", "part 10.mp4"]


def test_a_file_that_is_no_video_gets_one_message(launch, library, tmp_path):
    (tmp_path / "notes.mp4").write_text("not a film")
    user = launch()
    user.drop(tmp_path / "notes.mp4")
    assert "notes.mp4: not a video" in user.message() and not library.matches()


def test_a_moved_video_is_relinked_but_not_to_another(launch, match, video, tmp_path):
    moved = video.rename(tmp_path / "moved.mp4")
    user = launch()
    user.until(lambda: user.window.home.model.missing == {match.id})
    user.open(match.id)
    user.click(user.button("Find the video…"))
    user.choose_file(timed_video(tmp_path / "other.mp4", seconds=1))
    user.closed()
    assert "another video" in user.message()
    user.click(user.button("Find the video…"))
    user.choose_file(moved)
    user.until(lambda: user.shown_ms() == 0)
    assert user.session.match.videos[0].path == moved and len(user.session.snapshot.entries) == 5


def test_set_up_checks_saves_and_is_undone_in_one_step(user, library, match, tmp_path):
    user.press("Shift+Right", "Ctrl+M")
    dialog = user.dialog(SetUpDialog)
    user.fill(dialog.names["away"], "Westport")
    user.fill(dialog.date, "soon")
    user.press("Return")
    assert "not a date" in dialog.banner.message.text()
    user.fill(dialog.date, "2026-08-31")
    dialog.pronouns.choose("she")
    dialog.half.setValue(35)
    grid = dialog.line_ups.tables["away"]
    grid.item(2, 0).setText("7")
    grid.item(2, 1).setText("Kim Low")
    dialog.tabs.setCurrentWidget(dialog.parts)
    dialog.parts.add([timed_video(tmp_path / "warm-up.mp4", seconds=4)])
    user.until(lambda: dialog.parts.table.rowCount() == 2)
    dialog.parts.table.selectRow(1)
    user.click(dialog.parts.earlier)
    user.click(dialog.main_button)
    user.closed()

    saved = library.match(match.id)
    assert (saved.away, saved.date, saved.pronouns) == ("Westport", datetime.date(2026, 8, 31), "she")
    assert (saved.periods.half_ms, saved.kickoffs) == (35 * 60_000, {1: 6000})
    assert saved.squad[-1] == Player("away", "Kim Low", 7)
    assert library.events(match.id)[0].at == 9000
    user.press("Ctrl+Z")
    assert library.match(match.id) == match and library.events(match.id)[0].at == 5000
