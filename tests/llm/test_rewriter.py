import pytest

from matches import report_of
from touchline.commentary.event_brief import describe
from touchline.llm.rewriter import accepted

FOUL = "1 10:00 foul home Okafor opponent=Lind", "[TEAM]'s [PLAYER] fouls [OPPONENT]."
CARD = "1 10:00 yellow_card home Okafor", "[TEAM]'s [PLAYER] is shown a yellow card."
BY_REFEREE = "1 10:00 yellow_card home Okafor referee=Webb", "[REFEREE] books [TEAM]'s [PLAYER]."
GOAL = (
    "1 10:00 goal home Okafor assist=Reyes body_part=head",
    "[TEAM]'s [PLAYER] scores with a header, set up by [ASSIST]. it's [SCORE].",
)


def judged(case, text):
    report = report_of(case[0])
    return accepted(text, case[1], describe(report.entries[0].moment, report.match))


@pytest.mark.parametrize(
    ("case", "text"),
    [
        (CARD, "The referee shows a yellow card to Northfield's Okafor."),
        (BY_REFEREE, "Referee Webb shows a yellow card to Northfield's Okafor."),
        (FOUL, "Northfield's Okafor commits a foul on Lind."),
        (GOAL, "Goal! Northfield's Okafor, set up by Reyes, scores with a header. It's 1-0."),
    ],
)
def test_the_same_facts_in_other_words_pass(case, text):
    assert judged(case, f' "{text}"\n') == text


@pytest.mark.parametrize(
    ("case", "text"),
    [
        (CARD, "Northfield's Okafor is shown a red card."),
        (CARD, "Northfield's Okafor is not shown a yellow card."),
        (CARD, "Northfield's Okafor will be shown a yellow card."),
        (CARD, "Eastbrook's Okafor is shown a yellow card."),
        (CARD, "Okafor is shown a yellow card."),
        (CARD, "Northfield's Okafor is shown a second yellow card."),
        (CARD, "Northfield's Okafor is shown his yellow card."),
        (CARD, "Northfield's Okafor is shown a yellow card by Webb."),
        (CARD, "Northfield's Okafor is shown a yellow card in minute 11."),
        (CARD, "Northfield's Okafor is shown a <i>yellow</i> card."),
        (CARD, "I cannot help with that."),
        (CARD, ""),
        (BY_REFEREE, "Northfield's Okafor shows a yellow card to Webb."),
        (BY_REFEREE, "Webb is shown a yellow card by Northfield's Okafor."),
        (BY_REFEREE, "Webb is booked by Northfield's Okafor."),
        (BY_REFEREE, "Northfield's Okafor books Webb."),
        (BY_REFEREE, "Webb and Northfield's Okafor are booked."),
        (CARD, "Northfield's Okafor shows a yellow card to the referee."),
        (CARD, "Northfield's Okafor books the referee."),
        (CARD, "The referee is booked by Northfield's Okafor."),
        (FOUL, "Lind fouls Northfield's Okafor."),
        (FOUL, "Northfield's Okafor is fouled by Lind."),
        (FOUL, "Northfield's Lind is fouled by Okafor."),
        (GOAL, "Northfield's Reyes scores with a header, set up by Okafor. It's 1-0."),
        (GOAL, "Northfield's Okafor scores with a header, set up by Reyes. It's 2-0."),
        (GOAL, "Northfield's Okafor scores with a header, set up by Reyes. It's 11-0."),
        (GOAL, "Northfield's Okafor scores with a volley, set up by Reyes. It's 1-0."),
        (GOAL, "Northfield's Okafor scores, set up by Reyes. It's 1-0."),
        (GOAL, "Northfield's Okafor scores again with a header, set up by Reyes. It's 1-0."),
    ],
)
def test_any_change_of_sense_is_refused(case, text):
    assert judged(case, text) is None
