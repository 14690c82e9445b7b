"""One typed log of each kind of fault, from its file to what may be said of it."""

import datetime
from dataclasses import replace

import pytest

from imported import report_of, written
from matches import FIXTURE, events_of
from seasons import add_file
from touchline.importing.remedies import apply_fix
from touchline.match.clock import MINUTE
from touchline.match.report import build_report
from touchline.statistics.ledger import enrol

HEADER = "minute,type,team,player,outcome,score"
TEAMS = "team,player,starter\n" + "".join(
    f"{team},{name},yes\n"
    for team, names in (
        ("Harbour", ("Ivo Marsh", "Tom Reed", "Joe Reed", "Ben Quill", "Ray Sole")),
        ("Millgate", ("Teo Brandt", "Oli Fenn", "Max Uhl", "Sam Voss", "Lev Wynn")),
    )
    for name in names
)


@pytest.fixture
def checked(library, tmp_path):
    def check(rows, header=HEADER, lineups=False, **request):
        log = written(tmp_path / "log.csv", "\n".join([header, *rows.split("; ")]))
        squads = [written(tmp_path / "teams.csv", TEAMS)] if lineups else []
        return report_of(library, log, lineups=squads, **request)

    return check


def outcome(report):
    return report.score, report.shootout, report.match.team(report.winner)


KICKS = "; ".join(f"{{0}},penalty,Harbour,H{n},scored; {{0}},penalty,Millgate,M{n},saved" for n in range(3))
LEVEL = "9,goal,Harbour,Ivo Marsh; 70,goal,Millgate,Oli Fenn"
UNDECIDED = f"{LEVEL}; 90,full time; 91,penalty,Harbour,A,scored; 92,penalty,Millgate,B,saved"
UNSAID = None, None, None


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("9,goal,Harbour,Ivo Marsh; 90,full time", UNSAID),
        ("9,goal,Harbour; 20,goal conceded,Harbour; 30,goal against,Harbour", ((1, 2), None, None)),
        (f"{LEVEL}; 80,goal,Harbour,Ben Quill,offside", ((1, 1), None, None)),
        (f"{LEVEL}; 72,goal disallowed,Millgate", ((1, 0), None, "Harbour")),
        (f"{LEVEL}; 72,goal disallowed,Millgate,Max Uhl", ((1, 1), None, None)),
        (f"{LEVEL}; 71,VAR overturned,Millgate", ((1, 0), None, "Harbour")),
        (f"{LEVEL}; 70,offside,Millgate,Fenn", UNSAID),
        (f"{LEVEL}; 121,goal,Harbour; 122,goal,Millgate; 123,goal,Harbour", ((1, 1), (2, 1), None)),
        (f"{LEVEL}; FT,full time; {KICKS.format('PSO')}", ((1, 1), (3, 0), "Harbour")),
        ("9,goal,Harbour,Ivo Marsh; 20,goal,Hrabuor,Ivo Marsh", UNSAID),
        (f"{LEVEL}; 75,goal disallowed,Millgate,Oli Fenn", UNSAID),
        (f"{LEVEL}; 70,goal,Millgate,Fenn", ((1, 1), None, None)),
        (f"{LEVEL}; 70,goal,Millgate,Max Uhl", ((1, 2), None, "Millgate")),
        (f"{LEVEL}; 71,goal,Millgate,Oli Fenn", ((1, 2), None, "Millgate")),
        (f"{LEVEL}; 80,Wonder goal,Millgate,Oli Fenn", UNSAID),
        (f"{LEVEL}; 80,Goalkeeper punch,Millgate", ((1, 1), None, None)),
        (f"{LEVEL}; 80,own goal,Harbour,Oli Fenn", ((2, 1), None, "Harbour")),
        (f"{LEVEL}; 80,own goal,Harbour,Al New,,2-1", UNSAID),
        ("9,goal,Harbour,,,1-0; 70,foul,Millgate; 80,own goal,Harbour,,,2-0", ((2, 0), None, "Harbour")),
        (f"{LEVEL}; 80,goal,Harbuor,Ben Quill; 85,goal,Milgate FC", ((2, 2), None, None)),
        (f"{LEVEL}; 80,goal,Harbour; 82,match abandoned", ((2, 1), None, None)),
        ("9,goal,Harbour; 20,foul,Millgate; 45,half time", ((1, 0), None, None)),
        ("9,goal,Harbour,,,0-1; 70,goal,Millgate,,,1-1; 80,goal,Harbour,,,1-2", ((1, 2), None, "Harbour")),
        ("9,goal,Harbour,,,2-1; 70,foul,Millgate", UNSAID),
        ("9,goal,Harbour,,,0-0; 20,goal,Harbour,,,1-0; 70,goal,Millgate,,,2-0", ((2, 1), None, "Harbour")),
        ("9,goal,Harbour,,,1-0; 90,full time,,,1-3", ((1, 3), None, None)),
        ("9,shot; 20,corner; 90,full time", UNSAID),
        ("9,goal,Harbour; 90,full time,,,,1-0", ((1, 0), None, "Harbour")),
        (f"{LEVEL}; 90,full time,,,,1-2; 90+3,goal,Millgate", ((1, 2), None, "Millgate")),
        (f"{LEVEL}; {KICKS.format(120)}", ((1, 1), (3, 0), "Harbour")),
        (f"{LEVEL}; 90,full time; {KICKS.format(91)}", ((1, 1), (3, 0), "Harbour")),
        (UNDECIDED, ((1, 1), (1, 0), None)),
        (f"{LEVEL}; 90+1,penalty,Harbour,A,scored; 90+4,penalty,Millgate,B,saved", ((2, 1), None, "Harbour")),
        (f"9,goal,Millgate; 120,penalty,Harbour,H1,scored; {KICKS.format(120)}", ((1, 1), (0, 3), "Harbour")),
        (f"9,goal,Millgate; 90,full time; {KICKS.format(91)}", (None, (0, 3), None)),
    ],
)  # fmt: skip
def test_the_result_is_true_or_unsaid(checked, rows, expected):
    report = checked(rows)
    assert outcome(report) == expected
    assert report.score or any(finding.asks for finding in report.findings)


@pytest.mark.parametrize(
    ("header", "rows", "half", "places"),
    [
        ("minute,type", "30,goal; 45,half time; 10,goal; 45,full time", 45, "1:30 1:45 2:10 2:45"),
        ("time,type", "29:30,goal; 44:30,half time; 9:30,goal", 45, "1:30 1:45 2:10"),
        ("minute,type", "46,goal; 47,half time; 46,shot; 93,full time", 45, "1:46 1:47 2:1 2:48"),
        ("minute,type", "45,half time; 50,shot; 20,foul; 90,full time", 45, "1:20 1:45 2:5 2:45"),
        ("minute,type", "92,shot; 90+3,goal; 100,goal; 120+1,goal", 45, "2:47 2:49 3:10 4:17"),
        ("minute,type", "94,full time; 93,goal; 118,goal", 45, "2:49 3:3 4:13"),
        ("minute,type", "5,goal; 36,half time; 40,goal; 72,full time", 35, "1:5 1:36 2:5 2:37"),
        ("minute,type", "5,goal; 40+2,goal; 50,goal", 40, "1:5 1:43 2:10"),
        ("period,minute,type", "1,29,goal; 2,32,goal; 2,59,goal", 30, "1:29 2:2 2:29"),
        ("minute,type", "30,goal; ,half time; 10,goal; FT,full time", 45, "1:30 1:45 2:10 2:45"),
        ("minute,type", "30,goal; HT,half time; 70,goal; FT,full time", 45, "1:30 1:45 2:25 2:45"),
        ("minute,type", "30,goal; 40,foul; 0,kickoff; 10,goal", 45, "1:30 1:40 2:1 2:10"),
        ("time,type", "12,goal; 67,goal", 45, "1:12 2:22"),
        (
            "minute,type",
            "90,full time; 60,goal; 47,half time; 46,goal; 5,shot",
            45,
            "1:5 1:46 1:47 2:15 2:45",
        ),
    ],
)
def test_periods_follow_the_whistles_and_the_order_of_the_rows(checked, header, rows, half, places):
    report = checked(rows, header)
    clocks = [entry.moment.clock for entry in report.counted]
    assert " ".join(f"{clock.period}:{clock.ms // MINUTE + 1}" for clock in clocks) == places
    assert report.match.periods.half_ms == half * MINUTE


@pytest.mark.parametrize("cards", ["yellow", "second yellow", "yellow+red", "second yellow+red", "red+red"])
def test_one_sending_off_however_it_is_logged(checked, cards):
    rows = "; ".join(f"80,{card},Millgate,Fenn" for card in cards.split("+"))
    report = checked(f"5,foul,Harbour; 30,yellow,Millgate,Oli Fenn; {rows}")
    assert (len(report.counted), report.counted[-1].moment.players) == (3, (11, 10))


@pytest.mark.parametrize(("given", "players"), [({}, None), ({"team_size": 7}, 6), ({"lineups": True}, 4)])
def test_no_count_of_players_until_the_size_of_the_teams_is_known(checked, given, players):
    report = checked("5,foul,Harbour; 20,red,Millgate,Oli Fenn; 50,shot,Harbour", **given)
    assert report.counted[-1].moment.players[1] == players


def test_one_player_under_several_spellings_and_two_under_one(checked):
    names = ("Ivo Marsh", "MARSH", "I. Marsh", "Ivo Masrh", "Reed")
    report = checked("; ".join(f"{n}0,goal,Harbour,{name}" for n, name in enumerate(names, 1)), lineups=True)
    assert [entry.moment.vouched.player for entry in report.counted] == [*["Ivo Marsh"] * 4, None]


def test_two_yellows_for_a_shared_surname_send_nobody_off(checked):
    last = checked("5,foul,Millgate; 10,yellow,Harbour,Reed; 20,yellow,Harbour,Reed", lineups=True).counted[
        -1
    ]
    assert (last.moment.type, last.moment.players) == ("yellow_card", (5, None))


def test_a_results_table_outranks_one_teams_log(checked, library):
    add_file(library, "results.csv", "Date,HomeTeam,AwayTeam,FTHG,FTAG\n2025-03-01,Millgate,Harbour,4,1\n")
    match = checked("9,goal,Harbour", home="Harbour", away="Millgate", date=datetime.date(2025, 3, 1)).match
    enrol(library, match.id)
    report = library.report(match.id)
    assert (outcome(report), report.counted[0].moment.score) == (((1, 4), None, "Millgate"), None)
    enrol(library, library.save_match(replace(match, date=datetime.date(2025, 3, 2))).id)
    assert library.report(match.id).score is None


def test_tags_are_checked_as_files_are():
    script = """v 0:10 kickoff
        v 9:00 goal home Okafor
        v 9:04 goal home
        v 20:00 substitution away player_off=Lee player_on=Wu
        v 46:00 period_end
        v 50:00 kickoff
        v 60:00 goal away Lee
        v 96:00 period_end
        v 99:00 goal home set_piece=penalty
        v 99:50 penalty away outcome=saved"""
    report = build_report(FIXTURE, events_of(script), {})
    assert outcome(report) == ((1, 1), (1, 0), None)
    assert {finding.kind for finding in report.findings} == {"repeat", "gone", "shootout", "kicks"}
    assert report.by_id[7].moment.player is None


@pytest.mark.parametrize(
    ("rows", "label", "expected"),
    [
        ("9,goal,Harbour", "The log has every goal", ((1, 0), None, "Harbour")),
        (f"{LEVEL}; 70,goal,Millgate,Fenn", "Count it as logged", ((1, 2), None, "Millgate")),
        (f"{LEVEL}; 80,Wonder goal,Millgate", "It is a goal", ((1, 2), None, "Millgate")),
        (f"{LEVEL}; 80,own goal,Harbour", "The scorer plays for Millgate", ((2, 1), None, "Harbour")),
        ("9,goal,Harbour,,,2-1; 70,foul,Millgate", "Millgate are at home", ((2, 1), None, "Millgate")),
        (
            UNDECIDED,
            "It ended here",
            ((1, 1), (1, 0), "Harbour"),
        ),
    ],
)
def test_a_remedy_settles_its_finding_and_outlasts_another_import(checked, library, rows, label, expected):
    report = checked(rows)
    ((finding, fix),) = [(f, fix) for f in report.findings for fix in f.fixes if fix.label == label]
    apply_fix(library, report.match.id, finding, fix)
    again = checked(rows)
    assert outcome(again) == expected and finding not in again.findings
