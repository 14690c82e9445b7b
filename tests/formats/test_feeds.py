"""Invented feeds in the providers' shapes, and the real ones against counts of their raw events."""

import json

import pytest

from imported import report_of, written
from touchline.evaluation import feed_audit
from touchline.exporting import export
from touchline.importing import preview
from touchline.library import Library
from touchline.match.clock import Clock

REDS, BLUES = {"id": 1, "name": "Reds"}, {"id": 2, "name": "Blues"}


def rows_of(tmp_path, document, name="feed.json"):
    return preview(written(tmp_path / name, json.dumps(document))).rows


def pick(row, names):
    return [row.values.get(name) for name in names.split()]


def statsbomb(second, kind, team, player=None, **more):
    event = {"id": f"e{second}", "period": 1, "timestamp": f"00:10:{second:02}.000", "possession": 7}
    event |= {"type": {"id": 0, "name": kind}, "team": team, "possession_team": team}
    return event | ({"player": {"id": len(player), "name": player}} if player else {}) | more


def named(name):
    return {"id": 0, "name": name}


STATSBOMB = [
    statsbomb(1, "Pass", REDS, "Jo Park", location=[102, 2], **{"pass": {"cross": True}}),
    statsbomb(2, "Shot", REDS, "Kim Lee", location=[114, 40], shot={
        "outcome": named("Post"), "body_part": named("Head"), "key_pass_id": "e1", "statsbomb_xg": 0.31,
        "end_location": [120, 40, 2.7],
    }),
    statsbomb(5, "Foul Committed", BLUES, "Al Wren", foul_committed={"advantage": True}),
    statsbomb(9, "Foul Committed", BLUES, "Bo Chan", foul_committed={
        "type": named("Handball"), "penalty": True, "card": named("Yellow Card"),
    }),
    statsbomb(20, "Injury Stoppage", REDS),
    statsbomb(28, "Injury Stoppage", BLUES),
    statsbomb(50, "Shot", REDS, "Kim Lee", shot={"outcome": named("Goal"), "type": named("Penalty")}),
    statsbomb(51, "Goal Keeper", BLUES, "Gus Fenn", goalkeeper={"type": named("Penalty Conceded")}),
]  # fmt: skip


def test_statsbomb_keeps_places_causes_and_the_people_involved(tmp_path):
    cross, shot, advantage, foul, card, stoppage, goal, _ = rows_of(tmp_path, STATSBOMB)
    assert pick(cross, "type location receiver") == ["cross", "88.5,1.5", "Kim Lee"]
    assert pick(shot, "outcome placement assist build_up related xg location possession") == [
        "woodwork", "bar", "Jo Park", "cross", "e1", "0.31", "99.5,34.0", "7",
    ]  # fmt: skip
    assert advantage.values["outcome"] == "advantage"
    assert (foul.values["restart"], *pick(card, "type reason related")) == (
        "penalty",
        "yellow_card",
        "handball",
        "e9",
    )
    assert pick(stoppage, "type team") == ["injury", None]
    assert pick(goal, "set_piece reason opponent keeper related") == [
        "penalty",
        "handball",
        "Bo Chan",
        "Gus Fenn",
        "e9",
    ]


def test_what_a_feed_knows_survives_the_json_export(library, tmp_path):
    feed = written(tmp_path / "feed.json", json.dumps(STATSBOMB))
    report = report_of(library, feed, home="Reds", away="Blues", kickoffs={1: 0})
    export(report, tmp_path / "out.json")
    document = json.loads((tmp_path / "out.json").read_text("utf-8"))
    shot = next(event for event in document["events"] if event["type"] == "shot")
    assert shot["location"] == [99.5, 34.0] and shot["clip"][0] < shot["video_s"] < shot["clip"][1]
    assert (document["match"]["numbers"]["shots"], document["match"]["numbers"]["corners"]) == ([2, 0], None)
    assert "shots" in document["match"]["partial_numbers"]
    with Library(tmp_path / "other.db") as other:
        copy = report_of(other, tmp_path / "out.json")
    assert [entry.event.values for entry in copy.counted] == [entry.event.values for entry in report.counted]


def test_the_settings_of_a_match_survive_the_json_export(library, tmp_path):
    settings = {"competition": "County Cup", "language": "de", "team_size": 7, "pitch_m": [60.0, 40.0]}
    settings |= {"away": "Blues", "home_guessed": True}
    events = [{"period": 1, "clock_s": 5, "type": "shot"}]
    old = written(tmp_path / "in.json", json.dumps({"match": {"home": "Reds", **settings}, "events": events}))
    export(report_of(library, old), tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text("utf-8"))["match"].items() >= settings.items()


def opta(number, kind, minute, team, player, *qualifiers, outcome=1):
    marks = [{"type": {"value": mark}} for mark in qualifiers]
    return {
        "id": number, "eventId": number, "minute": minute, "second": 9, "teamId": team, "playerId": player,
        "period": {"value": 1 + (minute >= 45)}, "type": {"value": kind}, "outcomeType": {"value": outcome},
        "x": 88.5, "y": 50, "qualifiers": marks,
    }  # fmt: skip


def test_opta_woodwork_offsides_substitutions_and_the_coach(tmp_path):
    sides = {"home": {"teamId": 1, "name": "Reds"}, "away": {"teamId": 2, "name": "Blues"}}
    events = [
        opta(1, 14, 3, 1, 10, 74), opta(2, 2, 8, 2, 20), opta(3, 17, 50, 2, None, 33, 283),
        opta(4, 18, 60, 1, 10), opta(5, 19, 60, 1, 11), opta(6, 16, 73, 2, 20, 28),
    ]  # fmt: skip
    names = {"10": "Jo Park", "11": "Kim Lee", "20": "Al Wren"}
    rows = rows_of(tmp_path, sides | {"playerIdNameDictionary": names, "events": events})
    assert [row.type for row in rows] == [
        "shot",
        "pass",
        "offside",
        "red card for the coach",
        "substitution",
        "own_goal",
    ]
    assert pick(rows[0], "outcome placement location") == ["woodwork", "bar", "94.0,34.0"]
    assert pick(rows[4], "player_off player_on") == ["Jo Park", "Kim Lee"]
    assert rows[5].at == Clock(2, 1_689_000)


def wyscout(events):
    teams = {"1": {"team": {"name": "S\\u00fcd"}}, "2": {"team": {"name": "Blues"}}}
    return {
        "teams": teams,
        "players": {"1": [{"player": {"wyId": 9, "shortName": "J. Park"}}]},
        "events": events,
    }


def test_wyscout_has_an_own_goal_on_any_event_and_escapes_names_twice(tmp_path):
    touch = {
        "matchPeriod": "1H",
        "eventSec": 9,
        "teamId": 1,
        "playerId": 9,
        "eventId": 7,
        "tags": [{"id": 102}],
    }
    (row,) = rows_of(tmp_path, wyscout([touch]))
    assert pick(row, "type team player") == ["own_goal", "Süd", "J. Park"]


def test_wyscout_penalties_may_follow_ninety_minutes(tmp_path):
    common = {"team": {"id": 1}, "player": {"id": 9}}
    foul = {"type": {"primary": "infraction", "secondary": ["foul"]}, "infraction": {"yellowCard": True}}
    kick = {
        "type": {"primary": "postmatch_penalty", "secondary": []},
        "shot": {"isGoal": True, "onTarget": True},
    }
    events = [
        common | foul | {"matchPeriod": "2H", "matchTimestamp": "01:29:00.000"},
        common | kick | {"matchPeriod": "P", "matchTimestamp": "01:30:04.000"},
    ]
    rows = rows_of(tmp_path, wyscout(events))
    assert [(row.type, row.period) for row in rows] == [("foul", 2), ("yellow_card", 2), ("goal", 5)]


def test_metrica_teams_attack_the_same_way_once_read(tmp_path):
    text = (
        "Team,Type,Subtype,Period,Start Time [s],From,To,Start X,Start Y\n"
        "Home,SHOT,OFF TARGET-OUT,1,5,P1,,0.1,0.25\nAway,BALL OUT,GOAL,1,9,P2,,0.02,0.5\n"
    )
    shot, own_goal = preview(written(tmp_path / "events.csv", text)).rows
    assert (shot.values["location"], *pick(own_goal, "type location")) == (
        "94.5,51.0",
        "own_goal",
        "2.1,34.0",
    )


def test_soccernet_clearances_are_goal_kicks_and_ends_are_not_teams(tmp_path):
    spots = [{"gameTime": "1 - 01:00", "label": label, "team": "left"} for label in ("Clearance", "GOAL")]
    assert [row.values for row in rows_of(tmp_path, {"annotations": spots})] == [
        {"type": "goal_kick"},
        {"type": "goal"},
    ]


@pytest.mark.parametrize(
    "name", ["wyscout_events_v3.json", "statsperform_event_ma3.xml", "metrica_events.json"]
)
def test_kloppys_samples_are_stored_as_their_raw_events_count(tmp_path, name):
    found = [path for path in feed_audit.samples(tmp_path) if path.name == name]
    if not found:
        pytest.skip("this kloppy has no samples")
    counted, differences = feed_audit.compare(found[0])
    assert counted["goal"] and not differences
