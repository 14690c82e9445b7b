import json
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from imported import touchline
from touchline.match.clock import MINUTE
from touchline.match.match import Match, VideoPart
from touchline.match.speech import Transcript, Utterance
from touchline.perception.speech.spotter import SpeechBranch
from touchline.perception.spotter.peaks import peaks
from touchline.suggestions import suggest_events
from touchline.training.average_precision import average_precision, soccernet_average

TALK = {
    "Goal": ["Okafor shoots!", "Goal! What a goal from Okafor!", "He scores, and it is 1-0."],
    "Corner": ["It will be a corner.", "Brandt takes the corner kick.", "Headed away at the near post."],
    "Yellow card": ["That is a bad foul.", "The referee shows a yellow card.", "Lindqvist is booked."],
}
PLAY = "finds", "passes to", "looks for", "plays it back to", "switches to", "combines with"


def commentary(events, seconds, seed=0):
    """Passing, a line every four seconds, and three lines of talk at each (second, label)."""
    chance, names = random.Random(seed), ("Okafor", "Brandt", "Lindqvist", "Marchetti", "Szabo")
    lines = {
        at: f"{chance.choice(names)} {chance.choice(PLAY)} {chance.choice(names)}."
        for at in range(0, seconds, 4)
    }
    for second, label in events:
        lines.update(zip((second - 4, second, second + 4), TALK[label], strict=True))
    return [Utterance(1000 * at, 1000 * at + 3000, text) for at, text in sorted(lines.items())]


def write_half(path, said):
    path.parent.mkdir(parents=True, exist_ok=True)
    segments = {i: [line.start_ms / 1000, line.end_ms / 1000, line.text] for i, line in enumerate(said)}
    path.write_text(json.dumps({"segments": segments}))
    return path


def test_a_run_on_transcripts_alone_suggests_typed_events_with_draft_lines(tmp_path):
    first = write_half(tmp_path / "1.json", commentary([(200, "Corner"), (400, "Goal")], 600))
    second = write_half(tmp_path / "2.json", commentary([(300, "Yellow card")], 600, seed=1))
    arguments = "run", "--transcript", first, "--transcript", second, "-o", tmp_path / "out.json"
    assert "review" in touchline(*arguments).stderr
    assert json.loads((tmp_path / "out.json").read_text("utf-8"))["events"] == []
    touchline(*arguments, "--include-suggested")
    events = json.loads((tmp_path / "out.json").read_text("utf-8"))["events"]
    assert max(event["id"] for event in events) == len(events) <= 8
    for kind, period, second in ("corner", 1, 200), ("goal", 1, 400), ("yellow_card", 2, 300):
        (event,) = (event for event in events if event["type"] == kind)
        assert (event["period"], event["status"]) == (period, "suggested")
        assert abs(event["clock_s"] - second) <= 15
        assert 0.3 < event["confidence"] < 0.95
        assert event["description"]


def test_a_videos_speech_is_spotted_once_and_quoted(library, monkeypatch):
    match = library.save_match(Match(videos=(VideoPart(Path("a.mp4"), 10 * MINUTE, "a"),)))
    library.save_transcript(match.id, Transcript("a.srt", ""), commentary([(200, "Corner")], 600))
    suggest_events(library, match.id)
    (corner,) = (event for event in library.events(match.id) if event.type == "corner")
    assert abs(corner.at - 200_000) <= 15_000
    assert corner.evidence[0] in [f"Heard: “{line}”" for line in TALK["Corner"][:2]]
    monkeypatch.delattr(SpeechBranch, "spots")
    suggest_events(library, match.id)
    assert corner in library.events(match.id)


@pytest.mark.parametrize(
    "said", [[], [Utterance(0, 0, "…")], [Utterance(7 * 60 * MINUTE, 7 * 60 * MINUTE, "Hello")]]
)
def test_hardly_any_speech_suggests_only_the_kick_off(library, said):
    match = library.save_match(Match())
    library.save_transcript(match.id, Transcript("a.srt", "", 1), said)
    suggest_events(library, match.id)
    assert {event.evidence for event in library.events(match.id)} <= {("The period starts here.",)}


def test_training_learns_new_talk_and_resumes(library, tmp_path, monkeypatch):
    from touchline.training import spotter

    def swapped(events):
        """So that the shipped weights could not pass."""
        return [(second, {"Goal": "Offside"}.get(label, label)) for second, label in events]

    records = []
    for seed in range(8):
        chance = random.Random(seed)
        events = [
            (start + 4 * chance.randrange(10), chance.choice(list(TALK))) for start in range(20, 700, 80)
        ]
        write_half(tmp_path / f"transcripts/cup/2016/Game {seed}/1_asr.json", commentary(events, 800, seed))
        rows = [{"frame": 25 * second, "label": label} for second, label in swapped(events)]
        records.append({"video": f"cup/2016/Game_{seed}/1_224p", "fps": 25, "events": rows})
    (tmp_path / "spotting").mkdir()
    (tmp_path / "spotting/soccernet-v2-train.json").write_text(json.dumps(records))
    figures = spotter.train_spotter(tmp_path, tmp_path / "weights", folds=2, epochs=120)
    assert min(figures["offside"], figures["corner"]) > 90
    match = library.save_match(Match())
    library.save_transcript(match.id, Transcript("a.srt", "", 1), commentary([(200, "Goal")], 400, seed=9))
    suggest_events(library, match.id, weights=tmp_path / "weights")
    assert [event.type for event in library.events(match.id)] == ["offside"]
    monkeypatch.setattr(spotter, "fit_network", None)
    monkeypatch.setattr(spotter, "_save", lambda *_: None)
    assert spotter.train_spotter(tmp_path, tmp_path / "weights", folds=2, epochs=120) == figures


def test_precision_counts_an_event_once():
    found = [(np.array([10, 12, 50, 90]) * 1000, np.array([0.9, 0.8, 0.7, 0.6]))]
    truths = [np.array([11, 52, 200]) * 1000]
    assert average_precision(found, truths, 15_000) == pytest.approx((1 + 2 / 3) / 3)
    # A window of 3 s holds only the first event; one of 5 s holds the second too.
    assert soccernet_average(found, truths, [3, 5]) == pytest.approx((4 + (4 + 3 * 2 / 3)) / 22)


@given(st.lists(st.integers(0, 5), min_size=1, max_size=40))
def test_peaks_stand_apart_and_are_local_highs(values):
    steps = peaks(np.array(values, float))
    assert (np.diff(steps) > 4).all()
    assert all(values[step] == max(values[max(step - 4, 0) : step + 5]) for step in steps)
