import datetime
from dataclasses import replace

import pytest

from chat_server import serving
from matches import FIXTURE, events_of
from touchline.llm import queries
from touchline.llm.models import Models
from touchline.match.lines import Commentary, Sentence
from touchline.statistics.importer import import_statistics
from touchline.statistics.ledger import enrol

TABLE = """Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,HC,AC
E0,13/08/16,Northfield,Eastbrook,2,0,5,1
E0,13/08/16,Westvale,Southport,1,1,2,2
E0,20/08/16,Southport,Northfield,1,3,4,6
E0,20/08/16,Eastbrook,Westvale,0,0,3,3
E0,27/08/16,Northfield,Westvale,1,0,7,2
E0,27/08/16,Eastbrook,Southport,2,1,3,4
E0,10/09/16,Eastbrook,Northfield,0,1,1,9
E0,10/09/16,Southport,Westvale,0,2,1,1
E0,17/09/16,Northfield,Southport,5,0,8,0
E0,17/09/16,Westvale,Eastbrook,1,1,2,2
E0,24/09/16,Westvale,Northfield,0,4,0,3
E0,24/09/16,Southport,Eastbrook,1,2,5,5
"""
DAY = datetime.date(2016, 9, 10)
BIGGEST = "What is Northfield's biggest haul?"
OF_THEM = "FROM team_games WHERE team = 'Northfield'"


@pytest.fixture(autouse=True)
def season(library, tmp_path):
    (tmp_path / "E0.csv").write_text(TABLE)
    import_statistics(library, [tmp_path / "E0.csv"])


def answered(library, sql, question=BIGGEST, before=None):
    with serving(sql) as server, Models(library, {"language": server.choice}) as models:
        return models.answer(question, before), list(map(str, models.notices))


@pytest.mark.parametrize("form", ["{}", "{};", "Here it is:\n```sql\n{};\n```\nThis selects the most."])
def test_a_models_query_is_labelled_and_sees_no_later_match(library, form):
    sql = f"SELECT max(goals_for) {OF_THEM}"
    found, notices = answered(library, form.format(sql), before=DAY)
    assert (found.value, found.sql, notices) == (3, sql, [])
    assert found.answer.startswith("Unchecked, from a query by mock")
    assert answered(library, sql)[0].value == 5


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("DELETE FROM team_games", "no SELECT"),
        ("I would rather not.", "no SELECT"),
        ("SELECT 12", "none of the statistics"),
        ("SELECT max(goals_for) FROM team_games", "leaves out Northfield"),
        (f"SELECT max(goals_for) {OF_THEM} AND season = '2021-22'", "does not name"),
        (f"SELECT max(goals_for) {OF_THEM} AND opponent = 'Oakmere'", "does not name"),
        (f"SELECT (SELECT max(goals_for) FROM stat_sides) {OF_THEM}", "cannot be run"),
        (f"SELECT (SELECT value FROM settings) {OF_THEM}", "cannot be run"),
        (f"WITH t AS (SELECT 1 {OF_THEM}) DELETE FROM matches", "cannot be run"),
        (f"SELECT zeroblob(9) {OF_THEM}", "other than text and numbers"),
        (f"SELECT hex(zeroblob(400000)) {OF_THEM}", "query"),
        (
            "SELECT a.team FROM team_games a, team_games b, team_games c WHERE a.team = 'Northfield'",
            "200 rows",
        ),
    ],
)
def test_a_query_that_strays_is_refused(library, sql, cause):
    found, (notice,) = answered(library, sql)
    assert found is None and cause in notice


def test_a_slow_query_is_stopped(library, monkeypatch):
    monkeypatch.setattr(queries, "SECONDS", 0.05)
    tables = ", ".join(f"team_games {alias}" for alias in "abcdefgh")
    assert (
        "took more than"
        in answered(library, f"SELECT count(*) FROM {tables} WHERE a.team = 'Northfield'")[1][0]
    )


def test_a_date_in_the_question_is_never_ignored(library):
    found, (notice,) = answered(library, f"SELECT max(goals_for) {OF_THEM}", f"{BIGGEST} Before 2016-09-01.")
    assert found is None and "leaves out 2016-09-01" in notice


@pytest.fixture
def booked(library):
    match = library.save_match(replace(FIXTURE, home="Eastbrook", away="Northfield", date=DAY))
    events = events_of("1 10:00 yellow_card away Okafor\n1 20:00 yellow_card away Reyes note=harsh")
    library.save_events(match.id, [replace(event, id=0) for event in events])
    report, wording = library.report(match.id), "[TEAM]'s [PLAYER] is shown a yellow card."
    texts = "Northfield's Okafor is shown a yellow card.", "Northfield's Reyes is shown a yellow card. Harsh."
    enrol(library, report.match.id)
    return report, {
        entry.event.id: Commentary(Sentence(text, (), (), wording, "key"))
        for entry, text in zip(report.entries, texts, strict=True)
    }


def commentator(request):
    if "season" in request:
        return (
            "1. How lovely is the weather in Northfield?\n"
            "2. How many goals have Westvale scored in season 2016-17?\n"
            "3. How many goals have Northfield scored in season 2016-17 before 2016-12-01?\n"
            "4. How many goals have Northfield scored in season 2016-17?"
        )
    return "The referee shows a yellow card to Northfield's Reyes."


def test_refinement_says_a_confirmed_fact_once_and_keeps_ours_where_the_model_errs(library, booked):
    report, lines = booked
    with serving(commentator) as server:
        with Models(library, {"language": server.choice}) as models:
            first, second = models.refined(report, lines).values()
            asked = len(server.requests)
            assert list(models.refined(report, lines).values()) == [first, second]
            assert not any(line.remarks for line in models.refined(report, lines, "brief").values())
        assert len(server.requests) == asked
    assert [remark.text for remark in first.remarks] == [
        "Before this match, Northfield scored 6 goals in the Premier League in 2016-17."
    ]
    assert first.description.text == "Northfield's Okafor is shown a yellow card."
    assert second.description.text == "The referee shows a yellow card to Northfield's Reyes. Harsh."
    assert second.description.wording == first.description.wording and second.remarks == ()


def test_our_lines_stand_when_the_server_fails(library, booked):
    with serving((401, {}, b"")) as server, Models(library, {"language": server.choice}) as models:
        assert models.refined(*booked) == booked[1]
    assert len(models.notices) == len(server.requests) == 1
