import math
from dataclasses import replace

import pytest

from chat_server import completion, serving
from touchline.errors import InputError
from touchline.llm import reasoner
from touchline.llm.cases import Case
from touchline.llm.client import Client
from touchline.llm.models import Models
from touchline.llm.reasoner_prompt import moments, player_prompt
from touchline.llm.reasoner_scores import Outcome, trusted_from
from touchline.match.lineups import Player
from touchline.match.match import Match
from touchline.match.players import Candidate, Evidence, Question, Ranking
from touchline.training.reasoner.lessons import training_lessons

ADA, TEO, KAI = (
    Player("home", "Ada Quill", 9, "Forward"),
    Player("home", "Teo Varrow", 4),
    Player("away", "Kai Rusk", 9),
)
NINE = Evidence("number", "Number 9 on a red shirt", 63_000, crop=b"crop")
RANKING = Ranking((Candidate(ADA, 0.6, (NINE,)), Candidate(KAI, 0.3), Candidate(TEO, 0.1)), 0.6, "home", 0.7)
QUESTION = Question(
    1, "shot", "", None, ("Kestrel Bay", "Oakmere"), "1:00", 60_000, RANKING, ((0, "Quill!"),)
)


def answer(name, probability=1.0):
    tokens = [{"token": text, "logprob": math.log(probability)} for text in ("<answer>", name, "</answer>")]
    return completion(f"<answer>{name}</answer>", logprobs={"content": tokens})


def ranked(library, server, question=QUESTION):
    with Models(library, {"reasoner": server.choice}) as models:
        return models.reasoner(library.save_match(Match())).rank(question)


def test_the_prompt_holds_the_evidence_but_not_the_default_order():
    prompt = player_prompt(QUESTION, ())
    assert "Clue for Ada Quill: Number 9 on a red shirt" in prompt.text and "Quill!" in prompt.text
    reordered = replace(QUESTION, ranking=Ranking(RANKING.candidates[::-1]))
    assert player_prompt(reordered, ()) == prompt
    assert prompt.pictures == ()


def test_namesakes_are_told_apart():
    twins = Ranking((Candidate(ADA), Candidate(replace(ADA, side="away"))))
    assert len(player_prompt(replace(QUESTION, ranking=twins), ()).choices) == 2


def test_frames_are_taken_where_evidence_and_attention_lie():
    question = replace(QUESTION, frame_weights=((52_000, 0.1), (57_500, 0.7), (63_200, 0.2)))
    assert moments(question, 1) == [63_000]
    assert moments(question, 3) == [57_500, 63_000, 64_000]
    assert len(moments(question, 30)) >= 28


def test_an_unmeasured_reasoner_only_offers(library):
    with serving(answer("Teo Varrow")) as server:
        ranking = ranked(library, server)
    assert [candidate.player for candidate in ranking.candidates] == [TEO, ADA, KAI]
    assert ranking.candidates[1].evidence == (NINE,)
    assert ranking.player_confidence == 0


def test_the_default_ranking_stands_when_the_model_fails(library):
    with serving("<answer>Nobody</answer>") as server:
        assert ranked(library, server) is RANKING


def test_a_measured_reasoner_speaks_only_above_its_threshold(library, monkeypatch):
    cases = [Case(replace(QUESTION, clock=f"{n}:30"), (), TEO) for n in range(70)]
    monkeypatch.setattr(reasoner, "library_cases", lambda *_: cases)
    with serving(
        *[answer("Teo Varrow", 0.9)] * 60, *[answer("Kai Rusk", 0.5)] * 10, answer("Teo Varrow", 0.95)
    ) as server:
        with Client(library, "reasoner", server.choice) as client:
            assert reasoner.measure_reasoner(client)["Player@1"] == 85.7
        sure = ranked(library, server)
        assert sure.player_confidence >= 0.95 and sure.side == "home"

        for rival in (
            replace(RANKING, player_confidence=0.97),
            replace(RANKING, side="away", side_confidence=0.97),
        ):
            assert ranked(library, server, replace(QUESTION, ranking=rival)).player_confidence == 0
        server.replies[:] = [answer("Teo Varrow", 0.7)]
        assert ranked(library, server, replace(QUESTION, clock="2:00")).player_confidence == 0
        server.choice = replace(server.choice, model="another")
        server.replies[:] = [answer("Teo Varrow")]
        assert ranked(library, server).player_confidence == 0


def test_an_empty_library_cannot_measure(library):
    with serving("") as server, pytest.raises(InputError, match="needs confirmed events"):
        reasoner.measure_reasoner(Client(library, "reasoner", server.choice))


@pytest.mark.parametrize(
    ("right", "wrong", "trusted"), [(51, 0, False), (52, 0, True), (95, 5, False), (295, 5, True)]
)
def test_trust_takes_enough_events(right, wrong, trusted):
    outcomes = [Outcome(1.0, index < right, True, True) for index in range(right + wrong)]
    assert (trusted_from(outcomes) is not None) == trusted


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("The close-up shows a red 9, and the commentator calls out Quill.", True),
        ("The answer is Ada Quill, as the red shirt has a 9 on it.", False),
        ("The close-up shows a 9, which must be Kai Rusk of Oakmere.", False),
    ],
)
def test_a_teachers_reasoning_must_reach_the_answer_unprompted(library, said, kept):
    with serving(said) as server, Client(library, "reasoner", server.choice) as teacher:
        player, team = training_lessons([Case(QUESTION, (), ADA)], teacher)
    assert "The answer is Ada Quill" in server.requests[0]["messages"][0]["content"]
    assert "The answer is" not in player.prompt.text
    assert player.reasoning == (said if kept else "Number 9 on a red shirt.")
    assert player.completion.endswith("<answer> Ada Quill </answer>") and team.answer == "Kestrel Bay"
