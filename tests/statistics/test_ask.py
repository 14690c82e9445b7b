import datetime
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from seasons import add_file, add_match, add_season
from touchline.cli import build_app
from touchline.errors import InputError
from touchline.evaluation import questions
from touchline.library import Library
from touchline.statistics.ask import ask
from touchline.statistics.questions import EXAMPLES, NotUnderstood, Refused
from touchline.statistics.tokens import lexicon
from touchline.statistics.views import Statistics

PLAYERS = "Name,Club,Country,Height,Born,Position\nOkafor,Northfield FC,Nigeria,1.91,2005-09-01,Forward\n"


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    with Library(tmp_path_factory.mktemp("season") / "library.db") as library:
        add_season(library)
        add_file(library, "players.csv", PLAYERS)
        yield library


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("How many goals has Okafor scored in season 2024-2025 before 2024-09-14?", 3),
        ("Okafor’s goal tally for 24/25 prior to August 31st, 2024", 2),
        ("How many goals did Okafor score up to 31.08.2024?", 3),
        ("How many penalties has Okafor scored before 1 Sept 2024?", 1),
        ("How many assists did Lind provide for Northfield in August 2024?", 2),
        ("How many own goals has Bell scored?", 1),
        ("How many goals has Bell scored?", 0),
        ("What is Lind's disciplinary record?", {"yellow_cards": 1, "red_cards": 0}),
        ("How many goals did Northfield score in the Premier League?", 10),
        ("How many goals were scored against Northfield?", 6),
        ("How many goals did Northfield score against Eastbrook?", 4),
        ("How many corners did Northfield concede at home?", 6),
        ("How many cards did Northfield get since 14 September 2024?", 5),
        ("How many times did Northfield beat Eastbrook?", 2),
        ("How many games did Northfield lose to Southgate?", 1),
        ("How many wins did Northfield have before their away match against Eastbrook?", 3),
        ("How many points did Northfield take between 2024-08-24 and 2024-09-21?", 9),
        ("How many clean sheets has Northfield kept this season?", 2),
        ("How many corners do Northfield average?", 5.83),
        (
            "What were the results of Northfield's last two matches before 28 September 2024?",
            ["W 2-1", "L 0-1"],
        ),
        ("What was the result of Northfield's first game?", ["W 2-0"]),
        ("What was the score between Eastbrook and Northfield on 14 Sep 2024?", ["L 1-2"]),
        ("List all matches Northfield played before 2024-08-17", 0),
        ("Who scored the most goals for Northfield?", ["Okafor"]),
        ("How tall is Okafor?", 191),
        ("How old was Okafor on 31 August 2024?", 18),
        (
            "What is Northfield's away record?",
            {"played": 3, "wins": 2, "draws": 1, "losses": 0, "goals": 5, "goals_against": 3},
        ),
    ],
)
def test_answers(season, question, value):
    assert ask(season, question).value == value


@pytest.mark.parametrize(
    "question",
    [
        "How many goals did Northfield score with Okafor playing?",
        "How many goals did Okafor's team score?",
        "How many games did Northfield win by two goals?",
        "How many times did Northfield win on penalties?",
        "How many goals did Northfield's defenders score?",
        "How many fouls were committed on Okafor?",
        "How many goals did Northfield score each season?",
        "How many goals had Northfield scored on 2024-09-14?",
        "How many goals did Northfield score before the 2024-25 season?",
        "How many points do Northfield need?",
        "Which team scored the most goals?",
        "How many goals has Zidane scored?",
        "",
    ],
)
def test_no_qualifier_is_ignored(season, question):
    with pytest.raises(NotUnderstood) as refusal:
        ask(season, question)
    assert EXAMPLES[0] in str(refusal.value)


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("Northfield goals before 03/09/2024", "either way round"),
        ("Northfield goals before 2024-02-30", "not a date"),
        ("Northfield goals in La Liga", "no match of Northfield in La Liga"),
        ("Northfield goals in 2023-24", "no match of Northfield in 2023-24"),
        ("Okafor's goals for Eastbrook", "no match of Okafor for Eastbrook"),
        ("Northfield wins before the match against Southgate on 2024-09-14", "no such match"),
        ("Lind's assists before the match against Westham Vale", "2024-08-31 and 2024-09-28; give the date"),
        ("How many fouls did Northfield commit?", "no fouls"),
    ],
)
def test_what_the_library_cannot_tell_is_refused(season, question, cause):
    with pytest.raises(Refused, match=cause):
        ask(season, question)


QUALIFIERS = """
    not, never, without Okafor, at half time, from outside the box, with headers,
    on Sundays, at night, in the rain, in derbies, in friendlies,
    in the group stage, in the knockout rounds, in the final, in cup matches, in Europe, against top sides,
    against ten men, when behind, while leading, when level, in a row, per season, under their new manager,
    this week, today, last month, next season, in the second leg, at Wembley, more than Eastbrook, fewer,
    that were disallowed, with the left foot, not at all, by defenders, on debut,
    in their career, up front, to win the match, to equalise, each month, at the most, twice, from crosses,
    in the last 10 minutes of the first half, after conceding, before conceding, in a game"""


def test_a_qualifier_that_cannot_be_met_is_refused(season):
    def answered(qualifier):
        with suppress(Refused):
            return ask(season, f"How many goals did Northfield score {qualifier}?").answer

    assert list(filter(None, map(answered, QUALIFIERS.split(",")))) == []


def test_a_partial_count_is_no_total(season):
    whole, partial = (ask(season, f"Okafor's goals before {day}") for day in ("2024-09-14", "2024-09-15"))
    assert whole.complete and "at least" not in whole.answer
    assert not partial.complete and "at least 3" in partial.answer and "3 of the 4 matches" in partial.answer


def test_namesakes_are_asked_about(library):
    add_match(
        library, "2024-08-17", "Northfield", "Eastbrook", "1 1:00 goal home Danilo\n2 1:00 foul away Danilo"
    )
    with pytest.raises(Refused, match="Danilo of Eastbrook or Danilo of Northfield"):
        ask(library, "How many goals has Danilo scored?")
    found = ask(library, "How many goals has Danilo scored for Northfield?")
    assert (found.value, found.complete) == (1, False) and "against Eastbrook on 17 August" in found.answer


def test_the_s_of_a_contraction_is_no_initial(library):
    add_match(
        library, "2024-08-17", "Northfield", "Eastbrook", "1 1:00 goal home Vale\n2 1:00 foul away Sam_Vale"
    )
    with pytest.raises(Refused, match="could be"):
        ask(library, "What's Vale's goal count?")
    assert "Sam_Vale" in ask(library, "What's S. Vale's goal count?").answer


def test_the_command_gives_the_rows_and_the_sql_behind_them(season):
    arguments = [
        "ask",
        "List the yellow cards of Eastbrook before 2024-08-24",
        "--json",
        "--library",
        str(season.path),
    ]
    found = json.loads(CliRunner().invoke(build_app(), arguments).stdout)
    assert found["value"] == 2 and [row["player"] for row in found["rows"]] == ["Dunn", "Hart"]
    with Statistics(season) as statistics:
        assert [row["player"] for row in statistics.rows(found["sql"])] == ["Dunn", "Hart"]


def test_the_cut_off_lies_beneath_any_sql(season):
    with Statistics(season, datetime.date(2024, 8, 24)) as statistics:
        for view in ("team_games", "game_events", "appearances"):
            assert statistics.rows(f"SELECT max(date) AS day FROM {view}") == [{"day": "2024-08-17"}]
        for sql in (
            "SELECT * FROM matches",
            'SELECT * FROM "STAT_sides"',
            "DROP VIEW team_games",
            "PRAGMA user_version",
        ):
            with pytest.raises(InputError, match="cannot be run"):
                statistics.rows(sql)


WORDS = [phrase.strip() for phrases in lexicon()["tokens"].values() for phrase in phrases.split(",")[:3]]
WORDS += [
    "Northfield",
    "Eastbrook",
    "Okafor",
    "2024-09-14",
    "2024-25",
    "March",
    "2024",
    "3",
    ",",
    "9999-12-31",
] * 12


@given(st.lists(st.sampled_from(WORDS), max_size=7))
def test_any_run_of_known_words_is_answered_or_refused(season, words):
    try:
        assert ask(season, " ".join(["Northfield", *words])).answer
    except Refused as refusal:
        assert str(refusal)


def test_the_development_questions_on_the_corpus(corpus, library):
    questions.load_statistics(library, corpus)
    wordings = Path(questions.__file__).with_name("questions-development.toml")
    cases = questions.cases(questions.Corpus(corpus), wordings, 110)
    assert [
        (case.text, said) for case, verdict, said in questions.judge(library, cases) if verdict != "right"
    ] == []
