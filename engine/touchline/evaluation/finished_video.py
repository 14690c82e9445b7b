"""Whether a vertical crop keeps the ball, and whether the voice can be understood."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import av
import numpy as np
from rapidfuzz.distance import Levenshtein

from touchline.analysis import Analyser
from touchline.demo import prepare_demo
from touchline.exporting import ExportOptions, export
from touchline.exporting.crop import Pan, aim_of
from touchline.exporting.speaker import as_spoken
from touchline.library import Library
from touchline.match.match import Match
from touchline.perception.speech.transcription import DEFAULT_WHISPER, transcribe_match
from touchline.perception.vision.clips import track_clip
from touchline.video.look import look_of
from touchline.video.probe import probe

_BALL, _LAST_TUNED = 18, 200
_OVERRUN_MS = 20_000
_NUMBERS = (
    "nil", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
)  # fmt: skip


def crop(corpus: Path) -> dict[str, Any]:
    """The share of frames with the labelled ball inside the crop, beside a crop that never moves."""
    video = corpus / "people" / "tracks" / "kickoff.mp4"
    look, labels = look_of(video), np.loadtxt(video.with_suffix(".txt"), delimiter=",")
    frames, _, left, _, across = labels[labels[:, 1] == _BALL, :5].T
    ball, width = (left + across / 2) / look.width, look.height * 9 / 16 / look.width
    with tempfile.TemporaryDirectory() as folder, Library(Path(folder, "library.db")) as library:
        match = library.save_match(Match(videos=(probe(video).part,)))
        pan = Pan([aim_of(sight) for sight in track_clip(library, match, 0, match.duration_ms).sights], width)
    centres = np.array([pan.at((frame - 1) * 1000 / float(look.rate)) for frame in frames])
    return {
        name: {
            "frames": int(chosen.sum()),
            "ball in the crop": float((np.abs(ball - centres) < width / 2)[chosen].mean()),
            "ball in a fixed crop": float((np.abs(ball - 0.5) < width / 2)[chosen].mean()),
            "fastest pan, crop widths a second": float(
                np.abs(np.diff(centres[chosen])).max() / width * look.rate
            ),
        }
        for name, chosen in (("tuning", frames <= _LAST_TUNED), ("test", frames > _LAST_TUNED))
    }


def voice(model: str = DEFAULT_WHISPER) -> dict[str, Any]:
    """Whisper listens to the exported sample match, crowd and all."""
    with tempfile.TemporaryDirectory() as folder, Library(Path(folder, "library.db")) as library:
        report, path = Analyser().write(library, prepare_demo(library)).report, Path(folder, "voiced.mp4")
        export(report, path, ExportOptions(voice=True), library=library)
        with Library(Path(folder, "heard.db")) as other:
            part = probe(path).part  # The last words may outlast the picture.
            voiced = other.save_match(
                Match(videos=(replace(part, duration_ms=part.duration_ms + _OVERRUN_MS),))
            )
            transcribe_match(other, voiced, model=model)
            heard = " ".join(line.text for line in other.transcript(voiced.id))
        said = _subtitle_text(path)
    match = report.match
    names = set(_words(" ".join([match.title.replace(" v ", " "), *(player.name for player in match.squad)])))
    wrong, count = word_errors(_words(said), _words(heard), names)
    return {"words": count, "wrong": wrong, "word error rate": wrong / count, "said": said, "heard": heard}


def _subtitle_text(path: Path) -> str:
    with av.open(str(path)) as container:
        return " ".join(bytes(packet)[2:].decode() for packet in container.demux(subtitles=0))


def _words(text: str) -> list[str]:
    words = re.findall(r"\w+", re.sub("['’]", "", as_spoken(text, "en", {}).lower()))
    return [_NUMBERS[int(w)] if w.isdecimal() and int(w) < len(_NUMBERS) else w for w in words]


def word_errors(said: list[str], heard: list[str], names: set[str]) -> tuple[int, int]:
    """Errors and words, names aside. What is heard for a name is free; a word lost beside it is not."""
    names = names | {f"{name}s" for name in names}
    wrong = ours = theirs = 0
    for block in Levenshtein.opcodes(said, heard).as_matching_blocks():
        missed = said[ours : block.a]
        plain = sum(word not in names for word in missed)
        wrong += plain if plain < len(missed) else max(plain, block.b - theirs)
        ours, theirs = block.a + block.size, block.b + block.size
    return wrong, sum(word not in names for word in said)
