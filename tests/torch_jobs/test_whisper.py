import shutil
import subprocess

import numpy as np
import pytest

from touchline.errors import Cancelled, ModelError
from touchline.match.match import Match
from touchline.match.speech import Transcript, Utterance
from touchline.perception.speech import transcription
from touchline.perception.speech.transcription import transcribe_match
from touchline.video.probe import probe

MODEL = "openai/whisper-tiny"
SCRIPT = {2: "That is a yellow card for the captain.", 66: "What a wonderful goal from the young player."}


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    """Two sentences a minute apart, under the noise of a crowd."""
    if not (shutil.which("espeak-ng") and shutil.which("ffmpeg")):
        pytest.skip("espeak-ng and ffmpeg make the speech")
    folder = tmp_path_factory.mktemp("speech")
    inputs = [
        "-f",
        "lavfi",
        "-i",
        "color=s=32x32:r=1:d=72",
        "-f",
        "lavfi",
        "-i",
        "anoisesrc=c=pink:a=0.03:d=72:seed=1",
    ]
    for second, sentence in SCRIPT.items():
        subprocess.run(["espeak-ng", "-s", "140", "-w", folder / f"{second}.wav", sentence], check=True)
        inputs += ["-i", folder / f"{second}.wav"]
    mix = "[2]adelay={}000[a];[3]adelay={}000[b];[1][a][b]amix=3:normalize=0".format(*SCRIPT)
    subprocess.run(
        ["ffmpeg", "-v", "error", *inputs, "-filter_complex", mix, folder / "talk.mkv"], check=True
    )
    return probe(folder / "talk.mkv").part


def test_speech_is_transcribed_once_and_noise_not_at_all(library, video):
    match = library.save_match(Match(videos=(video,)))
    transcribe_match(library, match, model=MODEL)
    card, goal = library.transcript(match.id)
    assert "captain" in card.text
    assert "wonderful" in goal.text
    assert card.start_ms <= 3000 < card.end_ms <= 10_000
    assert 57_000 <= goal.start_ms <= 68_000 < goal.end_ms
    transcribe_match(library, match, lambda *_: pytest.fail("it listened again"), MODEL)


def test_a_stopped_run_resumes_and_an_import_is_kept(library, video, monkeypatch):
    starts = []

    def half_a_minute(command, *_):
        starts.append(start := int(command[-2]))
        yield min(start + 40_000, video.duration_ms), [(start, start + 1, "words")]
        if not start:
            raise Cancelled

    monkeypatch.setattr(transcription, "child_results", half_a_minute)
    match = library.save_match(Match(videos=(video, video)))
    library.save_transcript(match.id, Transcript("1.srt", "", part=1), [Utterance(5, 6, "imported")])
    with pytest.raises(Cancelled):
        transcribe_match(library, match)
    assert transcribe_match(library, match) == ["The transcript from 1.srt was kept for talk.mkv"]
    assert starts == [0, 40_000]
    second = video.duration_ms
    assert [said.start_ms for said in library.transcript(match.id)] == [5, second, second + 40_000]


def test_a_model_that_fails_costs_no_transcript(library, video, tmp_path):
    match = library.save_match(Match(videos=(video,)))
    library.save_transcript(
        match.id, Transcript(MODEL, video.fingerprint, 0, 1, 9), [Utterance(5, 6, "kept")]
    )
    with pytest.raises(ModelError, match="not a model"):
        transcribe_match(library, match, model=str(tmp_path))
    assert library.transcript(match.id) == [Utterance(5, 6, "kept")]


def test_loops_and_stock_lines_are_told_from_commentary():
    from touchline.torch_jobs.whisper import RATE, is_credible, is_looping

    assert is_looping([9, *[1, 2, 3, 4, 5] * 3])
    assert not is_looping([9, *[1, 2] * 4])
    noise = np.full(3 * RATE, 0.1)
    texts = ["Goal!", "Thanks for watching!", "[Music]", "you", "word " * 60]
    assert [is_credible(Utterance(0, 3000, text), noise) for text in texts] == [
        True,
        False,
        False,
        False,
        False,
    ]
    assert not is_credible(Utterance(0, 3000, "Goal!"), noise * 0)
