import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from seasons import LOGS, TABLE, add_file, add_match, add_season
from touchline.cli import build_app
from touchline.errors import InputError
from touchline.formats.dates import read_dates
from touchline.statistics.ask import ask
from touchline.statistics.coverage import declare
from touchline.statistics.importer import forget, import_statistics, sources
from touchline.statistics.ledger import settle
from touchline.statistics.questions import Refused
from touchline.statistics.spellings import doubts

HEADER = "Date,HomeTeam,AwayTeam,FTHG,FTAG\n"
REPORT = """\
Match ends, Northfield 1, Eastbrook 0.
90'+2'
Second Half ends, Northfield 1, Eastbrook 0.
{page}{page}12'
Goal! Northfield 1, Eastbrook 0. Ada Okafor (Northfield) header. Assisted by Mia Lind with a cross.
First Half begins.
Posted at 15:00 17 Aug 2024
""".format(
    page="".join(f"{minute}'\nPost update\nFoul by Mia Lind (Northfield).\n" for minute in range(80, 60, -1))
)


def value(library, question):
    return ask(library, question).value


def openfootball(*matches, name="English Premier League 2024/25"):
    keys = ("date", "team1", "team2", "score")
    return json.dumps({"name": name, "matches": [dict(zip(keys, match, strict=True)) for match in matches]})


def test_a_match_counts_once_however_many_sources_hold_it(library):
    add_season(library)
    assert add_file(library, "copy.csv", TABLE).new_matches == 0
    late = ("2024-08-18", "Northfield FC", "Eastbrook (ENG)", {"ft": [2, 0]})
    assert add_file(library, "en.json", openfootball(late)).new_matches == 0
    add_match(library, *LOGS[0])
    assert (value(library, "Northfield matches"), value(library, "Okafor goals")) == (6, 3)


def test_statistics_follow_edits_and_deletions_and_leave_suggestions_out(library):
    match = add_match(library, *LOGS[0])
    first, *_, last = library.events(match.id)
    library.save_events(match.id, [first.with_facts(player="Lind"), replace(last, status="suggested")])
    assert (value(library, "Lind goals"), value(library, "Northfield goals")) == (1, 1)
    library.save_match(replace(match, home="Southgate"))
    assert value(library, "Southgate wins") == 1
    library.delete_match(match.id)
    with pytest.raises(Refused):
        ask(library, "Southgate wins")
    assert library.db.execute("SELECT count(*) FROM stat_events").fetchone() == (0,)


def test_importing_again_replaces_and_forgetting_removes(library):
    add_file(library, "league.csv", TABLE)
    add_file(library, "league.csv", TABLE.replace("Eastbrook,2,0", "Eastbrook,5,0"))
    assert value(library, "Northfield goals") == 13
    forget(library, library.path.parent / "league.csv")
    assert sources(library) == {}


def test_shoot_outs_are_left_out_and_extra_time_counts(library):
    score = {"ft": [1, 1], "et": [2, 2], "p": [4, 3]}
    add_file(
        library,
        "cup.json",
        openfootball(("2025-01-11", "Northfield", "Eastbrook", score), name="FA Cup 2024/25"),
    )
    add_file(library, "league.csv", TABLE)
    assert value(library, "Northfield results in the FA Cup") == ["D 2-2"]
    assert value(library, "Northfield league goals") == 10


def test_sources_that_disagree_leave_the_result_unknown(library):
    add_file(library, "league.csv", TABLE)
    add_file(library, "other.csv", HEADER + "2024-08-17,Northfield,Eastbrook,0,4\n")
    found = ask(library, "Northfield wins")
    assert (found.value, found.complete) == (3, False)


def test_a_log_of_one_half_gives_no_result(library):
    add_match(
        library, "2024-08-17", "Northfield", "Eastbrook", "1 10:00 goal home Okafor\n1 46:00 period_end"
    )
    with pytest.raises(Refused, match="no results"):
        ask(library, "Northfield wins")
    assert "at least 1 goal" in ask(library, "Okafor goals").answer


def test_a_penalty_awarded_and_then_scored_is_one_penalty(library):
    script = """
        1 10:00 penalty home
        1 11:00 goal home Okafor set_piece=penalty
        2 10:00 penalty home Lind outcome=saved"""
    add_match(library, "2024-08-17", "Northfield", "Eastbrook", script)
    assert value(library, "Northfield penalties") == 2


def test_well_known_spellings_and_shared_fixtures_tie_teams_together(library):
    add_file(library, "a.csv", HEADER + "2024-08-17,Man United,Northfield,1,0\n")
    add_file(library, "b.csv", HEADER + "2024-08-17,Manchester Utd,Northfield Town,1,0\n")
    assert value(library, "Manchester United FC matches") == 1 and not doubts(library)


@pytest.mark.parametrize(("same_as", "played"), [("Ashby Town", 2), (None, 1)])
def test_a_spelling_that_could_be_two_teams_is_asked_about(library, same_as, played):
    add_file(library, "a.csv", HEADER + "2024-08-17,Ashby Town,Ashby Rovers,1,0\n")
    add_file(library, "b.csv", HEADER + "2024-08-24,Ashby,Northfield,1,0\n")
    (doubt,) = doubts(library)
    assert doubt.question == "Is Ashby the same as Ashby Rovers or Ashby Town?"
    assert doubt.question in ask(library, "Ashby Town matches").answer
    settle(library, doubt, same_as)
    add_file(library, "b.csv", HEADER + "2024-08-24,Ashby,Northfield,1,0\n")
    assert value(library, "Ashby Town matches") == played and not doubts(library)


def test_a_players_spellings(library):
    for day, name in enumerate(("Ada\u00a0Okafor", "A.\u00a0Okafor", "OKAFOR", "Ada"), 1):
        match = add_match(library, f"2024-08-{5 * day:02}", "Northfield", "Eastbrook", "2 1:00 goal home x")
        library.save_events(match.id, [library.events(match.id)[0].with_facts(player=name)])
    assert value(library, "Ada Okafor goals") == 3
    assert [doubt.name for doubt in doubts(library)] == ["Ada"]


def test_aliases(library):
    add_file(library, "league.csv", TABLE)
    add_file(library, "aliases.csv", "name,alias\nNorthfield,The Owls\nNorthfield,Blues\nEastbrook,Blues\n")
    assert value(library, "How many wins have the Owls had?") == 4
    with pytest.raises(Refused, match="Eastbrook or Northfield"):
        ask(library, "How many wins have the Blues had?")


def test_only_a_whole_table_or_the_user_vouches_for_a_season(library):
    rows = TABLE.splitlines(keepends=True)
    add_file(library, "league.csv", "".join(row for row in rows if "Northfield" in row or row is rows[0]))
    assert not ask(library, "Eastbrook goals").complete
    add_file(library, "league.csv", "".join(rows[:1] + rows[2:]))
    assert ask(library, "Southgate goals").complete and not ask(library, "Eastbrook goals").complete
    declare(library, "Eastbrook", "2024/25")
    assert ask(library, "Eastbrook goals").complete


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "League table\n\n" + text.replace(",", ";").replace("\n", "\r\n") + ";;;\n",
        lambda text: text.replace("/2024", "/24").lower(),
        lambda text: text.replace("/08/", " Aug ").replace("/09/", "-Sep-"),
    ],
)
def test_tables_as_people_save_them(library, change):
    add_file(library, "league.csv", change(TABLE))
    found = ask(library, "Northfield corners in the Premier League before 2024-09-01")
    assert (found.value, found.complete) == (15, True)


def test_the_order_of_day_and_month_is_settled_for_a_whole_column():
    assert [str(day) for day in read_dates([("", "8/9/24"), ("", "8/17/24")])] == ["2024-08-09", "2024-08-17"]
    with pytest.raises(InputError, match="row 2: '8/9/24' could have"):
        read_dates([("row 2", "8/9/24"), ("row 3", "8/10/24")], day_first=True)


@pytest.mark.parametrize(
    ("row", "cause"), [("soon,A,B,1,0", "not a date"), ("2024-08-17,A,B,x,0", "not a count")]
)
def test_a_bad_file_stops_the_whole_import(library, tmp_path, row, cause):
    (good := tmp_path / "good.csv").write_text(TABLE)
    (bad := tmp_path / "bad.csv").write_text(HEADER + row)
    with pytest.raises(InputError, match=rf"bad\.csv: row 2: .*{cause}"):
        import_statistics(library, [good, bad])
    assert sources(library) == {}


def test_a_saved_report_counts_a_repeated_page_once_and_must_be_of_its_match(library, tmp_path):
    for name in (
        "2024-08-17 - 15-00 Northfield 1 - 0 Eastbrook",
        "2025-01-11 - 15-00 Northfield 1 - 0 Eastbrook",
    ):
        (folder := tmp_path / "reports" / name).mkdir(parents=True)
        (folder / "commentary.txt").write_text(REPORT)
    summary = import_statistics(library, [tmp_path / "reports"])
    assert summary.matches == 1 and "not of the match" in summary.notices[0].text
    assert value(library, "Mia Lind's fouls and assists") == {"fouls": 20, "assists": 1}


def test_a_table_that_lacks_a_column_is_told_which_it_needs(library):
    with pytest.raises(InputError, match=r"league\.csv: no header row.*results need .*`AwayTeam`"):
        add_file(library, "league.csv", "Date,HomeTeam,FTHG,FTAG\n2024-08-17,Northfield,1,0\n")


def test_a_card_that_only_the_line_ups_list_is_not_taken_for_a_yellow_one(library, tmp_path):
    (tmp_path / "commentary.txt").write_text(REPORT)
    (tmp_path / "lineup.txt").write_text("Northfield\nFormation 4-4-2\n8Lind\nBooked at 30mins\n")
    import_statistics(library, [tmp_path / "commentary.txt"])
    with pytest.raises(Refused, match="no yellow cards"):
        ask(library, "Mia Lind's yellow cards")


def test_the_commands(library, tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(build_app(), ["stats", *map(str, arguments)])
        assert result.exit_code == 0, result.exception
        return result

    (first := tmp_path / "a.csv").write_text(HEADER + "2024-08-17,Ashby Town,Ashby Rovers,1,0\n")
    (second := tmp_path / "b.csv").write_text(HEADER + "2024-08-24,Ashby,Northfield,1,0\n")
    imported = run("import", first, second, "--competition", "County League")
    assert "matches: 2 (2 new)" in imported.stdout and "Is Ashby the same as" in imported.stderr
    run("settle", "ashby", "--same-as", "Ashby Town")
    run("complete", "Ashby Town", "2024-25")
    found = ask(library, "How many County League wins have Ashby Town had?")
    assert (found.value, found.complete) == (2, True)
    run("forget", first)
    assert run("list").stdout == f"1\t{second}\n"
