from touchline.importing import load_codes
from touchline_app.dialogs.event_import import ImportDialog

CODES = "1H Zorp left", "2H_ZORP_box", "BlueZorp", "Zorpless"


def test_every_code_with_a_word_is_mapped_at_once(user, library, tmp_path):
    rows = (f"0:{10 + 12 * n},{code}" for n, code in enumerate(CODES))
    (tmp_path / "codes.csv").write_text("\n".join(["time,code", *rows]))
    user.drop(tmp_path / "codes.csv")
    dialog = user.dialog(ImportDialog)
    page = dialog.codes
    user.until(lambda: page.table.rowCount() == 4)
    dialog.tabs.setCurrentWidget(page)
    page.search.setText("zorp")
    page.words.kind.choose("cross")
    user.click(user.button("Map 3 codes", dialog))
    page.search.setText("blue")
    page.words.team.choose("away")
    user.click(user.button("Map 1 code", dialog))
    user.click(user.button("Import", dialog))
    user.closed()
    assert {code: (rule.type, rule.team) for code, rule in load_codes(library).items()} == {
        CODES[0]: ("cross", ""), CODES[1]: ("cross", ""), CODES[2]: ("cross", "away"),
    }  # fmt: skip
