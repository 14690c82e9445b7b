"""How fast Whisper transcribes, and how fast a transcript becomes suggestions."""

import random
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import av
import numpy as np

from touchline.errors import InputError
from touchline.library import Library
from touchline.match.clock import HOUR, MINUTE, SECOND
from touchline.match.match import Match
from touchline.match.speech import Transcript, Utterance
from touchline.perception.speech.transcription import DEFAULT_WHISPER, transcribe_match
from touchline.suggestions import suggest_events
from touchline.video.audio import mono_blocks
from touchline.video.probe import probe

_RATE = 16_000
_PLAY = ("finds", "looks for", "lays it back to", "switches play to", "is closed down by", "runs at")
_INCIDENTS = (
    "That will be a corner.",
    "A foul, says the referee.",
    "He shoots, and it is saved!",
    "Offside.",
)


def measure(clip: str = "", minutes: float = 5, model: str = DEFAULT_WHISPER) -> dict[str, float]:
    """Whisper's figures need a clip with commentary, whose sound is repeated for so many minutes."""
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch) / "library.db") as library:
        figures = _suggesting(library)
        if clip:
            figures |= _whisper(library, _repeated(Path(clip), minutes, Path(scratch) / "talk.mkv"), model)
    return figures


def _suggesting(library: Library) -> dict[str, float]:
    """A generated transcript of 90 minutes."""
    chance, match = random.Random(0), library.save_match(Match())
    for period in 1, 2:
        lines = []
        for start, end in pairwise(range(0, 45 * MINUTE, 3 * SECOND)):
            play = f"Player{chance.randrange(22)} {chance.choice(_PLAY)} Player{chance.randrange(22)}."
            lines.append(Utterance(start, end, chance.choice(_INCIDENTS) if chance.random() < 0.04 else play))
        library.save_transcript(match.id, Transcript("generated", "", period), lines)
    figures = {}
    for name in "ms to suggest from a match's transcript", "ms to suggest again":
        began = time.perf_counter()
        suggest_events(library, match.id)
        figures[name] = 1000 * (time.perf_counter() - began)
    return figures


def _whisper(library: Library, video: Path, model: str) -> dict[str, float]:
    match, marks = library.save_match(Match(videos=(probe(video).part,))), [time.perf_counter()]

    def note_start(stage: str, done: int, total: int) -> None:
        if stage.startswith("Transcribing") and len(marks) == 1:
            marks.append(time.perf_counter())

    transcribe_match(library, match, note_start, model)
    return {
        "s to start Whisper": marks[1] - marks[0],
        "Whisper, times real time": match.duration_ms / SECOND / (time.perf_counter() - marks[1]),
    }


def _repeated(clip: Path, minutes: float, path: Path) -> Path:
    blocks = list(mono_blocks(clip, _RATE, HOUR))
    if not blocks:
        raise InputError(f"{clip}: it has no sound")
    seconds = np.resize(np.concatenate(blocks), (round(minutes * 60), 1, _RATE))
    with av.open(str(path), "w") as container:
        video, audio = (
            container.add_stream("ffv1", 1),
            container.add_stream("pcm_f32le", _RATE, layout="mono"),
        )
        video.width = video.height = 16
        for second, samples in enumerate(seconds):
            picture = av.VideoFrame.from_ndarray(np.zeros((16, 16, 3), np.uint8), "rgb24")
            sound = av.AudioFrame.from_ndarray(samples, "flt", "mono")
            picture.pts, sound.pts, sound.sample_rate = second, second * _RATE, _RATE
            container.mux([*video.encode(picture), *audio.encode(sound)])
        container.mux([*video.encode(), *audio.encode()])
    return path
