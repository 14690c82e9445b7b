from PySide6.QtWidgets import QTableWidget

from touchline.match.events import Event
from touchline.statistics.ledger import enrol
from touchline_app.statistics.ask import AskDialog
from touchline_app.statistics.match_page import PAGE, ChartView, MatchPage


def test_a_figure_and_a_shot_play_their_clips(launch, library, match, ids):
    [placed] = library.save_events(
        match.id, [Event(50_000).with_facts(type="shot", team="away", location="90,30")]
    )
    user = launch()
    user.open(match.id)
    stage, session = user.window.workspace.stage, user.window.session
    stage.open(PAGE)
    page = user.window.findChild(MatchPage)
    user.until(page.widget)
    teams = next(t for t in page.findChildren(QTableWidget) if "teams" in t.accessibleName())
    shots = next(row for row in range(teams.rowCount()) if teams.item(row, 0).text() == "Shots *")
    assert [teams.item(shots, place).text() for place in (1, 2)] == ["2", "1"]
    user.click(teams.viewport(), teams.visualItemRect(teams.item(shots, 1)).center())
    user.until(lambda: stage.current == "Video")
    assert {entry.event.id for entry in session.shown.listed} == {ids["shot"], ids["goal"]}
    stage.open(PAGE)
    chart = page.widget().findChild(ChartView)
    user.click(chart, chart.point_of(chart.marks[0]).toPoint())
    assert [entry.event.id for entry in session.shown.listed] == [placed.id]


def test_a_row_of_an_answer_opens_its_event(launch, library, match, ids):
    enrol(library, match.id)
    user = launch()
    user.press("Ctrl+K")
    dialog = user.dialog(AskDialog)
    user.type("who was booked for eastbrook")
    user.press("Return")
    user.until(dialog.watch.isVisible)
    user.click(dialog.watch)
    user.until(lambda: user.window.session.selected_id == ids["yellow_card"])
