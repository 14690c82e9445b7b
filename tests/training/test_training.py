import json
import shutil

import numpy as np
import pytest

from generated import timed_video
from tiny_training import ENDINGS, interrupted_then_resumed, write_corpus
from touchline.analysis import Analyser
from touchline.errors import ModelError, OutputError
from touchline.evaluation.parts import Setting, retrieval
from touchline.match.events import Event
from touchline.match.match import Match
from touchline.runtime.generator import Draw, Generator
from touchline.runtime.weights import Weights
from touchline.training.caption_augmenter import augment_folder
from touchline.video.probe import probe


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    root = tmp_path_factory.mktemp("corpus")
    write_corpus(root, "train")
    write_corpus(root, "test", 4)
    return root, interrupted_then_resumed(root)


def test_training_resumes_from_its_checkpoint(trained):
    assert trained[1] == 101


def test_trained_weights_tell_the_outcome_from_feature_files_beside_the_video(trained, library, tmp_path):
    half = next(trained[0].glob("captions/sn-short/test/*/*/1_game.json"))
    shutil.copy(
        trained[0] / "soccernet" / half.parent.parent.name / half.parent.name / "1_baidu.npy", tmp_path
    )
    video = timed_video(tmp_path / "1_224p.mkv", seconds=400, rate=1)
    match = library.save_match(Match(home="Northfield", videos=(probe(video).part,)))
    shots = [
        Event(minute * 60_000).with_facts(type="shot", team="home", player="Okafor") for minute in range(1, 7)
    ]
    library.save_events(match.id, shots)
    analyser = Analyser(trained[0] / "weights")
    assert analyser.weights.picture_fact == "outcome"
    entries = analyser.analyse(library, match.id).report.entries
    # The corpus has one wording for each outcome, so a repeat gives way to a line that leaves it out.
    told = [
        ENDINGS[outcome] in row["query"]
        for entry, row in zip(entries, json.loads(half.read_text("utf-8"))["annotations"], strict=False)
        if (outcome := dict(entry.generated.description.facts).get("outcome"))
    ]
    assert len(told) >= 2 and all(told)

    np.save(tmp_path / "1_baidu.npy", np.ones((400, 5)))
    library.save_events(match.id, [Event(5000)])
    with pytest.raises(ModelError, match="size 8"):
        analyser.analyse(library, match.id)


def test_the_trained_retriever_beats_the_most_recent_event(trained):
    found = retrieval(Setting(trained[0], trained[0] / "weights"))
    assert found["retriever"]["R@1"] > 90 > found["most recent"]["R@1"]


def test_augmenting_keeps_an_unsupported_addition_only_when_asked(trained, tmp_path):
    captions, weights = trained[0] / "captions/sn-short/test", Weights.load(trained[0] / "weights")
    assert augment_folder(captions, tmp_path / "checked", weights)["unsupported"] == 0
    assert augment_folder(captions, tmp_path / "free", weights, checked=False)["unsupported"] > 40
    rows = json.loads(next((tmp_path / "free").rglob("1_game.json")).read_text("utf-8"))["annotations"]
    assert any(row["short-term"] == row["query"] + " The crowd gasps." for row in rows)
    with pytest.raises(OutputError):
        augment_folder(captions, captions, weights)


def test_weights_for_other_sampling_are_refused(tmp_path):
    manifest = json.loads((Weights.load().folder / "manifest.json").read_text("utf-8"))
    (tmp_path / "manifest.json").write_text(json.dumps(manifest | {"sampling": "2-fps"}))
    with pytest.raises(ModelError, match="sampling 2-fps"):
        Weights.load(tmp_path)


@pytest.mark.parametrize("part", ["describer", "context"])
def test_a_text_does_not_depend_on_its_batch_and_uses_only_allowed_words(part):
    generator = Generator(Weights.load(), part)
    alone = Draw(" type=corner [TEAM] style=plain :", 1, frozenset({"corner", "for", "[TEAM]"}))
    longer = Draw(" type=shot outcome=saved [PLAYER] [TEAM] style=live :", 2, picture=np.ones((32, 96), "f"))
    text = generator.write([alone])[0]
    assert generator.write([longer, alone])[1] == text
    assert set(text.translate(str.maketrans(".,:!()", "      ")).replace("'s", "").split()) <= alone.words
