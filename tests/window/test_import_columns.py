from touchline.importing import load_codes
from touchline_app.dialogs.event_import import ImportDialog


def test_columns_that_cannot_be_guessed_are_mapped_once(launch, library, tmp_path):
    (tmp_path / "log.csv").write_text("Aika,Mitä,Kuka\n12,goal,Jo Park\n70,shot,Kim Lee\n", "utf-8")
    user = launch()
    user.window.files.import_files([tmp_path / "log.csv"])
    dialog = user.dialog(ImportDialog)
    user.until(lambda: dialog.banner.isVisible() and dialog.columns.table.rowCount() == 3)
    assert not dialog.main_button.isEnabled()
    for row, role in ((0, "minute"), (2, "player")):
        dialog.columns.table.cellWidget(row, 1).choose(role)
    user.until(dialog.main_button.isEnabled)
    user.click(dialog.main_button)
    user.closed()
    (match,) = library.matches()
    assert [(e.type, e.player) for e in library.events(match.id)] == [
        ("goal", "Jo Park"),
        ("shot", "Kim Lee"),
    ]
    assert {word: rule.column for word, rule in load_codes(library).items()} == {
        "Aika": "minute",
        "Kuka": "player",
    }


def test_a_file_of_two_matches_makes_two(launch, library, tmp_path):
    (tmp_path / "log.csv").write_text(
        "date,minute,type,team\n2025-03-01,5,goal,Reds\n2025-03-08,9,goal,Reds\n"
    )
    user = launch()
    user.window.files.import_files([tmp_path / "log.csv"])
    dialog = user.dialog(ImportDialog)
    user.until(dialog.main_button.isEnabled)
    assert dialog.pick.isVisible() and dialog.pick.count() == 3
    user.click(dialog.main_button)
    user.closed()
    assert sorted(match.date.day for match in library.matches()) == [1, 8]
