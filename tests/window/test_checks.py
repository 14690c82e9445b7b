from dataclasses import replace

from imported import report_of, written
from touchline_app.review.findings import TAB

LOG = (
    "time,type,team,player\n10:00,goal,Reds,Jo Lund\n10:30,goal,Reds,Jo Lund\n"
    "20:00,yellow,Blues,Al Roe\n30:00,yellow,Blues,Al Roe\n"
)


def test_one_click_settles_a_question_and_undo_asks_it_again(launch, library, tmp_path):
    match = report_of(library, written(tmp_path / "log.csv", LOG), home="Reds", team_size=7).match
    user = launch()
    user.open(match.id)
    user.window.workspace.lists.open(TAB)
    user.until(lambda: "is it a second goal?" in user.words_in(user.window))
    assert "so this is a sending-off" in user.words_in(user.window)
    assert user.session.snapshot.report.score is None
    user.click(user.button("Delete it"))
    user.until(lambda: user.session.snapshot.report.score == (1, 0))
    user.session.undo()
    user.until(lambda: user.session.snapshot.report.score is None)


def test_the_library_page_offers_to_merge_a_match_that_it_holds_twice(launch, library, tmp_path):
    match = report_of(library, written(tmp_path / "log.csv", LOG)).match
    copy = library.save_match(replace(match, id=0))
    library.save_events(copy.id, [replace(event, id=0) for event in library.events(match.id)])
    user = launch()
    user.until(user.window.home.duplicates.isVisible)
    user.click(user.button("Merge them"))
    user.until(lambda: len(user.window.home.model.matches) == 1 and user.window.home.duplicates.isHidden())
    assert len(library.events(library.matches()[0].id)) == 4
