import csv
from dataclasses import replace

import av
import numpy as np
import pytest

from touchline.demo.stills import render_still
from touchline.match.event_types import DETAILS
from touchline.match.facts import SPOKEN_CONFIDENCE
from touchline.perception.encoder import FrameEncoder
from touchline.perception.scenes import QUESTIONS, SCENES, SceneHead, scene_facts, shipped_head
from touchline.runtime.clip import Clip
from touchline.video.windows import sample_windows

LABELS = [label for labels in QUESTIONS.values() for label in labels]


@pytest.fixture(scope="module")
def siglip():
    return FrameEncoder()


def read(encoder, picture):
    clip = Clip(np.array([0]), encoder.encode([picture]))
    return {fact.name: fact.value for fact in scene_facts(clip, encoder.name)}


def test_only_known_labels_of_high_precision_are_spoken():
    assert set(LABELS) == {*DETAILS["view"], *DETAILS["seen"]}
    assert min(shipped_head().precision.values()) >= SPOKEN_CONFIDENCE


def test_a_drawn_penalty_area_is_told_from_midfield(siglip):
    near, far = (
        [read(siglip, render_still(m, siglip.size, seed)) for seed in range(1000, 1006)] for m in (10, 50)
    )
    assert {"view": "long", "seen": "penalty_area"} in near
    assert far == [{"view": "long"}] * 6


@pytest.mark.parametrize(
    "source", ["color=black", "color=0x468236", "testsrc", "smptebars", "color=gray,noise=alls=100"]
)
def test_what_is_not_soccer_gives_no_fact(siglip, source):
    with av.open(source, format="lavfi") as pattern:
        frame = next(pattern.decode(video=0))
    assert read(siglip, frame.to_ndarray(width=siglip.size, height=siglip.size, format="rgb24")) == {}


def test_another_encoders_vectors_give_no_fact():
    clip = Clip(np.array([0]), shipped_head().tensors["typical"][:1])
    assert scene_facts(clip, shipped_head().encoder)
    assert scene_facts(clip, "facebook/dinov2-small") == []


def test_a_real_attack_reaches_the_penalty_area(siglip, corpus):
    seen = []
    for window in sample_windows(
        corpus / "clips/attack/soccer.mp4", [6000, 8000, 18_000, 19_000, 20_000], siglip.size
    ):
        (frame,) = (frame for frame in window.frames if 0 <= frame.ms - window.anchor_ms < 40)
        seen.append(read(siglip, frame.pixels).get("seen") == "penalty_area")
    assert not any(seen[:2]) and any(seen[2:])


@pytest.mark.parametrize(
    ("frames", "expected"),
    [
        ({-4000: "close", 20: "long midfield", 3000: "close penalty_area"}, ["long", "midfield"]),
        ({0: "long penalty_area", 5000: "close celebration"}, ["long", "celebration"]),
        ({-3000: "celebration", 0: "long", 2000: "wall", 12_000: "crowd"}, ["long"]),
        ({-2500: "long midfield"}, []),
        ({0: "medium bench"}, ["bench"]),
    ],
)
def test_which_frames_speak_for_an_anchor(frames, expected, tmp_path):
    """The head here has one dimension per label, and does not speak `medium`."""
    width = len(LABELS)
    rows = dict(zip(LABELS, 10 * np.eye(width, width + 1), strict=True))
    neither = 5 * np.eye(width + 1)[-1]
    layers = {
        name: np.stack([*(rows[label] for label in labels), neither]) for name, labels in QUESTIONS.items()
    }
    gate = {"soccer": np.ones((1, width)), "typical": np.ones((1, width)), "not_soccer": np.zeros((1, width))}
    head = SceneHead("any", layers | gate, dict.fromkeys([*LABELS, "typical"], 0.9), {})
    replace(head, precision={label: 0.96 for label in LABELS if label != "medium"}).save(tmp_path)
    features = np.array([[label in shown.split() for label in LABELS] for shown in frames.values()], float)
    facts = SceneHead.load(tmp_path).facts(Clip(np.array(list(frames)), features))
    assert [(fact.value, fact.source, fact.confidence) for fact in facts] == [
        (v, "picture", 0.96) for v in expected
    ]


def test_no_match_is_in_both_the_tuning_and_the_test_frames():
    with (SCENES / "labels.csv").open(encoding="utf-8") as file:
        parts = {(row["source"], row["part"]) for row in csv.DictReader(file)}
    assert len(parts) == len(dict(parts)) > 50
