"""What a language model adds: its SQL, questions and rewordings, and a reasoner's names on real matches."""

import csv
import datetime
import random
import tempfile
from itertools import islice
from pathlib import Path

from touchline.commentary.narrator import Narrator
from touchline.errors import InputError, ModelError
from touchline.evaluation.captions import Narrated, narrate
from touchline.library import Library
from touchline.llm.cases import Case
from touchline.llm.choice import SUGGESTED, Choice
from touchline.llm.client import Client
from touchline.llm.commentator_questions import confirmed, raised_questions
from touchline.llm.queries import model_answer
from touchline.llm.reasoner_prompt import player_prompt
from touchline.llm.reasoner_scores import figures, outcome_of
from touchline.llm.refiner import NOTABLE
from touchline.llm.rewriter import rewritten
from touchline.match.events import Event
from touchline.match.state import Moment
from touchline.runtime.weights import Weights
from touchline.statistics.importer import import_statistics
from touchline.statistics.ledger import Fixture
from touchline.training.material import read_corpus

Figures = dict[str, float]
_TABLE, _SEASON = Path("results/football-datasets/premier-league/season-1617.csv"), "2016-17"
_ASKED = {  # Each with its value in one match, from the team's own columns and the opponent's.
    "How many matches did {} win in 2016-17 before {}?": lambda own, rival: own["G"] > rival["G"],
    "How many goals have {} scored in the 2016-2017 season before {}?": lambda own, _: own["G"],
    "Total corners for {} in 2016/17 prior to {}": lambda own, _: own["C"],
    "How many goals did {} concede in 2016-17 before {}?": lambda _, rival: rival["G"],
    "How often did {} score three or more in 2016-17 before {}?": lambda own, _: own["G"] >= 3,
}
_EVENTS = {"goal": "{} score.", "corner": "{} win a corner.", "yellow_card": "A yellow card for {}."}


def measure(
    corpus: Path, language: Choice | None = None, reasoner: Choice | None = None, count: int = 20
) -> dict[str, Figures]:
    """By default with the smallest suggested models. The reasoner gets no frames: the corpus has none."""
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch) / "library.db") as library:
        with Client(library, "language", language or Choice(SUGGESTED["language"])) as client:
            found = knowledge(client, corpus, count)
        with Client(library, "reasoner", reasoner or Choice(SUGGESTED["reasoner"])) as client:
            return found | {"reasoner, without frames": naming(client, corpus, count)}


def knowledge(client: Client, corpus: Path, count: int) -> dict[str, Figures]:
    import_statistics(client.library, [corpus / _TABLE])
    with (corpus / _TABLE).open(encoding="utf-8-sig") as file:
        games = list(csv.DictReader(file))
    drawn = random.Random(0).sample(games[len(games) // 4 :], count)
    found = {
        "text to SQL": _sql(client, games, drawn),
        "question generation": _questions(client, drawn[: count // 2]),
        "rewording": _rewording(client, _notable_lines(corpus, count)),
    }
    return _unless_failed(client, found)


def naming(client: Client, corpus: Path, count: int) -> Figures:
    from touchline.evaluation.players import questions

    asked = [Case(question, (), truth) for question, truth in questions(corpus, "test")]
    cases = random.Random(0).sample(asked, min(count, len(asked)))
    outcomes = [
        outcome_of(reply, case.answer, case.teammates)
        for case in cases
        if (reply := client.ask(player_prompt(case.question, ())))
    ]
    default = sum(case.question.ranking.candidates[0].player.name == case.truth.name for case in cases)
    more = {"unanswered": len(cases) - len(outcomes), "default ranker's Player@1": 100 * default / len(cases)}
    return _unless_failed(client, figures(outcomes) | more)


def _unless_failed(client: Client, found: dict) -> dict:
    if client.given_up:
        raise ModelError(client.failure)
    return found


def _sql(client: Client, games: list[dict[str, str]], drawn: list[dict[str, str]]) -> Figures:
    """The truth is summed from the table's own rows."""
    ran = right = 0
    for index, game in enumerate(drawn):
        wording, value_in = list(_ASKED.items())[index % len(_ASKED)]
        team, truth = game["HomeTeam"], 0
        for earlier in (earlier for earlier in games if earlier["Date"] < game["Date"]):
            home, away = ({"G": int(earlier[f"FT{side}G"]), "C": int(earlier[f"{side}C"])} for side in "HA")
            truth += value_in(home, away) if earlier["HomeTeam"] == team else 0
            truth += value_in(away, home) if earlier["AwayTeam"] == team else 0
        try:
            found = model_answer(client, wording.format(team, game["Date"]))
        except InputError:
            continue
        ran += found is not None
        right += found is not None and found.value == truth
    return {"questions": len(drawn), "accepted": ran, "right": right}


def _questions(client: Client, drawn: list[dict[str, str]]) -> Figures:
    raised = answered = 0
    for index, game in enumerate(drawn):
        kind, line = list(_EVENTS.items())[index % len(_EVENTS)]
        day = datetime.date.fromisoformat(game["Date"])
        fixture = Fixture(day, _SEASON, None, {"home": game["HomeTeam"], "away": game["AwayTeam"]}, {})
        questions = raised_questions(client, fixture, line.format(game["HomeTeam"]), None)
        moment = Moment(Event(0), 0, None, None, {"type": kind, "team": "home"})
        raised += len(questions)
        answered += len(list(confirmed(client.library, fixture, moment, questions)))
    return {"events": len(drawn), "questions raised": raised, "confirmed by a typed query": answered}


def _notable_lines(corpus: Path, count: int) -> list[Narrated]:
    lines = narrate(read_corpus(corpus, "test").lines, Narrator(Weights.load()))
    return list(islice((line for line in lines if line.entry.moment.type in NOTABLE), count))


def _rewording(client: Client, lines: list[Narrated]) -> Figures:
    ours = [(line.entry.generated.description, line) for line in lines if line.entry.generated]
    changed = sum(
        rewritten(client, said, line.entry.moment, line.report.match) != said for said, line in ours
    )
    return {"lines": len(ours), "changed and accepted": changed}
