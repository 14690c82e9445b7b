from dataclasses import replace

import pytest

from generated import timed_video
from imported import SAMPLES, goal_scores, report_of, told, written
from touchline.errors import InputError
from touchline.importing.loading import Request, load
from touchline.importing.teams import side_named
from touchline.match.advice import placing_notices
from touchline.match.clock import Clock

HEADER = "time,type,team,player\n"
LOG = (
    HEADER
    + "1:00,corner,Reds,Jo Lund\n2:00,goal,Reds,Jo Lund\n3:00,foul,Blues,Al Roe\n4:00,shot,Blues,Al Roe\n"
)


@pytest.fixture
def log(tmp_path):
    return written(tmp_path / "log.csv", LOG)


def test_importing_again_changes_nothing_even_after_a_move(library, log):
    first = report_of(library, log)
    again = load(library, Request(events=[log, log]))
    assert (again.match.id, again.added, again.updated, again.removed) == (first.match.id, 0, 0, 0)
    moved = report_of(library, log.rename(log.with_name("moved.csv")))
    assert (moved.by_id.keys(), len(moved.match.imports)) == (first.by_id.keys(), 1)


def test_a_changed_file_replaces_its_facts_and_keeps_ids(library, log):
    ids = list(report_of(library, log).by_id)
    written(
        log,
        HEADER
        + "0:30,offside,Reds,\n1:05,corner,Reds,Jo Lund\n2:00,goal,Reds,Kit Hale\n3:00,yellow,Blues,Al Roe\n",
    )
    report = report_of(library, log)
    assert [(e.event.at, e.moment.type, e.moment.player) for e in report.counted[1:]] == [
        (65_000, "corner", "Jo Lund"), (120_000, "goal", "Kit Hale"), (180_000, "yellow_card", "Al Roe"),
    ]  # fmt: skip
    assert list(report.by_id)[1:] == ids[:3] and ids[3] not in report.by_id


def test_the_users_work_survives_a_changed_file(library, log):
    match = report_of(library, log).match
    corner, goal, foul, shot = library.events(match.id)
    edits = replace(corner, at=70_000), goal.with_facts(player="Sam Ide"), replace(foul, status="rejected")
    library.save_events(match.id, [*edits, replace(shot, edited_line="Mine.")])
    written(log, LOG.replace("Jo Lund", "J. Lund").replace("4:00,shot,Blues,Al Roe\n", ""))
    report = report_of(library, log)
    assert [(e.event.at, e.moment.player, e.description) for e in report.counted] == [
        (70_000, "J. Lund", None), (120_000, "Sam Ide", None), (240_000, "Al Roe", "Mine."),
    ]  # fmt: skip
    assert len(library.events(match.id)) == 4


def test_a_second_source_merges_and_adds_its_details(library, log, tmp_path):
    text = "time,type,team,player,body_part\n2:12,goal,reds,Lund,head\n"
    text += "3:05,foul,BLUES,Ed Fay,\n4:03,shot,Blues,A. Roe,\n"
    report = report_of(library, log, other := written(tmp_path / "other.csv", text))
    assert [entry.moment.type for entry in report.counted] == ["corner", "goal", "foul", "foul", "shot"]
    assert told(report)[1] == (
        120_000,
        {"type": "goal", "team": "home", "player": "Jo Lund", "body_part": "head"},
    )
    written(other, "time,type\n")
    assert told(report_of(library, log, other))[1] == (
        120_000,
        {"type": "goal", "team": "home", "player": "Jo Lund"},
    )


def test_a_goal_and_an_own_goal_from_two_sources_are_one(library, log, tmp_path):
    other = written(tmp_path / "other.csv", "period,time,type,team,player\n1,2:20,own_goal,Blues,Al Roe\n")
    report = report_of(library, log, other)
    assert goal_scores(report) == [(1, 0)]
    assert report.counted[1].moment.facts == {"type": "own_goal", "team": "away", "player": "Al Roe"}


def test_a_goal_by_clock_and_by_video_is_one_goal_without_a_kick_off(library, tmp_path):
    by_video = written(tmp_path / "a.csv", HEADER + "1:21:00,goal,Reds,Jo Lund\n")
    by_clock = written(tmp_path / "b.csv", "period,time,type,team,player\n2,60:00,goal,Reds,Lund\n")
    assert len(goal_scores(report_of(library, by_video, by_clock))) == 1


def test_swapping_the_sides_carries_stored_facts_along(library, log):
    match = report_of(
        library, log, lineups=[written(log.with_name("xi.csv"), "team,player\nReds,Jo Lund")]
    ).match
    library.save_events(match.id, [library.events(match.id)[3].with_facts(team="home")])
    report = report_of(library, log, home="Blues", away="Reds")
    assert (report.match.id, report.score, report.match.squad[0].side) == (match.id, (0, 1), "away")
    assert [report.match.team(entry.moment.side) for entry in report.counted] == [
        "Reds",
        "Reds",
        "Blues",
        "Reds",
    ]


def test_a_files_result_follows_the_sides_that_the_user_gives(library):
    report = report_of(library, SAMPLES / "Labels-caption.json", home="Eastbrook")
    assert (report.match.away, report.score, goal_scores(report)) == (
        "Northfield",
        (1, 2),
        [(0, 1), (1, 1), (1, 2)],
    )


def test_a_log_of_one_other_team_is_a_new_match(library, log):
    titles = [
        report_of(library, written(log, f"{HEADER}9,goal,{team},")).match.title for team in ("Reds", "Blues")
    ]
    assert titles == ["Reds v Away", "Blues v Away"]


def test_another_match_under_the_same_name_is_a_new_match(library, log):
    first = report_of(library, log)
    second = report_of(library, written(log, LOG.replace("Blues", "Greens")))
    assert second.match.id != first.match.id and told(library.report(first.match.id)) == told(first)


@pytest.mark.parametrize(
    ("typed", "side"),
    [("man utd", "home"), ("Man. City", "away"), ("MANCHESTER UNITED FC", "home"), ("City", "away"),
     ("Away", "away"), ("H", "home"), ("Manchester", None), ("Leeds United", None)],
)  # fmt: skip
def test_team_names(typed, side):
    assert side_named(typed, "Manchester United", "Manchester City") == side


@pytest.mark.parametrize(
    "names",
    [
        ("Dundee", "Dundee United"),
        ("Team A", "Team B"),
        ("Beşiktaş", "Atlético"),
        ("Aston", "Ashton"),
        ("Reds", "Red Stars"),
    ],
)
def test_similar_names_are_still_two_teams(library, log, names):
    report = report_of(
        library, written(log, HEADER + "".join(f"{n},goal,{names[n % 2]},\n" for n in range(3)))
    )
    asks = names[0] in ("Dundee", "Aston")  # Each might be one team under two spellings.
    assert (report.match.home, report.match.away, report.score) == (*names, None if asks else (2, 1))
    assert report_of(library, log, home=names[0], away=names[1]).score == (2, 1)


def test_a_file_per_half_with_times_that_start_again(library, log, tmp_path):
    second = written(tmp_path / "later.csv", HEADER + "0:40,goal,Blues,Al Roe\n")
    report = report_of(library, log, second)
    assert (goal_scores(report), report.counted[-1].moment.clock) == ([(1, 0), (1, 1)], Clock(2, 40_000))
    assert told(report_of(library, second)) == told(report)


def test_a_file_per_video(library, tmp_path):
    videos = [timed_video(tmp_path / f"{n}.mp4", 8 + n, 5) for n in (1, 2)]
    logs = [
        written(tmp_path / f"{n}.csv", HEADER + f"{n},{kind},Reds,\n")
        for n, kind in ((5, "shot"), (2, "goal"))
    ]
    assert [at for at, _ in told(report_of(library, *logs, videos=videos))] == [5000, 11_000]


def test_an_anchor_past_the_end_stores_nothing_but_a_late_clock_is_a_notice(library, log, tmp_path):
    videos = [timed_video(tmp_path / "clip.mp4", 8, 5)]
    with pytest.raises(InputError, match=r"log\.csv: row 2: 1:00 is past the end"):
        report_of(library, log, videos=videos)
    assert library.matches() == []
    match = load(library, Request(videos, [written(log, "period,time,type\n1,5:00,shot")])).match
    notices = placing_notices(library.report(match.id).timeline)
    assert any("outside the video" in n.text for n in notices) and any(
        "taken to start" in n.text for n in notices
    )


def test_a_feed_is_thinned_to_the_density_and_keeps_what_matters(library, log):
    kinds = ["goal" if n % 1000 == 500 else "shot" if n % 100 == 7 else "pass" for n in range(3000)]
    written(log, HEADER + "".join(f"{n * 1.8:.1f},{kind},Reds,\n" for n, kind in enumerate(kinds)))
    for density, lines in ((None, 33), (40, 39), (0, 3)):
        report = report_of(library, log, density=density)
        narrated = [entry.moment.type for entry in report.counted if entry.event.narrated]
        assert (len(narrated), narrated.count("goal"), len(report.counted)) == (lines, 3, 3000)
        assert narrated.count("shot") == (30 if density != 0 else 0)
