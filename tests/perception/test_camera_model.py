"""The shipped event model, from camera work and from pixels."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from touchline.library.cameras import save_camera_files, stretches
from touchline.match.broadcast import Shot
from touchline.match.camera import CameraWork, PitchView
from touchline.match.events import Event
from touchline.match.match import Match
from touchline.match.review import proposed_type
from touchline.perception.camera import match_readings
from touchline.perception.camera.chances import Reading
from touchline.perception.camera.match_readings import camera_readings
from touchline.perception.camera.model import EventModel
from touchline.perception.camera.sequence import SIZE, feature_sequence
from touchline.perception.spotter.classes import COLUMNS
from touchline.suggestions import suggest_events
from touchline.video.probe import probe


def goal_at_100_s(end_x):
    """Play sweeps to one end; then come the celebration, the replays, and the centre spot."""
    xs = np.interp(range(200), [0, 85, 99, 103, 165, 175, 200], [45, 55, end_x, end_x, 52.5, 52.5, 45])
    shots = [(0, 103, "long"), (103, 112, "close"), (112, 116, "off_field"), (116, 128, "close")]
    shots += [(128, 140, "long", True), (140, 155, "close", True), (155, 165, "close"), (165, 200, "long")]
    views = (
        PitchView(s * 1000, x, 30, 28 if 95 < s < 104 else 40) for s, x in enumerate(xs) if not 103 <= s < 165
    )
    return CameraWork(
        200_000, tuple(Shot(a * 1000, b * 1000, *rest) for a, b, *rest in shots), tuple(views), 1
    )


@pytest.mark.parametrize(("end_x", "rightwards"), [(100, True), (5, False)])
def test_it_finds_a_goal_and_its_end(end_x, rightwards):
    reading = Reading(EventModel().read(feature_sequence(goal_at_100_s(end_x))))
    seconds, chances = reading.peaks["goal"]
    second = seconds[chances.argmax()]
    assert abs(second - 100) <= 3 and chances.max() > 0.5
    assert (reading.rightwards[second, COLUMNS["goal"]] > 0.5) == rightwards


@given(
    st.integers(0, 9000), st.sets(st.integers(0, 9000), max_size=4), st.sets(st.integers(1, 9000), max_size=3)
)
def test_any_camera_work_gives_a_whole_sequence(duration, times, cuts):
    edges = sorted(cuts)
    shots = tuple(map(Shot, [0, *edges], edges, ["long", "close", "long"]))
    sequence = feature_sequence(
        CameraWork(duration, shots, tuple(PitchView(ms, 9, 9, 30) for ms in sorted(times)))
    )
    assert sequence.shape == (2 * (duration // 1000 + 1), SIZE) and np.isfinite(sequence).all()


def test_the_model_runs_again_only_for_other_inputs(library, monkeypatch):
    match = library.save_match(Match())
    save_camera_files(library, match.id, [goal_at_100_s(100)])
    (first,) = camera_readings(library, match, [])
    with monkeypatch.context() as patch:
        patch.setattr(match_readings, "EventModel", None)
        assert camera_readings(library, match, [Event(5000).with_facts(type="foul")])[0].key == first.key
    save_camera_files(library, match.id, [goal_at_100_s(5)])
    assert camera_readings(library, match, [])[0].key != first.key
    assert library.db["camera_readings"].count == 1


@pytest.mark.parametrize("name", ["goals/messi.mp4", "goals/tatsuya_ito.mp4", "goals/yamal.mp4"])
def test_no_goal_in_a_real_clip_is_proposed_as_a_foul(corpus, library, name):
    match = library.save_match(Match(videos=(probe(corpus / "clips" / name).part,)))
    library.save_events(match.id, map(Event, range(500, match.duration_ms, 1000)))
    suggest_events(library, match.id)
    kinds = [event.type or proposed_type(event) for event in library.events(match.id)]
    assert len(stretches(library, match)) == 1 and all(kinds) and "foul" not in kinds
