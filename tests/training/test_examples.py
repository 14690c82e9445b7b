import pytest

from touchline.errors import InputError
from touchline.evaluation.peers import peer_scores
from touchline.evaluation.text_scores import Pair, overlap, repetition, truth
from touchline.languages.brief import Brief
from touchline.training.caption_pairs import pairs
from touchline.training.tagged import as_wording


def test_a_target_holds_nothing_that_its_input_lacks():
    caption = (
        "Ada Okafor (Northfield) shoots from long range, but his shot is blocked. "
        "It is his 100th appearance. Northfield win a corner."
    )
    found = {wording: brief for brief, wording in pairs(caption)}
    told = "[TEAM]'s [PLAYER] shoots from long range, but the shot is blocked. "
    fullest = next(wording for wording in found if wording.startswith(told))
    assert found[fullest].details == {"outcome": "blocked", "zone": "long_range", "restart": "corner"}
    assert found["[PLAYER] shoots from long range, but the shot is blocked."].slots.keys() == {"[PLAYER]"}
    assert not any("100th" in wording for wording in found)
    assert all(bool(brief.pronouns) == (" his " in wording) for wording, brief in found.items())


def test_dropping_a_pronoun_never_hands_the_shot_to_the_passer():
    found = [
        wording for _, wording in pairs("Bea Lind passes to Ada Okafor (Northfield), but he shoots wide.")
    ]
    assert found
    assert all(" but he shoots" in wording for wording in found)


@pytest.mark.parametrize(
    ("line", "wording"),
    [
        ("Corner to Real Oak. What a lovely evening it is.", "corner to [TEAM]."),
        ("A wicked inswinger from Real Oak.", None),
    ],
)
def test_an_edited_line_teaches_only_what_its_facts_support(line, wording):
    assert as_wording(line, Brief("corner", {}, {"[TEAM]": "Real Oak"})) == wording


def test_scores_tell_a_true_line_from_an_invented_one():
    references = ["[PLAYER] ([TEAM]) has a header saved.", "[PLAYER] ([TEAM]) is booked for dissent today."]
    true = [Pair("match", text, text) for text in references]
    invented = [Pair("match", text, "[PLAYER] ([TEAM]) has a volley saved.") for text in references]
    assert list(truth(true).values()) == [100, 0, 100]
    assert list(truth(invented).values()) == [50, 100, 40]
    assert overlap(true, meteor=False)["BLEU-4"] == 100 > overlap(invented, meteor=False)["BLEU-4"]
    assert list(repetition(invented).values()) == [100, 1]


def test_a_peers_columns_are_found_by_name(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")  # No Java, so no slow METEOR.
    path = tmp_path / "peer.csv"
    path.write_text("Run 3\nPrediction;Reference;note\n[PLAYER] is booked.;[PLAYER] is booked.;a shot\n")
    assert peer_scores(path)["right event %"] == 100
    path.write_text("reference,guess\na,b\n")
    with pytest.raises(InputError, match="prediction"):
        peer_scores(path)
