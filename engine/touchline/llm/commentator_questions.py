"""Question generation: the model asks what a commentator would want to know, and typed queries answer."""

import re
from collections.abc import Iterator

from touchline.errors import InputError
from touchline.formats.dates import MONTH, in_words
from touchline.library import Library
from touchline.llm.client import Client
from touchline.match.lines import Sentence
from touchline.match.state import Moment
from touchline.runtime.chat import Prompt
from touchline.statistics.ask import ask
from touchline.statistics.ledger import Fixture

_MOST_QUESTIONS = 4
_SYSTEM = (
    "You are a soccer commentator. Write up to four questions, one a line, about earlier matches, whose "
    "answers would add to the commentary. Ask for counts or records, naming the player or team and season."
)
_EXAMPLES = (
    (
        "Kestrel Bay v Oakmere, season 2021-22\nAda Quill (Oakmere) scores with a header.",
        "How many goals has Ada Quill scored in season 2021-22?\n"
        "How many goals have Oakmere scored in season 2021-22?",
    ),
    (
        "Elmford v Harrowgate, season 2018-19\nKai Rusk (Elmford) is booked.",
        "How many yellow cards has Kai Rusk received in season 2018-19?\n"
        "How many yellow cards have Elmford received in season 2018-19?",
    ),
)
_LIST_OR_DATE = re.compile(rf"\n|\b{MONTH},? \d{{4}}", re.IGNORECASE)
"""Neither can be said: a span that ends on another day may reach past the cut-off."""
_QUESTION = re.compile(r"\b(?:How|What|Who|Which)\b[^?\n\"]{1,300}\?")


def raised_questions(client: Client, fixture: Fixture, description: str, match_id: int | None) -> list[str]:
    teams = f"{fixture.teams['home']} v {fixture.teams['away']}"
    request = f"{teams}, season {fixture.season}\n{description}"
    reply = client.ask(Prompt(request, _SYSTEM, _EXAMPLES, most_tokens=80), match_id)
    return list(dict.fromkeys(_QUESTION.findall(reply.text if reply else "")))[:_MOST_QUESTIONS]


def confirmed(library: Library, fixture: Fixture, moment: Moment, questions: list[str]) -> Iterator[Sentence]:
    """The answers that may be said: whole totals, from typed queries, about this event's player or teams."""
    subjects = [*fixture.teams.values()]
    if moment.side and moment.player and "player" not in moment.inferred:
        subjects.append(fixture.players.get((moment.side, moment.player), moment.player))
    for question in questions:
        try:
            found = ask(library, question, fixture.date)
        except InputError:
            continue
        text = found.answer.replace(f" before {in_words(fixture.date)}", "")
        relevant = text.startswith(tuple(f"{subject} " for subject in subjects))
        if found.complete and found.value and relevant and not _LIST_OR_DATE.search(text):
            facts = ("question", question), ("answer", str(found.value))
            yield Sentence(f"Before this match, {text}", facts, key=text)
