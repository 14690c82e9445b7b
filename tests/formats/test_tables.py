import csv
import datetime
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from imported import SAMPLES, goal_scores, report_of, told, written
from touchline.errors import InputError
from touchline.formats.dates import read_date
from touchline.formats.times import Stamp, read_times
from touchline.importing import preview
from touchline.match.clock import MINUTE, Clock, Periods

CLEAN = (SAMPLES / "events.csv").read_text("utf-8")


def rows_of(path):
    return [(row.at, row.values) for row in preview(path).rows]


def test_the_sample_gives_these_facts(library):
    report = report_of(library, SAMPLES / "events.csv")
    assert told(report)[1] == (
        Clock(1, 754_000),
        {"type": "goal", "team": "home", "player": "Mikel Brøndt", "assist": "Zoë Aldane",
         "body_part": "head", "placement": "top_left"},
    )  # fmt: skip
    assert report.counted[1].event.labels == (("pressure", "high"),)
    assert report.counted[2].moment.facts["outcome"] == "off_target"
    assert report.counted[6].moment.facts["set_piece"] == "penalty"
    assert report.counted[7].moment.type == "High press"
    assert goal_scores(report) == [(1, 0), (1, 1), (2, 1)]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN.replace(",", ";").replace("\n", "\r\n"), "cp1252"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (CLEAN.replace("\n", "\r"), "utf-8-sig"),
        ("sep=;\n" + CLEAN.replace(",", ";"), "utf-8"),
        ("Match log, week 3\n\n" + CLEAN.replace("\n", "\n,,,\n\n"), "utf-8"),
        ("[Draft] log\n" + CLEAN, "utf-8"),
        (CLEAN.replace(",", " , "), "utf-8"),
        (CLEAN.replace("period,time,type", "Half,TIME,Event").replace("body_part", "Body Part"), "utf-8"),
        (
            CLEAN.replace("yellow card", "Yellow-Card").replace("own goal", "OG").replace("\n2,", "\n2nd,"),
            "utf-8",
        ),
        (CLEAN.replace("52:40", "52:40:00").replace("12:34", "12:34:00"), "utf-8"),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, text, encoding):
    assert rows_of(written(tmp_path / "log.dat", text, encoding)) == rows_of(SAMPLES / "events.csv")


def test_a_workbook_reads_times_as_they_were_typed(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Our log"])
    for cells in csv.reader(io.StringIO(CLEAN)):
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in cells])
    book.active["B4"], book.active["B4"].number_format = datetime.time(12, 34), "h:mm"
    book.active["B8"], book.active["B8"].number_format = datetime.timedelta(hours=67, minutes=12), "[h]:mm:ss"
    sheet = book.create_sheet("Teams")
    for cells in csv.reader(io.StringIO((SAMPLES / "lineups.csv").read_text("utf-8"))):
        sheet.append(cells)
    book.save(tmp_path / "log.xlsx")
    assert rows_of(tmp_path / "log.xlsx") == rows_of(SAMPLES / "events.csv")
    assert len(preview(tmp_path / "log.xlsx").squad) == 6


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("time,type\n12.5,shot\n1:02:03,shot", [12_500, 3_723_000]),
        ("time;type\n12,5;shot\n14,250;shot", [12_500, 14_250]),
        ("time;type\n12,5;shot\n1.075,5;shot\n3.000;shot", [12_500, 1_075_500, 3_000_000]),
        ('time,type\n2.5E+00,shot\n"3,000",shot\n3.125,shot', [2500, 3_000_000, 3125]),
        ("period,time,type\n2,67:12,shot\n2,90+2,shot", [Clock(2, 1_332_000), Clock(2, 47 * MINUTE)]),
        ("period,time,type\n2,22:12,shot\n2,46:00,shot", [Clock(2, 1_332_000), Clock(2, 46 * MINUTE)]),
        ("period,time,type\n3,95:00,shot\n5,0:30,goal", [Clock(3, 5 * MINUTE), Clock(5, 30_000)]),
        ("time,type\n45+2,shot\n50:00,shot", [Clock(1, 47 * MINUTE), Clock(2, 5 * MINUTE)]),
        ("minute,second,type\n45,0,shot\n67,5,shot", [Clock(2, 0), Clock(2, 1_325_000)]),
        ("Name;Position;Duration\nA;61.000;1\nB;1,061,000;1\nC;70.5;1\nTotal;9;3", [61_000, 1_061_000, 70]),
        ("period,time,type\n2,3000,shot", [Clock(2, 5 * MINUTE)]),
    ],
)
def test_times(tmp_path, text, times):
    assert [at for at, _ in rows_of(written(tmp_path / "log.csv", text))] == times


@pytest.mark.parametrize(
    "text", ["minute,type\n23,goal\n45,goal\n67,goal", "half,time,type\n1,23,goal\n1,45',goal\n2,67,goal"]
)
def test_a_whole_minute_is_spoken_as_that_minute(tmp_path, text):
    assert [Periods().minute(at) for at, _ in rows_of(written(tmp_path / "log.csv", text))] == [23, 45, 67]


@given(
    st.lists(st.builds(Clock, st.integers(1, 4), st.integers(0, 52 * 60).map(lambda s: s * 1000)), min_size=1)
)
def test_any_displayed_clock_reads_back(clocks):
    periods = Periods()
    clocks = [clock for clock in clocks if clock.ms < periods.length(clock.period) + 7 * MINUTE]
    stamps = [Stamp("row", periods.display(clock), str(clock.period)) for clock in clocks]
    assert read_times(stamps, periods, []) == clocks


def test_shorter_halves_change_the_running_clock(library, tmp_path):
    log = written(tmp_path / "log.csv", "period,time,type\n2,36:00,shot\n2,69:00,shot")
    assert told(report_of(library, log, periods=Periods(35 * MINUTE)))[0][0] == Clock(2, MINUTE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("time,type\n1:00,shot\nsoon,goal", "row 3: 'soon' is not a time"),
        ("time,type\n1:00,shot\n,goal", "row 3: the time is empty"),
        ('time,type\n"1,075",shot', "row 2: '1,075' could be"),
        ("time,type\n-5,shot", "row 2"),
        ("period,time,type\n7,1:00,shot", "row 2: '7' is not a period"),
        ("period,time,type\n2,10:00,shot\n2,80:00,shot", "row 2 .* row 3 .* match clock"),
        ('time,type,player\n1,shot,"Aldane\n2,goal,Okafa\n', "row 2: a quotation mark"),
        ("time,type\n1,shot,extra", "row 2: more cells"),
        ("time,type,team\n1,shot,Reds\n2,shot,Blues\n3,shot,Greens", "row 4: the team 'Greens'"),
        ("time,what,team\n1,zap,Reds", "no `type` column"),
        ("order,type,team,player\n1,shot,Reds,Jo", "no `time` column"),
        ("a,b\n1,2", "no header"),
        ("time,type\n", "no events"),
        ("", "empty"),
    ],
)
def test_bad_input_names_the_file_row_and_cause_and_stores_nothing(library, tmp_path, text, message):
    with pytest.raises(InputError, match=f"log.csv: .*{message}"):
        report_of(library, written(tmp_path / "log.csv", text))
    assert library.matches() == []


def test_a_detail_that_is_not_ours_is_kept_and_reported(tmp_path):
    file = preview(written(tmp_path / "log.csv", "time,type,zone,outcome\n1,shot,zone 14,wide"))
    assert file.rows[0].values == {"type": "shot", "placement": "wide", "outcome": "off_target"}
    assert file.rows[0].labels == [("zone", "zone 14")]
    assert "zone 14" in file.notices[0].text


def test_a_scored_shot_and_its_goal_row_are_one_goal(library, tmp_path):
    text = (
        "time,type,team,player,outcome,body_part\n10:00,shot,Reds,Jo,scored,head\n10:02,goal,home,Jo,,\n"
        "20:00,penalty,Blues,Al,goal,\n21:30,goal,Blues,Al,,\n30:00,free kick,Reds,Jo,scored,\n"
        "40:00,goal,Reds,Jo,disallowed,\n50:00,goal,Reds,Jo,,\n51:10,goal,Reds,Jo,,"
    )
    report = report_of(library, written(tmp_path / "log.csv", text))
    assert goal_scores(report) == [(1, 0), (1, 1), (2, 1), (3, 1), (4, 1)]
    assert report.counted[0].moment.facts["body_part"] == "head"
    assert report.counted[1].moment.facts["set_piece"] == "penalty"


def test_line_ups_resolve_numbers_and_substitutions(library, tmp_path):
    log = written(tmp_path / "log.csv", "time,type,team,player\n5,shot,EAS,9\n9,sub,,Ferrant")
    report = report_of(library, log, lineups=[SAMPLES / "lineups.csv"], home="Northfield")
    assert [entry.moment.player for entry in report.counted] == ["Remy Okafa", "Noa Ferrant"]
    assert report.counted[1].moment.facts["player_on"] == "Noa Ferrant"


def test_a_date_that_could_be_either_way_round_is_refused():
    assert read_date("14/03/2026") == read_date("14.3.2026") == datetime.date(2026, 3, 14)
    with pytest.raises(InputError, match="either way"):
        read_date("01/02/2026")
