"""The corpus's broadcasts: each half's camera work, speech and events."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from touchline.errors import InputError
from touchline.formats.camera_files import read_camera_files, read_document, unzipped
from touchline.formats.transcripts import read_transcript
from touchline.match.camera import CameraWork
from touchline.match.clock import Periods
from touchline.match.match import Match
from touchline.match.speech import Utterance
from touchline.match.timeline import Timeline
from touchline.perception.speech.spotter import SpeechBranch
from touchline.perception.speech.words import period_signs
from touchline.perception.spotter import speech_weights
from touchline.perception.spotter.classes import CLASSES
from touchline.perception.spotter.peaks import STEP_MS

_AT_GOAL = {label for kind in ("goal", "shot", "corner") for label in CLASSES[kind]}


class Happening(NamedTuple):
    ms: int
    label: str
    """SoccerNet's own word for it."""
    team: str
    shown: bool


@dataclass
class Half:
    match: str
    work: CameraWork
    events: list[Happening]
    speech: np.ndarray | None
    replays: Sequence[tuple[int, int]] = ()
    """When each replayed shot ends, and when its event was. Only measuring reads this."""

    def times(self, *labels: str) -> np.ndarray:
        return np.array([event.ms for event in self.events if event.label in labels], np.int64)

    @property
    def clock(self) -> np.ndarray:
        return period_signs(self.work.period, self.work.duration_ms // STEP_MS + 2, Periods().half_ms)

    @property
    def home_attacks_right(self) -> bool | None:
        """By where the camera was at the teams' shots and corners."""
        if not self.work.views:
            return None
        at, x = np.array(self.work.views)[:, :2].T
        votes = [
            (np.interp(e.ms, at, x) > 52.5) == (e.team == "home") for e in self.events if e.label in _AT_GOAL
        ]
        return bool(np.mean(votes) > 0.5) if votes else None


def match_folders(corpus: Path, split: str) -> dict[str, Path]:
    root = corpus / "broadcasts" / split
    found = {
        labels.parent.relative_to(root).as_posix(): labels.parent
        for labels in sorted(root.glob("*/*/*/Labels-cameras.json*"))
    }
    if not found:
        raise InputError(f"{root}: no match with a Labels-cameras.json")
    return found


def read_halves(corpus: Path, split: str, only_views: bool = False) -> list[Half]:
    branch = SpeechBranch(speech_weights(None))
    return [
        half
        for name, folder in match_folders(corpus, split).items()
        if not only_views or any(folder.glob("*_field_calib*"))
        for half in _halves(corpus, split, name, folder, branch)
    ]


def _halves(corpus: Path, split: str, name: str, folder: Path, branch: SpeechBranch) -> Iterator[Half]:
    rows = read_document(next(folder.glob("Labels-v2.json*")))["annotations"]
    shots = read_document(next(folder.glob("Labels-cameras.json*")))["annotations"]
    for work in read_camera_files([*folder.glob("Labels-cameras.json*"), *folder.glob("*_field_calib*")]):
        events = [
            Happening(int(row["position"]), row["label"], row["team"], row["visibility"] == "visible")
            for row in rows
            if row["gameTime"].startswith(str(work.period))
        ]
        said = match_speech(corpus, split, name, work.period)
        speech = branch.evidence(said, work.period, Timeline(Match(), [])) if said else None
        replays = [
            (int(row["position"]), int(row["link"]["position"]))
            for row in shots
            if row.get("link") and row["gameTime"].startswith(str(work.period))
        ]
        if events:
            yield Half(name, work, sorted(events), speech, replays)


def match_speech(corpus: Path, split: str, name: str, period: int) -> list[Utterance]:
    places = (corpus / "broadcasts" / split / name, corpus / "transcripts" / name)
    if not (path := next((p for place in places for p in place.glob(f"{period}_asr.json*")), None)):
        return []
    with tempfile.TemporaryDirectory() as scratch:
        plain = Path(scratch, "speech.json")
        plain.write_bytes(unzipped(path))
        return read_transcript(plain)
