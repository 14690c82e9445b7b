from dataclasses import replace

import pytest

from squads import SQUAD, moments, stored
from touchline.match.facts import Fact
from touchline.match.players import Ranking
from touchline.match.speech import Utterance
from touchline.players.candidates import standings
from touchline.players.namer import name_players, questions, solved_questions
from touchline.players.transcript_words import read_talk

BOOKING = "1 10:00 yellow_card"
TALK = (
    (570, "A quiet spell, with Fenwold in no hurry."),
    (596, "That is a late foul by Varro."),
    (600, "And it is a yellow card for Varrow."),
    (604, "Teo Varrow is booked."),
    (609, "Varrow will have to be careful after that card."),
)


def best(library, match_id, index=0):
    return library.rankings(match_id)[moments(library, match_id)[index].event.id].candidates


def test_a_name_spoken_at_the_event_is_stated_with_its_words(library):
    match_id = stored(library, BOOKING, TALK)
    assert name_players(library, match_id)
    (card,) = moments(library, match_id)
    assert (card.player, card.side, card.inferred) == ("Teo Varrow", "home", {"player", "team"})
    assert len(best(library, match_id)) == 3
    assert any(
        item.cue == "speech" and "Varrow" in item.words for item in best(library, match_id)[0].evidence
    )
    assert not name_players(library, match_id)


@pytest.mark.parametrize(
    "settings", [{"said": ()}, {"squad": ()}, {"squad": SQUAD[8:11]}, {"squad": SQUAD[:13]}]
)
def test_too_little_to_go_on_names_nobody(library, settings):
    match_id = stored(library, BOOKING, **{"said": TALK, **settings})
    assert not name_players(library, match_id)
    assert moments(library, match_id)[0].player is None


def test_the_user_overrules_the_ranker(library):
    match_id = stored(library, BOOKING, TALK)
    name_players(library, match_id)
    (named,) = library.events(match_id)
    for edit, player, side in (
        ({"team": "away"}, None, "away"),
        ({"player": "Rusk"}, "Mateo Rusk", "away"),
        ({"player": ""}, None, None),
    ):
        library.save_events(match_id, [named.with_facts(**edit)])
        assert moments(library, match_id)[0].player == player  # Even before naming runs again.
        name_players(library, match_id)
        (card,) = moments(library, match_id)
        assert (card.player, card.side) == (player, side)


def test_a_worked_out_name_changes_no_state(library):
    match_id = stored(library, "1 10:00 goal\n1 20:00 red_card\n1 30:00 goal home Teo_Varrow")
    before = moments(library, match_id)
    guess = [Fact("player", "Teo Varrow", "identity", 0.99), Fact("team", "home", "identity", 0.99)]
    library.save_readings("identity", {moment.event.id: guess for moment in before[:2]})
    after = moments(library, match_id)
    assert [moment.player for moment in after] == ["Teo Varrow"] * 3
    assert [(m.score, m.credited, m.on_pitch, m.sent_off, m.vouched.facts) for m in after] == [
        (m.score, m.credited, m.on_pitch, m.sent_off, m.facts) for m in before
    ]


def test_a_worked_out_scorer_is_not_counted_aloud(library, analyser):
    match_id = stored(library, "1 10:00 goal home\n1 30:00 goal home Teo_Varrow")
    first = moments(library, match_id)[0].event.id
    library.save_readings("identity", {first: [Fact("player", "Teo Varrow", "identity", 0.99)]})
    lines = analyser.narrator.narrate(library.report(match_id), {})
    assert "Varrow" in lines[first].description.text
    assert all(
        ("relation", "scored_again") not in line.context.facts for line in lines.values() if line.context
    )


def test_a_stated_score_settles_the_team(library):
    match_id = stored(library, "1 10:00 goal - - score=0-1", TALK)
    name_players(library, match_id)
    assert {candidate.player.side for candidate in best(library, match_id)} == {"away"}


def test_misprinted_scores_settle_no_team(library):
    script = "1 10:00 goal - - score=0-1\n1 20:00 goal - - score=0-1\n1 30:00 goal - - score=2-1"
    match_id = stored(library, script)
    name_players(library, match_id)
    assert not any(moment.inferred for moment in moments(library, match_id))


def test_candidates_follow_substitutions_and_red_cards(library):
    script = """1 05:00 shot
    1 10:00 substitution home - player_on=Nico_Adeyle player_off=Emil_Sandry
    1 12:00 substitution home - player_on=Owen_Pellick player_off=Teo_Varrow
    1 15:00 red_card away Felix_Quill
    1 20:00 shot"""
    played = moments(library, stored(library, script))
    early, late = (
        {player.name: standing for player, standing in zip(SQUAD, row, strict=True) if standing.possible}
        for row in standings(SQUAD, played, [played[0], played[-1]])
    )
    assert early.keys() - late.keys() == {"Emil Sandry", "Teo Varrow", "Felix Quill"}
    assert late.keys() - early.keys() == {"Nico Adeyle", "Owen Pellick"}
    assert not late["Hugo Larne"].playing  # The log has no away substitution, so it may have missed one.


def test_confirmed_corners_teach_who_takes_them(library):
    corners = "\n".join(f"1 {minute}:00 corner away Joss_Ambery" for minute in (5, 12, 20))
    match_id = stored(library, f"{corners}\n1 30:00 corner away")
    name_players(library, match_id)
    taker = best(library, match_id, -1)[0]
    assert taker.player.name == "Joss Ambery" and taker.probability > 0.4
    assert "Named in 3 other corner events" in [item.words for item in taker.evidence]


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("And a shot by Kabani now.", "Edinson Cavani"),
        ("It falls to De Bruin at the back.", "Kevin De Bruyne"),
        ("A run from Lewan Dowski on the left.", "Robert Lewandowski"),
        ("well held by casillas", "Iker Casillas"),
        ("He is a young man, and Young players learn.", "Ashley Young"),
        ("Nothing is happening in the middle.", None),
    ],
)
def test_misheard_names_are_found(said, name):
    names = ("Edinson Cavani", "Kevin De Bruyne", "Robert Lewandowski", "Iker Casillas", "Ashley Young")
    talk = read_talk((Utterance(0, 3000, said),), names)
    assert [names[row.argmax()] for row in talk.whose] == ([name] if name else [])


def test_a_reasoner_is_asked_once_and_again_only_where_it_failed(library):
    asked = []

    class Last:
        name = "last"

        def rank(self, question):
            asked.append(question.type)
            return question.ranking if question.type == "foul" else Ranking(question.ranking.candidates[::-1])

    match_id = stored(library, f"{BOOKING}\n1 20:00 foul", TALK)
    for _ in range(2):
        name_players(library, match_id, reasoner=Last())
    assert asked == ["yellow_card", "foul", "foul"]
    assert best(library, match_id)[0].player == questions(library, match_id)[0].ranking.candidates[-1].player
    assert moments(library, match_id)[0].player is None


def test_a_solved_question_holds_nothing_of_its_answer(library):
    posed = []
    for name in ("home Teo_Varrow", "away Mateo_Rusk"):
        ((question, player),) = solved_questions(library, stored(library, f"1 10:00 red_card {name}"))
        assert player.name == name[5:].replace("_", " ")
        posed.append(replace(question, event_id=0))
    assert posed[0] == posed[1]
