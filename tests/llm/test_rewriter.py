import pytest

from matches import report_of
from touchline.commentary.event_brief import describe
from touchline.llm.rewriter import accepted

FOUL = "1 10:00 foul home Okafor opponent=Lind", "[PLAYER] ([TEAM]) fouls [OPPONENT]."
CARD = "1 10:00 yellow_card home Okafor", "[PLAYER] ([TEAM]) is shown a yellow card."
BY_REFEREE = "1 10:00 yellow_card home Okafor referee=Webb", "[REFEREE] books [PLAYER] ([TEAM])."
GOAL = (
    "1 10:00 goal home Okafor assist=Reyes body_part=head",
    "[PLAYER] ([TEAM]) scores with a header, set up by [ASSIST]. it's [SCORE].",
)


def judged(case, text):
    report = report_of(case[0])
    return accepted(text, case[1], describe(report.entries[0].moment, report.match))


@pytest.mark.parametrize(
    ("case", "text"),
    [
        (CARD, "The referee shows a yellow card to Okafor (Northfield)."),
        (BY_REFEREE, "Webb shows a yellow card to Okafor (Northfield)."),
        (FOUL, "Okafor (Northfield) commits a foul on Lind."),
        (GOAL, "Goal! Okafor (Northfield) scores with a header, set up by Reyes. It's 1-0."),
    ],
)
def test_the_same_facts_in_other_words_pass(case, text):
    assert judged(case, f' "{text}"\n') == text


@pytest.mark.parametrize(
    ("case", "text"),
    [
        (CARD, "Okafor (Northfield) is shown a red card."),
        (CARD, "Okafor (Northfield) is not shown a yellow card."),
        (CARD, "Okafor (Northfield) will be shown a yellow card."),
        (CARD, "Okafor (Eastbrook) is shown a yellow card."),
        (CARD, "Okafor is shown a yellow card."),
        (CARD, "Okafor (Northfield) is shown a second yellow card."),
        (CARD, "Okafor (Northfield) is shown his yellow card."),
        (CARD, "Okafor (Northfield) is shown a yellow card by Webb."),
        (CARD, "Okafor (Northfield) is shown a yellow card in minute 11."),
        (CARD, "Okafor (Northfield) is shown a <i>yellow</i> card."),
        (CARD, "I cannot help with that."),
        (CARD, ""),
        (BY_REFEREE, "Okafor (Northfield) shows a yellow card to Webb."),
        (BY_REFEREE, "Webb is shown a yellow card by Okafor (Northfield)."),
        (BY_REFEREE, "Webb is booked by Okafor (Northfield)."),
        (BY_REFEREE, "Okafor (Northfield) books Webb."),
        (BY_REFEREE, "Webb and Okafor (Northfield) are booked."),
        (CARD, "Okafor (Northfield) shows a yellow card to the referee."),
        (CARD, "Okafor (Northfield) books the referee."),
        (CARD, "The referee is booked by Okafor (Northfield)."),
        (FOUL, "Lind fouls Okafor (Northfield)."),
        (FOUL, "Okafor (Northfield) is fouled by Lind."),
        (FOUL, "Lind (Northfield) is fouled by Okafor."),
        (GOAL, "Reyes (Northfield) scores with a header, set up by Okafor. It's 1-0."),
        (GOAL, "Okafor (Northfield) scores with a header, set up by Reyes. It's 2-0."),
        (GOAL, "Okafor (Northfield) scores with a header, set up by Reyes. It's 11-0."),
        (GOAL, "Okafor (Northfield) scores with a volley, set up by Reyes. It's 1-0."),
        (GOAL, "Okafor (Northfield) scores, set up by Reyes. It's 1-0."),
        (GOAL, "Okafor (Northfield) scores again with a header, set up by Reyes. It's 1-0."),
    ],
)
def test_any_change_of_sense_is_refused(case, text):
    assert judged(case, text) is None
