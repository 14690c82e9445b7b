import json
import re
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seasons import LOGS, TABLE, add_file, add_match, add_season, refined
from touchline.bench import knowledge as bench
from touchline.commentary.mentions import Mentions
from touchline.commentary.points import Point, Wording, topic_of
from touchline.evaluation.claims import Checker
from touchline.evaluation.corpus_games import Fact
from touchline.exporting import ExportOptions, export
from touchline.languages.brief import Brief
from touchline.languages.slots import Number
from touchline.library import Library
from touchline.match.lineups import Player
from touchline.match.match import Match
from touchline.statistics.coverage import declare

RETURN = """
    1 00:00 kickoff home
    1 12:00 goal away Okafor assist=Lind
    1 20:00 corner away
    1 30:00 goal home Dunn
    1 46:00 period_end
    2 10:00 yellow_card away Lind
    2 20:00 goal away Marsh
    2 47:00 period_end"""


def points(entry):
    line = entry.generated
    return {topic_of(s): dict(s.facts) for s in (*line.preface, *line.remarks, *line.summary)}


def told(library, script, style="live", **settings):
    return refined(library, add_match(library, None, "Northfield", "Eastbrook", script, **settings), style)


def return_match(library, script=RETURN):
    return add_match(library, "2024-09-14", "Eastbrook", "Northfield", script)


def test_match_state(library):
    script = """
        1 10:00 goal away Dunn
        1 20:00 goal away Dunn
        1 30:00 goal home Okafor
        1 35:00 yellow_card away Hart
        1 40:00 foul away Hart
        2 10:00 goal home Okafor
        2 20:00 red_card away Hart
        2 30:00 goal home Okafor"""
    made = [set(points(entry)) for entry in told(library, script)]
    assert made == [
        set(), {"brace"}, set(), set(), set(), {"brace", "fight_back"}, {"down_to"},
        {"hat_trick", "turned_round"},
    ]  # fmt: skip


def test_a_name_that_opens_a_sentence_takes_a_capital():
    assert Brief("goal", slots={"[PLAYER]": "van Dam"}).fill("[PLAYER] scores.") == "Van Dam scores."
    point = Point("tall", {"player": "de Wit", "height": Number(195)})
    assert Wording(Match(), Mentions(())).say(point, 0).text == "De Wit stands 195 cm tall."


def test_a_log_that_lacks_a_goal_gives_no_counts(library):
    script = "1 10:00 goal home Okafor\n1 20:00 goal home Okafor\n2 10:00 red_card away Hart"
    assert not any(points(entry) for entry in told(library, script, result=(3, 0)))


def test_a_replaced_player_who_is_sent_off_leaves_nobody_short(library):
    script = "2 10:00 substitution home player_on=Marsh player_off=Lind\n2 20:00 red_card home Lind"
    assert "down_to" not in points(told(library, script)[-1])


def test_season_facts(library):
    add_season(library)
    kickoff, goal, corner, reply, _, card, *_ = map(points, refined(library, return_match(library)))
    assert kickoff["winning_run"]["count"] == "three" and kickoff["met_before"]["margin"] == "two goals"
    assert goal["season_goals"]["nth"] == "fourth" and not corner
    assert "SELECT" in goal["season_goals"]["query"] and card["season_bookings"]["nth"] == "second"
    assert "season_goals" not in reply  # Two of Eastbrook's matches have no log.


def test_three_matches_never_yield_a_season_tally_until_the_user_vouches_for_them(library):
    for log in LOGS:
        add_match(library, *log)
    match = return_match(library)
    assert not any("season" in entry.commentary for entry in refined(library, match, "broadcast"))
    declare(library, "Northfield", "2024-25")
    assert points(refined(library, match)[1])["season_goals"]["nth"] == "fourth"


def test_a_table_that_stops_short_of_the_match_is_quoted_with_its_date(library):
    rounds = [(day, (n, 4 + (n + day) % 4)) for day in range(3) for n in range(4)]
    teams = ["Northfield", "Ash", "Oak", "Elm", "Eastbrook", "Fir", "Yew", "Box"]
    rows = (f"E0,2024-08-{10 + 7 * day},{teams[home]},{teams[away]},1,0\n" for day, (home, away) in rounds)
    add_file(library, "league.csv", "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\n" + "".join(rows))
    match = return_match(library)  # It may be the women's, or a youth side's.
    assert "By 24 August" not in " ".join(entry.commentary for entry in refined(library, match, "broadcast"))
    match = library.save_match(replace(match, competition="Premier League"))
    text = " ".join(entry.commentary for entry in refined(library, match, "broadcast"))
    assert "By 24 August 2024, Northfield had won three of their three matches in the Premier League" in text
    assert "came into" not in text and "goal of the season" not in text


def test_a_match_with_no_date_gets_no_season_facts(library):
    add_season(library)
    assert not any(
        "query" in facts for entry in told(library, RETURN, "broadcast") for facts in points(entry).values()
    )


def test_a_players_details_are_told_once_and_never_a_namesakes(library):
    table = "name,club,height,born\nOkafor,Northfield,191,2005-09-21\nDunn,Southgate,195,2006-01-30\n"
    add_file(library, "players.csv", table)
    script = """
        1 9:00 goal away Okafor body_part=head
        2 9:00 goal home Dunn body_part=head
        2 20:00 shot away Okafor"""
    text = " ".join(
        entry.commentary for entry in refined(library, return_match(library, script), "broadcast")
    )
    assert text.count("Okafor is only 18") == text.count("191 cm") == 1 and "195" not in text


def test_styles_and_pronouns(library):
    add_season(library)
    match = return_match(library)
    assert not any(points(entry) for entry in refined(library, match, "brief"))
    live = refined(library, match)
    assert all(len(entry.generated.remarks) <= 2 and not entry.passage("preface") for entry in live)
    assert [entry.moment.type for entry in live if entry.passage("summary")] == ["period_end"] * 2
    entries = refined(library, match, "broadcast")
    text = " ".join(entry.commentary for entry in entries)
    assert not re.search(r"\b(he|his|she|her)\b", text, re.I)
    assert "Northfield" in entries[-1].generated.summary[0].text and "won_by_scorers" in points(entries[-1])
    library.save_match(replace(match, pronouns="she"))
    assert not re.search(
        r"\b(he|his)\b", " ".join(e.commentary for e in refined(library, match, "broadcast")), re.I
    )


@pytest.mark.parametrize("suffix", ["srt", "vtt", "ass", "json", "csv", "xml", "html", "caption.json"])
@pytest.mark.parametrize("whistles", [True, False])
def test_the_passages_reach_every_export(library, tmp_path, suffix, whistles):
    lines = [line for line in RETURN.splitlines() if whistles or not re.search("kickoff|period_end", line)]
    refined(library, match := return_match(library, "\n".join(lines)), "broadcast")
    export(library.report(match.id), path := tmp_path / f"out.{suffix}")
    text = path.read_text("utf-8").lower()
    assert "welcome" in text and "break" in text and re.search("win it", text)
    export(library.report(match.id), path, ExportOptions(context=False))
    assert "welcome" not in path.read_text("utf-8").lower()


class TestThePapersBadCases:
    """GameSight, appendix F-B."""

    def said(self, analyser, library, script, **settings):
        match = add_match(library, None, "Northfield", "Eastbrook", script, **settings)
        return analyser.analyse(library, match.id, style="broadcast").report.entries

    def test_the_fourth_yellow_card_is_not_the_third(self, analyser, library):
        script = "\n".join(
            f"1 {n}0:00 yellow_card home {name}"
            for n, name in enumerate(("Lind", "Marsh", "Bell", "Ames"), 1)
        )
        line = self.said(analyser, library, script + "\n2 45:00 period_end")[3].commentary
        assert re.search(r"\bfour(th)?\b", line) and not re.search(r"\b(three|third)\b", line)

    def test_possession_is_never_invented(self, analyser, library):
        line = self.said(analyser, library, "1 10:00 goal home Okafor\n1 44:00 offside home Okafor")[
            1
        ].commentary
        assert "Okafor" in line and not re.search("possession|%|per cent", line)

    @pytest.mark.parametrize("complete", [True, False])
    def test_a_run_of_corners_is_counted_rightly_or_not_at_all(self, analyser, library, complete):
        script = "\n".join(f"1 {n}:00 corner home" for n in (1, 9, 17, 30, 31, 33)) + "\n2 45:00 period_end"
        entry = self.said(
            analyser, library, script, complete_types=frozenset({"corner"} if complete else ())
        )[5]
        sentences = filter(None, (entry.generated.context, *entry.generated.remarks))
        counts = {value for s in sentences for name, value in s.facts if name in ("count", "nth")}
        assert counts <= {"three"} and bool(counts) == complete

    def test_the_score_includes_the_goal_just_scored(self, analyser, library):
        script = "\n".join(f"2 {5 * n}:00 goal {'away' if n == 4 else 'home'}" for n in range(1, 6))
        line = self.said(analyser, library, script + "\n2 45:00 goal home Okafor set_piece=penalty")[
            -1
        ].commentary
        assert set(re.findall(r"\d-\d", line)) == {"5-1"}


def test_a_remark_does_not_repeat_the_context(analyser, library):
    script = """
        1 10:00 goal home Okafor
        1 15:00 yellow_card away Hart
        1 30:00 foul away Hart
        2 30:00 goal home Okafor"""
    match = add_match(library, None, "Northfield", "Eastbrook", script, squad=(Player("home", "Okafor", 9),))
    *_, foul, goal = analyser.analyse(library, match.id).report.entries
    assert foul.context and goal.context and not points(foul) and "brace" not in points(goal)
    export(library.report(match.id), path := library.path.with_name("out.json"))
    assert json.loads(path.read_text("utf-8"))["events"][3]["context"] == goal.context


PLAY = st.tuples(
    st.sampled_from(["goal", "goal", "own_goal", "shot", "corner", "foul", "yellow_card", "red_card"]),
    st.sampled_from(["home Dunn", "home Hart", "away Okafor", "away Lind", "home", "-"]),
)


def script_of(plays):
    return "\n".join(f"{1 + n // 6} {7 * (n % 6) + 3}:00 {kind} {who}" for n, (kind, who) in enumerate(plays))


@settings(max_examples=25)
@given(st.lists(PLAY, min_size=2, max_size=12), st.lists(PLAY, min_size=1, max_size=5), st.data())
def test_later_matches_and_events_never_change_an_earlier_line(plays, later, data):
    style, cut = data.draw(st.sampled_from(["live", "broadcast"])), data.draw(st.integers(1, len(plays) - 1))

    def lines(library, match):
        """The closing summary belongs to the end of the log, wherever that is."""
        return [
            (e.passage("preface"), e.description, e.passage("remarks"))
            for e in refined(library, match, style)
        ]

    with tempfile.TemporaryDirectory() as folder, Library(Path(folder) / "library.db") as library:
        add_season(library)
        match = return_match(library, script_of(plays))
        tail = library.events(match.id)[cut:]
        library.delete_events(event.id for event in tail)
        before = lines(library, match)
        library.save_events(match.id, tail)
        add_match(library, "2024-09-21", "Southgate", "Northfield", script_of(later))
        add_match(library, "2024-09-16", "Eastbrook", "Northfield", script_of(later))
        add_file(library, "next.csv", TABLE.replace("/2024", "/2025"))
        assert lines(library, match)[:cut] == before


def test_the_checker_of_claims_notices_a_wrong_count(library):
    match = add_match(
        library, None, "Northfield", "Eastbrook", "1 10:00 goal home Okafor\n2 10:00 goal home Okafor"
    )
    refined(library, match)
    first, second = Fact(1, 600, 0, "goal", "Okafor"), Fact(2, 600, 0, "goal", "Okafor")
    for facts, holds in (([first, second], True), ([first._replace(player="Lind"), second], False)):
        verdicts = [found[0] for found in Checker(library.report(match.id), facts, 2).verdicts()]
        assert [verdict for verdict in verdicts if verdict[0] == "counts"] == [("counts", holds)]


def test_the_benchmark_runs():
    assert bench.measure(40).keys() >= {"ms per question, slowest", "ms of refinement per event"}
