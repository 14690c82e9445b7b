import json
from dataclasses import replace
from datetime import date

import pytest
from typer.testing import CliRunner

from generated import timed_video
from imported import report_of, written
from touchline.batch import plan
from touchline.cli import build_app
from touchline.errors import InputError
from touchline.exporting import export
from touchline.importing.duplicates import find_duplicates, keep_apart, merge_matches
from touchline.importing.loading import Request, load_all
from touchline.library.exports import remember_exports
from touchline.statistics.ledger import enrol

HEADER = "time,type,team,player\n"
LOG = HEADER + "0:02,goal,Harbour,Ivo Marsh\n0:04,foul,Millgate,Oli Fenn\n0:05,shot,Millgate,Max Uhl\n"
FIXTURE = {"home": "Harbour", "away": "Millgate", "date": date(2025, 1, 4)}


@pytest.fixture
def log(tmp_path):
    return written(tmp_path / "events.csv", LOG)


def matches(*arguments):
    done = CliRunner().invoke(build_app(), ["matches", *map(str, arguments)], catch_exceptions=False)
    return json.loads(done.stdout) if "--json" in arguments else done.stdout


def test_one_match_survives_corrections_a_new_name_and_a_growing_video(library, log, tmp_path):
    first = report_of(library, log, **FIXTURE | {"away": "Milgate"})
    report_of(library, log, **FIXTURE)
    report_of(library, log, **FIXTURE | {"date": date(2025, 2, 4)})
    report_of(library, log := log.rename(tmp_path / "renamed.csv"))
    for seconds in (6, 7):
        report_of(library, log, videos=[timed_video(tmp_path / "match.mp4", seconds, 2)])
    kept = library.report(first.match.id)
    assert (kept.match.away, kept.match.date, kept.score) == ("Millgate", date(2025, 2, 4), (1, 0))
    assert kept.match.duration_ms > 6500 and len(kept.entries) == 3 and len(library.matches()) == 1


@pytest.mark.parametrize("typo", ["Milgate", "Milgaet"])
def test_a_spelling_that_is_corrected_in_the_file_renames_the_team(library, log, typo):
    first = report_of(library, written(log, LOG.replace("Millgate", typo))).match
    again = report_of(library, written(log, LOG)).match
    assert (again.id, again.away) == (first.id, "Millgate")


def test_two_matches_without_dates_are_refused(library, log):
    with pytest.raises(InputError, match="full time more than once"):
        report_of(library, written(log, "minute,type,team\n" + "9,goal,Harbour\n90,full time,\n" * 2))


def test_a_renamed_file_that_has_grown_is_the_same_match(library, log, tmp_path):
    first = report_of(library, log)
    log.unlink()
    again = report_of(library, written(tmp_path / "final.csv", LOG + "9:00,goal,Millgate,\n"))
    assert (again.match.id, again.score, len(again.match.imports)) == (first.match.id, (1, 1), 1)


@pytest.mark.parametrize("given", [{}, {"date": date(2025, 1, 11)}, {"home": "Harbour", "away": "Millgate"}])
def test_a_new_weeks_log_under_the_old_name_is_a_new_match(library, log, given):
    first = report_of(library, log, **FIXTURE)
    second = report_of(library, written(log, HEADER + "7:00,goal,Harbour,Ivo Marsh\n"), **given)
    assert second.match.id != first.match.id and second.match.date == given.get("date")
    assert len(library.report(first.match.id).entries) == 3


def test_last_weeks_file_with_this_weeks_opponents_overwrites_nothing(library, log):
    written(log, LOG.replace("Harbour", "home").replace("Millgate", "away"))
    first = report_of(library, log, **FIXTURE).match
    assert report_of(library, log, home="Harbour", away="Oakfield").match.id != first.id


def test_a_season_sheet_is_stored_as_its_matches_week_after_week(library, log):
    weeks = [f"2025-01-{day},{day},goal,Harbour\n2025-01-{day},80,foul,Millgate\n" for day in (11, 18, 25)]
    for count in (1, 2, 3):
        load_all(library, Request(events=[written(log, "date,minute,type,team\n" + "".join(weeks[:count]))]))
    assert [(row["date"][-2:], row["score"]) for row in matches("--json")] == [
        (day, [1, 0]) for day in ("11", "18", "25")
    ]


@pytest.mark.parametrize(
    "name",
    [
        "2026-09-19 Millgate v Harbour Town/events.csv",
        "Millgate vs. Harbour Town - 19 Sep 2026 (1).csv",
        "2026-09-19/harbour_at_millgate_events.csv",
    ],
)
def test_teams_and_date_come_from_a_name(library, tmp_path, name):
    match = report_of(library, written(tmp_path / name, LOG)).match
    assert (match.title, match.date, match.home_guessed) == ("Millgate v Harbour", date(2026, 9, 19), False)


def test_merging_keeps_the_work_on_both_and_counts_each_event_once(library, log, tmp_path):
    kept = report_of(library, log, **FIXTURE).match
    turned = FIXTURE | {"home": "Millgate", "away": "Harbour"}
    other = written(tmp_path / "b.csv", HEADER + "0:03,goal,Harbour,Marsh\n9:00,goal,Millgate,Oli Fenn\n")
    gone = report_of(library, other, **turned).match
    library.save_events(gone.id, [replace(library.events(gone.id)[0], edited_line="Mine.")])
    assert [pair.why for pair in find_duplicates(library)] == ["the same teams and date"]
    matches("merge", kept.id, gone.id)
    report = library.report(kept.id)
    assert (len(library.matches()), report.score, len(report.entries)) == (1, (1, 1), 4)
    assert report.entries[0].event.edited_line == "Mine."
    assert report_of(library, other).score == (1, 1) and len(library.events(kept.id)) == 4


def test_other_teams_are_not_merged_and_a_refused_offer_is_not_made_again(library, log):
    first = report_of(library, log, **FIXTURE).match
    twin = library.save_match(replace(first, id=0))
    stranger = library.save_match(replace(first, id=0, home="Oakfield", away="Riverside"))
    with pytest.raises(InputError, match="other teams"):
        merge_matches(library, first.id, stranger.id)
    assert len(find_duplicates(library)) == 1
    keep_apart(library, first.id, twin.id)
    assert find_duplicates(library) == []


def test_set_show_and_remove(library, log):
    enrol(library, match_id := report_of(library, log).match.id)
    matches("set", match_id, "--home", "Millgate", "--date", "4 Jan 2025", "--result", "2-1")
    shown = matches("show", match_id, "--json")
    assert [shown[key] for key in ("away", "date", "winner")] == ["Harbour", "2025-01-04", "Millgate"]
    assert "goals make it 0-1" in shown["findings"][0]["text"] and library.db.table("stat_spellings").count
    matches("remove", match_id)
    assert matches("--json") == [] and not library.db.table("stat_spellings").count and log.exists()


def test_a_batch_takes_none_of_our_exports_for_an_input(library, analyser, log, tmp_path):
    report = analyser.analyse(library, report_of(library, log).match.id).report
    for name in ("a.json", "a.srt", "b.csv", "c.srt"):
        export(replace(report, entries=report.entries[name == "c.srt" :]), tmp_path / name)
    remember_exports(library, [tmp_path / "c.srt"])
    theirs = written(tmp_path / "events.srt", "1\n00:00:01,000 --> 00:00:02,000\nWhat a goal\n")
    (planned,) = plan(tmp_path).matches
    assert (planned.events, planned.transcripts) == ((log,), (theirs,))
