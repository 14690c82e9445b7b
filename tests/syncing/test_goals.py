from dataclasses import replace

import pytest

from touchline.demo.script import scripted
from touchline.importing.event_merge import RowKey, merge
from touchline.match.broadcast import Scan, Shot, Sound
from touchline.match.clock import Clock
from touchline.match.events import Event
from touchline.match.facts import Fact

HIDDEN = (40, None, None)
TWO_GOALS = [(600, "00:00", (0, 0)), HIDDEN, (560, "10:40", (1, 0)), (600, "20:00", (1, 1))]


def tagged(seconds, kind="goal", **facts):
    return Event(seconds * 1000).with_facts(type=kind, **facts)


def test_each_lasting_change_is_one_confirmed_goal_before_the_graphic(filmed, library):
    match = filmed(TWO_GOALS)
    assert match.goals == [("home", (1, 0)), ("away", (1, 1))]
    assert match.places == [pytest.approx(595, abs=2), pytest.approx(1195, abs=2)]
    assert [m.player for m in match.moments] == [None, None] and match.report.score == (1, 1)
    before = library.events(match.id)
    assert match.again().notices == [] and library.events(match.id) == before


def test_a_goal_is_placed_at_the_roar_and_not_at_its_replay(filmed):
    shots = Shot(0, 572_000, "long"), Shot(572_000, 585_000, "close"), Shot(585_000, 640_000, "long", True)
    sounds = Sound("swell", 520_000, 523_000, 0.6), Sound("swell", 569_000, 580_000, 0.9)
    match = filmed(TWO_GOALS)
    assert match.again(Scan(shots, (*sounds, Sound("swell", 596_000, 599_000, 1)))).places[0] == 569
    assert match.again(Scan(shots)).places[0] == 569.5
    assert len(match.moments) == 2


@pytest.mark.parametrize(
    ("middle", "goals"),
    [
        ([(90, "10:00", (1, 0)), (300, "11:30", (0, 0))], []),
        ([(2, "10:00", (7, 0)), (300, "10:02", (0, 0))], []),
        ([(90, "10:00", (1, 0)), (20, "11:30", (0, 0)), (300, "11:50", (1, 0))], [705]),
    ],
    ids=["taken back", "misread", "taken back and scored"],
)
def test_only_a_score_that_lasts_counts(filmed, middle, goals):
    assert filmed([(600, "00:00", (0, 0)), *middle]).places == pytest.approx(goals, abs=2)


@pytest.mark.parametrize("clock", [None, "00:00"])
def test_a_board_without_a_running_clock_still_shows_goals(filmed, clock):
    match = filmed([(600, clock, (0, 0), 0), (600, clock, (0, 1), 0)])
    assert match.goals == [("away", (0, 1))] and match.kickoffs == {}


def test_a_replay_that_shows_the_old_board_does_not_move_the_goal(filmed):
    pieces = [(600, "00:00", (0, 0)), (10, "10:00", (1, 0)), (12, "09:44", (0, 0)), (99, "10:22", (1, 0))]
    assert filmed(pieces).places == [pytest.approx(595, abs=2)]


def test_previews_and_recaps_add_no_goal(filmed):
    half = [(600, "00:00", (0, 0)), (2100, "10:00", (1, 0))]
    recap = [HIDDEN, (20, "09:40", (0, 0)), (20, "10:00", (1, 0)), HIDDEN]
    match = filmed([(30, "88:00", (3, 1)), HIDDEN, *half, *recap, (2700, "45:00", (1, 0))])
    assert match.places == [pytest.approx(665, abs=2)]


@pytest.mark.parametrize(
    ("codes", "names", "first"),
    [
        (("OAK", "KES"), {}, "away"),
        (("MUN", "MCI"), {"home": "Manchester City", "away": "Manchester United"}, "away"),
        (("FCB", "BVB"), {"home": "FC Bayern", "away": "Dortmund"}, "home"),
        (None, {"home": None, "away": None}, "home"),
    ],
)
def test_team_codes_say_which_side_is_home(filmed, codes, names, first):
    assert filmed(TWO_GOALS, codes=codes, **names).goals[0][0] == first


def test_without_codes_the_log_says_which_side_is_home(filmed):
    match = filmed(TWO_GOALS, codes=None, events=[tagged(590, team="away")])
    assert match.goals == [("away", (0, 1)), ("home", (1, 1))]


def test_logged_goals_are_not_doubled(filmed):
    own_goal = scripted(1, 1259, "own_goal", team="home", player="Bram Ostrey")
    match = filmed(TWO_GOALS, events=[tagged(590), own_goal])
    assert match.goals == [("home", (1, 0)), ("away", (1, 1))]
    assert match.places == [590, 1259] and match.notices == []


def test_a_feed_imported_later_takes_over(filmed, library):
    match = filmed(TWO_GOALS)
    facts = tuple(Fact(*pair, "feed", origin="feed") for pair in (("type", "goal"), ("player", "Teo Varrow")))
    row = Event(Clock(1, 571_000), facts, origins={"feed": str(RowKey(1, 571_000, 1, 0, "row"))})
    merged = merge(match.report.match, library.events(match.id), [row], "feed")
    match.save(*merged.changed, *merged.added.values())
    assert match.goals == [("home", (1, 0)), ("away", (1, 1))]
    assert (match.places[0], match.moments[0].player) == (571, "Teo Varrow")


def test_a_goal_that_the_log_lacks_is_added_and_flagged(filmed):
    match = filmed(TWO_GOALS, events=[scripted(1, 1190, "goal", team="away")])
    assert match.goals == [("home", (1, 0)), ("away", (1, 1))]
    assert match.notices == [
        "The scoreboard shows a goal for Kestrel Bay at 9:55 that the log lacked; it was added"
    ]


@pytest.mark.parametrize(
    ("logged", "notice", "scores"),
    [
        ([(595, "away"), (1195, "away")], "but the log has it for Oakmere at 9:55", [None, None]),
        ([(200, "home"), (1195, "away")], "but the log has it for Kestrel Bay at 3:20", [None, (1, 1)]),
        (
            [(595, "home"), (900, "home"), (1195, "away")],
            "at 15:00 that the scoreboard",
            [(1, 0), None, None],
        ),
    ],
    ids=["wrong team", "wrong time", "no such goal"],
)
def test_a_log_that_disagrees_is_flagged_and_its_score_unsaid(filmed, logged, notice, scores):
    match = filmed(TWO_GOALS, events=[scripted(1, seconds, "goal", team=side) for seconds, side in logged])
    assert [score for _, score in match.goals] == scores
    assert len(match.notices) == 1 and notice in match.notices[0]


def test_a_result_below_the_screen_is_flagged_and_unsaid(filmed):
    match = filmed(TWO_GOALS, result=(1, 0))
    assert match.report.score is None and "reaches 1-1" in match.notices[-1]


@pytest.mark.parametrize("events", [[], [tagged(14, team="home")]])
def test_a_clip_counts_on_from_its_opening_score(filmed, events):
    match = filmed([(20, "70:00", (2, 1)), (10, "70:20", (3, 1))], events=events)
    assert match.goals == [("home", (3, 1))]


def test_a_clip_that_ends_before_the_graphic_changes(filmed):
    assert filmed([(20, "70:00", (2, 1))], events=[tagged(15, team="away")]).goals == [("away", (2, 2))]


def test_a_goal_in_a_cut_is_only_suggested_but_counts(filmed):
    pieces = [(60, "10:00", (0, 0)), (60, "30:00", (0, 1)), (30, "31:00", (1, 1))]
    match = filmed(pieces)
    assert [m.event.status for m in match.moments] == ["suggested", "confirmed"]
    assert match.goals == [("home", (1, 1))]
    logged = filmed(pieces, events=[scripted(1, 1200, "goal", team="away")])
    assert logged.goals == [("away", (0, 1)), ("home", (1, 1))] and len(logged.moments) == 2


def test_the_users_edits_stand(filmed):
    match = filmed(TWO_GOALS)
    first, second = (moment.event for moment in match.moments)
    match.save(replace(first.with_facts(type="own_goal"), at=580_000))
    assert (match.places[0], match.moments[0].side) == (580, "away")
    assert match.goals == [("home", (1, 0)), ("away", (1, 1))]
    match.save(replace(first, status="rejected"))
    assert [moment.event.id for moment in match.moments] == [second.id]
    assert match.goals == [("away", None)]


def test_a_logged_goal_that_the_user_rejected_does_not_come_back(filmed):
    rejected = replace(scripted(1, 595, "goal", team="home"), status="rejected")
    match = filmed(TWO_GOALS, events=[rejected])
    assert match.goals == [("away", None)] and "does not count" in match.notices[0]


def test_a_goal_tagged_afterwards_replaces_the_scoreboards(filmed):
    match = filmed(TWO_GOALS).save(tagged(588, team="home", player="Teo Varrow"))
    assert match.places[0] == 588 and len(match.goals) == 2


@pytest.mark.parametrize(("codes", "home"), [(("KES", "OAK"), "Kestrel Bay"), (("OAK", "KES"), "Oakmere")])
def test_the_board_corrects_a_guessed_home_side(filmed, codes, home):
    match = filmed(TWO_GOALS, codes=codes, home_guessed=True, events=[tagged(9, "foul", team="home")])
    assert (match.report.match.home, match.goals[0]) == (home, ("home", (1, 0)))
    assert match.report.match.team(match.moments[0].side) == "Kestrel Bay"


def test_a_board_that_fits_neither_guessed_side_names_no_team(filmed):
    match = filmed(TWO_GOALS, home="Reds", away="Blues", home_guessed=True)
    assert (match.goals, match.report.score) == ([(None, None)] * 2, None)
