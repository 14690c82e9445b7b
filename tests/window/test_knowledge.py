from PySide6.QtWidgets import QDialog

from chat_server import serving
from touchline.commentary.styles import style_of
from touchline.llm.choice import chosen
from touchline.statistics.importer import sources
from touchline_app.dialogs.settings import SettingsDialog
from touchline_app.statistics.ask import AskDialog
from touchline_app.statistics.tables import StatisticsDialog

RESULTS = """Div,Date,HomeTeam,AwayTeam,FTHG,FTAG
E0,10/08/2024,Northfield,Eastbrook,2,1
E0,17/08/2024,Westport,Northfield,0,3
"""


def ask(user, question):
    user.press("Ctrl+K")
    dialog = user.dialog(AskDialog)
    user.type(question)
    user.press("Return")
    user.until(lambda: dialog.answer.isVisible() or dialog.caveat.isVisible())
    return dialog


def test_statistics_are_imported_asked_about_settled_and_forgotten(launch, library, tmp_path):
    (tmp_path / "E0.csv").write_text(RESULTS)
    (tmp_path / "more.csv").write_text(RESULTS.split("\n")[0] + "\nE0,24/08/2024,Northfield Town,Alder,1,0\n")
    user = launch()
    user.press("Ctrl+Shift+K")
    dialog = user.dialog(StatisticsDialog)
    for name in ("E0.csv", "more.csv"):
        user.click(user.button("Import files…", dialog))
        user.choose_file(tmp_path / name)
    user.until(lambda: dialog.tabs.tabText(1) == "Spellings (1 to settle)")
    user.activate(dialog)
    dialog.tabs.setCurrentIndex(1)
    user.click(user.button("Same as Northfield", dialog))
    user.until(lambda: dialog.tabs.tabText(1) == "Spellings")
    dialog.tabs.setCurrentIndex(2)
    user.fill(dialog.team, "Northfield")
    user.fill(dialog.season, "2024-25")
    user.press("Return")
    user.until(lambda: dialog.status.text().endswith("are totals"))
    user.click(dialog.main_button)
    user.closed()

    panel = ask(user, "How many goals did Northfield score in 2024-25?")
    assert "6 goals" in panel.answer.text() and panel.rows.rowCount() and "SELECT" in panel.sql.toPlainText()
    user.press("Ctrl+A")
    user.type("How many goals did Northfield score in the rain?")
    user.press("Return")
    user.until(panel.caveat.isVisible)
    assert "rain" in panel.caveat.text() and panel.examples[0].isVisible() and not panel.answer.isVisible()

    user.click(user.button("Statistics…", panel))
    dialog = user.dialog(StatisticsDialog)
    user.click(user.button("Forget", dialog))
    user.until(lambda: dialog.table.rowCount() == 1)
    assert list(sources(library).values()) == [1]


def test_the_style_adds_supported_passages_and_models_and_photos_are_saved(
    launch, library, match, ids, tmp_path, monkeypatch
):
    monkeypatch.setenv("TOUCHLINE_CACHE", str(tmp_path))
    user = launch()
    user.open(match.id)
    user.press("Ctrl+,")
    dialog = user.dialog(SettingsDialog)
    dialog.wordiness.choose("broadcast")
    dialog.players.photos.typed.setText(str(tmp_path))
    dialog.language.place.choose("server")
    dialog.language.server.setText("http://me:secret@localhost/v1")
    dialog.language.model.setText("mock")
    user.click(dialog.main_button)
    refusal = dialog.banner.message.text()
    assert "no password" in refusal and style_of(library) == "live"
    with serving("Ada Brook") as server:
        dialog.tabs.setCurrentIndex(2)
        reasoner = dialog.players.reasoner
        reasoner.place.choose("server")
        user.fill(reasoner.server, server.address)
        user.fill(reasoner.model, "mock")
        user.click(user.button("Measure on my events", dialog))
        user.until(lambda: dialog.players.findChild(QDialog) or dialog.banner.message.text() != refusal)
        assert "Names are spoken from" in user.words_in(dialog.players.findChild(QDialog))
        dialog.players.findChild(QDialog).close()
        user.activate(dialog)
        reasoner.place.choose("")
        server.requests.clear()
        dialog.language.server.setText(server.address)
        user.click(dialog.main_button)
        user.closed()
        assert (chosen(library, "language").server, chosen(library, "reasoner")) == (server.address, None)
        assert library.setting("squad_photos") == str(tmp_path)
        user.settle()
        assert server.requests
    user.select(ids["corner"])
    [opening, *_] = user.session.selected.generated.preface
    assert f"{opening.text}\nMatch state" in user.words_in(user.workspace.inspector.line)
