"""SoccerNet-v2's events beside the transcripts of the same halves."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

import numpy as np

from touchline.errors import InputError
from touchline.formats.transcripts import read_transcript
from touchline.match.clock import SECOND
from touchline.match.speech import Utterance
from touchline.perception.spotter.peaks import step_times


@dataclass(frozen=True, slots=True)
class Label:
    ms: int
    name: str
    """SoccerNet's own word for it."""


@dataclass(frozen=True)
class Half:
    match: str
    """Its folder under `transcripts`."""
    period: int
    utterances: list[Utterance]
    events: list[Label]

    def times(self, *names: str) -> np.ndarray:
        return np.array([event.ms for event in self.events if event.name in names], np.int64)


def labelled_halves(corpus: Path, split: str) -> Iterator[Half]:
    """Every half of `train` or `test`, without its speech."""
    path = corpus / "spotting" / f"soccernet-v2-{split}.json"
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    for record in json.loads(path.read_bytes()):
        league, season, fixture, video = PurePosixPath(record["video"]).parts
        events = [Label(round(e["frame"] / record["fps"] * SECOND), e["label"]) for e in record["events"]]
        yield Half(f"{league}/{season}/{fixture.replace('_', ' ')}", int(video[0]), [], events)


def read_halves(corpus: Path, split: str) -> list[Half]:
    """The halves whose transcript holds any speech."""
    halves = []
    for half in labelled_halves(corpus, split):
        transcript = corpus / "transcripts" / half.match / f"{half.period}_asr.json"
        if transcript.is_file() and (utterances := read_transcript(transcript)):
            halves.append(replace(half, utterances=utterances))
    return halves


def bumps(times: np.ndarray, steps: int, spread_ms: float) -> np.ndarray:
    """The training target for events at these times: 1 at each, falling away on both sides."""
    ordered, at = np.concatenate([[-np.inf], np.sort(times), [np.inf]]), step_times(steps)
    following = np.searchsorted(ordered, at)
    gaps = np.minimum(ordered[following] - at, at - ordered[following - 1])
    return np.exp(-0.5 * np.minimum(gaps / spread_ms, 10) ** 2).astype(np.float32)
