import av

from touchline.exporting.speaker import pronunciations
from touchline.match.playlists import Clip, Playlist
from touchline_app.dialogs.base import Question
from touchline_app.dialogs.export import ExportDialog, PlaylistExportDialog
from touchline_app.dialogs.video_options import VoiceDialog
from touchline_app.export_queue import ExportQueue


def test_a_playlist_is_previewed_and_written_while_the_window_goes_on(user, match, library, video):
    PlaylistExportDialog(user.window, Playlist("Set: pieces", (Clip(match.id, 4000, 6000, "Corner"),))).open()
    dialog = user.dialog(PlaylistExportDialog)
    user.until(lambda: "running time 0:02" in dialog.preview.toPlainText())
    user.click(user.button("Voice and names…", dialog))
    voice = user.dialog(VoiceDialog)
    voice.names.item(0, 1).setText("Brooke")
    user.click(voice.main_button)
    assert pronunciations(library) == {"Brook": "Brooke"}
    user.click(dialog.main_button)
    user.closed()
    queue = ExportQueue.of(user.window)
    user.until(lambda: not queue.targets)
    with av.open(str(video.with_name("Set pieces.mp4"))) as written:
        assert written.streams.video[0].frames == 50


def test_a_reel_is_previewed_and_can_be_cancelled(user, tmp_path):
    user.press("Ctrl+E")
    dialog = user.dialog(ExportDialog)
    dialog.format.setCurrentText("Highlight reel (.reel.mp4)")
    user.until(lambda: "Goal: Ada Brook" in dialog.preview.toPlainText())
    dialog.path.setText(str(tmp_path / "x.reel.mp4"))
    user.click(dialog.main_button)
    user.closed()
    assert not user.window.close()
    user.dialog(Question).reject()
    user.click(user.button("Cancel export"))
    user.until(lambda: not ExportQueue.of(user.window).targets)
    assert not list(tmp_path.glob("*.mp4"))
