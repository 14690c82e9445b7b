"""Moves, the arc and the report, on small feeds and tagged logs."""

import random
import re
from dataclasses import replace

import pytest

from matches import FIXTURE, events_of
from touchline.commentary.points import topic_of, wordings
from touchline.commentary.styles import save_style
from touchline.formats.log import Row
from touchline.importing.selection import choose
from touchline.languages.slots import slots_in
from touchline.match.event_types import EVENT_TYPES, NUMBERS
from touchline.match.facts import Fact
from touchline.match.moves import FEED_ROWS

ROUTINE = "\n".join(
    f"2 {n // 20}:{3 * n % 60:02} pass {('home', 'away')[n // 3 % 2]} Hart outcome=complete"
    for n in range(FEED_ROWS)
)


@pytest.fixture
def tell(library, analyser):
    def told(script, feed=False, **settings):
        """A feed's events get their lines as an import chooses them."""
        events = events_of(f"{script.strip()}\n{ROUTINE}" if feed else script)
        chosen = choose([Row("", event.at, values=event.values) for event in events], None)
        match = library.save_match(replace(FIXTURE, **settings))
        library.save_events(
            match.id,
            [
                replace(e, id=0, narrated=line, facts=tuple(Fact(*fact, "feed") for fact in e.values.items()))
                for e, line in zip(events, chosen, strict=True)
            ],
        )
        return analyser.write(library, match.id)

    return told


def lined(analysis):
    return [entry for entry in analysis.report.entries if entry.generated]


def topics(entry):
    return [topic for topic in map(topic_of, entry.generated.sentences) if topic]


def test_a_move_is_told_once_from_where_it_was_won(tell):
    script = """
        1 9:48 pass away Marsh
        1 9:50 interception home Lind location=30,30
        1 9:52 pass home Lind outcome=complete
        1 9:55 pass home Diaz outcome=complete
        1 9:58 cross home Abara outcome=complete location=95,5
        1 10:00 goal home Okafor assist=Abara"""
    analysis = tell(script, feed=True)
    (goal,) = lined(analysis)
    assert topics(goal) == ["break"] and "deep in defence" in goal.description
    assert all(name in goal.description for name in ("Lind", "Diaz", "Abara", "cross", "Okafor", "1-0"))
    assert [analysis.report.by_id[link.event].moment.type for link in goal.links] == ["cross", "interception"]
    assert [moment.type for moment in analysis.report.moves.span(goal.event.id)] == ["interception", "goal"]


def test_a_foul_its_card_and_its_free_kick_are_one_line(tell):
    script = """
        1 10:00 foul away Marsh opponent=Okafor location=60,30
        1 10:10 yellow_card away Marsh
        1 10:40 free_kick home Roux outcome=complete location=45,38 end_location=40,20"""
    (card,) = lined(tell(script, feed=True))
    assert card.moment.type == "yellow_card"
    assert "Okafor" in card.description and "free kick" in card.description.lower()


def test_the_offence_behind_a_penalty_has_a_line_however_long_the_wait(tell):
    script = (
        "1 10:00 foul away Marsh reason=handball location=8,30\n1 14:00 goal home Okafor set_piece=penalty"
    )
    foul, goal = lined(tell(script, feed=True))
    assert "hand" in foul.description.lower() and "penalty" in foul.description.lower()
    assert goal.links[0].event == foul.event.id


def test_a_booking_after_play_has_gone_on_is_not_blamed_on_an_earlier_foul(tell):
    script = (
        "1 10:00 foul away Marsh location=60,30\n1 10:20 free_kick home Roux\n1 11:00 yellow_card away Marsh"
    )
    card = lined(tell(script, feed=True))[-1]
    assert "foul" not in card.description and not any(k.why.startswith("The offence") for k in card.links)


def test_every_tag_keeps_its_line_and_an_own_code_is_not_dropped_in_silence(tell):
    script = "1 9:50 corner home Lind\n1 10:00 shot home Okafor\n1 20:00 DEF_3 home\n1 30:00 -"
    analysis = tell(script)
    assert [entry.moment.type for entry in lined(analysis)] == ["corner", "shot", None]
    assert not any(entry.generated.build_up for entry in lined(analysis))
    assert any("3 (1)" in notice.text for notice in analysis.notices)
    assert analysis.report.article is None


@pytest.mark.parametrize("complete", [True, False])
def test_the_run_of_play_is_told_only_where_the_log_holds_every_shot(tell, complete):
    script = (
        "\n".join(f"1 {minute}:00 shot home" for minute in (10, 12, 14, 16)) + "\n1 18:00 goal away Marsh"
    )
    *_, fourth, goal = lined(tell(script, complete_types=frozenset({"shot"} if complete else ())))
    assert (topics(fourth), topics(goal)) == ((["spell"], ["against_the_run"]) if complete else ([], []))
    assert not complete or "four" in fourth.commentary


def test_a_shoot_out_keeps_its_tally_and_names_the_winner(tell):
    kicks = [
        "goal home A", "goal away B", "goal home C", "penalty away D outcome=saved", "goal home E",
        "penalty away F outcome=off_target", "goal home G",
    ]  # fmt: skip
    script = "1 9:00 goal home A\n2 9:00 goal away B\n2 46:00 period_end\n"
    analysis = tell(script + "\n".join(f"5 {n}:00 {kick}" for n, kick in enumerate(kicks)))
    _, _, whistle, *taken = lined(analysis)
    assert topics(whistle) == ["to_penalties"]
    tallies = [re.search(r"\d-\d", entry.passage("remarks"))[0] for entry in taken]
    assert tallies == ["1-0", "1-1", "2-1", "2-1", "3-1", "3-1", "4-1"]
    assert "Northfield win 4-1" in taken[-1].commentary
    assert analysis.report.article.headline == "Northfield beat Eastbrook on penalties"


def test_the_report_tells_the_goals_in_order_and_is_stored(tell, library):
    script = """
        1 9:30 goal away Marsh body_part=head
        1 30:30 own_goal away Hart
        2 20:30 red_card away Hart
        2 44:10 goal home Okafor set_piece=penalty
        2 47:00 period_end"""
    report = tell(script).report
    article = library.report(report.match.id).article
    assert article == report.article and "Okafor" in article.headline and "2-1" in article.paragraphs[0]
    told = "Marsh", "header", "own goal by Hart", "1-1", "sent off", "penalty spot"
    assert re.search(".*".join(told), " ".join(article.paragraphs[1:]))


def test_no_wording_holds_a_number_or_shirt_padding():
    for topic, said in wordings("en").items():
        assert said and not any(re.search(r"\d|wear|minutes gone", text) for text in said), topic
        assert all(text.count("[") == len(slots_in(text)) for text in said), topic


def muddled_match(chance):
    """Any types, gaps and missing facts, in bursts so that moves form."""
    kinds = [*EVENT_TYPES, *["shot", "pass", "goal", "foul", "corner", "cross"] * 3, "own_code", "-"]
    names, second, lines = ["Ada_Okafor", "Lind", "9", "-"], 0, []
    for _ in range(chance.randrange(1, 60)):
        second += chance.choice([0, 2, 4, 30, 600])
        kind = chance.choice(kinds)
        speaks = EVENT_TYPES[kind].speaks.items() if kind in EVENT_TYPES else ()
        facts = [
            f"{name}={chance.choice(values or (names if name not in NUMBERS else ['3']))}"
            for name, values in speaks
            if name != "player" and chance.random() < (0.7 if name == "outcome" else 0.2)
        ]
        facts += [f"location={chance.randrange(105)},{chance.randrange(68)}"] * chance.randrange(2)
        who = f"{chance.choice(['home', 'away'] * 8 + ['-'])} {chance.choice(names)}"
        lines.append(f"{min(5, 1 + second // 2900)} {second % 2900} {kind} {who} {' '.join(facts)}")
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(6))
def test_any_log_is_told_and_then_holds(tell, library, analyser, seed):
    chance = random.Random(seed)
    save_style(library, chance.choice(["live", "broadcast"]))
    teams = chance.choice([{}, {}, {"home": None}, {"home": None, "away": None}])
    first = tell(
        muddled_match(chance), feed=seed % 2, language=chance.choice(["en", "es", "de"]),
        complete_types=frozenset({"goal", "shot", "corner", "foul"}), **teams,
    ).report  # fmt: skip
    assert not any("[" in entry.commentary for entry in first.entries if entry.generated)
    again = analyser.write(library, first.match.id).report
    assert [entry.generated for entry in again.entries] == [entry.generated for entry in first.entries]
