"""A new user's way from a video to subtitles, with real keys and clicks."""

import pysubs2
from PySide6.QtWidgets import QDialog

from touchline_app.dialogs.event_import import ImportDialog
from touchline_app.dialogs.export import ExportDialog

ANCHORS = """time,type,team,player
0:20,foul,Eastbrook,Gia Hart
0:30,yellow_card,Eastbrook,Gia Hart
0:38,shot,Northfield,Ada Brook
0:50,goal,Northfield,Ada Brook
"""
OWN_LINE = "Skjold & Co <b>won't</b> forget that one."


def test_open_tag_import_analyse_follow_edit_undo_export_reopen(launch, video, library, tmp_path):
    user = launch()
    session, workspace = user.session, user.workspace
    user.click(user.button("Open a video…"))
    user.choose_file(video)
    user.closed()
    user.until(lambda: user.shown_ms() == 0)
    assert "No events yet" in user.words_in(workspace.commentary)

    user.press("Right", "C", "H", "7")
    user.until(lambda: session.selected and session.selected.commentary)
    assert (user.stored().at, user.stored().values) == (
        5000,
        {"type": "corner", "team": "home", "player": "7"},
    )

    (tmp_path / "anchors.csv").write_text(ANCHORS)
    user.press("Ctrl+I")
    user.choose_file(tmp_path / "anchors.csv")
    dialog = user.dialog(ImportDialog)
    user.until(lambda: dialog.rows.rowCount() == 4)
    user.click(user.button("Import", dialog))
    user.closed()
    user.settle()
    assert [e.moment.type for e in session.shown.listed] == ["corner", "foul", "yellow_card", "shot", "goal"]

    user.click(user.button("Analyse"))
    assert user.window.status.cancel.isVisible()
    user.until(lambda: user.window.status.currentMessage() == "Analysis finished")
    user.settle()

    goal = session.shown.listed[-1]
    user.select(goal.event.id)
    assert "Brook" in goal.commentary
    earlier = session.snapshot.by_id[goal.links[0].event]
    user.until(workspace.inspector.line.cards[0].isVisible)
    user.click(workspace.inspector.line.cards[0])
    user.until(lambda: user.shown_ms() == earlier.moment.video_ms < 50_000)
    assert session.selected_id == earlier.event.id
    user.press("Alt+Left")
    assert (session.selected_id, user.playback.position) == (goal.event.id, 50_000)

    user.press("Return", "Ctrl+A")
    user.type(OWN_LINE)
    user.press("Return")
    assert user.stored().edited_line == OWN_LINE
    user.press("Ctrl+Z")
    assert user.stored().edited_line is None
    user.press("Ctrl+Shift+Z", "Ctrl+E")
    dialog = user.dialog(ExportDialog)
    user.until(lambda: "forget that one" in dialog.preview.toPlainText())
    user.press("Return")
    user.closed()
    cues = pysubs2.load(video.with_suffix(".srt"))
    assert "Skjold & Co" in next(cue.text for cue in cues if cue.start >= 50_000)

    user.settle()
    user.playback.seek(cues[0].start + 100)
    assert workspace.player.screen_.subtitle == cues[0].plaintext
    lines = [entry.commentary for entry in session.shown.listed]
    assert len(lines) == 5 and all(lines)
    user.window.close()

    again = launch()
    home = again.window.home
    again.until(lambda: home.model.matches)
    again.click(home.list.viewport(), home.list.visualRect(home.model.index(0)).center())
    again.until(lambda: again.session.match.id)
    assert [entry.commentary for entry in again.session.shown.listed] == lines
    assert not any(each.isVisible() for each in again.window.findChildren(QDialog))
