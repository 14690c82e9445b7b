from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from imported import report_of as imported
from imported import written
from matches import FIXTURE, report_of
from squads import SQUAD
from touchline.formats import bbc_lineups
from touchline.players.placeholders import filled
from touchline.players.positions import Position, read_position

SHOT = "[PLAYER] ([TEAM]) shoots from range, but [PLAYER] makes a save. [TEAM] have a corner."


def fill(text, event):
    moment = report_of(f"1 10:00 {event}").entries[0].moment
    return filled(replace(moment, event=replace(moment.event, text=text)), FIXTURE)


@pytest.mark.parametrize(
    ("text", "event", "line"),
    [
        (SHOT, "shot home Okafor keeper=Lind",
         "Okafor (Northfield) shoots from range, but Lind makes a save. Northfield have a corner."),
        (SHOT, "shot home",
         "A Northfield player shoots from range, but the goalkeeper makes a save. Northfield have a corner."),
        (SHOT, "shot", "A player shoots from range, but the goalkeeper makes a save."),
        ("Referee [REFEREE] sees a foul by [PLAYER] ([TEAM]).", "foul away",
         "The referee sees a foul by an Eastbrook player."),
        ("[TEAM] keep the ball.", "possession", ""),
    ],
)  # fmt: skip
def test_placeholders_become_names_or_plain_words(text, event, line):
    assert fill(text, event) == line


@given(
    st.lists(
        st.sampled_from(
            ["[PLAYER]", "([TEAM])", "[TEAM]", "[COACH]", "[VENUE]", "[", "fouls", "referee", "."]
        )
    )
)
def test_no_placeholder_is_ever_left(words):
    assert "[" not in fill(" ".join(words), "foul home")


def test_confirming_a_name_fills_the_imported_line(library, analyser, tmp_path):
    match = imported(library, written(tmp_path / "peer.csv", f'time,text\n10:00,"{SHOT}"\n')).match
    library.save_match(replace(match, home="Northfield", away="Eastbrook", squad=SQUAD))
    library.save_events(match.id, [library.events(match.id)[0].with_facts(player="Teo Varrow", team="home")])
    (entry,) = analyser.analyse(library, match.id, enrich=True).report.entries
    assert entry.description.startswith("Teo Varrow (Northfield) shoots from range, but the goalkeeper")


def test_a_bbc_page_gives_squads_positions_and_substitutions():
    def side(team):
        starters = [f"{number}{team[0]}name{'x' * number}" for number in range(1, 12)]
        change = ["Substituted for", "Fresh", "at", "62'", "minutes"]
        return [team, "Formation 4-3-3", "1", "Keeper", *starters, *change, "Substitutes", "12Fresh"]

    text = "\r\r".join([*side("Northfield"), *side("Eastbrook")])
    assert bbc_lineups.recognises(text)
    log = bbc_lineups.read(text)
    assert (log.home, log.away, len(log.squad), sum(row.starter for row in log.squad)) == (
        "Northfield",
        "Eastbrook",
        24,
        22,
    )
    assert [read_position(log.squad[index].position) for index in (0, 1, 9)] == [
        Position("goalkeeper"), Position("defence", "right"), Position("forward", "centre"),
    ]  # fmt: skip
    assert [(row.period, row.values["team"], row.values["player_on"]) for row in log.rows] == [
        (2, "home", "Fresh"), (2, "away", "Fresh"),
    ]  # fmt: skip
