import json
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from club_season import add_club_season
from seasons import add_file, add_match, add_season
from touchline.cli import build_app
from touchline.evaluation.match_numbers import compare
from touchline.exporting import export
from touchline.library import Library
from touchline.library.clubs import save_club
from touchline.match.clubs import Club
from touchline.statistics.ask import ask
from touchline.statistics.questions import Refused

QUESTIONS = tomllib.loads(Path(__file__).with_name("club_questions.toml").read_text("utf-8"))
REFUSED = QUESTIONS.pop("refused")
ONE_NIL = "1 1:00 goal home Okafor\n2 44:00 foul away Dunn"


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with Library(tmp_path_factory.mktemp("club") / "library.db") as library:
        add_club_season(library)
        yield library


@pytest.mark.parametrize(("words", "questions"), QUESTIONS.items())
def test_a_coach_is_answered(club, words, questions):
    assert {
        question: said for question in questions if words not in (said := ask(club, question).answer)
    } == {}


@pytest.mark.parametrize("question", REFUSED)
def test_what_cannot_be_told_is_refused(club, question):
    with pytest.raises(Refused):
        ask(club, question)


def test_rows_name_the_events_behind_a_total(club):
    rows = ask(club, "how many goals have we conceded").rows
    events = [club.report(row["match_id"]).by_id[row["event_id"]].moment for row in rows]
    assert [(event.type, event.player) for event in events] == [("goal", n) for n in ("Cole", "Ames", "Dunn")]


def test_we_are_the_remembered_club_or_the_team_in_every_match(library):
    add_match(library, "2026-08-15", "Northfield", "Eastbrook", ONE_NIL)
    with pytest.raises(Refused, match="name the team"):
        ask(library, "our goals")
    add_season(library)
    assert ask(library, "our clean sheets in 2024-25").value == 2
    save_club(library, Club("Southgate FC"))
    assert ask(library, "our clean sheets").answer.startswith("Southgate kept 4")


def test_each_answer_names_its_true_scope(library):
    add_match(library, "2026-08-15", "Northfield", "Eastbrook", ONE_NIL)
    add_match(library, "2026-08-22", "Northfield", "Westham", ONE_NIL)
    add_match(library, None, "Northfield", "Southgate", ONE_NIL)
    ever, season = ask(library, "okafor goals"), ask(library, "okafor goals this season")
    assert ever.value == 3 and "in 2026-27 and 1 match with no date" in ever.answer
    assert season.value == 2 and "leaves out 1 match with no date" in season.answer


def test_a_table_of_several_matches_is_imported_whole(library):
    table = """Date,Home,Away,Minute,Event,Team,Player
2026-08-15,Northfield,Eastbrook,12,Goal,Northfield,Okafor
2026-08-15,Northfield,Eastbrook,88,Yellow card,Eastbrook,Dunn
2026-08-22,Southgate,Northfield,30,Goal,Northfield,Okafor
2026-08-22,Southgate,Northfield,89,Goal,Southgate,Cole
"""
    assert add_file(library, "season.csv", table).matches == 2
    assert ask(library, "okafor goals").value == 2


def test_the_command_gives_the_numbers_of_the_latest_match(club):
    shown = json.loads(
        CliRunner().invoke(build_app(), ["numbers", "--json", "--library", str(club.path)]).stdout
    )
    assert (shown["numbers"]["shots"], shown["numbers"]["xg"]) == ([1, 2], [0.3, 0.6])
    assert {p["player"]: p.get("minutes") for p in shown["players"]}["Kit Vale"] == 45


def test_the_html_report_draws_the_charts_in_the_match_s_language(library, tmp_path):
    script = "1 9:00 goal home <b>Okafor xg=0.3 location=99,34\n2 44:00 shot away Dunn xg=0.1 location=90,30"
    match = add_match(library, "2026-03-14", "Northfield", "Eastbrook", script, language="de")
    page = export(library.report(match.id), tmp_path / "report.html").paths[0].read_text("utf-8")
    assert '<html lang="de">' in page and "14. März 2026" in page and "Schüsse *" in page
    assert page.count("<svg viewBox") == 2 and "<b>" not in page


def test_a_feed_s_numbers_equal_independent_counts_and_ask(corpus):
    compared, wrong = compare(corpus / "events/statsbomb/events/7581.json")
    assert not wrong and compared["against Ask"] == 28
