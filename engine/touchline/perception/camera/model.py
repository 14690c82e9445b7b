"""Runs the event model."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np

import touchline_resources
from touchline.errors import ModelError
from touchline.files import replacing
from touchline.perception.camera.chances import nearby
from touchline.perception.camera.sequence import CAMERA_SIZE
from touchline.perception.spotter.classes import CLASSES, KINDS
from touchline.perception.spotter.peaks import logistic

NETWORK, CALIBRATION = Path("spotter", "events.onnx"), Path("spotter", "events.json")
OUTPUTS = (len(CLASSES), len(KINDS), len(KINDS))
"""For each second: that each class happens, an anchor's type, and that each type's team attacks right."""
_MARGIN_S = 6
"""The network knows the ends of a video by the empty rows beyond them."""


def event_weights(weights: Path | None) -> Path:
    """The given folder if it holds an event model, or else the shipped one."""
    return weights if weights and (weights / NETWORK).is_file() else touchline_resources.FOLDER


@dataclass(frozen=True)
class Calibration:
    """Fitted on matches that the networks left out."""

    found: list[list[float]]
    """For each class, the slope and offset from the log odds of its heat nearby."""
    kinds: float
    sides: list[float]
    """Scales of the log odds."""
    sure_type: dict[str, float]
    sure_event: dict[str, float]
    """By type, the chances from which an anchor's type, and a found event, may be stated."""

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            return cls(**json.loads((folder / CALIBRATION).read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise ModelError(f"{folder}: no event model written by `touchline train` ({error})") from error

    def save(self, folder: Path) -> None:
        with replacing(folder / CALIBRATION) as scratch:
            scratch.write_text(json.dumps(asdict(self)) + "\n", "utf-8")

    def seconds(self, sequence: np.ndarray, scores: np.ndarray) -> np.ndarray:
        """The rows of a `Reading`."""
        happens, kinds, sides = np.split(scores, np.cumsum(OUTPUTS)[:-1], axis=1)
        odds = np.exp(self.kinds * (kinds - kinds.max(axis=1, keepdims=True)))
        slope, offset = np.array(self.found).T
        columns = [
            sequence[::2, :CAMERA_SIZE],
            logistic(happens),
            odds / odds.sum(axis=1, keepdims=True),
            logistic(sides * self.sides),
            logistic(slope * nearby_odds(happens) + offset),
        ]
        return np.hstack(columns).astype(np.float16)


def nearby_odds(happens: np.ndarray) -> np.ndarray:
    near = nearby(logistic(happens)).clip(1e-5, 0.999)
    return np.log(near / (1 - near))


def with_margins(sequence: np.ndarray) -> tuple[np.ndarray, slice]:
    """The network's input, and which of the seconds that it gives are the sequence's own."""
    return np.pad(sequence, ((2 * _MARGIN_S,) * 2, (0, 0)))[None], slice(_MARGIN_S, -_MARGIN_S)


class EventModel:
    def __init__(self, weights: Path | None = None) -> None:
        from touchline.runtime.sessions import open_session

        folder = event_weights(weights)
        self.calibration = Calibration.load(folder)
        self._session = open_session(folder / NETWORK)

    def read(self, sequence: np.ndarray) -> np.ndarray:
        padded, own = with_margins(sequence)
        return self.calibration.seconds(sequence, self._session.run(None, {"sequence": padded})[0][0, own])
