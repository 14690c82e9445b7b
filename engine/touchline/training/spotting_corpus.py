"""SoccerNet-v2's events beside the transcripts of the same halves."""

import json
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from touchline.errors import InputError
from touchline.formats.transcripts import read_transcript
from touchline.match.clock import SECOND
from touchline.match.speech import Utterance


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


def read_halves(corpus: Path, split: str) -> list[Half]:
    """The halves of `train` or `test` whose transcript holds any speech."""
    path = corpus / "spotting" / f"soccernet-v2-{split}.json"
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    halves = []
    for record in json.loads(path.read_bytes()):
        league, season, fixture, video = PurePosixPath(record["video"]).parts
        match, period = f"{league}/{season}/{fixture.replace('_', ' ')}", int(video[0])
        transcript = corpus / "transcripts" / match / f"{period}_asr.json"
        if transcript.is_file() and (utterances := read_transcript(transcript)):
            events = [Label(round(e["frame"] / record["fps"] * SECOND), e["label"]) for e in record["events"]]
            halves.append(Half(match, period, utterances, events))
    return halves
