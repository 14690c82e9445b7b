import json
from dataclasses import replace

from touchline.match.speech import Transcript, Utterance
from touchline_app.dialogs.export import ExportDialog
from touchline_app.speech.transcript_dialog import TranscriptDialog
from touchline_app.speech.whisper_dialog import TranscribeDialog

SAID = ((3, "We are under way."), (19, "The keeper <b>waits</b> & waits."), (44, "Past the keeper, and in!"))


def test_a_dropped_transcript_follows_playback_is_searched_and_is_undone(user, library, match, video):
    other = library.save_match(replace(match, id=0, away="Westport"))
    library.save_transcript(
        other.id, Transcript("b.srt", "b", period=1), [Utterance(7000, 8000, "What a keeper")]
    )
    path = video.with_suffix(".srt")
    path.write_text("".join(f"1\n00:00:{s:02},000 --> 00:00:{s + 2:02},000\n{text}\n\n" for s, text in SAID))
    user.drop(path)
    dialog = user.dialog(TranscriptDialog)
    user.until(lambda: dialog.summary.text() == "3 lines")
    user.press("Return")
    user.closed()
    page = user.workspace.commentary.speech
    user.until(lambda: len(page.list.lines) == 3)
    user.press("Ctrl+2", "Esc", "Shift+Right")
    assert page.list.current == 1
    user.click(page.list.viewport(), page.list.visualRect(page.list.model().index(0)).center())
    assert user.playback.position == 3000

    user.press("Ctrl+Z")
    assert not library.transcript(match.id)
    user.press("Ctrl+Y", "Ctrl+E")
    export = user.dialog(ExportDialog)
    assert export.path.text() != str(path)
    export.path.setText(str(path))
    user.click(export.main_button)
    assert "one of the inputs" in export.banner.message.text()
    user.press("Esc")
    user.closed()

    user.press("Ctrl+2")
    user.type("keepers")
    user.press("Return")
    user.until(lambda: user.playback.position == 19_000)
    user.press("Down")
    assert user.playback.position == 44_000
    page.scope.choose(True)
    user.until(lambda: len(page.list.lines) == 3)
    user.press("Up")
    user.until(lambda: user.session.match.id == other.id)
    assert user.playback.position == 9000


def test_a_transcript_alone_makes_a_match_and_a_bad_one_is_named(launch, library, tmp_path):
    (tmp_path / "2_asr.json").write_text(json.dumps({"segments": {"0": [70, 72, "Second half."]}}))
    (tmp_path / "bad.vtt").write_text("WEBVTT\n\n00:01 --> soon\nHello\n")
    user = launch()
    user.press("Ctrl+Shift+I")
    user.choose_file(tmp_path / "bad.vtt")
    dialog = user.dialog(TranscriptDialog)
    user.until(dialog.banner.isVisible)
    assert "line 3" in dialog.banner.message.text() and not dialog.main_button.isEnabled()
    user.press("Esc")
    user.closed()
    user.drop(tmp_path / "2_asr.json")
    user.click(user.button("Import", user.dialog(TranscriptDialog)))
    user.closed()
    user.until(lambda: user.session.match.id)
    user.press("Ctrl+2", "Down")
    assert user.workspace.player.readout.texts()[0] == "46:10"
    user.window.commands["remove_transcript"].trigger()
    user.until(lambda: "No transcript yet" in user.words_in(user.workspace.commentary))


def test_transcribing_reaches_the_engine(user, library, match):
    library.save_transcript(match.id, Transcript("own.srt", "a"), [Utterance(0, 1, "Hello")])
    user.press("Ctrl+Shift+T")
    user.dialog(TranscribeDialog)
    user.press("Return")
    assert "Whisper was not run" in user.message()
