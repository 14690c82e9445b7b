import json

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from touchline.importing import load_codes
from touchline_app.dialogs.base import Question
from touchline_app.dialogs.event_import import ImportDialog
from touchline_app.dialogs.export import ExportDialog
from touchline_app.dialogs.settings import SettingsDialog
from touchline_app.preferences import Preferences
from touchline_app.theme import THEMES, colours


def test_codes_are_mapped_in_the_preview_and_an_import_is_undone(user, library, match, tmp_path):
    before = library.events(match.id)
    (tmp_path / "club.csv").write_text("time,type,team\n0:50,ZX9,Eastbrook\n0:55,corner,Eastbrook\n")
    user.window.files.import_files([tmp_path / "club.csv"])
    dialog = user.dialog(ImportDialog)
    user.until(lambda: dialog.tabs.tabText(1) == "Codes (1 to map)")
    dialog.codes.table.cellWidget(0, 2).choose("offside")
    dialog.codes.table.cellWidget(0, 5).setValue(2)
    user.until(lambda: dialog.rows.item(0, 1).text() == "Offside")
    assert library.events(match.id) == before
    user.click(dialog.main_button)
    user.closed()
    assert [(e.at, e.type) for e in library.events(match.id)[5:]] == [(52_000, "offside"), (55_000, "corner")]
    assert [rule.type for rule in load_codes(library).values()] == ["offside"]
    user.press("Ctrl+Z")
    assert (library.match(match.id), library.events(match.id)) == (match, before)
    user.press("Ctrl+Y")
    assert len(library.events(match.id)) == 7


def test_a_bad_row_is_named_and_cannot_be_imported(user, tmp_path):
    (tmp_path / "bad.csv").write_text("time,type\n0:10,shot\n0:99,goal\n")
    user.window.files.import_files([tmp_path / "bad.csv"])
    dialog = user.dialog(ImportDialog)
    user.until(dialog.banner.isVisible)
    assert "bad.csv" in dialog.banner.message.text() and "0:99" in dialog.banner.message.text()
    assert not dialog.main_button.isEnabled()


def test_events_alone_make_a_match_once(launch, library, tmp_path):
    (tmp_path / "log.csv").write_text(
        "period,time,type,team\n2,67:12,goal,Northfield\n2,70:00,foul,Eastbrook\n"
    )
    user = launch()
    for _ in range(2):
        user.window.files.import_files([tmp_path / "log.csv"])
        user.click(user.button("Import", user.dialog(ImportDialog)))
        user.closed()
        user.until(lambda: user.session.snapshot.entries)
        user.press("Down")
        assert user.workspace.player.readout.texts()[:2] == ("67:12", "1–0")
        assert "no video" in user.words_in(user.workspace.player)
        user.press("Ctrl+L")
    assert len(library.matches()) == 1


def test_export_refuses_bad_targets_asks_before_replacing_and_is_up_to_date(user, video, tmp_path):
    user.press("Shift+Right", "O", "A", "Ctrl+E")
    dialog = user.dialog(ExportDialog)
    for target, cause in ((tmp_path / "nowhere" / "a.srt", "no folder"), (video, "one of the inputs")):
        dialog.path.setText(str(target))
        user.click(dialog.main_button)
        assert cause in dialog.banner.message.text()
    (tmp_path / "out.json").write_text("old")
    dialog.path.setText(str(tmp_path / "out.json"))
    user.click(dialog.main_button)
    user.click(user.dialog(Question).main_button)
    user.closed()
    written = json.loads((tmp_path / "out.json").read_text("utf-8"))
    assert written["match"]["score"] == [1, 1] and all(event["commentary"] for event in written["events"])


def test_the_batch_queue_runs_beside_the_open_match(user, library, tmp_path):
    folder = tmp_path / "season"
    folder.mkdir()
    (folder / "good.csv").write_text("time,type,team\n0:10,goal,Alder\n")
    (folder / "bad.csv").write_text("time,type\nnever,goal\n")
    user.press("Ctrl+B")
    queue = user.dialog(QDialog)
    user.click(user.button("Add a folder…", queue))
    user.choose_file(folder)
    user.click(user.button("Start", queue))
    user.activate()
    user.press("S")
    user.button("Start", queue)
    statuses = {
        queue.table.item(n, 0).text(): queue.table.item(n, 2).text() for n in range(queue.table.rowCount())
    }
    assert statuses["good"].startswith("Done") and statuses["bad"].startswith("Failed")
    assert (folder / "commentary" / "good.srt").exists() and user.stored().type == "shot"


def test_settings_reach_the_worker_and_the_theme_and_layout_are_remembered(
    user, launch, library, match, tmp_path
):
    user.press("Ctrl+,")
    dialog = user.dialog(SettingsDialog)
    user.until(lambda: dialog.cache.text().endswith(("B", "bytes")))
    dialog.theme.choose("light")
    dialog.device.choose(True)
    dialog.weights.typed.setText(str(tmp_path))
    user.click(dialog.main_button)
    user.closed()
    assert colours() is THEMES["light"] and QSettings().value("theme") == "light"
    assert Preferences.load(library).force_cpu
    assert str(tmp_path) in user.message()

    user.workspace.panels.splitters["across"].moveSplitter(300, 1)
    sizes = user.workspace.panels.splitters["across"].sizes()
    user.window.close()
    again = launch()
    again.open(match.id)
    assert again.workspace.panels.splitters["across"].sizes() == sizes


def unnamed(parent):
    kinds = QAbstractButton | QLineEdit | QComboBox | QAbstractSpinBox | QAbstractItemView | QPlainTextEdit
    return [
        widget
        for widget in parent.findChildren(QWidget)
        if isinstance(widget, kinds)
        and widget.focusPolicy() != Qt.FocusPolicy.NoFocus
        and not isinstance(widget, QHeaderView)
        and not isinstance(widget.parent(), QAbstractSpinBox)
        and widget.isVisible()
        and not (widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()))
    ]


def test_every_screen_fits_a_small_laptop_and_names_its_controls(user):
    user.press("Down")
    for page in range(3):
        user.workspace.inspector.tabs.setCurrentIndex(page)
        assert not unnamed(user.window)
    least = user.window.minimumSizeHint()
    assert least.width() <= 1100 and least.height() <= 600
    for key in (
        "?",
        "G",
        "Ctrl+M",
        "Ctrl+T",
        "Ctrl+,",
        "Ctrl+E",
        "Ctrl+B",
        "Ctrl+K",
        "Ctrl+Shift+K",
        "Ctrl+Shift+T",
    ):
        user.press(key)
        dialog = user.dialog(QDialog)
        least = dialog.minimumSizeHint()
        assert not unnamed(dialog) and least.width() <= 1100 and least.height() <= 690, key
        assert dialog.height() < dialog.screen().availableSize().height(), key
        user.press("Esc")
        user.closed()
